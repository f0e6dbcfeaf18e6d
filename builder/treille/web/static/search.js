// A field that suggests nodes as one types.

import { get } from "./api.js";
import { h, put } from "./dom.js";
import { addressOf, kindOf } from "./names.js";
import { slots } from "./parts.js";
import { navigate } from "./router.js";

let fields = 0;

/**
 * `choose` is given the node picked, or the text if Enter is pressed with nothing suggested.
 * Only a node that `suits` is suggested. In an `open` field, none is picked unless it is chosen.
 */
export function suggesting(attributes, label, choose, { suits = () => true, open = false } = {}) {
  const id = `suggestions-${++fields}`;
  const list = h("ul.suggestions", { id, role: "listbox", hidden: true });
  const input = h("input", {
    ...{ type: "text", role: "combobox", autocomplete: "off", autocapitalize: "off" },
    ...{ spellcheck: "false", maxlength: 300, "aria-controls": id, "aria-expanded": "false" },
    ...attributes,
  });
  let nodes = [];
  let active = 0;
  let asked = Promise.resolve();

  function show(found, place = open ? -1 : 0) {
    [nodes, active] = [found, place];
    const option = (node, i) =>
      h(
        "li",
        { id: `${id}-${i}`, role: "option", "aria-selected": String(i === active) },
        h(kindOf(node.id).word ? "span.word" : "span", node.title),
        node.label === "Construction" && slots(node),
        h("small", node.label === "Synset" ? node.gloss : kindOf(node.id).name),
      );
    put(list, nodes.map(option)).hidden = !nodes.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", nodes[active] ? `${id}-${active}` : "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  function pick(node) {
    show([]);
    choose(node ?? input.value, input);
  }

  async function ask() {
    const q = input.value;
    const found = await get("search", { q, label, limit: label ? 30 : 10 });
    const suited = await Promise.all(found.map(suits));
    if (q === input.value && document.activeElement === input)
      show(found.filter((_, i) => suited[i]));
  }

  input.addEventListener("input", () => (asked = ask()));
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && nodes.length) {
      event.preventDefault();
      show(nodes, ((active < 0 && step < 0 ? 0 : active) + step + nodes.length) % nodes.length);
    } else if (event.key === "Escape") {
      if (!nodes.length) return input.blur();
      event.preventDefault();
      show([]);
    } else if (event.key === "Enter" && input.value.trim()) {
      event.preventDefault();
      await asked; // a quick typist means what is in the field, not the last list shown
      pick(nodes[active]);
    }
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the field would lose the focus, and the list close
    const place = [...list.children].indexOf(event.target.closest("li"));
    if (place >= 0) pick(nodes[place]);
  });
  return h(".suggesting", input, list);
}

export function siteSearch(attributes = {}) {
  const placeholder = "Search a word, class or frame";
  return suggesting({ placeholder, "aria-label": "Search", ...attributes }, "", (found, input) => {
    input.value = "";
    input.blur();
    navigate(found.id ? addressOf(found.id) : `/search?${new URLSearchParams({ q: found })}`);
  });
}
