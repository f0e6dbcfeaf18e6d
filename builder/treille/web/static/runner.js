// A form that runs a query, and its answer.

import { post } from "./api.js";
import { downloadCsv, FRENCH, PLAIN } from "./csv.js";
import { count, h, joined, put } from "./dom.js";
import { longTable } from "./lists.js";
import { addressOf } from "./names.js";
import { button, legend, value } from "./parts.js";
import { forget, kept } from "./place.js";

const ANSWER = Symbol("an answer, which is too large to outlast a reload");
// The columns that hold names, by the prefix that makes ids of them.
const NAMES = {
  verb: ["verb"],
  noun: ["noun"],
  class: ["class", "vn_class"],
  frame: ["frame", "derived_frame", "implies", "pattern"],
  grid: ["grid"],
  feature: ["feature"],
  artifact: ["artifact_class"],
};
const WORDS = ["word", "lemma", "synonym", "predicate", "french"];

/** A link's evidence in words, or nothing if a column of that name holds something else. */
function reasons(json) {
  let lines;
  try {
    lines = JSON.parse(json).map(({ kind, text }) => [h("i", kind.trim()), " ", text.trim()]);
  } catch {
    return null;
  }
  const others = lines.slice(1).map((line) => h("div", line));
  return others.length ? h("details.reasons", h("summary", h("span", lines[0])), others) : lines;
}

/** What draws the cells of a column, which is known by its name: `verb`, or `v.lemma`. */
function cellsOf(column) {
  const name = column.split(".").at(-1);
  const prefix = Object.keys(NAMES).find((prefix) => NAMES[prefix].includes(name));
  const isWord = WORDS.includes(name) || ["verb", "noun"].includes(prefix);
  return function cell(item) {
    if (name === "evidence") return reasons(item) ?? value(item);
    if (Array.isArray(item)) return joined(item.map(cell));
    const shown = value(item);
    if (name === "subclass") return h("span.whole", shown);
    if (typeof item !== "string" || shown !== item || !item || !(prefix || isWord)) return shown;
    const href = prefix
      ? addressOf(`${prefix}:${item}`)
      : `/search?${new URLSearchParams({ q: item })}&open`;
    return h("a", { href, lang: isWord && "fr" }, item);
  };
}

function answer({ columns, rows, truncated, stale, notes }, name) {
  const cells = columns.map(cellsOf);
  const list = longTable("rows", columns, rows, (item, i) => cells[i](item));
  const save = (dialect) => () => downloadCsv(name, [columns, ...list.chosen()], dialect);
  const french = button("For French spreadsheets", save(FRENCH));
  french.title = "CSV with semicolons and decimal commas";
  const notices = [
    stale && "The store does not hold the latest decisions yet. Try again shortly.",
    truncated && "The result was cut at the limit on rows. `treille query` has no such limit.",
    ...notes,
  ];
  const size = `${count(rows.length)} ${rows.length === 1 ? "row" : "rows"}`;
  return [
    notices.map((text) => text && h("p.notice", { role: "status" }, text)),
    h(
      ".card.result",
      h(
        ".bar",
        h("span.gloss", { role: "status" }, size),
        rows.length > 0 && h(".actions", list.filter, button("Download CSV", save(PLAIN)), french),
      ),
      rows.length > 0 && [legend(columns), list.view],
    ),
  ];
}

/** `read` gives the request's body, and the address that keeps it. Leaving stops the query. */
export function runner({ path, name, read, signal }, controls, aside) {
  const last = kept("query");
  const [output, submit] = [h("div"), h("button.primary", "Run")];
  let running = new AbortController();
  const stop = button("Stop", () => running.abort(), "bad");
  stop.hidden = true;

  async function run(event) {
    event?.preventDefault();
    running.abort();
    const own = (running = new AbortController());
    const [body, address] = read();
    if (event) {
      history.replaceState(history.state, "", `?${new URLSearchParams(address)}`);
      forget("rows");
    }
    stop.hidden = false;
    put(output, h("p.empty", { role: "status" }, "Running…"));
    const outcome = await post(path, body, AbortSignal.any([signal, own.signal])).catch((e) => e);
    if (own !== running || signal.aborted) return;
    if (document.activeElement === stop) submit.focus();
    stop.hidden = true;
    show((last[ANSWER] = outcome));
  }

  function show(outcome) {
    if (outcome.columns) put(output, answer(outcome, name));
    else if (outcome.name === "AbortError")
      put(output, h("p.empty", { role: "status" }, "Stopped."));
    else put(output, h("pre.fault", { role: "alert" }, outcome.message));
  }

  if (last[ANSWER]) show(last[ANSWER]);
  const form = h("form.card", { onsubmit: run }, controls, h(".actions", submit, stop, aside));
  return { run, form, answered: ANSWER in last, view: [form, output] };
}
