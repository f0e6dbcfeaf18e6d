// The query library as forms.

import { get } from "../api.js";
import { h } from "../dom.js";
import { field, heading } from "../parts.js";
import { kept } from "../place.js";
import { runner } from "../runner.js";
import { combobox } from "../search.js";

/** A field that writes its value in `typed`, and suggests the names that it may be. */
function control(query, { name, kind, type }, typed, autofocus) {
  const oninput = (event) => (typed[name] = event.target.value);
  const attributes = { name, value: typed[name], autofocus, oninput };
  if (!kind) return h("input", { type: "text", ...attributes });
  // In a list, the last item is the one being typed.
  const earlier = (text) => (type === "strings" ? text.slice(0, text.lastIndexOf(",") + 1) : "");
  return combobox(attributes, {
    eager: type !== "strings",
    find: (text) =>
      get(`queries/${query.name}/values`, { parameter: name, q: text.slice(earlier(text).length) }),
    option: ({ value }) => value,
    choose(item, input) {
      if (item) typed[name] = input.value = earlier(input.value) + item.value;
      input.form.requestSubmit();
    },
  });
}

function form(query, given, signal) {
  // Examples fill an untouched form. An address that has values leaves the rest to their defaults.
  const initial = (p) => String(given.get(p.name) ?? (given.size ? p.default : p.example) ?? "");
  const typed = kept(
    "fields",
    Object.fromEntries(query.parameters.map((p) => [p.name, initial(p)])),
  );
  const filled = () => Object.entries(typed).filter(([, text]) => text.trim());
  const read = () => [{ parameters: Object.fromEntries(filled()) }, typed];
  const controls = [
    h("h2.query", query.name),
    h("p", query.doc),
    query.staged &&
      h("p.gloss", "It is meant for a graph that a stage prepares, so it may find nothing here."),
    h(
      ".fields",
      query.parameters.map((p, i) => field(p.name, control(query, p, typed, i === 0), p.doc)),
    ),
  ];
  const source = h("details.source", h("summary", "Cypher"), h("pre", query.cypher));
  const request = { path: `queries/${query.name}`, name: query.name, read, signal };
  const { run, form, answered, view } = runner(request, controls, source);
  if (!query.parameters.length) form.querySelector(".primary").autofocus = true;
  else if (!answered && (query.group === "lookup" || given.size)) run();
  return view;
}

export async function queries({ key, query, signal }) {
  const library = await get("queries");
  const wanted = key.toLowerCase().replace(/[- ]/g, "_") || "verb_frames";
  const chosen = library.find(({ name }) => name === wanted);
  const link = (q) =>
    h(
      "a",
      { href: `/queries/${q.name}`, "aria-current": q === chosen && "page" },
      q.name.replaceAll("_", " "),
    );
  const groups = [...Map.groupBy(library, ({ group }) => group)];
  const menu = h(
    "nav.menu",
    { "aria-label": "Queries" },
    groups.map(([group, own]) => [h("h2", group), own.map(link)]),
  );
  requestAnimationFrame(
    () => (menu.scrollTop = menu.querySelector("[aria-current]")?.offsetTop - 60),
  );
  const body = chosen
    ? form(chosen, query, signal)
    : h("p.notice", { role: "alert" }, `There is no query named ${key}. Choose one from the list.`);
  return {
    title: chosen?.name ?? "Query library",
    content: [heading("Query library"), h(".library", menu, h("div", body))],
  };
}
