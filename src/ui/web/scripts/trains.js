// Stepping through a train operation.

import { $, classes, html, setMenu, setText, setWarnings } from "./lib/dom.js";
import { acceptFiles } from "./lib/files.js";
import { ask, connect, showRefusal } from "./lib/link.js";
import { makeStepper } from "./lib/stepper.js";
import { tileName } from "./lib/tile.js";

const FILE_LIMIT_MB = 1;

const link = connect("trains", render);
const showStep = makeStepper((step) => link.send("go-to", { step }));
const open = acceptFiles(link, FILE_LIMIT_MB);

/** Sets run to double-18, so these tiles bear numerals, a colour for each, as large sets do. */
function numberedTile(tile, flags) {
  const halves = tile.map((pips) => {
    const half = html("span", {}, pips);
    half.style.setProperty("--pips", pips);
    return half;
  });
  return html("span", { class: classes({ numbered: true, ...flags }) }, ...halves);
}

function row(title, tiles, marked, mark) {
  const label = `${title}: ${tiles.map(tileName).join(", ") || "empty"}`;
  const drawn = tiles.map((tile, index) => numberedTile(tile, { [mark]: index === marked }));
  return html(
    "div",
    { class: `row ${title.toLowerCase()}`, role: "img", "aria-label": label },
    html("span", { class: "caption" }, title),
    html("div", { class: "tiles" }, ...(tiles.length > 0 ? drawn : ["empty"])),
  );
}

function player({ hand, train, next, latest }, index) {
  const name = html("h2", {}, `Player ${index + 1}`);
  return html("li", {}, name, row("Train", train, latest, "newest"), row("Hand", hand, next, "next"));
}

function showPlacements({ all_placements, placements }) {
  const boxes = $("placements").elements;
  if (boxes.length === 0) {
    const box = (value) => html("label", {}, html("input", { type: "checkbox", value }), value);
    $("placements").append(...all_placements.map(box));
  }
  for (const box of boxes) box.checked = placements.includes(box.value);
}

function render(view, previous) {
  setMenu($("operation"), view.operations.map((name) => [name]), view.operation);
  showPlacements(view);
  if (view.text !== null && view.text !== previous?.text) $("text").value = view.text;
  setText($("message"), view.message);
  setWarnings(view.warnings);
  showStep(view);
  $("players").replaceChildren(...view.players.map(player));
  $("outcome").hidden = !view.result?.length;
  setText($("result"), view.result?.join("\n"));
}

function choose() {
  const placements = [...$("placements").elements].filter((box) => box.checked).map((box) => box.value);
  link.send("choose", { operation: $("operation").value, placements });
}

for (const id of ["operation", "placements"]) $(id).addEventListener("change", choose);
$("example").addEventListener("click", () =>
  ask("/example/trains.txt")
    .then((response) => response.blob())
    .then(open, (error) => showRefusal(error.message)),
);
