// One link at a time, with its evidence, judged from the keyboard.

import { addLink } from "./adding.js";
import { get } from "./api.js";
import { actionButton, catchUp, decide, keyOf, reverse, told } from "./deciding.js";
import { count, h, isShortcut, put, toast } from "./dom.js";
import { evidence, standing } from "./links.js";
import { LINK_TYPES } from "./names.js";
import { nameOf, nodeLink, score, section } from "./parts.js";
import { describe } from "./relations.js";

const COMING = 6;

/** A pass through a queue. It lasts as long as the tab does, whatever pages are seen meanwhile. */
export class Sitting {
  after = null; // the last link skipped
  steps = []; // each with the `after` before it, and the `id` of its decision unless it was a skip
  undone = [];
  busy = false;
  note = h("input", { type: "text", placeholder: "Note (N)", "aria-label": "Note" });
  stage = h(".stage");
  coming = h("div");

  constructor(filter) {
    this.filter = filter;
    this.name = `sitting ${JSON.stringify(filter)}`;
    const { note = "", ...state } = JSON.parse(sessionStorage.getItem(this.name)) ?? {};
    Object.assign(this, state);
    Object.assign(this.note, { value: note, maxLength: 2000, oninput: () => this.save() });
    this.note.onkeydown = (event) => {
      if (["Enter", "Escape"].includes(event.key)) this.note.blur();
    };
    const actions = [
      ["a", "Accept", () => this.decide("accept"), "good"],
      ["r", "Reject", () => this.decide("reject"), "bad"],
      ["s", "Skip", () => this.skip()],
      ["u", "Undo", () => this.undo()],
      ["y", "Redo", () => this.redo()],
      ["+", "Add", () => this.add()],
    ];
    const control = ([key, text, action, tone]) => [
      key,
      actionButton([text, h("kbd", key)], () => this.act(action), tone),
    ];
    this.buttons = Object.fromEntries(actions.map(control));
    const controls = h(".actions", Object.values(this.buttons), this.note);
    this.card = h("section.card.desk", controls, this.stage);
  }

  save() {
    const { after, steps, undone } = this;
    const state = { after, steps, undone, note: this.note.value };
    sessionStorage.setItem(this.name, JSON.stringify(state));
  }

  press(event) {
    const key = event.key.toLowerCase();
    if (!isShortcut(event) || !(key === "n" || Object.hasOwn(this.buttons, key))) return;
    event.preventDefault();
    if (key === "n") this.note.focus();
    else this.buttons[key].click();
  }

  /** A key pressed while the next link is on its way is dropped: nobody has seen that link. */
  async act(action) {
    if (this.busy) return;
    this.busy = this.card.ariaBusy = true;
    try {
      await action();
      this.save();
      await catchUp();
      await this.load();
    } finally {
      this.busy = this.card.ariaBusy = false;
    }
  }

  async decide(decision) {
    const { key } = this.current.target.link;
    this.remember(await decide({ key, decision, note: this.note.value }));
    this.note.value = "";
  }

  async add() {
    const added = await addLink({ type: this.filter.type });
    this.remember(added);
  }

  /** An answer that recorded nothing is a step too, so that Undo does not reach past it. */
  remember(answer) {
    if (!answer) return;
    const { id, link } = answer.decision;
    this.steps.push({ after: this.after, ...(answer.recorded ? { id } : { there: link }) });
  }

  skip() {
    this.steps.push({ after: this.after });
    this.after = this.current.target.link.key;
    this.note.value = "";
  }

  /** The step is forgotten only once the server has answered. */
  async undo() {
    const step = this.steps.at(-1);
    if (step.id) this.undone.push((await reverse("undo", step.id)) && step);
    else if (step.there) toast(`Nothing to undo: ${step.there} was already there`);
    this.after = this.steps.pop().after;
  }

  async redo() {
    await reverse("redo", this.undone.at(-1).id);
    this.steps.push(this.undone.pop());
  }

  /** A link that is decided elsewhere stays in view, and says so: the next key is meant for it. */
  follow({ links }) {
    if (this.busy) return;
    const shown = this.current && keyOf(this.current.target.link.key);
    const link = links.find(({ key }) => keyOf(key) === shown);
    if (link) this.current.target.link = link;
    return this.load(this.current);
  }

  async load(staying) {
    const turn = (this.turn = Symbol());
    const { from_id, to_id, pronominal } = this.after ?? {};
    const after = from_id && { after_from: from_id, after_to: to_id, after_pronominal: pronominal };
    const { total, links } = await get("queue", { ...this.filter, ...after, limit: COMING + 1 });
    if (turn !== this.turn || (staying && this.busy)) return;
    this.current = staying ?? links[0];
    for (const key of "ars") this.buttons[key].disabled = !this.current;
    this.buttons.u.disabled = !this.steps.length;
    this.buttons.y.disabled = !this.undone.length;
    put(this.stage, this.current ? this.question(total) : this.ending());
    const row = ({ start, target }) =>
      h(
        ".row",
        h(".name", nameOf(start, target.link.word), h("span.gloss", nameOf(target.node))),
        score(target.link.score),
      );
    const shown = this.current && keyOf(this.current.target.link.key);
    const next = links.filter(({ target }) => keyOf(target.link.key) !== shown);
    put(this.coming, next.length > 0 && section("Next", 0, h(".listed", next.map(row))));
  }

  ending() {
    const again = actionButton("Go back to those skipped", () =>
      this.act(() => (this.after = null)),
    );
    return h("p.empty", "No link is left in this queue. ", this.after && again);
  }

  question(total) {
    const { start, target } = this.current;
    const { decision } = target.link;
    return [
      h(".progress", `${count(total)} to go`, standing(target.link)),
      decision && h("p.notice", { role: "alert" }, `This link was ${told(decision)}`),
      h("h2", nodeLink(start, target.link.word), h("span", LINK_TYPES[this.filter.type].says)),
      h(".target", describe({ ...target, link: null }, start.id)),
      evidence(target.link),
    ];
  }
}
