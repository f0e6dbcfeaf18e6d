// Part of the concept lattice: a box for each concept, a line for each step down.

import { count, h, joined, svg } from "./dom.js";
import { addressOf, splitId } from "./names.js";
import { legend, meter } from "./parts.js";
import { Graph, graphlib, layout } from "./vendor/dagre.esm.js";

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

/** A line runs straight down through each row of boxes, and bends only between rows. */
function line(points, rows) {
  const [first, last] = [points[0], points.at(-1)];
  const passed = points.filter(({ y }) => rows.has(y) && y > first.y && y < last.y);
  let [from, d] = [first, `M${first.x} ${rows.get(first.y).top + first.height}`];
  for (const to of [...passed, last]) {
    const [bottom, top] = [rows.get(from.y).bottom, rows.get(to.y).top];
    const middle = (bottom + top) / 2;
    d += `V${bottom}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${top}`;
    from = to;
  }
  return svg("path.edge", { d });
}

function graphOf(ids, edges, label = () => ({})) {
  const graph = new Graph().setGraph({ nodesep: 14, ranksep: 60, edgesep: 14 });
  for (const id of ids) graph.setNode(id, label(id));
  for (const [lower, upper] of edges) if (graph.hasNode(lower)) graph.setEdge(upper, lower, {});
  return graph;
}

/** Place the boxes of a family, which must be on the page to be measured, and draw its lines. */
function arrange(family, ids, edges, boxes) {
  const size = (id) => ({ width: boxes.get(id).offsetWidth, height: boxes.get(id).offsetHeight });
  const graph = graphOf(ids, edges, size);
  layout(graph);
  const rows = new Map();
  for (const [y, own] of Map.groupBy(
    ids.map((id) => graph.node(id)),
    (node) => node.y,
  )) {
    const half = Math.max(...own.map((node) => node.height)) / 2;
    rows.set(y, { top: y - half, bottom: y + half });
  }
  for (const id of ids) {
    const { x, y, width } = graph.node(id);
    Object.assign(boxes.get(id).style, { left: `${x - width / 2}px`, top: `${rows.get(y).top}px` });
  }
  const route = (e) => [graph.node(e.v), ...graph.edge(e).points.slice(1, -1), graph.node(e.w)];
  const lines = graph.edges().map((edge) => line(route(edge), rows));
  const { width, height } = graph.graph();
  Object.assign(family.style, { width: `${width}px`, height: `${height}px` });
  family.prepend(svg("svg", { "aria-hidden": "true" }, lines));
}

export function diagram({ concepts, edges }, focus, caption) {
  const above = ({ id }) =>
    concepts.filter((other) => edges.some(([a, b]) => a === id && b === other.id));
  const boxes = new Map(concepts.map((c) => [c.id, box(c, above(c), c.id === focus)]));
  const groups = graphlib.alg.components(graphOf(boxes.keys(), edges));
  groups.sort((a, b) => b.length - a.length);
  const families = groups.map((ids) =>
    h(
      ".family",
      ids.map((id) => boxes.get(id)),
    ),
  );
  const frame = h(".scroll", h(".diagram", families));
  const shown = new ResizeObserver(() => {
    shown.disconnect();
    groups.forEach((ids, i) => arrange(families[i], ids, edges, boxes));
    const { offsetLeft, offsetWidth, offsetParent } = boxes.get(focus ?? groups[0][0]);
    frame.scrollLeft = offsetParent.offsetLeft + offsetLeft + (offsetWidth - frame.clientWidth) / 2;
  });
  shown.observe(frame);
  return h("figure.card", frame, h("figcaption", caption, legend(INDICES.map(([name]) => name))));
}
