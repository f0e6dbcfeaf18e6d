import { catchUp, followDecisions } from "./deciding.js";
import { isShortcut, toast } from "./dom.js";
import { KINDS } from "./names.js";
import { browse } from "./pages/browse.js";
import { build } from "./pages/build.js";
import { decisions } from "./pages/decisions.js";
import { home, results } from "./pages/home.js";
import { lattice } from "./pages/lattice.js";
import { node } from "./pages/node.js";
import { cypherConsole, queries } from "./pages/queries.js";
import { review } from "./pages/review.js";
import { start } from "./router.js";
import { siteSearch } from "./search.js";

document.getElementById("find").append(siteSearch());

addEventListener("keydown", (event) => {
  if (event.key !== "/" || !isShortcut(event)) return;
  event.preventDefault();
  (document.querySelector(".hero input") ?? document.querySelector("#find input")).focus();
});
addEventListener("unhandledrejection", (event) => toast(event.reason.message, true));

await catchUp();
start({
  ...Object.fromEntries(Object.keys(KINDS).map((prefix) => [prefix, node])),
  "": home,
  search: results,
  console: cypherConsole,
  browse,
  build,
  decisions,
  lattice,
  queries,
  review,
});
followDecisions();
