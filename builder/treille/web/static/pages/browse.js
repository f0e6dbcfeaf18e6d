// Every class, grid, frame, feature or artifact class.

import { get } from "../api.js";
import { count, h, put } from "../dom.js";
import { KINDS } from "../names.js";
import { heading, meter, nodeLink, tabs } from "../parts.js";

const LISTS = {
  class: ["Classes", "verbs"],
  grid: ["Grids", "classes"],
  frame: ["Frames", "verbs"],
  feature: ["Features", "verbs"],
  artifact: ["Artifact classes", "nouns"],
};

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
  const show = (text) => {
    const rows = listed.filter(({ node }) =>
      `${node.title} ${node.gloss}`.toLowerCase().includes(text),
    );
    put(list, rows.length ? rows.map(row) : h("p.empty", "There is none."));
  };
  show("");
  const oninput = (event) => show(event.target.value.trim().toLowerCase());
  const bar = h(
    ".bar",
    tabs(
      "Lists",
      Object.entries(LISTS).map(([name, [text]]) => [text, `/browse/${name}`, name === kind]),
    ),
    h("input", {
      type: "search",
      placeholder: `Filter ${count(listed.length)}`,
      "aria-label": "Filter",
      oninput,
    }),
  );
  return { title, content: [heading("Browse"), bar, list] };
}
