// The reader's place on each page of the history: what was typed, loaded and opened, and where.

import { caughtUp } from "./api.js";

const KEPT = 50; // pages
const places = new Map(JSON.parse(sessionStorage.getItem("places") ?? "[]"));
let place = {};

/** A part's own state on this page of the history, to change in place. A reload keeps its JSON. */
export const kept = (name, initial = {}) => (place[name] ??= initial);

export const forget = (name) => delete place[name];

/** Take up the place of the history's current page. */
export function enter() {
  const entry = history.state?.entry ?? `${Date.now()}${Math.random()}`;
  history.replaceState({ entry }, "");
  place = places.get(entry) ?? {};
  places.delete(entry);
  places.set(entry, place);
  if (places.size > KEPT) places.delete(places.keys().next().value);
}

/** Elements by a name that outlasts a redraw, even if a decision has moved others. */
function named(elements, nameOf) {
  const groups = Map.groupBy(elements, nameOf);
  return [...groups].flatMap(([name, same]) => same.map((element, i) => [name + i, element]));
}

function foldName(fold) {
  const title = fold.querySelector("summary")?.firstChild;
  const own = title?.data?.replace(/[\d,]/g, "") ?? title?.textContent;
  const outer = fold.parentElement.closest("details");
  return [outer && foldName(outer), fold.closest("[data-relation]")?.dataset.relation, own].join();
}

const folds = (main) => named(main.querySelectorAll("details"), foldName);
const links = (main) => named(main.querySelectorAll("a"), (link) => link.getAttribute("href"));
const scrollers = (main) => [...main.querySelectorAll(".scroll")];

export function record(main) {
  place.view = {
    top: scrollY,
    sideways: scrollers(main).map((element) => element.scrollLeft),
    open: folds(main).flatMap(([name, fold]) => (fold.open ? [name] : [])),
    link: links(main).find(([, link]) => link === document.activeElement)?.[0],
  };
}

/** Open what was open, as lists and folds fetch their content; then scroll. */
export async function restore(main, signal) {
  const { view } = place;
  if (!view) return scrollTo(0, 0);
  const open = new Set(view.open);
  for (const [name, fold] of folds(main)) fold.open &&= open.has(name);
  do {
    for (const [name, fold] of folds(main)) if (open.delete(name)) fold.open = true;
    scrollTo(0, view.top);
    await new Promise((resolve) => setTimeout(resolve, 20)); // for the folds to be told
  } while (((await caughtUp()) || lacks(main, open)) && !signal.aborted);
  if (signal.aborted) return;
  scrollers(main).forEach((element, i) => (element.scrollLeft = view.sideways[i] ?? 0));
  new Map(links(main)).get(view.link)?.focus({ preventScroll: true });
  scrollTo(0, view.top);
}

const lacks = (main, open) => folds(main).some(([name]) => open.has(name));

export const save = () => sessionStorage.setItem("places", JSON.stringify([...places]));
