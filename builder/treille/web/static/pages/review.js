// The review desk: a queue of links, chosen by type, word and target.

import { get } from "../api.js";
import { authorField, onDecided } from "../deciding.js";
import { count, h, put } from "../dom.js";
import { LINK_TYPES } from "../names.js";
import { heading, tabs } from "../parts.js";
import { navigate } from "../router.js";
import { Sitting } from "../sitting.js";

const QUEUES = {
  candidates: ["Candidates", "Links that scored too low to enter the graph, the likeliest first. "],
  doubtful: [
    "Doubtful",
    "Doubted senses, and links of the graph with a low score, the least likely first. ",
  ],
};

export async function review({ key, query, signal }) {
  const narrowing = { word: query.get("word") ?? "", target: query.get("target") ?? "" };
  const queue = query.get("queue") ?? "candidates";
  const queues = await get("queues", narrowing);
  const { name, type } =
    queues.find(({ name }) => name === key) ?? queues.find((sizes) => sizes[queue]) ?? queues[0];
  const address = (name, change) => {
    const kept = Object.entries({ queue, ...narrowing, ...change }).filter(([, text]) => text);
    return `/review/${name}?${new URLSearchParams(kept)}`;
  };
  const choices = h(".choices");

  function showCounts(queues) {
    const tab = (title, number, ...rest) => [[title, h("small", count(number))], ...rest];
    const own = queues.find((sizes) => sizes.type === type);
    const types = queues.map((sizes) =>
      tab(LINK_TYPES[sizes.type].title, sizes[queue], address(sizes.name), sizes === own),
    );
    const kinds = Object.entries(QUEUES).map(([other, [title]]) =>
      tab(title, own[other], address(name, { queue: other }), other === queue),
    );
    put(choices, tabs("Kind of link", types), tabs("Queue", kinds));
  }

  const sitting = new Sitting({ type, queue, ...narrowing });
  await sitting.load();
  showCounts(queues);
  addEventListener("keydown", (event) => sitting.press(event), { signal });
  onDecided((changes) => sitting.follow(changes), signal);
  onDecided(async () => showCounts(await get("queues", narrowing)), signal);

  const filter = (part, label) =>
    h("input", {
      ...{ type: "search", value: narrowing[part], placeholder: label, "aria-label": label },
      onchange: (event) => navigate(address(name, { [part]: event.target.value.trim() })),
    });
  const lead = [
    QUEUES[queue][1],
    h("a", { href: "/decisions" }, "See the decisions taken"),
    " or ",
    h("a", { href: "/seeds" }, "shape an artifact class"),
    ".",
  ];
  const content = [
    heading("Review", lead),
    h(".bar", choices, filter("word", "One word"), filter("target", "One target")),
    h(".columns", sitting.card, h("div", sitting.coming, h(".card.author", authorField()))),
  ];
  return { title: "Review", content };
}
