// The ways into the lattice: its aligned concepts, and one concept among its neighbours.

import { get } from "../api.js";
import { diagram } from "../diagram.js";
import { count, h } from "../dom.js";
import { addressOf } from "../names.js";
import { heading } from "../parts.js";

const MOST = 60;

const limitOf = (query, usual) =>
  Math.max(1, Math.min(MOST, parseInt(query.get("limit")) || usual));

function showMore({ hidden }, limit, what) {
  if (!hidden) return null;
  const href = `${location.pathname}?limit=${Math.min(MOST, 2 * limit)}`;
  return [` ${count(hidden)} ${what} not drawn. `, limit < MOST && h("a", { href }, "Draw more")];
}

export async function conceptDiagram(id, query) {
  const limit = limitOf(query, 5);
  const found = await get("lattice", { id, limit });
  return diagram(found, id, [
    "Go up for fewer attributes and more verbs, down for the reverse. Selected concepts have a green edge.",
    showMore(found, limit, "neighbours are"),
  ]);
}

export async function lattice({ query }) {
  const limit = limitOf(query, 10);
  const found = await get("lattice", { limit });
  const lead = [
    "A concept is a set of verbs with all the frames and features that they share. These are the ",
    "concepts that best match a role grid. Choose one to walk up and down from it",
    found.top && [", or ", h("a", { href: addressOf(found.top) }, "start from the top")],
    ".",
  ];
  const caption = [
    "A line leads down to a subconcept.",
    showMore(found, limit, "aligned concepts are"),
  ];
  const body = found.concepts.length
    ? diagram(found, null, caption)
    : h("p.empty", "No concept is aligned with a grid in this build.");
  return { title: "Lattice", content: [heading("The lattice", lead), body] };
}
