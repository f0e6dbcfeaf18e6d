// Drawing the page that the address names, without reloading the document.

import { h, put } from "./dom.js";

const main = document.querySelector("main");
let pages = {};
let visit = new AbortController();

/** A page is `async ({ section, key, query, signal }) => ({ title, content })`. */
async function visitAddress(signal) {
  const [, section, ...rest] = location.pathname.split("/");
  try {
    if (!Object.hasOwn(pages, section)) throw new Error("There is no page at this address.");
    const key = decodeURIComponent(rest.join("/"));
    return await pages[section]({
      section,
      key,
      query: new URLSearchParams(location.search),
      signal,
    });
  } catch (error) {
    const content = h(
      ".empty",
      h("h1", "Nothing to show"),
      h("p", { role: "alert" }, error.message),
    );
    return { title: "Nothing to show", content };
  }
}

/** Draw the current address again, as after a decision, and go to this height. */
export async function redraw(top = scrollY) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  main.ariaBusy = "true";
  const { title, content } = await visitAddress(signal);
  if (signal.aborted) return;
  document.title = title ? `${title} · Treille` : "Treille";
  put(main, content).ariaBusy = "false";
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = location.pathname.startsWith(link.pathname) ? "page" : null;
  }
  const ownSearch = main.querySelector("[autofocus]");
  if (ownSearch || !document.activeElement.matches("input")) (ownSearch ?? main).focus();
  scrollTo(0, top);
}

export function navigate(address) {
  history.replaceState({ top: scrollY }, "");
  history.pushState({ top: 0 }, "", address);
  return redraw(0);
}

export function start(routes) {
  pages = routes;
  history.scrollRestoration = "manual";
  addEventListener("popstate", (event) => redraw(event.state?.top ?? 0));
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']:not([target])");
    if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(link.getAttribute("href"));
  });
  redraw(0);
}
