// One relation of a node, as a card of rows or of chips.

import { get } from "./api.js";
import { keyOf } from "./deciding.js";
import { count, h, joined } from "./dom.js";
import { linkRow } from "./links.js";
import { addressOf, classOf, kindOf } from "./names.js";
import { button, facts, french, nodeLink, predicates, section } from "./parts.js";

const MORE = 200;

/** What lies one step beyond a neighbour: a synset's other words, an entry's frames. */
function beyond({ node, beyond }, from) {
  const others = beyond.filter((next) => node.label !== "Synset" || next.node.id !== from);
  if (!others.length || node.label === "VerbnetClass") return null;
  if (node.label === "Synset") {
    return h(".synonyms", joined(others.map((next) => nodeLink(next.node, next.properties.word))));
  }
  const item = ({ node, properties: { prepositions = [], restrictions = [] } }) =>
    h(
      "span",
      { title: restrictions.join(", ") || null },
      nodeLink(node),
      prepositions.length > 0 && french(prepositions.join(", ")),
    );
  return h(".beyond", others.map(item));
}

/** A neighbour in words, seen from the node `from`. */
export function describe(neighbour, from) {
  const { node, link } = neighbour;
  const { example, ...properties } = neighbour.properties;
  const isStart = link?.key.from_id === node.id;
  const ofWord = link && kindOf(link.key.from_id).word; // a verb sense's own name has its se
  const ofClass = node.label === "Construction" && `class:${classOf(node)}`;
  const grid = node.label === "VerbnetClass" && neighbour.beyond[0]?.node;
  const gloss = node.label === "Entry" && node.gloss ? french(node.gloss) : !ofClass && node.gloss;
  return [
    h(
      ".name",
      ofWord && link.key.pronominal && !isStart && h("span.word.se", { lang: "fr" }, link.word),
      nodeLink(node, ofWord && isStart ? link.word : node.title),
      ofClass && ofClass !== from && h("a.aside", { href: addressOf(ofClass) }, classOf(node)),
      gloss && h("span.gloss", gloss),
      example && h(node.arguments.length ? ".example" : "span", french(example)),
      grid &&
        grid.id !== from &&
        h("a.aside", { href: addressOf(grid.id), title: "Role grid" }, `(${grid.title})`),
    ),
    [link?.details.definition, link?.details.example].map(
      (text, isExample) => text && h(".meaning", { lang: "fr" }, isExample ? french(text) : text),
    ),
    !link && node.semantics.length > 0 && predicates(node.semantics),
    facts(properties),
    beyond(neighbour, from),
  ];
}

const isBare = ({ node }) => !node.gloss;

/** The neighbours, a few at first, then more at each press of a button. */
function listing(id, relation, changed, listed) {
  const { type, direction, total, left_out } = relation;
  const asChips = ["IN_EXTENT", "HAS_FEATURE"].includes(type) && relation.neighbours.every(isBare);
  const list = h(asChips ? ".chips" : ".rows");
  const item = (neighbour) => {
    if (asChips) return nodeLink(neighbour.node);
    const summary = describe(neighbour, id);
    return neighbour.link ? linkRow(neighbour.link, summary, changed) : h(".row", summary);
  };
  let shown = 0;

  function show(neighbours) {
    list.append(...neighbours.map(item));
    for (const { link } of neighbours) if (link) listed.add(keyOf(link.key));
    shown += neighbours.length;
    more.hidden = !neighbours.length || shown >= total;
    more.textContent = `Show more (${count(total - shown)} left)`;
  }

  /** Decisions move links, so those not yet listed are sought from the start. */
  async function unlisted(offset = relation.neighbours[0].link ? 0 : shown) {
    const parts = await get("relation", { id, type, direction, offset, limit: MORE });
    const found = parts.find((part) => part.left_out === left_out)?.neighbours ?? [];
    const fresh = found.filter(({ link }) => !link || !listed.has(keyOf(link.key)));
    const enough = found.length < MORE || fresh.length > MORE / 2;
    return enough ? fresh : [...fresh, ...(await unlisted(offset + MORE))];
  }

  async function showMore() {
    more.disabled = true;
    show(await unlisted().finally(() => (more.disabled = false)));
  }

  const more = button("", showMore, "more");
  show(relation.neighbours);
  return [list, more];
}

/** A card for the edges of one type: those of the graph, then, folded, those left out of it. */
export function relationCard(id, parts, changed) {
  const [kept, left] = [false, true].map((out) => parts.find((part) => part.left_out === out));
  const why = left?.type === "DOUBTED_SENSE" ? "of WOLF's, probably wrong" : "left out of the graph";
  const listed = new Set(); // the links on the card, on either side
  const card = section(
    parts[0].title,
    kept?.total,
    kept && listing(id, kept, changed, listed),
    left &&
      h(
        "details.left-out",
        h("summary", `${count(left.total)} ${why}`),
        listing(id, left, changed, listed),
      ),
  );
  card.dataset.relation = `${parts[0].type} ${parts[0].direction}`;
  return card;
}
