// The dialog that adds a missing link.

import { get } from "./api.js";
import { ask, decide } from "./deciding.js";
import { h, put } from "./dom.js";
import { KINDS, LINK_TYPES, splitId } from "./names.js";
import { button, field, slots } from "./parts.js";
import { suggesting } from "./search.js";

const HINTS = {
  class: "Start typing its name: give-13.1",
  construction: "Start typing the name of its class",
  noun: "A new word is fine",
  synset: "Type a French or English synonym, or the id",
  artifact: "Start typing its name: container",
};
const PARTS_OF_SPEECH = { verb: "v", noun: "n", adjective: "a", adverb: "r" };

/** Ask for a missing link and record it. Resolves to the server's answer, or to null. */
export async function addLink({ type, from = "", note: noted = "" } = {}) {
  const [prefix, lemma] = from ? splitId(from) : ["", ""];
  const types = Object.keys(LINK_TYPES).filter(
    (t) => !prefix || LINK_TYPES[t].from.includes(prefix),
  );
  const option = (name) =>
    h("option", { value: name, selected: name === type }, LINK_TYPES[name].title);
  const kind = h("select", { onchange: askTarget }, types.map(option));
  const word = h("input", { type: "text", lang: "fr", value: lemma, required: true });
  const note = h("input", { type: "text", maxlength: 2000, value: noted });
  const [target, chosen, sense] = [h("div"), h("div"), h("select")];
  const [senseField, fault] = [h("div", field("For", sense)), h("p.fault", { role: "alert" })];
  let labels = []; // the parts of speech that the word is known in
  let known = Promise.resolve();
  let sending = false;
  let added = null;

  /** What the graph knows of the word: the synsets that suit it, and the senses to choose from. */
  async function lookUp() {
    const words = word.value.trim() ? await get("word", { q: word.value }) : [];
    labels = prefix ? [prefix] : words.map(({ node }) => splitId(node.id)[0]);
    const senses = labels.includes("verb") ? words.flatMap((found) => found.senses) : [];
    const choice = ({ id, title, gloss }) => h("option", { value: id }, `${title} ${gloss}`);
    put(sense, h("option", { value: "" }, "The word as a whole"), senses.map(choice));
    senseField.hidden = !senses.length || kind.value === "IN_ARTIFACT_CLASS";
  }

  async function suits(node) {
    await known;
    const letters = labels.map((label) => PARTS_OF_SPEECH[label]);
    return node.label !== "Synset" || !letters.length || letters.includes(node.id.at(-1));
  }

  function askTarget() {
    const { to } = LINK_TYPES[kind.value];
    const choose = (found, input) => {
      if (found.id) input.value = splitId(found.id)[1];
      put(chosen, found.arguments?.length ? slots(found) : h("small.gloss", found.gloss));
      note.focus();
    };
    const attributes = { required: true, autofocus: !!from, oninput: () => put(chosen) };
    const box = suggesting(attributes, KINDS[to].label, choose, { suits, open: KINDS[to].word });
    put(target, field(KINDS[to].name, box, HINTS[to]), put(chosen));
  }

  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    const from_id = prefix ? `${prefix}:${word.value}` : word.value;
    const key = { type: kind.value, from_id, to_id: target.querySelector("input").value };
    sending = true;
    try {
      added = await decide({ key, decision: "add", note: note.value, sense: sense.value });
      if (added) dialog.close();
    } catch (error) {
      put(fault, error.message);
    } finally {
      sending = false;
    }
  }

  const dialog = h(
    "dialog",
    { "aria-label": "Add a missing link" },
    h(
      "form",
      { onsubmit: submit },
      h("h2", "Add a missing link"),
      field("Kind of link", kind),
      field("Word", word, "Write se before a pronominal verb"),
      target,
      senseField,
      field("Note", note),
      fault,
      h(
        ".actions",
        h("button.primary", "Add"),
        button("Cancel", () => dialog.close()),
      ),
    ),
  );
  word.addEventListener("change", () => (known = lookUp()));
  senseField.hidden = true;
  known = lookUp();
  askTarget();
  const closed = ask(dialog);
  if (!from) word.focus();
  await closed;
  return added;
}
