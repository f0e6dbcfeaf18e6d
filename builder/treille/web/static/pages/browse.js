// Every class, grid, frame, feature or artifact class.

import { get } from "../api.js";
import { count, h, put } from "../dom.js";
import { compare, filterField, fold, orderField } from "../lists.js";
import { KINDS } from "../names.js";
import { heading, meter, nodeLink, tabs } from "../parts.js";
import { kept } from "../place.js";

const LISTS = {
  class: ["Classes", "verbs"],
  grid: ["Grids", "classes"],
  frame: ["Frames", "verbs"],
  feature: ["Features", "verbs"],
  artifact: ["Artifact classes", "nouns"],
};
const ORDERS = { size: "Largest first", name: "A to Z" };

export async function browse({ key }) {
  const kind = Object.hasOwn(LISTS, key) ? key : "class";
  const [title, unit] = LISTS[kind];
  const listed = await get("nodes", { label: KINDS[kind].label });
  const list = h(".card.listed");
  const row = ({ node, size }) =>
    h(
      ".row",
      h(".name", nodeLink(node), h("span.gloss", node.gloss)),
      h("span.size", `${count(size)} ${unit}`, meter(size / (listed[0].size || 1))),
    );
  const state = kept("list", { filter: "", order: "size" });
  function show() {
    const wanted = fold(state.filter).split(/[\s,]+/);
    const matches = ({ node }) =>
      wanted.every((word) => fold(`${node.title} ${node.gloss}`).includes(word));
    const rows = listed.filter(matches);
    if (state.order === "name") rows.sort((a, b) => compare(a.node.title, b.node.title));
    put(list, rows.length ? rows.map(row) : h("p.empty", "Nothing matches the filter."));
  }
  show();
  const bar = h(
    ".bar",
    tabs(
      "Lists",
      Object.entries(LISTS).map(([name, [text]]) => [text, `/browse/${name}`, name === kind]),
    ),
    h(".list-tools", filterField(state, listed.length, show), orderField(state, ORDERS, show)),
  );
  return { title, content: [heading("Browse"), bar, list] };
}
