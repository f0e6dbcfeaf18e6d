// Shaping an artifact class: name it, type seeds, judge nouns, and watch the list improve.

import { get, post } from "../api.js";
import { actionButton, catchUp, decide, onDecided, reverse, told } from "../deciding.js";
import { count, h, joined, put, toast } from "../dom.js";
import { addressOf } from "../names.js";
import { field, heading, score, section } from "../parts.js";

const word = (noun) => h("a.word", { href: addressOf(`noun:${noun}`), lang: "fr" }, noun);

export async function seeds({ key, query, signal }) {
  const classes = await get("artifact-classes");
  const seedsOf = (name) => classes.find((known) => known.name === name)?.seeds.join(", ");
  const name = h("input", { type: "text", value: key, required: true, list: "classes" });
  const typed = h("input", { type: "text", lang: "fr", required: true });
  const note = h("input", { type: "text", maxlength: 2000, placeholder: "Note (optional)" });
  const [fault, result] = [h("p.fault", { role: "alert" }), h("div")];
  let shown = null; // the name and the seeds of the class in view
  let asking = []; // the round in progress, whose rows stay in place until all are judged
  let latest;

  typed.value = query.get("seeds") ?? seedsOf(key) ?? "";
  note.ariaLabel = "Note";
  name.onchange = () => (typed.value ||= seedsOf(name.value.trim().toLowerCase()) ?? "");

  const entered = () => ({ name: name.value, seeds: typed.value.split(/[,;]/) });

  async function judge(noun, decision) {
    await post("artifact-classes", shown);
    const key = { type: "artifact", from_id: `noun:${noun}`, to_id: shown.name };
    const answer = await decide({ key, decision, note: note.value }, "artifact-classes/decisions");
    if (answer) note.value = "";
    await catchUp();
  }

  const undoing = (decision) => [
    h("span.gloss", told(decision)),
    actionButton("Undo", () => reverse("undo", decision.id).then(catchUp)),
  ];

  function row({ noun, score: chance, reasons = [] }, decision) {
    const actions = decision
      ? undoing(decision)
      : [
          score(chance),
          actionButton("Accept", () => judge(noun, "accept"), "good"),
          actionButton("Reject", () => judge(noun, "reject"), "bad"),
        ];
    const about = h(".name", word(noun), h("span.gloss", reasons.join(" · ")));
    return h(".row", { "data-noun": noun }, about, h(".actions", actions));
  }

  function draw(preview, newRound) {
    const decided = new Map(preview.decided.map(({ noun, decision }) => [noun, decision]));
    const fresh = new Map([...preview.members, ...preview.to_judge].map((p) => [p.noun, p]));
    if (newRound || asking.every(({ noun }) => decided.has(noun))) asking = preview.to_judge;
    const list = (title, total, rows, ...more) => section(title, total, h(".listed", rows), more);
    const unknown = Object.entries(preview.unknown).map(([seed, near]) =>
      h("p.notice", `${seed} is no known noun.`, near.length > 0 && ` Try ${near.join(", ")}.`),
    );
    const asked = asking.map((old) => row(fresh.get(old.noun) ?? old, decided.get(old.noun)));
    const members = preview.members.map((member) => row(member));
    const judged = preview.decided.map((one) => row(one, one.decision));
    const seeds = h("p.gloss", "Seeds: ", joined(preview.seeds.map(word)));
    const next = actionButton("Next nouns", () => load(true));
    put(
      result,
      unknown,
      h(
        ".columns.shaping",
        h("div", list("To judge", 0, asked, h(".actions", next, note))),
        h(
          "div",
          section(`In the class: ${count(preview.size)}`, 0, seeds, h(".listed", members)),
          judged.length > 0 && list("Decided", judged.length, judged),
        ),
      ),
    );
  }

  async function load(newRound) {
    const asked = (latest = post("artifact-classes/preview", shown));
    result.ariaBusy = "true";
    try {
      const preview = await asked;
      if (asked !== latest) return;
      shown.name = preview.name;
      draw(preview, newRound);
      put(fault);
    } catch (error) {
      put(fault, error.message);
      if (newRound) put(result);
    } finally {
      result.ariaBusy = String(asked !== latest);
    }
  }

  function find(event) {
    event?.preventDefault();
    shown = entered();
    const address = `/seeds/${encodeURIComponent(name.value.trim())}`;
    const query = new URLSearchParams({ seeds: typed.value });
    history.replaceState(history.state, "", `${address}?${query}`);
    return load(true);
  }

  async function save() {
    if (!form.reportValidity()) return;
    const saved = await post("artifact-classes", entered());
    toast(`Saved ${saved.name} in treille.toml. Run treille build to put it in the graph.`);
  }

  const names = classes.map((known) => h("option", known.name));
  const form = h(
    "form.card",
    { onsubmit: find },
    field("Class", name, "A new name, or that of a class to improve"),
    h("datalist", { id: "classes" }, names),
    field("Seeds", typed, "Five to ten typical nouns, with commas: raquette, ballon, ski"),
    h(".actions", h("button.primary", "Find nouns"), actionButton("Save", save)),
    fault,
  );
  if (name.value && typed.value) await find();
  onDecided(() => shown && load(), signal);
  const lead =
    "Each decision improves the list, and saves the class in treille.toml. " +
    "The next build puts it in the graph.";
  const title = "Shape an artifact class";
  return { title, content: [heading(title, lead), form, result] };
}
