// Recording decisions, and hearing of those that others record.

import { get, post } from "./api.js";
import { h, put, toast } from "./dom.js";
import { button, field } from "./parts.js";

const POLL = 1000; // milliseconds

/** A link's key as text, to compare or to store. */
export const keyOf = ({ type, from_id, to_id, pronominal }) =>
  JSON.stringify([type, from_id, to_id, pronominal]);

const author = () => localStorage.getItem("author") ?? "";
let usualAuthor = "";

export const authorField = () =>
  field(
    "Your name",
    h("input", {
      ...{ type: "text", value: author(), placeholder: usualAuthor, maxlength: 100 },
      oninput: (event) => localStorage.setItem("author", event.target.value),
    }),
  );

/** A decision in a few words: "rejected by Ada: not a gift". */
export const told = ({ verdict, author, note, sense }) =>
  `${verdict}ed${sense && " for one sense"}${author && ` by ${author}`}${note && `: ${note}`}`;

/** A button that acts once: the second click of a double click, or one made meanwhile, is lost. */
export function actionButton(text, action, tone) {
  let busy = false;
  const onclick = async (event) => {
    if (busy || event.detail > 1) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      toast(error.message, true);
    } finally {
      busy = false;
    }
  };
  return button(text, onclick, tone);
}

/** Show a dialog until it closes. Resolves to its `returnValue`. */
export function ask(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

function overrules(newer, decision) {
  const verb = { accept: "Accept", reject: "Reject", add: "Add" }[decision];
  const agrees = (newer.verdict === "reject") === (decision === "reject");
  const dialog = h("dialog", { "aria-label": "Already decided" });
  const actions = h(
    ".actions",
    button("Keep that decision", () => dialog.close()),
    actionButton(`${verb} anyway`, () => dialog.close("yes")),
  );
  const title = h("h2", agrees ? "Already there" : "Already decided");
  const what = h("p", `${newer.link} was ${told({ ...newer, sense: "" })}`);
  return ask(put(dialog, h("form", title, what, actions)));
}

/**
 * Record a decision. `seen` is the id of the one that the page showed on its link, or "".
 * Resolves to the server's answer, or to null if the user yields to a decision taken meanwhile.
 */
export async function decide(body, route = "decisions") {
  let answer;
  try {
    answer = await post(route, { seen: "", ...body, author: author() });
  } catch (error) {
    const newer = error.problem?.newer;
    if (!newer) throw error;
    await catchUp();
    if (!(await overrules(newer, body.decision))) return null;
    return decide({ ...body, seen: newer.id }, route);
  }
  const done = { accept: "Accepted", reject: "Rejected", add: "Added" }[body.decision];
  const { link } = answer.decision;
  toast(answer.recorded ? `${done}: ${link}` : `Already there: ${link}, ${told(answer.decision)}`);
  return answer;
}

/** Undo, or redo, the decision with this id. Asking twice does no harm. */
export async function reverse(action, id) {
  const answer = await post(action, { id, author: author() });
  const done = action === "undo" ? "Undone" : "Redone";
  const { verdict, link } = answer.decision ?? {};
  toast(answer.recorded ? `${done}: ${verdict} ${link}` : `Already ${done.toLowerCase()}`);
  return answer;
}

let mark = "";
let asking = Promise.resolve();

/** Fire `decided` on the window if the log has changed, with the links that it has changed. */
export function catchUp() {
  const fetchChanges = async () => {
    const changes = await get("changes", { since: mark });
    const moved = mark && changes.mark !== mark;
    [mark, usualAuthor] = [changes.mark, changes.author];
    if (moved) dispatchEvent(new CustomEvent("decided", { detail: changes }));
  };
  return (asking = asking.then(fetchChanges).catch(() => {})); // the next poll tries again
}

export const onDecided = (listener, signal) =>
  addEventListener("decided", (event) => listener(event.detail), { signal });

/** Follow the log for as long as the document lives, but not while a page is on its way. */
export async function followDecisions() {
  if (document.querySelector("main").ariaBusy !== "true") await catchUp();
  setTimeout(followDecisions, POLL);
}
