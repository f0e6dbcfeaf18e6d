// A paragraph, with its predicates and their roles marked in the text.

import { post, Refusal } from "../api.js";
import { h, joined, put } from "../dom.js";
import { addressOf } from "../names.js";
import { button, heading, score } from "../parts.js";
import { kept } from "../place.js";

const FIRST_TEXT =
  "Le maire a promis aux habitants de reconstruire le pont. " +
  "Après la destruction de la ville par l'ennemi, il prend une décision.";

/** The sentence, with each span drawn by `draw`. A span that overlaps an earlier one is plain. */
function marked(sentence, spans, draw) {
  const letters = [...sentence]; // offsets count code points
  const parts = [];
  let end = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start < end) continue;
    parts.push(letters.slice(end, span.start).join(""), draw(span));
    end = span.end;
  }
  return h("p.sentence", { lang: "fr" }, parts, letters.slice(end).join(""));
}

function reading(predicate, senses) {
  const { label, definition } = senses[predicate.sense] ?? {};
  const link = (id, text) => h("a", { href: addressOf(id) }, text);
  const name = label ? `${predicate.verb}: ${label}` : predicate.verb;
  const links = [
    link(predicate.sense ?? `verb:${predicate.verb}`, name),
    predicate.class ? link(`class:${predicate.class}`, predicate.class) : "no class",
    predicate.synset && link(predicate.synset, predicate.synset),
    score(predicate.score),
  ];
  const rolesOf = ({ start }) =>
    predicate.arguments.filter((other) => other.start === start).map((other) => other.role);
  const draw = (span) =>
    span.role
      ? h("mark", span.text, h("small", { lang: "en" }, rolesOf(span).join(", ")))
      : h("strong", span.text);
  return h(
    "li",
    { "data-predicate": predicate.text },
    marked(predicate.sentence, [predicate, ...predicate.arguments], draw),
    h("p", joined(links.filter(Boolean), " · ")),
    definition && h("p.gloss", { lang: "fr" }, definition),
  );
}

function results({ predicates, senses }) {
  if (!predicates.length) return h("p.gloss", "No verb or event noun of the graph is in this text.");
  const sentences = Map.groupBy(predicates, (predicate) => predicate.sent_id);
  return [...sentences.values()].map((own) =>
    h(
      "section.card.analysed",
      h("ul", own.map((predicate) => reading(predicate, senses))),
    ),
  );
}

export async function analyse({ signal }) {
  const typed = kept("analyse", { text: FIRST_TEXT, sent: "" });
  const output = h("div", { "aria-live": "polite" });
  let latest = 0;

  async function run(text = editor.value) {
    const turn = ++latest;
    put(output, h("p.gloss", "Parsing…"));
    const content = await post("analyse", { text }, signal).then(results, (error) => {
      if (error instanceof Refusal) return h("p.refusal", { role: "alert" }, error.message);
      if (error.name !== "AbortError") throw error;
    });
    if (turn !== latest) return;
    typed.sent = text;
    put(output, content);
  }

  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run();
  const oninput = () => (typed.text = editor.value);
  const editor = h(
    "textarea",
    { rows: 5, lang: "fr", autofocus: true, "aria-label": "French text", onkeydown, oninput },
    typed.text,
  );
  if (typed.sent) await run(typed.sent); // coming back from a sense
  const lead = "Paste a paragraph of French to see its predicates, their senses and their roles.";
  const form = h(".analyse", editor, h("p", button("Analyse", () => run(), "primary")), output);
  return { title: "Analyse", content: [heading("Analyse", lead), form] };
}
