// The first page, and the results of a search.

import { get } from "../api.js";
import { count, h } from "../dom.js";
import { kindOf } from "../names.js";
import { badge, heading, nodeLink, section } from "../parts.js";
import { siteSearch } from "../search.js";

const EXAMPLES = ["donner", "casser", "charger", "voler", "construction", "voiture", "give-13.1"];
const WAYS_IN = [
  [
    "/browse/class",
    "MEMBER_OF",
    "class memberships",
    "French verbs in VerbNet classes, with a role for each argument.",
  ],
  [
    "/browse/frame",
    "Frame",
    "frames",
    "The syntactic frames of the valency lexicons, with examples.",
  ],
  [
    "/lattice",
    "Concept",
    "concepts",
    "Verbs grouped by the frames that they share, to walk up and down.",
  ],
  [
    "/queries",
    "HAS_SENSE",
    "word senses",
    "WOLF and the senses inferred beyond it, ready to query.",
  ],
  [
    "/browse/artifact",
    "IN_ARTIFACT_CLASS",
    "artifact nouns",
    "Nouns classed by the predicates that are appropriate to them.",
  ],
  [
    "/review/nominalization",
    "NOMINALIZED_AS",
    "nominalizations",
    "Each has a score and evidence. Judge the candidates from the keyboard.",
  ],
];

export async function home() {
  const [build, ...found] = await Promise.all([
    get("build"),
    ...EXAMPLES.map((q) => get("search", { q, limit: 1 })),
  ]);
  const sizes = Object.fromEntries([...build.nodes, ...build.edges].map((s) => [s.name, s.number]));
  const way = ([href, size, name, about]) =>
    h("a.card.way", { href }, h("b", count(sizes[size])), h("h2", name), h("p", about));
  const content = [
    h(
      ".hero",
      h("h1", "The French lexicon, with its evidence"),
      h(
        "p.lead",
        "Frames, roles, nominalizations and senses in one graph. Every link says why it is there.",
      ),
      siteSearch({ autofocus: true }),
      h(
        ".chips",
        found.flat().map((node) => nodeLink(node)),
      ),
      build.sample &&
        h(
          "p.notice",
          "This is the sample. Run ",
          h("code", "treille build"),
          " for the whole graph.",
        ),
    ),
    h(".ways", WAYS_IN.map(way)),
  ];
  return { content };
}

const row = (node) =>
  h(".row", h(".name", nodeLink(node), badge(kindOf(node.id).name), h("span.gloss", node.gloss)));

async function notFound(q) {
  const alike = await get("respell", { q });
  return [
    h("p.notice", "Nothing has this name. Words are listed under their infinitive or singular."),
    alike.length > 0 && section("Did you mean", 0, alike.map(row)),
  ];
}

export async function results({ query }) {
  const q = query.get("q") ?? "";
  const [named, synsets] = await Promise.all(
    ["", "Synset"].map((label) => get("search", { q, label, limit: 50 })),
  );
  const nodes = [...new Map([...named, ...synsets].map((node) => [node.id, node])).values()];
  const body = nodes.length ? h(".card", nodes.map(row)) : await notFound(q);
  return { title: q, content: [heading(`“${q}”`), body] };
}
