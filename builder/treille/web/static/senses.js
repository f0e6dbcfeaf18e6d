// A verb's senses, a line each. A line opens on the sense's links, entries and evidence.

import { get } from "./api.js";
import { h, joined, put } from "./dom.js";
import { addressOf } from "./names.js";
import { french, nodeLink, section } from "./parts.js";

const COLUMNS = ["", "Sense", "Definition", "Class", "Synsets", "Event nouns"];
const MOST = 2; // of the links of one kind, on a line

function some(nodes, name = (node) => node.title) {
  const links = nodes.slice(0, MOST).map((node) => nodeLink(node, name(node)));
  return h("span", joined(links), nodes.length > MOST && h("span.aside", ` +${nodes.length - MOST}`));
}

/** Name each synset by its first English word that no earlier one has taken. */
function synsetNames() {
  const taken = new Set();
  return ({ title }) => {
    const words = title.split(", ");
    const name = words.find((word) => !taken.has(word)) ?? words[0];
    taken.add(name);
    return name;
  };
}

function cells({ id, rank, word, pronominal, label, definition, example, ...links }) {
  return [
    h("a.rank", { href: addressOf(id), title: "The page of this sense" }, rank),
    h("span.label", { title: label }, pronominal && h("span.word.se", { lang: "fr" }, word), label),
    h("span.definition", { lang: "fr", title: definition }, definition || (example && french(example))),
    some(links.classes),
    some(links.synsets, synsetNames()),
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
