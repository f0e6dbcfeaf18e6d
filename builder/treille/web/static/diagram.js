// Part of the concept lattice: a box for each concept, a line for each step down.

import { count, h, joined, put, svg } from "./dom.js";
import { addressOf, splitId } from "./names.js";
import { meter } from "./parts.js";

const INDICES = Object.entries({ stability: "stab.", separation: "sep.", probability: "prob." });
const ATTRIBUTES = 5;

const short = (index) => (index && index < 0.005 ? index.toExponential(0) : index.toFixed(2));

/** What a concept adds to the concepts drawn above it comes first, and stands out. */
function intent(concept, above, whole) {
  const inherited = new Set(above.flatMap((other) => other.intent.map((node) => node.id)));
  const [own, rest] = [false, true].map((is) =>
    concept.intent.filter((n) => inherited.has(n.id) === is),
  );
  const items = [...own.map((n) => h("li.own", n.title)), ...rest.map((n) => h("li", n.title))];
  const hidden = whole || items.length <= ATTRIBUTES + 1 ? [] : items.splice(ATTRIBUTES);
  if (!items.length) return h("ul", h("li", "no attribute"));
  return h("ul", items, hidden.length > 0 && h("li", `and ${hidden.length} more`));
}

function box(concept, above, isFocus) {
  const index = ([name, label]) =>
    h("span", { title: name }, label, h("b", short(concept[name])), meter(concept[name]));
  const alignment = ({ node, properties }) =>
    h("li", node.title, h("b", `F ${properties.f.toFixed(2)}`));
  const grids = concept.aligned.filter(({ node }) => node.label === "Grid");
  return h(
    "a.concept",
    {
      href: addressOf(concept.id),
      "aria-current": isFocus && "true",
      "data-selected": concept.selected,
    },
    h(
      "header",
      h("b", `${count(concept.support)} ${concept.support === 1 ? "verb" : "verbs"}`),
      h("span", splitId(concept.id)[1].slice(0, 6)),
    ),
    intent(concept, above, isFocus),
    h(
      "p.word",
      { lang: "fr" },
      joined(concept.verbs),
      concept.support > concept.verbs.length && "…",
    ),
    h(".indices", INDICES.map(index)),
    grids.length > 0 && h("ul.grids", grids.slice(0, 3).map(alignment)),
  );
}

function line(lower, upper) {
  const [x1, y1] = [upper.offsetLeft + upper.offsetWidth / 2, upper.offsetTop + upper.offsetHeight];
  const [x2, y2] = [lower.offsetLeft + lower.offsetWidth / 2, lower.offsetTop];
  return svg("path.edge", { d: `M${x1} ${y1}C${x1} ${y1 + 36} ${x2} ${y2 - 36} ${x2} ${y2}` });
}

/** Concepts by level, each near the middle of those above it so that few lines cross. */
function levelsOf(concepts, above) {
  const places = new Map();
  const middle = (concept) =>
    above(concept).reduce((sum, other) => sum + places.get(other.id), 0) /
    (above(concept).length || 1);
  return [...new Set(concepts.map((concept) => concept.level))]
    .sort((a, b) => a - b)
    .map((level) => {
      const own = concepts.filter((c) => c.level === level).sort((a, b) => middle(a) - middle(b));
      own.forEach((concept, i) => places.set(concept.id, i - own.length / 2));
      return own;
    });
}

/** The groups of concepts that lines join, the largest first. */
function familiesOf(concepts, edges) {
  const family = new Map(concepts.map(({ id }) => [id, id]));
  for (const edge of edges) {
    const [merged, kept] = edge.map((id) => family.get(id));
    for (const [id, own] of family) if (own === merged) family.set(id, kept);
  }
  const families = Map.groupBy(concepts, ({ id }) => family.get(id));
  return [...families.values()].sort((a, b) => b.length - a.length);
}

export function diagram({ concepts, edges }, focus, caption) {
  const above = ({ id }) =>
    concepts.filter((other) => edges.some(([a, b]) => a === id && b === other.id));
  const boxes = new Map(concepts.map((c) => [c.id, box(c, above(c), c.id === focus)]));
  const lines = svg("svg", { "aria-hidden": "true" });
  const row = (level) =>
    h(
      ".level",
      level.map((concept) => boxes.get(concept.id)),
    );
  const family = (own) => h(".family", levelsOf(own, above).map(row));
  const canvas = h(".diagram", lines, familiesOf(concepts, edges).map(family));
  const frame = h(".scroll", canvas);
  new ResizeObserver(() => {
    put(
      lines,
      edges.map(([lower, upper]) => line(boxes.get(lower), boxes.get(upper))),
    );
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
  }).observe(canvas);
  return h("figure.card", frame, h("figcaption", caption));
}
