// The first page.

import { get } from "../api.js";
import { count, h } from "../dom.js";
import { nodeLink } from "../parts.js";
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
    "artifactNouns",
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
  sizes.artifactNouns = build.edges.find(({ name }) => name === "IN_ARTIFACT_CLASS").starts;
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
        found
          .flat()
          .filter((node) => node.exact)
          .map((node) => nodeLink(node)),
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
