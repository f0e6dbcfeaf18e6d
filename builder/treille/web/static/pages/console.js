// The Cypher console.

import { get } from "../api.js";
import { h } from "../dom.js";
import { facts, heading, section } from "../parts.js";
import { kept } from "../place.js";
import { runner } from "../runner.js";

const FIRST_QUERY = `MATCH (v:Verb)-[m:MEMBER_OF]->(:VerbnetClass {name: 'give-13.1'})
RETURN v.id AS verb, m.origin AS origin, m.score AS score
ORDER BY score DESC, verb`;

function reference(schema) {
  const row = ({ name, doc, properties, starts, ends }) =>
    h(
      "details.row",
      h("summary", h("code", name)),
      starts.length > 0 && h("p", `${starts.join(", ")} → ${ends.join(", ")}`),
      h("p.gloss", doc),
      facts(starts.length ? properties : { id: "string", ...properties }),
    );
  return section("Schema", 0, schema.map(row));
}

/** A shared address fills the console, but only its reader runs it. */
export async function cypherConsole({ query, signal }) {
  const typed = kept("console", { cypher: query.get("cypher") ?? FIRST_QUERY });
  // Asking for the library also sets the store catching up with the decisions.
  const [build, schema] = await Promise.all(
    ["build", "schema", "queries"].map((path) => get(path)),
  );
  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(event);
  const oninput = () => (typed.cypher = editor.value);
  const editor = h(
    "textarea",
    { rows: 7, autofocus: true, "aria-label": "Cypher", onkeydown, oninput },
    typed.cypher,
  );
  const read = () => [typed, typed];
  const hint = h("span.gloss", h("kbd", "Ctrl"), " ", h("kbd", "Enter"));
  const { run, view } = runner({ path: "query", name: "query", read, signal }, editor, hint);
  const lead = [
    "Cypher that only reads, within limits of time, memory and rows. ",
    build.store === "neo4j" && "It runs on Neo4j, which holds the decisions as of the last load.",
  ];
  const content = [
    heading("Console", lead),
    h(".columns.console", h("div", view), reference(schema)),
  ];
  return { title: "Console", content };
}
