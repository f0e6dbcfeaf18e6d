// The review desk: one link at a time, with its evidence, judged from the keyboard.

import { get, post } from "../api.js";
import { count, h, isShortcut, put, toast } from "../dom.js";
import { addLink, evidence, standing } from "../links.js";
import { LINK_TYPES } from "../names.js";
import { button, heading, nameOf, nodeLink, score, section, tabs } from "../parts.js";
import { describe } from "../relations.js";
import { navigate } from "../router.js";

const COMING = 6;

/** One visit to a queue. Skipped links stay at its head, so their number is where we are. */
class Sitting {
  skipped = 0;
  steps = []; // the key of each decision, or null for a skip
  busy = false;
  note = h("input", {
    type: "text",
    placeholder: "Note (N)",
    "aria-label": "Note",
    maxlength: 2000,
  });
  stage = h(".stage");
  coming = h("div");

  constructor(filter, counted) {
    Object.assign(this, { filter, counted });
    this.note.addEventListener(
      "keydown",
      (event) => ["Enter", "Escape"].includes(event.key) && this.note.blur(),
    );
    const actions = [
      ["a", "Accept", () => this.decide("accept"), "good"],
      ["r", "Reject", () => this.decide("reject"), "bad"],
      ["s", "Skip", () => this.skip()],
      ["u", "Undo", () => this.undo()],
      ["+", "Add", () => this.add()],
    ];
    const control = ([key, text, action, tone]) => [
      key,
      button([text, h("kbd", key)], () => this.act(action), tone),
    ];
    this.buttons = Object.fromEntries(actions.map(control));
    this.card = h(
      "section.card.desk",
      h(".actions", Object.values(this.buttons), this.note),
      this.stage,
    );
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
      this.note.value = "";
      await this.load();
    } finally {
      this.busy = this.card.ariaBusy = false;
    }
  }

  async decide(decision) {
    const { key, word } = this.current.target.link;
    await post("decisions", { key, decision, note: this.note.value });
    this.steps.push(key);
    toast(
      `${decision === "accept" ? "Accepted" : "Rejected"}: ${word} → ${this.current.target.node.title}`,
    );
  }

  skip() {
    this.skipped += 1;
    this.steps.push(null);
  }

  async undo() {
    const key = this.steps.pop();
    if (key) await post("undo", { key });
    else this.skipped -= 1;
    toast("Undone");
  }

  async add() {
    const link = await addLink({ type: this.filter.type });
    if (link) this.steps.push(link.key);
  }

  async load() {
    const { total, links } = await get("queue", {
      ...this.filter,
      offset: this.skipped,
      limit: COMING + 1,
    });
    this.current = links[0];
    for (const key of "ars") this.buttons[key].disabled = !this.current;
    this.buttons.u.disabled = !this.steps.length;
    put(
      this.stage,
      this.current ? this.question(total) : h("p.empty", "No link is left in this queue."),
    );
    const row = ({ start, target }) =>
      h(
        ".row",
        h(".name", nameOf(start, target.link.word), h("span.gloss", target.node.title)),
        score(target.link.score),
      );
    put(this.coming, links.length > 1 && section("Next", 0, h(".listed", links.slice(1).map(row))));
    this.counted(total);
  }

  question(total) {
    const { start, target } = this.current;
    return [
      h(".progress", `${count(total - this.skipped)} to go`, standing(target.link)),
      h("h2", nodeLink(start, target.link.word), h("span", LINK_TYPES[this.filter.type].says)),
      h(".target", describe({ ...target, link: null }, start.id)),
      evidence(target.link),
    ];
  }
}

export async function review({ key, query, signal }) {
  const queues = await get("queues");
  const sizes = queues.find(({ name }) => name === key) ?? queues[0];
  const filter = {
    type: sizes.type,
    queue: query.get("queue") ?? "candidates",
    word: query.get("word") ?? "",
  };
  const address = (name, change) => {
    const kept = Object.entries({ queue: filter.queue, word: filter.word, ...change }).filter(
      ([, text]) => text,
    );
    return `/review/${name}?${new URLSearchParams(kept)}`;
  };
  const types = h("div");
  const sitting = new Sitting(filter, (total) => {
    if (!filter.word) sizes[filter.queue] = total;
    const tab = (q) => [
      [LINK_TYPES[q.type].title, h("small", count(q[filter.queue]))],
      address(q.name),
      q === sizes,
    ];
    put(types, tabs("Kind of link", queues.map(tab)));
  });
  await sitting.load();
  addEventListener("keydown", (event) => sitting.press(event), { signal });

  const queueTab = ([text, queue]) => [
    text,
    address(sizes.name, { queue }),
    queue === filter.queue,
  ];
  const onchange = (event) => navigate(address(sizes.name, { word: event.target.value.trim() }));
  const lead = [
    filter.queue === "candidates"
      ? "Links that scored too low to enter the graph, the likeliest first. "
      : "Doubted senses, and links of the graph with a low score, the least likely first. ",
    h("a", { href: "/decisions" }, "See the decisions taken"),
  ];
  const bar = h(
    ".bar",
    types,
    tabs(
      "Queue",
      [
        ["Candidates", "candidates"],
        ["Doubtful", "doubtful"],
      ].map(queueTab),
    ),
    h("input", {
      type: "search",
      value: filter.word,
      placeholder: "One word",
      "aria-label": "One word",
      onchange,
    }),
  );
  return {
    title: "Review",
    content: [heading("Review", lead), bar, h(".columns", sitting.card, sitting.coming)],
  };
}
