// The page of a word, or of any other node.

import { addLink } from "../adding.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { addressOf, kindOf, titled } from "../names.js";
import { neighbourhood } from "../neighbourhood.js";
import { badge, button, facts, french, nameOf, nodeLink, predicates, section, tabs } from "../parts.js";
import { relationCard } from "../relations.js";
import { redraw } from "../router.js";
import { senseTable } from "../senses.js";
import { conceptDiagram } from "./lattice.js";

const FEW_MEMBERS = 40;
const GENDERS = { m: "masculine", f: "feminine" };
// These go in the wide column, with every scored link.
const WIDE = [
  "HYPERNYM in",
  "HAS_FRAME in",
  "HAS_FEATURE in",
  "IN_EXTENT in",
  "HAS_GRID in",
  "EXPRESSES in",
  "ALLOWS_FRAME out",
  "USES_FRAME in",
];

// On the page of a verb, these follow its senses.
const UNDER_SENSES = ["DOUBTED_SENSE out", "HAS_FRAME out", "HAS_ENTRY out"];
// The diagram, the table of senses and the heading show these.
const UNLISTED = ["SUBCONCEPT_OF", "HAS_VERB_SENSE"];
// A verb sense's heading says these.
const SAID = ["rank", "label", "definition", "pronominal"];

function header({ node, properties, homographs }, isGraph) {
  const isSense = node.label === "VerbSense";
  const {
    id,
    lemma,
    key,
    name,
    pattern,
    linking,
    gloss,
    english,
    semantics,
    example,
    genders = [],
    frequency,
    ...rest
  } = properties;
  if (isSense) for (const said of SAID) delete rest[said];
  const kind = kindOf(node.id);
  const address = addressOf(node.id);
  const add = async () => (await addLink({ from: node.id })) && redraw();
  return h(
    "header.heading",
    h(
      ".title",
      h("h1", nameOf(node, node.label === "Synset" ? english.join(", ") : node.title)),
      badge(
        [genders.map((gender) => GENDERS[gender] ?? gender).join(" or "), " ", kind.name],
        "good",
      ),
      isSense && h("a.aside", { href: addressOf(`verb:${lemma}`) }, `all the senses of ${lemma}`),
      homographs.map((other) =>
        h("a.aside", { href: addressOf(other.id) }, `also ${kindOf(other.id).name}`),
      ),
      h(
        ".tools",
        kind.word && button("Add a link", add),
        tabs("View", [
          ["Page", address, !isGraph],
          ["Graph", `${address}?view=graph`, isGraph],
        ]),
      ),
    ),
    isSense && h("p.lead", node.gloss),
    (gloss || example) && h("p.lead", gloss ?? french(example)),
    facts({
      id: node.label === "Synset" && id,
      "per million words": frequency > 0 && +frequency.toFixed(frequency < 10 ? 2 : 0),
      ...rest,
    }),
  );
}

/** Links to WordNet come first, except a verb's, which has senses of its own. */
function titledFor(node, relations) {
  const isSynset = ({ type }) => type === "HAS_SENSE";
  if (node.label !== "Verb") return titled(relations).sort((a, b) => isSynset(b) - isSynset(a));
  return titled(relations).map((one) => (isSynset(one) ? { ...one, title: "Synsets" } : one));
}

function cardsOf(page, onChange) {
  // A verb's constructions rest on its classes.
  const changed = async (key) => {
    onChange?.();
    if (key.type !== "MEMBER_OF" || key.from_id !== page.node.id) return;
    const fresh = cardsOf(await get("node", { id: key.from_id }), onChange);
    const licences = fresh.find(({ name }) => name === "LICENSES out");
    if (licences)
      document.querySelector("[data-relation='LICENSES out']")?.replaceWith(licences.card);
  };
  const relations = titledFor(page.node, page.relations).filter(({ type }) => !UNLISTED.includes(type));
  const grouped = Map.groupBy(relations, ({ type, direction }) => `${type} ${direction}`);
  return [...grouped].map(([name, parts]) => ({
    name,
    wide: WIDE.includes(name) || Boolean(parts[0].neighbours[0].link),
    card: relationCard(page.node.id, parts, changed),
  }));
}

const column = (cards, wide) => cards.filter((card) => card.wide === wide).map(({ card }) => card);

function sideBySide(...sides) {
  const filled = sides.filter((side) => side.length > 0);
  if (!filled.length) return h("p.empty", "Nothing is linked to it.");
  return h(
    ".columns",
    filled.map((side) => h("div", side)),
  );
}

/** What VerbNet says of a class or of a construction. */
function fromVerbnet({ node, properties: { english = [], semantics = [] } }) {
  if (node.label === "Synset") return [];
  const rest = english.length > FEW_MEMBERS && [
    h("summary", `${english.length - FEW_MEMBERS} more`),
    english.slice(FEW_MEMBERS).join(", "),
  ];
  const members = [english.slice(0, FEW_MEMBERS).join(", "), rest && h("details.left-out", rest)];
  return [
    semantics.length > 0 && section("Semantics", 0, predicates(semantics)),
    english.length > 0 && section("English members", english.length, h(".english", members)),
  ].filter(Boolean);
}

function columns(page, onChange) {
  const cards = cardsOf(page, onChange);
  return sideBySide(column(cards, true), [...fromVerbnet(page), ...column(cards, false)]);
}

/** A verb's senses, then its links that none has, then, folded, all its links and candidates. */
function bySense(page) {
  const { id } = page.node;
  const table = senseTable(page.senses, (sense) => columns(sense, refresh));

  function untiedCard(relation) {
    const card = relationCard(id, [{ ...relation, title: `${relation.title} in no sense` }], refresh);
    card.dataset.relation += " untied";
    return card;
  }

  async function refresh() {
    table.update((await get("node", { id })).senses);
  }

  const untied = titledFor(page.node, page.untied).map(untiedCard);
  const cards = cardsOf(page, refresh);
  const folded = cards.filter(({ name, wide }) => wide && !UNDER_SENSES.includes(name));
  const all = h(
    "details.word-links",
    h("summary", `All the links of ${page.node.title}, with those left out of the graph`),
    column(folded, true),
  );
  const { multiword_verbs: verbs } = page;
  const chips = h(
    ".chips",
    verbs.map((verb) => nodeLink(verb)),
  );
  const multiword = verbs.length ? [section("Multiword verbs", verbs.length, chips)] : [];
  const others = cards
    .filter((card) => !folded.includes(card))
    .map((card) => ({ ...card, wide: UNDER_SENSES.includes(card.name) }));
  const sides = [
    [...untied, all, ...column(others, true)],
    [...multiword, ...column(others, false)],
  ];
  return [table.card, sideBySide(...sides)];
}

export async function node({ section: prefix, key, query }) {
  const id = prefix === "synset" ? key : `${prefix}:${key}`;
  const page = await get("node", { id });
  const isGraph = query.get("view") === "graph";
  const body = isGraph
    ? neighbourhood(page.node, titledFor(page.node, page.relations))
    : [
        prefix === "concept" && (await conceptDiagram(id, query)),
        page.senses.length ? bySense(page) : columns(page),
      ];
  return { title: page.node.title, content: [header(page, isGraph), body] };
}
