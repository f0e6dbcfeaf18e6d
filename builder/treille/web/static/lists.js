// What long lists share: a filter, French order, and the way to their end.

import { count, h, put } from "./dom.js";
import { kept } from "./place.js";
import { button, table } from "./parts.js";

export const MORE = 200; // rows at each press
export const AT_ONCE = 10_000; // the most rows that the server gives
export const LONG = 15; // rows; a longer list has a filter

const FRENCH = new Intl.Collator("fr", { numeric: true });

export const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[’_œæ]/g, (letter) => ({ "’": "'", _: " ", œ: "oe", æ: "ae" })[letter])
    .trim();

/** Numbers by size, and texts as in a French dictionary. */
export const compare = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a - b : FRENCH.compare(a ?? "", b ?? "");

/** A field that writes `state.filter`. */
export function filterField(state, total, changed) {
  function oninput(event) {
    state.filter = event.target.value;
    changed();
  }
  const placeholder = `Filter ${count(total)}`;
  return h("input.filter", {
    ...{ type: "search", maxlength: 200, value: state.filter },
    ...{ placeholder, "aria-label": "Filter", oninput },
  });
}

/** A choice of `state.order` among `{ order: its name }`. */
export function orderField(state, orders, changed) {
  function onchange(event) {
    state.order = event.target.value;
    changed();
  }
  const option = ([value, text]) => h("option", { value, selected: value === state.order }, text);
  return h("select", { "aria-label": "Order", onchange }, Object.entries(orders).map(option));
}

/** The buttons under a list. `grow(size)` lengthens it, and `update` tells where it now stands. */
export function ending(grow) {
  let [shown, total] = [0, 0];
  const more = button("", () => grow(shown + MORE), "more");
  const all = button("Show all", () => grow(total), "more");
  const none = h("span.gloss", "Nothing matches the filter.");
  function update(...sizes) {
    [shown, total] = sizes;
    const left = total - shown;
    more.textContent = `Show more (${count(left)} left)`;
    [more.hidden, all.hidden, none.hidden] = [shown >= total, left <= MORE || left > AT_ONCE, total > 0];
  }
  return { view: h(".ending", more, all, none), update };
}

/** Give the keyboard the first of the rows that a button has just added. */
export const focusRow = (row) => row?.querySelector("summary, a")?.focus({ preventScroll: true });

/**
 * Rows of plain values, to filter and sort. `cell(value, column)` draws one, and `name` is that
 * of its state. `chosen()` gives the rows as they now stand, drawn yet or not.
 */
export function longTable(name, columns, rows, cell) {
  const state = kept(name, { filter: "", column: -1, way: 1, size: MORE });
  const numeric = columns.map((_, i) => rows.some((row) => typeof row[i] === "number") && i);
  const sorter = (text, i) => button(text, () => sortBy(i), "sort");
  const view = table(columns.map(sorter), [], numeric);
  const body = view.querySelector("tbody");
  let [texts, chosen] = [null, rows];

  function sortBy(column) {
    Object.assign(state, { column, way: column === state.column ? -state.way : 1 });
    choose();
  }

  function choose() {
    const { column, way } = state;
    const wanted = fold(state.filter);
    if (wanted) texts ??= rows.map((row) => fold(row.map(plain).join("\t")));
    chosen = rows.filter((_, i) => !wanted || texts[i].includes(wanted));
    if (column >= 0) chosen.sort((a, b) => way * compare(plain(a[column]), plain(b[column])));
    view.querySelectorAll("th").forEach((th, i) => {
      th.ariaSort = i !== column ? null : way > 0 ? "ascending" : "descending";
    });
    put(body);
    grow(state.size);
  }

  function grow(size) {
    state.size = size;
    const td = (item, i) => h("td", { class: numeric[i] === i && "number" }, cell(item, i));
    for (const row of chosen.slice(body.rows.length, size)) body.append(h("tr", row.map(td)));
    end.update(body.rows.length, chosen.length);
  }

  const end = ending((size) => {
    const first = body.rows.length;
    grow(size);
    focusRow(body.rows[first]);
  });
  choose();
  const filter = rows.length > LONG && filterField(state, rows.length, choose);
  return { filter, view: [view, end.view], chosen: () => chosen };
}

const plain = (item) => (item && typeof item === "object" ? JSON.stringify(item) : item);
