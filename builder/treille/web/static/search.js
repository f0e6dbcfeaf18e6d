// A field that suggests as one types. Enter takes a suggestion only if the arrows chose it.

import { get } from "./api.js";
import { h, put } from "./dom.js";
import { addressOf, kindOf } from "./names.js";
import { slots } from "./parts.js";
import { navigate } from "./router.js";

let fields = 0;

/**
 * `find(text)` gives the suggestions, and `option` draws one. `choose` is given the one picked,
 * or nothing if Enter is pressed on the text alone; then the field.
 */
export function combobox(attributes, { find, option, choose, eager = false }) {
  const id = `suggestions-${++fields}`;
  const list = h("ul.suggestions", { id, role: "listbox", "aria-label": "Suggestions" });
  const input = h("input", {
    ...{ type: "text", role: "combobox", maxlength: 300, "aria-controls": id },
    ...attributes,
  });
  let [items, active, asked] = [[], -1, 0];

  function show(found, place = -1) {
    [items, active] = [found, place];
    const row = (item, i) =>
      h(
        "li",
        { id: `${id}-${i}`, role: "option", "aria-selected": `${i === active}` },
        option(item),
      );
    put(list, items.map(row)).hidden = !items.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${id}-${active}`);
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    asked += 1;
    show([]);
  }

  function pick(item) {
    close();
    choose(item, input);
  }

  async function ask(text) {
    show(items); // what the arrows chose was for another text
    const turn = ++asked;
    const found = await find(text);
    if (turn === asked) show(found);
  }

  input.addEventListener("input", () => ask(input.value));
  input.addEventListener("blur", close);
  if (eager) input.addEventListener("click", () => ask(""));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) {
      event.preventDefault();
      if (!items.length) return ask(eager ? "" : input.value);
      show(items, ((active + step + items.length + 2) % (items.length + 1)) - 1);
    } else if (event.key === "Escape") {
      if (!items.length) return input.blur();
      event.preventDefault();
      close();
    } else if (event.key === "Enter") {
      event.preventDefault();
      pick(items[active]);
    }
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the field would lose the focus, and the list close
    const item = items[[...list.children].indexOf(event.target.closest("li"))];
    if (item) pick(item);
  });
  close();
  return h(".suggesting", input, list);
}

/** The node that a text names, if it leaves no doubt but that between homographs. */
export function meant(matches) {
  const exact = matches.filter((match) => match.exact);
  return exact.every(({ title }) => title === exact[0].title) ? exact[0] : undefined;
}

/** The address of a match. The page of a lemma says which form led to it. */
export const addressFor = ({ id, form }) =>
  addressOf(id) + (form ? `?${new URLSearchParams({ form })}` : "");

/**
 * `choose` is given the node picked or truly named, or else the text. Only a node that `suits` is
 * suggested. An `open` field takes new names, so its text is never read as a known one.
 */
export function suggesting(attributes, label, choose, { suits = () => true, open = false } = {}) {
  async function find(q) {
    const found = await get("search", { q, label, limit: label ? 30 : 10 });
    const suited = await Promise.all(found.map(suits));
    return found.filter((_, i) => suited[i]);
  }
  return combobox(attributes, {
    find,
    option: ({ id, label, title, gloss, form, ...node }) => [
      h(kindOf(id).word ? "span.word" : "span", title),
      label === "Construction" && slots(node),
      h("small", form && `${form}, a form of this `, label === "Synset" ? gloss : kindOf(id).name),
    ],
    async choose(node, input) {
      const text = input.value.trim();
      if (node || open) return choose(node ?? text, input);
      const found = text ? await find(text) : [];
      // A field of one label only fills itself, so its first suggestion misleads nobody.
      if (text) choose(meant(found) ?? (label ? found[0] : null) ?? text, input);
    },
  });
}

export function siteSearch(attributes = {}) {
  const placeholder = "Word, class or frame";
  return suggesting({ placeholder, "aria-label": "Search", ...attributes }, "", (found, input) => {
    if (!found.id) return navigate(`/search?${new URLSearchParams({ q: found })}`);
    document.querySelector("#find input").value = "";
    input.blur();
    navigate(addressFor(found));
  });
}
