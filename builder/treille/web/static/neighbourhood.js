// A node's neighbourhood, two steps deep, drawn as a graph that spreads left and right.

import { h, svg } from "./dom.js";
import { addressOf, classOf, splitId } from "./names.js";

const [WIDTH, LINE, GAP, MARGIN] = [1160, 26, 30, 24];
const [NEAR, FAR] = [130, 395]; // from the centre to the first and to the second step
const [BRANCHES, TWIGS] = [8, 3];
const UNDRAWN = ["HAS_ENTRY out", "IN_EXTENT out", "HAS_FEATURE out", "ALLOWS_FRAME in"];

const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function textOf({ node, link, properties }) {
  if (node.label === "VerbSense") return `${node.title} ${node.gloss}`;
  if (link?.key.from_id === node.id) return link.word;
  const roles = node.arguments.map((argument) => argument.role || argument.category);
  const name = node.label === "Construction" ? roles.join(" · ") : (properties.word ?? node.title);
  return link?.key.pronominal && link.key.from_id.startsWith("verb:")
    ? `${link.word}: ${name}`
    : name;
}

/** A second line: constructions may share their roles, and differ only in frame or class. */
const detailOf = ({ node }) => node.label === "Construction" && `${classOf(node)} ${node.gloss}`;

/** Give each relation to the shorter side, and each neighbour a height for its own neighbours. */
function layOut(centre, relations) {
  const sides = [1, -1].map((way) => ({ way, height: 0, groups: [] }));
  for (const { title, neighbours, total } of relations) {
    const side = sides[+(sides[1].height < sides[0].height)];
    const top = (side.height += GAP);
    const branches = neighbours.slice(0, BRANCHES).map((neighbour) => {
      const twigs = neighbour.beyond.filter(({ node }) => node.id !== centre).slice(0, TWIGS);
      const height = Math.max(
        detailOf(neighbour) ? LINE + 12 : LINE,
        twigs.length * (LINE - 8) + 8,
      );
      return { neighbour, twigs, y: (side.height += height) - height / 2 };
    });
    const shown = total > branches.length ? `${title} (${branches.length} of ${total})` : title;
    side.groups.push({ title: shown, top, branches });
  }
  return sides;
}

function curve(x1, y1, x2, y2, link) {
  const bend = (x1 + x2) / 2;
  return svg("path.edge", {
    d: `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`,
    "stroke-width": link ? 0.6 + 2 * link.score : 1,
    "stroke-dasharray": link?.origin === "inferred" && "5 4",
  });
}

function dot(neighbour, x, y, way, letters) {
  const { node, link } = neighbour;
  const detail = detailOf(neighbour);
  const about = [textOf(neighbour), node.gloss, link && `${link.origin}, ${link.score.toFixed(2)}`];
  return svg(
    `a.dot.${splitId(node.id)[0]}`,
    { href: `${addressOf(node.id)}?view=graph` },
    svg("title", about.filter(Boolean).join("\n")),
    svg("circle", { cx: x, cy: y, r: 5 }),
    svg(
      "text",
      { x: x + 11 * way, y, "text-anchor": anchor(way) },
      cut(textOf(neighbour), letters),
    ),
    detail &&
      svg("text.detail", { x: x + 11 * way, y: y + 15, "text-anchor": anchor(way) }, detail),
  );
}

const anchor = (way) => (way > 0 ? "start" : "end");

function drawSide({ way, height, groups }, edges, dots) {
  const shift = -(height + GAP / 2) / 2;
  for (const { title, top, branches } of groups) {
    const place = { x: way * (NEAR + 11), y: shift + top - 6, "text-anchor": anchor(way) };
    dots.push(svg("text.group", place, title));
    for (const { neighbour, twigs, y } of branches) {
      edges.push(curve(0, 0, way * NEAR, shift + y, neighbour.link));
      dots.push(dot(neighbour, way * NEAR, shift + y, way, twigs.length ? 30 : 60));
      twigs.forEach((twig, i) => {
        const twigY = shift + y + (i - (twigs.length - 1) / 2) * (LINE - 8);
        edges.push(curve(way * (FAR - 60), shift + y, way * FAR, twigY));
        dots.push(dot(twig, way * FAR, twigY, way, 25));
      });
      if (twigs.length) edges.push(curve(way * NEAR, shift + y, way * (FAR - 60), shift + y));
    }
  }
}

export function neighbourhood(node, relations) {
  const drawn = relations.filter(
    (r) => !r.left_out && !UNDRAWN.includes(`${r.type} ${r.direction}`),
  );
  const sides = layOut(node.id, drawn);
  const [edges, dots] = [[], []];
  for (const side of sides) drawSide(side, edges, dots);
  const height = Math.max(160, ...sides.map((side) => side.height)) + 2 * MARGIN;
  const title = cut(node.title, 20);
  const width = 36 + 9.5 * title.length;
  const picture = svg(
    "svg.neighbourhood",
    { viewBox: `${-WIDTH / 2} ${-height / 2} ${WIDTH} ${height}`, "aria-label": "Neighbourhood" },
    edges,
    dots,
    svg("rect.centre", { x: -width / 2, y: -19, width, height: 38, rx: 19 }),
    svg("text.centre", { "text-anchor": "middle" }, title),
  );
  const frame = h(".scroll", picture);
  requestAnimationFrame(() => (frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2));
  const caption =
    "A thicker edge has a higher score, and a dashed one is inferred. Choose a node to move to it.";
  return h("figure.card", frame, h("figcaption", caption));
}
