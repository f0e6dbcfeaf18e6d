import { Refusal } from "./api.js";
import { catchUp, followDecisions } from "./deciding.js";
import { isShortcut, toast } from "./dom.js";
import { KINDS } from "./names.js";
import { analyse } from "./pages/analyse.js";
import { browse } from "./pages/browse.js";
import { build } from "./pages/build.js";
import { cypherConsole } from "./pages/console.js";
import { decisions } from "./pages/decisions.js";
import { home } from "./pages/home.js";
import { lattice } from "./pages/lattice.js";
import { node } from "./pages/node.js";
import { queries } from "./pages/queries.js";
import { deadEnd, results, sayingForm } from "./pages/results.js";
import { review } from "./pages/review.js";
import { seeds } from "./pages/seeds.js";
import { start } from "./router.js";
import { siteSearch } from "./search.js";

document.getElementById("find").append(siteSearch());

addEventListener("keydown", (event) => {
  if (event.key !== "/" || !isShortcut(event)) return;
  event.preventDefault();
  const field = document.querySelector(".hero input") ?? document.querySelector("#find input");
  field.focus();
  field.select();
});
addEventListener("unhandledrejection", (event) => {
  toast(event.reason.message, true);
  if (event.reason instanceof Refusal) event.preventDefault(); // it is no fault of the script
});

await catchUp();
start(
  {
    ...Object.fromEntries(Object.keys(KINDS).map((prefix) => [prefix, sayingForm(node)])),
    "": home,
    search: results,
    console: cypherConsole,
    analyse,
    browse,
    build,
    decisions,
    lattice,
    queries,
    review,
    seeds,
  },
  deadEnd,
);
followDecisions();
