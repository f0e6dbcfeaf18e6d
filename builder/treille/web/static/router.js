// Drawing the page that the address names, without reloading the document.

import { put } from "./dom.js";
import { enter, record, restore, save } from "./place.js";

const main = document.querySelector("main");
let pages = {};
let deadEnd;
let visit = new AbortController();

/**
 * A page is `async ({ section, key, query, signal }) => ({ title, content })`, or gives
 * `{ redirect }`. Its `signal` tells when the reader leaves. The focus goes to its `[autofocus]`.
 */
async function visitAddress(signal) {
  const [, section, ...rest] = location.pathname.split("/");
  const address = { section, key: "", query: new URLSearchParams(location.search), signal };
  try {
    address.key = decodeURIComponent(rest.join("/")).replace(/\/$/, "");
    if (!Object.hasOwn(pages, section)) throw new URIError();
    return await pages[section](address);
  } catch (error) {
    return deadEnd(address, error);
  }
}

async function draw() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  main.ariaBusy = "true";
  enter();
  const { title, content, redirect } = await visitAddress(signal);
  if (signal.aborted) return;
  if (redirect) {
    history.replaceState(history.state, "", redirect);
    return draw();
  }
  document.title = title ? `${title} · Treille` : "Treille";
  put(main, content);
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = location.pathname.startsWith(link.pathname) ? "page" : null;
  }
  const first = main.querySelector("[autofocus]");
  if (first || !document.activeElement.matches("input"))
    (first ?? main).focus({ preventScroll: true });
  await restore(main, signal);
  if (!signal.aborted) main.ariaBusy = "false";
}

/** A page that is not whole yet would overwrite its place with less. */
const leave = () => main.ariaBusy === "false" && record(main);

/** Draw the current address again, as after a decision, and keep the reader's place. */
export function redraw() {
  leave();
  return draw();
}

export function navigate(address) {
  leave();
  const [here, there] = [location.href, address].map((url) => new URL(url, location.href));
  // A form writes its values in the address, and is still the page that its link names.
  const same = there.search === here.search || (!there.search && main.querySelector("form.card"));
  if (!(same && there.pathname === here.pathname)) history.pushState(null, "", address);
  return draw();
}

/** `fallback(address, error)` gives the page for an address that has failed. */
export function start(routes, fallback) {
  [pages, deadEnd] = [routes, fallback];
  history.scrollRestoration = "manual";
  addEventListener("popstate", redraw);
  addEventListener("pagehide", () => {
    leave();
    save();
  });
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']:not([target])");
    if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(link.getAttribute("href"));
  });
  draw();
}
