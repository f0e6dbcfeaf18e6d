// One relation of a node, as a card of rows or of chips.

import { get } from "./api.js";
import { keyOf } from "./deciding.js";
import { count, h, joined, put } from "./dom.js";
import { linkRow } from "./links.js";
import { AT_ONCE, ending, filterField, focusRow, LONG, orderField } from "./lists.js";
import { addressOf, classOf, kindOf } from "./names.js";
import { facts, french, nodeLink, predicates, section } from "./parts.js";
import { kept } from "./place.js";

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

const ORDERS = { best: "Best first", name: "A to Z" };

/** The neighbours, a few at first. The server filters and sorts them, since it has them all. */
function listing(id, relation, changed, listed) {
  const { type, direction, total, left_out, neighbours: first } = relation;
  const asChips = ["IN_EXTENT", "HAS_FEATURE"].includes(type) && relation.neighbours.every(isBare);
  const list = h(asChips ? ".chips" : ".rows");
  const item = (neighbour) => {
    if (asChips) return nodeLink(neighbour.node);
    const summary = describe(neighbour, id);
    return neighbour.link ? linkRow(neighbour.link, summary, changed) : h(".row", summary);
  };
  const name = [id, type, direction, left_out].join();
  const state = kept(name, { filter: "", order: "best", size: first.length });
  let [shown, asked] = [0, 0];

  function show(offset, { neighbours, total }) {
    const fresh = neighbours.filter(({ link }) => !link || !listed.has(keyOf(link.key)));
    for (const { link } of fresh) if (link) listed.set(keyOf(link.key), list);
    list.append(...fresh.map(item));
    end.update((shown = offset + neighbours.length), total);
  }

  async function load(size, anew) {
    // Decisions move links, so those not yet listed are sought from the start.
    const offset = anew || first[0].link ? 0 : shown;
    const [turn, { filter, order }] = [++asked, state];
    const limit = Math.min(size - offset, AT_ONCE);
    const parts = await get("relation", { id, type, direction, offset, limit, filter, order });
    if (turn !== asked) return;
    state.size = offset + limit;
    if (anew) {
      put(list);
      for (const [key, owner] of listed) if (owner === list) listed.delete(key);
    }
    const before = list.childElementCount;
    show(offset, parts.find((part) => part.left_out === left_out) ?? { neighbours: [], total: 0 });
    if (!anew) focusRow(list.children[before]);
  }

  const end = ending(load);
  const restart = () => load(Math.max(first.length, LONG), true);
  show(0, relation);
  if (state.filter || state.order !== "best" || state.size > shown) load(state.size, true);
  const tools = [filterField(state, total, restart), orderField(state, ORDERS, restart)];
  return [total > Math.max(first.length, 2 * LONG) && h(".list-tools", tools), list, end.view];
}

/** A card for the edges of one type: those of the graph, then, folded, those left out of it. */
export function relationCard(id, parts, changed) {
  const [believed, left] = [false, true].map((out) => parts.find((part) => part.left_out === out));
  const why =
    left?.type === "DOUBTED_SENSE" ? "of WOLF's, probably wrong" : "left out of the graph";
  const listed = new Map(); // the links on the card, each with the list that holds it
  const card = section(
    parts[0].title,
    believed?.total,
    believed && listing(id, believed, changed, listed),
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
