// A scored link: its score, its evidence, and the means to judge it or to add one.

import { post } from "./api.js";
import { h, put, toast } from "./dom.js";
import { addressOf, KINDS, LINK_TYPES, splitId } from "./names.js";
import { badge, button, facts, field, french, score } from "./parts.js";
import { suggesting } from "./search.js";

const TONES = {
  accepted: "good",
  rejected: "bad",
  withdrawn: "bad",
  doubted: "bad",
  inferred: "grape",
};
const isDecided = (link) => link.origin === "reviewed";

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

/** A row that opens on the evidence. `changed` is told of each decision taken in it. */
export function linkRow(link, summary, changed) {
  const row = h("details.link");

  async function send(path, body) {
    const now = (await post(path, { key: link.key, ...body })).link;
    if (now) draw(now);
    else row.remove();
    row.querySelector("summary").focus();
    changed?.(link.key);
  }

  function draw(link) {
    const decide = (decision) => () => send("decisions", { decision });
    const actions = isDecided(link)
      ? button("Undo", () => send("undo"))
      : [button("Accept", decide("accept"), "good"), button("Reject", decide("reject"), "bad")];
    row.dataset.status = link.status;
    put(
      row,
      h("summary", h(".subject", summary), standing(link)),
      h(".opened", evidence(link), h(".actions", actions)),
    );
  }

  draw(link);
  return row;
}

const HINTS = {
  class: "Start typing its name: give-13.1",
  construction: "Start typing the name of its class",
  noun: "A new word is fine",
  synset: "Type a French or English synonym, or the id",
  artifact: "Start typing its name: container",
};

/** Ask for a missing link and record it. Resolves to the link, or to null if nothing was added. */
export function addLink({ type, from = "" } = {}) {
  const [prefix, lemma] = from ? splitId(from) : ["", ""];
  const types = Object.keys(LINK_TYPES).filter(
    (t) => !prefix || LINK_TYPES[t].from.includes(prefix),
  );
  const option = (name) =>
    h("option", { value: name, selected: name === type }, LINK_TYPES[name].title);
  const kind = h("select", { onchange: askTarget }, types.map(option));
  const word = h("input", { type: "text", lang: "fr", value: lemma, required: true });
  const note = h("input", { type: "text", maxlength: 2000 });
  const [target, fault] = [h("div"), h("p.fault", { role: "alert" })];
  let added = null;

  function askTarget() {
    const { to } = LINK_TYPES[kind.value];
    const box = suggesting(
      { required: true, autofocus: !!from },
      KINDS[to].label,
      (found, input) => {
        if (found.id) input.value = splitId(found.id)[1];
        note.focus();
      },
    );
    put(target, field(KINDS[to].name, box, HINTS[to]));
  }

  async function submit(event) {
    event.preventDefault();
    const from_id = prefix ? `${prefix}:${word.value}` : word.value;
    const key = { type: kind.value, from_id, to_id: target.querySelector("input").value };
    try {
      added = (await post("decisions", { key, decision: "add", note: note.value })).link;
      toast(`Added: ${added.word} → ${splitId(added.key.to_id)[1]}`);
      dialog.close();
    } catch (error) {
      put(fault, error.message);
    }
  }

  const dialog = h(
    "dialog",
    { "aria-label": "Add a missing link" },
    h(
      "form",
      { onsubmit: submit },
      h("h2", "Add a missing link"),
      field("Kind of link", kind),
      field("Word", word, "Write se before a pronominal verb"),
      target,
      field("Note", note),
      fault,
      h(
        ".actions",
        h("button.primary", "Add"),
        button("Cancel", () => dialog.close()),
      ),
    ),
  );
  askTarget();
  document.body.append(dialog);
  dialog.showModal();
  if (!from) word.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(added);
    }),
  );
}
