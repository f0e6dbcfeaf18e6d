// What the build was made from, what it holds and what it set aside.

import { get } from "../api.js";
import { count, h, put } from "../dom.js";
import { longTable } from "../lists.js";
import { facts, heading, section, table } from "../parts.js";

const LICENCES =
  /(CC BY[-A-Z]* \d\.\d(?: FR)?|LGPL-LR|CeCILL-C|MIT|GPL-2\.0-or-later|WordNet 3\.0 licence)/;
const SPDX = { "LGPL-LR": "LGPLLR", "CeCILL-C": "CECILL-C", "WordNet 3.0 licence": "WordNet" };

const outward = (href, text) =>
  /^https?:/.test(href) ? h("a", { href, target: "_blank", rel: "noreferrer" }, text) : text;

/** Each standard licence leads to its text. One of the source's own leads to the source. */
function licences(text, homepage) {
  const address = (name) =>
    `https://spdx.org/licenses/${SPDX[name] ?? name.replaceAll(" ", "-")}.html`;
  const parts = text.split(LICENCES);
  if (parts.length === 1) return outward(homepage, text);
  return parts.map((part, i) => (i % 2 ? outward(address(part), part) : part));
}

const sourceRow = ({ title, homepage, version, licence, credit }) => [
  outward(homepage, title),
  version,
  licences(licence, homepage),
  h("span.gloss", credit),
];

/** A line's examples, which unfold on all that the build noted. */
function setAside({ subject, what, number, examples }) {
  const sample = h("span.gloss", examples.join(" · "));
  if (number <= examples.length) return h("div", sample);
  const all = h("div");
  async function ontoggle({ target }) {
    if (!target.open || all.childElementCount) return;
    const { total, items } = await get("set-aside", { subject, what });
    const rows = [...Map.groupBy(items, (item) => item)].map(([item, same]) => [item, same.length]);
    const { filter, view } = longTable(
      subject + what,
      ["set aside", "times"],
      rows,
      (item) => item,
    );
    const fewer = items.length < total && `The build names ${count(items.length)} of them.`;
    put(all, h(".list-tools", filter, h("span.gloss", fewer)), view);
  }
  return h("details.set-aside", { ontoggle }, h("summary", sample), all);
}

function sizes(title, kinds) {
  const row = ({ name, doc, number }) => [[h("code", name), h(".gloss", doc)], count(number)];
  const total = kinds.reduce((sum, kind) => sum + kind.number, 0);
  return section(title, total, table(["name", "number"], kinds.map(row), [1]));
}

function report(title, counts) {
  const row = (line) => [
    line.subject,
    count(line.number),
    [line.what, line.examples.length > 0 && setAside(line)],
  ];
  const lines = table(["from", "number", "what"], counts.map(row), [1]);
  lines.classList.add("stacked");
  return counts.length > 0 && section(title, 0, lines);
}

export async function build() {
  const build = await get("build");
  const api = h("a", { href: "/openapi.json", target: "_blank" }, "JSON API");
  const sources = table(["source", "version", "licence", "credit"], build.sources.map(sourceRow));
  sources.classList.add("stacked");
  const content = [
    heading(build.sample ? "The sample build" : "This build", [
      facts({ build: build.id, Treille: build.version, store: build.store }),
      h("span.facts", api),
    ]),
    build.warnings.map((warning) => h("p.notice", warning)),
    section("Sources", build.sources.length, sources),
    report(
      "Set aside",
      build.report.filter((entry) => entry.set_aside),
    ),
    h(
      ".columns.even",
      h(
        "div",
        sizes("Nodes", build.nodes),
        report(
          "Read and kept",
          build.report.filter((entry) => !entry.set_aside),
        ),
      ),
      h("div", sizes("Edges", build.edges)),
    ),
  ];
  return { title: "Build", content };
}
