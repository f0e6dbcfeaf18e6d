// The results of a search, and what is offered where an address leads nowhere.

import { get } from "../api.js";
import { h } from "../dom.js";
import { KINDS, kindOf } from "../names.js";
import { badge, french, heading, nameOf, section } from "../parts.js";
import { addressFor, meant } from "../search.js";

const MOST = 50;
const SURE = 3; // results; with fewer, the text may well be misspelt

const row = (node) =>
  h(
    ".row",
    h(
      ".name",
      h("a.node", { href: addressFor(node) }, nameOf(node)),
      badge(kindOf(node.id).name),
      h("span.gloss", node.form ? [french(node.form), " is one of its forms"] : node.gloss),
    ),
  );

const group = (title, nodes) => nodes.length > 0 && section(title, 0, nodes.map(row));

const waysOn = () =>
  h(
    "p.ways-on",
    "You can search for a word in any form, an English word, a class (45.1) or a frame (SUJ NP), or ",
    h("a", { href: "/browse" }, "browse the lists"),
    ".",
  );

async function found(q) {
  const search = (label) => get("search", { q, label, limit: MOST });
  const [named, synsets] = await Promise.all(["", "Synset"].map(search));
  const exact = named.filter((node) => node.exact);
  const others = named.filter((node) => !node.exact && node.label !== "Synset");
  const alike = exact.length || others.length >= SURE ? [] : await get("respell", { q });
  const groups = [
    group("Matches", exact),
    group(exact.length ? "Other results" : "Names that begin so", others),
    group(
      "Synsets",
      synsets.filter((node) => !node.exact),
    ),
    group(
      "Did you mean",
      alike.filter(({ id }) => !others.some((node) => node.id === id)),
    ),
  ];
  return [groups, !exact.length && waysOn()];
}

export async function results({ query }) {
  const q = query.get("q") ?? "";
  // A link from a table names a word whose part of speech it does not know.
  const word = query.has("open") && meant(await get("search", { q }));
  if (word) return { redirect: addressFor(word) };
  document.querySelector("#find input").value = q;
  const [groups, advice] = await found(q);
  const none = !groups.slice(0, -1).some(Boolean) && h("p.notice", "Nothing has this name.");
  return { title: q, content: [heading(q ? `“${q}”` : "Search"), none, groups, advice] };
}

/** A node's page, which says so if a form led to it. */
export const sayingForm = (page) => async (address) => {
  const { title, content } = await page(address);
  const form = address.query.get("form");
  return {
    title,
    content: [
      form && h("p.notice.form", french(form), " is a form of ", french(title), "."),
      content,
    ],
  };
};

/** Go to the node that the address misspells, or offer those that it may mean. */
export async function deadEnd({ section, key, query }, error) {
  const label = Object.hasOwn(KINDS, section) ? KINDS[section].label : "";
  const q = (label ? key : key || section).slice(0, 200);
  let offers = waysOn();
  if (error.status === 404 || error instanceof URIError) {
    try {
      const node = meant(await get("search", { q, label }));
      const view = query.has("view") ? `?view=${query.get("view")}` : "";
      const redirect = node && (view ? addressFor({ id: node.id }) + view : addressFor(node));
      if (redirect && redirect !== location.pathname + location.search) return { redirect };
      offers = await found(q);
    } catch (failure) {
      error = failure;
    }
  }
  const why = error instanceof URIError ? "There is no page at this address." : error.message;
  const content = [heading("Nothing to show", h("span", { role: "alert" }, why)), offers];
  return { title: "Nothing to show", content };
}
