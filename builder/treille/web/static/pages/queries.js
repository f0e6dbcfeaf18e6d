// The query library as forms, and the Cypher console.

import { downloadCsv, get, post } from "../api.js";
import { count, h, put } from "../dom.js";
import { button, facts, field, heading, section, table, value } from "../parts.js";

const DRAWN = 500;
const FIRST_QUERY = `MATCH (v:Verb)-[m:MEMBER_OF]->(:VerbnetClass {name: 'give-13.1'})
RETURN v.id AS verb, m.origin AS origin, m.score AS score
ORDER BY score DESC, verb`;

function answer({ columns, rows, truncated, stale }, download) {
  const numeric = columns.map((_, i) => typeof rows[0]?.[i] === "number" && i);
  const size = [
    `${count(rows.length)} ${rows.length === 1 ? "row" : "rows"}`,
    rows.length > DRAWN && `. The first ${DRAWN} are shown, and the CSV file has them all.`,
  ];
  return [
    stale && h("p.notice", "The store does not hold the latest decisions yet. Try again shortly."),
    truncated &&
      h("p.notice", "The result was cut at the limit on rows. `treille query` has no such limit."),
    h(
      ".card.result",
      h(".bar", h("span.gloss", size), button("Download CSV", download)),
      rows.length > 0 &&
        table(
          columns,
          rows.slice(0, DRAWN).map((row) => row.map(value)),
          numeric,
        ),
    ),
  ];
}

/** A form that runs a query. `read` gives the request's body, and the address that keeps it. */
function runner(path, name, read, controls, aside) {
  const [output, submit] = [h("div", { "aria-live": "polite" }), h("button.primary", "Run")];

  async function run(event) {
    event?.preventDefault();
    if (submit.disabled) return;
    const [body, kept] = read();
    if (event) history.replaceState(history.state, "", `?${new URLSearchParams(kept)}`);
    submit.disabled = true;
    put(output, h("p.empty", "Running…"));
    try {
      put(
        output,
        answer(await post(path, body), () => downloadCsv(path, body, name)),
      );
    } catch (error) {
      put(output, h("pre.fault", { role: "alert" }, error.message));
    }
    submit.disabled = false;
  }

  return {
    run,
    view: [h("form.card", { onsubmit: run }, controls, h(".actions", submit, aside)), output],
  };
}

function form(query, given) {
  const inputs = query.parameters.map((parameter) => {
    const initial = given.get(parameter.name) ?? parameter.example ?? parameter.default ?? "";
    return h("input", {
      type: "text",
      name: parameter.name,
      value: String(initial),
      spellcheck: "false",
    });
  });
  const read = () => {
    const parameters = Object.fromEntries(
      inputs.filter((i) => i.value.trim()).map((i) => [i.name, i.value.trim()]),
    );
    return [{ parameters }, parameters];
  };
  const controls = [
    h("h2.query", query.name),
    h("p", query.doc),
    query.staged &&
      h("p.gloss", "It is meant for a graph that a stage prepares, so it may find nothing here."),
    h(
      ".fields",
      query.parameters.map(({ name, doc }, i) => field(name, inputs[i], doc)),
    ),
  ];
  const source = h("details.source", h("summary", "Cypher"), h("pre", query.cypher));
  const { run, view } = runner(`queries/${query.name}`, query.name, read, controls, source);
  if (query.group === "lookup" && inputs.length) run();
  return view;
}

export async function queries({ key, query }) {
  const library = await get("queries");
  const chosen = library.find(({ name }) => name === (key || "verb_frames"));
  if (!chosen) throw new Error(`There is no query named ${key}.`);
  const link = (q) =>
    h(
      "a",
      { href: `/queries/${q.name}`, "aria-current": q === chosen && "page" },
      q.name.replaceAll("_", " "),
    );
  const groups = [...Map.groupBy(library, ({ group }) => group)];
  const menu = h(
    "nav.menu",
    { "aria-label": "Queries" },
    groups.map(([group, own]) => [h("h2", group), own.map(link)]),
  );
  return {
    title: chosen.name,
    content: [heading("Query library"), h(".library", menu, h("div", form(chosen, query)))],
  };
}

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
export async function cypherConsole({ query }) {
  // Asking for the library also sets the store catching up with the decisions.
  const [build, schema] = await Promise.all(
    ["build", "schema", "queries"].map((path) => get(path)),
  );
  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(event);
  const editor = h(
    "textarea",
    { rows: 7, spellcheck: "false", autofocus: true, "aria-label": "Cypher", onkeydown },
    query.get("cypher") ?? FIRST_QUERY,
  );
  const read = () => [{ cypher: editor.value }, { cypher: editor.value }];
  const hint = h("span.gloss", h("kbd", "Ctrl"), " ", h("kbd", "Enter"));
  const { run, view } = runner("query", "query", read, editor, hint);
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
