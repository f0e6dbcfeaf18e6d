// The log of decisions, and those whose target has gone.

import { get, post } from "../api.js";
import { count, h } from "../dom.js";
import { addressOf } from "../names.js";
import { badge, button, heading, nodeLink, table, tabs } from "../parts.js";
import { redraw } from "../router.js";

const PAGE = 100;

export async function decisions({ query }) {
  const [orphans, offset] = [query.has("orphans"), Number(query.get("offset"))];
  const log = await get("decisions", { orphans, offset, limit: PAGE });
  const seen = new Set();
  const row = ({ key, word, target, decision, note, time, orphan }) => {
    const isLatest = !seen.has(JSON.stringify(key)) && seen.add(JSON.stringify(key));
    return [
      badge(`${decision}ed`, decision === "accept" ? "good" : "bad"),
      h("a.word", { href: addressOf(key.from_id), lang: "fr" }, word),
      h("code", key.type),
      [
        orphan ? target.title : nodeLink(target),
        " ",
        orphan && badge("not in this build", "amber"),
      ],
      note,
      h("span.gloss", time && new Date(time).toLocaleString()),
      isLatest && button("Undo", () => post("undo", { key }).then(() => redraw())),
    ];
  };
  const older = `/decisions?${orphans ? "orphans&" : ""}offset=${offset + PAGE}`;
  const content = [
    heading("Decisions", [
      "They are saved in ",
      h("code", "decisions.tsv"),
      ", and hold in every later build, store and export.",
    ]),
    h(
      ".bar",
      tabs("Decisions", [
        [["All", h("small", count(log.total))], "/decisions", !orphans],
        [["Target gone", h("small", count(log.orphans))], "/decisions?orphans", orphans],
      ]),
      offset + PAGE < (orphans ? log.orphans : log.total) && h("a", { href: older }, "Older"),
    ),
    log.decisions.length
      ? h(
          ".card",
          table(["decision", "word", "link", "target", "note", "time", ""], log.decisions.map(row)),
        )
      : h("p.empty", "There is none."),
  ];
  return { title: "Decisions", content };
}
