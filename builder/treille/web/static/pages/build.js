// What the build was made from, what it holds and what it set aside.

import { get } from "../api.js";
import { count, h } from "../dom.js";
import { facts, heading, section, table } from "../parts.js";

function sourceRow({ title, homepage, version, licence, credit }) {
  const isWeb = /^https?:/.test(homepage);
  const name = isWeb
    ? h("a", { href: homepage, target: "_blank", rel: "noreferrer" }, title)
    : title;
  return [name, h("span.whole", version), licence, h("span.gloss", credit)];
}

function sizes(title, kinds) {
  const row = ({ name, doc, number }) => [[h("code", name), h(".gloss", doc)], count(number)];
  const total = kinds.reduce((sum, kind) => sum + kind.number, 0);
  return section(title, total, table(["name", "number"], kinds.map(row), [1]));
}

function report(title, counts) {
  const row = ({ subject, what, number, examples }) => [
    subject,
    count(number),
    [what, examples.length > 0 && h(".gloss", examples.join(" · "))],
  ];
  return (
    counts.length > 0 && section(title, 0, table(["from", "number", "what"], counts.map(row), [1]))
  );
}

export async function build() {
  const build = await get("build");
  const api = h("a", { href: "/openapi.json", target: "_blank" }, "JSON API");
  const content = [
    heading(build.sample ? "The sample build" : "This build", [
      facts({ build: build.id, Treille: build.version, store: build.store }),
      h("span.facts", api),
    ]),
    build.warnings.map((warning) => h("p.notice", warning)),
    section(
      "Sources",
      build.sources.length,
      table(["source", "version", "licence", "credit"], build.sources.map(sourceRow)),
    ),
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
