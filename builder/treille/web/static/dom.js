// Building elements. Text only ever becomes a text node, so it can never be read as markup.

// A phone must not capitalise or correct a lemma, a name or a query.
const VERBATIM = {
  autocapitalize: "off",
  autocorrect: "off",
  autocomplete: "off",
  spellcheck: "false",
};

function fill(element, classes, rest) {
  const plain = rest[0]?.constructor === Object;
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(plain ? rest[0] : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, plain ? rest.slice(1) : rest);
}

/** Replace an element's children. Arrays are flattened; false, null and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** h("a.chip", { href }, "text", child): the attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (tag === "input" || tag === "textarea") fill(element, [], [VERBATIM]);
  return fill(element, classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export const count = (number) => number.toLocaleString("en");

export const joined = (items, separator = ", ") =>
  items.map((item, i) => [i > 0 && separator, item]);

/** Whether a key press is meant for the page, not for a field, a dialog or the browser. */
export function isShortcut(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return !modified && !event.repeat && !event.target.closest("input, textarea, select, dialog");
}

let fading;

export function toast(message, failed = false) {
  const box = put(document.getElementById("toast"), message);
  box.className = failed ? "shown failed" : "shown";
  clearTimeout(fading);
  fading = setTimeout(() => box.classList.remove("shown"), failed ? 8000 : 2500);
}
