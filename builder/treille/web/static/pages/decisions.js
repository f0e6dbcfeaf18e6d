// The log of decisions, and those whose target has gone.

import { get } from "../api.js";
import { actionButton, catchUp, onDecided, reverse } from "../deciding.js";
import { count, h, put } from "../dom.js";
import { addressOf, classOf } from "../names.js";
import { badge, heading, nodeLink, table, tabs } from "../parts.js";

const PAGE = 100;
const COLUMNS = ["decision", "word", "link", "target", "note", "author", "time", ""];

/** An undone decision keeps its row, so that nothing moves under the pointer. */
function row({ id, key, word, sense, target, decision, note, author, time, orphan, state }) {
  const tone = state !== "holds" ? "plain" : decision === "accept" ? "good" : "bad";
  const [action, text] = state === "undone" ? ["redo", "Redo"] : ["undo", "Undo"];
  return [
    [badge(`${decision}ed`, tone), " ", state !== "holds" && badge(state, "amber")],
    sense ? nodeLink(sense) : h("a.word", { href: addressOf(key.from_id), lang: "fr" }, word),
    h("code", key.type),
    [
      orphan ? target.title : nodeLink(target),
      " ",
      target.label === "Construction" && h("span.gloss", classOf(target)),
      orphan && badge("not in this build", "amber"),
    ],
    note,
    author,
    h("span.gloss", time && new Date(time).toLocaleString()),
    actionButton(text, () => reverse(action, id).then(catchUp)),
  ];
}

export async function decisions({ query, signal }) {
  const orphans = query.has("orphans");
  let [q, offset] = [query.get("q") ?? "", Number(query.get("offset"))];
  const [choices, list] = [h(".choices"), h("div")];
  const address = (change) => {
    const kept = Object.entries({ orphans, q, ...change }).filter(([, value]) => value);
    return `/decisions?${new URLSearchParams(kept)}`;
  };
  let latest;

  async function load() {
    const asked = (latest = get("decisions", { q, orphans, undone: true, offset, limit: PAGE }));
    const log = await asked;
    if (asked !== latest) return;
    const page = (text, start) => h("a", { href: address({ offset: start }) }, text);
    put(
      choices,
      tabs("Decisions", [
        [["All", h("small", count(log.total))], address({ orphans: false }), !orphans],
        [["Target gone", h("small", count(log.orphans))], address({ orphans: true }), orphans],
      ]),
      offset > 0 && page("Newer", Math.max(0, offset - PAGE)),
      offset + PAGE < log.listed && page("Older", offset + PAGE),
    );
    const rows = log.decisions.map(row);
    put(list, rows.length ? h(".card", table(COLUMNS, rows)) : h("p.empty", "There is none."));
  }

  function search(event) {
    [q, offset] = [event.target.value.trim(), 0];
    history.replaceState(history.state, "", address());
    return load();
  }

  await load();
  onDecided(load, signal);
  const label = "Word, target, note or author";
  const content = [
    heading("Decisions", [
      "They are saved in ",
      h("code", "decisions.tsv"),
      ", and hold in every later build, store and export.",
    ]),
    h(
      ".bar",
      choices,
      h("input.wide", {
        ...{ type: "search", value: q, placeholder: label, "aria-label": label },
        oninput: search,
      }),
    ),
    list,
  ];
  return { title: "Decisions", content };
}
