// A scored link: its score, its evidence, and the means to judge it.

import { actionButton, catchUp, decide, keyOf, onDecided, reverse, told } from "./deciding.js";
import { h, put } from "./dom.js";
import { addressOf, splitId } from "./names.js";
import { badge, facts, french, score } from "./parts.js";
import { redraw } from "./router.js";

const TONES = {
  accepted: "good",
  rejected: "bad",
  withdrawn: "bad",
  doubted: "bad",
  inferred: "grape",
};

export function standing(link) {
  const state = link.status === "asserted" ? link.origin : link.status;
  return h("span.standing", badge(state, TONES[state]), score(link.score));
}

/** A reason's text, linked wherever it names one of its nodes. The other nodes follow it. */
function citing(text, nodes) {
  const [parts, unnamed] = [[], []];
  const cite = (selector, { id, gloss, title }) =>
    h(selector, { href: addressOf(id), title: gloss }, title);
  let rest = text;
  for (const node of nodes) {
    const name = [splitId(node.id)[1], node.title].find((name) => rest.includes(name));
    const start = rest.indexOf(name);
    if (name && !/\p{L}/u.test(rest.charAt(start - 1) + rest.charAt(start + name.length))) {
      parts.push(rest.slice(0, start), cite("a", node));
      rest = rest.slice(start + name.length);
    } else unnamed.push(" ", cite("a.cited", node));
  }
  return [parts, rest, unnamed];
}

export function evidence(link) {
  const reason = ({ kind, text, source, nodes }) =>
    h(
      kind === "doubt" ? ".doubt" : "div",
      h("dt", kind),
      h(
        "dd",
        kind === "sentence" ? french(text) : citing(text, nodes),
        source && h("cite", source),
      ),
    );
  const { rank, definition, example, ...details } = link.details; // the link's row shows these
  return [
    h("dl.evidence", link.evidence.map(reason)),
    facts({ ...details, method: link.method, sources: link.sources }),
  ];
}

const rows = new WeakMap(); // each row's key, and how to draw it again
const drafts = new Map(); // the notes being typed, which outlive their rows
const own = new Map(); // the ids of the decisions that this tab has recorded, by link

/** A row that opens on the evidence. `changed` is told of each decision on its link. */
export function linkRow(link, summary, changed) {
  const [row, key] = [h("details.link"), keyOf(link.key)];
  const note = h("input", {
    ...{ type: "text", placeholder: "Note", "aria-label": "Note", maxlength: 2000 },
    ...{ value: drafts.get(key), oninput: () => drafts.set(key, note.value) },
  });
  const [head, body, buttons] = [h("summary"), h("div"), h("span.actions")];
  let seen = link.decision?.id ?? ""; // a decision that appears by itself may go unnoticed
  let undone = null;

  async function judge(decision) {
    const answer = await decide({ key: link.key, decision, note: note.value, seen });
    if (!answer) return;
    if (answer.recorded) own.set(key, [...(own.get(key) ?? []), answer.decision.id]);
    drafts.delete(key);
    note.value = "";
    await settle(answer.link);
  }

  /** This tab's own decision goes first, even if another has overruled it since. */
  async function undo(shown) {
    const id = own.get(key)?.at(-1) ?? shown;
    const answer = await reverse("undo", id);
    own.get(key)?.pop();
    undone = id;
    await settle(answer.link);
  }

  async function redo() {
    const answer = await reverse("redo", undone);
    own.set(key, [...(own.get(key) ?? []), undone]);
    undone = null;
    await settle(answer.link);
  }

  async function settle(now) {
    if (now && keyOf(now.key) === key) seen = (link = now).decision?.id ?? "";
    draw(link);
    head.focus();
    await catchUp();
  }

  function draw(now) {
    const { status, decision } = (link = now);
    if ([...own.values()].some((ids) => ids.includes(decision?.id))) seen = decision.id;
    const overruled = own.get(key)?.length && own.get(key).at(-1) !== decision?.id;
    row.dataset.status = status;
    put(head, h(".subject", summary), standing(link));
    put(body, decision && h("p.decided", told(decision)), evidence(link));
    put(
      buttons,
      status !== "accepted" && actionButton("Accept", () => judge("accept"), "good"),
      status !== "rejected" && actionButton("Reject", () => judge("reject"), "bad"),
      decision && actionButton(overruled ? "Undo mine" : "Undo", () => undo(decision.id)),
      undone && actionButton("Redo", redo),
    );
  }

  draw(link);
  rows.set(row, { key, draw, changed });
  return put(row, head, h(".opened", body, h(".actions", buttons, note)));
}

// Every row follows the decisions on its link, wherever they are taken.
onDecided(({ reset, links, gone }) => {
  const now = new Map([
    ...links.map((link) => [keyOf(link.key), link]),
    ...gone.map((key) => [keyOf(key), null]),
  ]);
  const shown = new Set();
  for (const row of document.querySelectorAll("details.link")) {
    const { key, draw, changed } = rows.get(row);
    if (!now.has(key)) continue;
    const [type, from_id, to_id, pronominal] = JSON.parse(key);
    shown.add(key);
    if (now.get(key)) draw(now.get(key));
    else row.remove();
    changed?.({ type, from_id, to_id, pronominal });
  }
  const isHere = (id) => decodeURI(addressOf(id)) === decodeURI(location.pathname);
  const isMissing = ({ key, method }) =>
    method === "review" && !shown.has(keyOf(key)) && [key.from_id, key.to_id].some(isHere);
  if ((reset && document.querySelector("details.link")) || links.some(isMissing)) redraw();
});
