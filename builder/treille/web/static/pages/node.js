// The page of a word, or of any other node.

import { get } from "../api.js";
import { h } from "../dom.js";
import { addLink } from "../links.js";
import { addressOf, kindOf, titled } from "../names.js";
import { neighbourhood } from "../neighbourhood.js";
import { badge, button, facts, french, nameOf, tabs } from "../parts.js";
import { relationCard } from "../relations.js";
import { redraw } from "../router.js";
import { conceptDiagram } from "./lattice.js";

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

function header({ node, properties, homographs }, isGraph) {
  const {
    id,
    lemma,
    key,
    name,
    pattern,
    linking,
    gloss,
    english,
    example,
    genders = [],
    frequency,
    ...rest
  } = properties;
  const kind = kindOf(node.id);
  const address = addressOf(node.id);
  const add = async () => (await addLink({ from: node.id })) && redraw();
  return h(
    "header.heading",
    h(
      ".title",
      h("h1", nameOf(node, english?.join(", "))),
      badge(
        [genders.map((gender) => GENDERS[gender] ?? gender).join(" or "), " ", kind.name],
        "good",
      ),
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
    (gloss || example) && h("p.lead", gloss ?? french(example)),
    facts({
      id: node.label === "Synset" && id,
      "per million words": frequency > 0 && frequency,
      ...rest,
    }),
  );
}

function cardsOf(page) {
  // A verb's constructions rest on its classes.
  const changed = async (key) => {
    if (key.type !== "MEMBER_OF" || key.from_id !== page.node.id) return;
    const fresh = cardsOf(await get("node", { id: key.from_id }));
    const licences = fresh.find(({ name }) => name === "LICENSES out");
    if (licences)
      document.querySelector("[data-relation='LICENSES out']")?.replaceWith(licences.card);
  };
  const relations = titled(page.relations).filter(({ type }) => type !== "SUBCONCEPT_OF");
  const grouped = Map.groupBy(relations, ({ type, direction }) => `${type} ${direction}`);
  return [...grouped].map(([name, parts]) => ({
    name,
    wide: WIDE.includes(name) || Boolean(parts[0].neighbours[0].link),
    card: relationCard(page.node.id, parts, changed),
  }));
}

function columns(page) {
  const cards = cardsOf(page);
  const column = (wide) => cards.filter((card) => card.wide === wide).map(({ card }) => card);
  if (!cards.length) return h("p.empty", "Nothing is linked to it.");
  return h(
    ".columns",
    [column(true), column(false)].map((own) => own.length > 0 && h("div", own)),
  );
}

export async function node({ section, key, query }) {
  const id = section === "synset" ? key : `${section}:${key}`;
  const page = await get("node", { id });
  const isGraph = query.get("view") === "graph";
  const body = isGraph
    ? neighbourhood(page.node, titled(page.relations))
    : [section === "concept" && (await conceptDiagram(id, query)), columns(page)];
  return { title: page.node.title, content: [header(page, isGraph), body] };
}
