// Small pieces that many pages share.

import { count, h, joined } from "./dom.js";
import { addressOf, kindOf, splitId, TERMS } from "./names.js";

/** A frame's arguments side by side, each over its role if it has one. */
export function slots(node) {
  const slot = (argument) =>
    h(
      "span.slot",
      { "data-function": argument.function },
      h("span", h("b", argument.function), " ", argument.category),
      argument.role && h("span.role", argument.role),
    );
  return h("span.slots", node.arguments.map(slot));
}

/** A node's name, as French if it is a word and as slots if it has arguments. */
export function nameOf(node, text = node.title) {
  if (node.arguments.length) return slots(node);
  return kindOf(node.id).word ? h("span.word", { lang: "fr" }, text) : text;
}

export const nodeLink = (node, text) =>
  h("a.node", { href: addressOf(node.id), title: node.gloss || null }, nameOf(node, text));

export const french = (text) => h("q", { lang: "fr" }, text);

/** VerbNet's semantic predicates. */
export const predicates = (texts) =>
  h(
    ".predicates",
    texts.map((text) => h("code", text)),
  );

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

export function meter(share) {
  const bar = h("i");
  bar.style.width = `${100 * share}%`;
  return h("span.meter", bar);
}

export function score(value) {
  const tone = value >= 0.8 ? "high" : value >= 0.5 ? "middling" : "low";
  const title = "The estimated chance that the link is right";
  return h(`span.score.${tone}`, { title }, meter(value), value.toFixed(2));
}

/** Any property or cell: ids become links, and fractions are kept short. */
export function value(item) {
  if (Array.isArray(item)) return joined(item.map(value));
  if (typeof item === "number")
    return String(Math.abs(item) < 1 ? +item.toPrecision(4) : +item.toFixed(4));
  if (typeof item !== "string") return item === null ? "" : JSON.stringify(item);
  const isId = splitId(item)[0] !== "synset" || /^\d{8}-[nvar]$/.test(item);
  return isId ? h("a", { href: addressOf(item) }, item) : item;
}

/** Properties on one line. A true flag is its name; what is empty or false is left out. */
export function facts(properties) {
  const stated = Object.entries(properties).filter(
    ([, item]) => item !== false && item?.length !== 0,
  );
  const fact = ([name, item]) =>
    h(
      "span",
      item === true
        ? name
        : [h("i", name), " ", value(item), TERMS[name] && h("i", ` (${TERMS[name]})`)],
    );
  return stated.length > 0 && h("span.facts", stated.map(fact));
}

/** What those of these names mean that need it. */
export function legend(names) {
  const terms = names
    .map((name) => name.split(".").at(-1))
    .filter((name) => Object.hasOwn(TERMS, name));
  return (
    terms.length > 0 &&
    h(
      "ul.legend",
      terms.map((name) => h("li", h("b", name), `: ${TERMS[name]}.`)),
    )
  );
}

export const section = (title, total, ...content) =>
  h("section.card", h("h2", title, total > 1 && h("span.total", count(total))), content);

export function heading(title, lead) {
  return h("header.heading", h("h1", title), lead && h("p.lead", lead));
}

/** Links between views; each is [text, address, whether it is the current one]. */
export function tabs(label, items) {
  const tab = ([text, href, current]) => h("a", { href, "aria-current": current && "page" }, text);
  return h("nav.tabs", { "aria-label": label }, items.map(tab));
}

/** A table, with the columns of these numbers set to the right. */
export function table(columns, rows, numeric = []) {
  const align = (i) => ({ class: numeric.includes(i) && "number" });
  return h(
    ".scroll",
    { tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map((name, i) => h("th", align(i), name)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((cell, i) => h("td", align(i), cell)),
          ),
        ),
      ),
    ),
  );
}

export const button = (text, onclick, tone = "plain") =>
  h(`button.${tone}`, { type: "button", onclick }, text);

export const field = (name, control, hint) =>
  h("label.field", h("span", name), control, hint && h("small", hint));
