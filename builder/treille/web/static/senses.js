// A verb's senses, a line each. A line opens on the sense's links, entries and evidence.

import { get } from "./api.js";
import { h, joined, put } from "./dom.js";
import { addressOf } from "./names.js";
import { french, nodeLink, section } from "./parts.js";

const COLUMNS = ["", "Sense", "Definition", "Class", "Synsets", "Event nouns"];
const MOST = 2; // of the links of one kind, on a line

/** The first nodes, each under the first of its names that no earlier one has taken. */
function some(nodes) {
  const named = new Map();
  for (const node of nodes) {
    const name = node.title.split(", ").find((name) => !named.has(name));
    if (name && named.size < MOST) named.set(name, node);
  }
  const links = [...named].map(([name, node]) => nodeLink(node, name));
  const others = nodes.length - links.length;
  return h("span", joined(links), others > 0 && h("span.aside", ` +${others}`));
}

function cells({ id, rank, word, pronominal, label, definition, example, ...links }) {
  return [
    h("a.rank", { href: addressOf(id), title: "The page of this sense" }, rank),
    h("span.label", { title: label }, pronominal && h("span.word.se", { lang: "fr" }, word), label),
    h("span.definition", { lang: "fr", title: definition }, definition || (example && french(example))),
    some(links.classes),
    some(links.synsets),
    some(links.nouns),
  ];
}

/** `draw` lays out a sense's own page, which is fetched when its line first opens. */
export function senseTable(senses, draw) {
  const lines = new Map(senses.map(({ id }) => [id, h("summary")]));

  function row({ id, definition, example }) {
    const body = h(".unfolded");
    async function ontoggle({ target }) {
      if (!target.open || body.childElementCount) return;
      put(body, definition && example && h("p", french(example)), draw(await get("node", { id })));
    }
    return h("details.sense", { ontoggle, open: senses.length === 1 }, lines.get(id), body);
  }

  function update(senses) {
    for (const sense of senses) put(lines.get(sense.id), cells(sense));
  }

  update(senses);
  const names = h(
    ".sense-columns",
    COLUMNS.map((name) => h("span", name)),
  );
  const card = section("Senses", senses.length, names, senses.map(row));
  card.classList.add("senses");
  return { card, update };
}
