// Stepping through recorded games.

import { showSquare } from "./lib/board.js";
import { keepText } from "./lib/box.js";
import { $, html, setText, setWarnings } from "./lib/dom.js";
import { acceptFiles } from "./lib/files.js";
import { takeRecord } from "./lib/finished.js";
import { makeLine } from "./lib/line.js";
import { connect, showRefusal } from "./lib/link.js";
import { makeStepper } from "./lib/stepper.js";
import { showEvents, showScore } from "./lib/table.js";
import { standingTile, tileName } from "./lib/tile.js";
import { trainPlayer } from "./lib/train.js";

const FILE_LIMIT_MB = 64;

const link = connect("replay", render);
const showLine = makeLine($("line"));
const showStep = makeStepper(link);
const open = acceptFiles(link, FILE_LIMIT_MB);
/** How many choices of a game await their answers, which must not overwrite a number being typed. */
let choosing = 0;

function showDominoes({ scene, hands }, players) {
  ["P1", "P2"].forEach((seat, index) => {
    showScore($(`score-${seat}`), players[index], scene.scores[index], scene.target);
    $(`hand-${seat}`).replaceChildren(...hands[index].map(standingTile));
    $(`hand-${seat}`).ariaLabel = `${players[index]} holds ${hands[index].map(tileName).join(", ") || "nothing"}`;
  });
  showLine(scene);
}

function showBoard({ size, cells }) {
  const board = $("board");
  board.style.setProperty("--size", size);
  if (board.children.length !== cells.length) board.replaceChildren(...cells.map(() => html("div", { role: "img" })));
  cells.forEach((cell, index) => showSquare(board.children[index], cell));
}

function showTrains({ seats }, players) {
  $("players").replaceChildren(...seats.map((seat, index) => trainPlayer(seat, players[index])));
  $("players").querySelector(".newest")?.scrollIntoView({ block: "nearest" });
}

function showText({ caption, position }) {
  setText($("caption"), caption);
  setText($("position"), position);
}

/** For each kind of table, the element that holds it and the function that draws it. */
const TABLES = {
  "fives-and-threes": [$("open-table"), showDominoes],
  "tic-tac-toe": [$("slate"), showBoard],
  trains: [$("players"), showTrains],
  text: [$("narration"), showText],
};

function render(view) {
  $("chooser").hidden = view.games === 0;
  $("game").max = view.games;
  if (choosing === 0) $("game").value = view.game;
  setText($("games"), `(of ${view.games})`);
  setText($("about"), view.about);
  setText($("message"), view.message);
  setWarnings(view.warnings);
  showStep(view);
  for (const [kind, [holder]] of Object.entries(TABLES)) holder.hidden = kind !== view.table?.kind;
  $("story").hidden = !view.table;
  if (!view.table) return;
  TABLES[view.table.kind][1](view.table, view.players);
  setText($("round"), view.round ? `Round ${view.round}` : "The game so far");
  showEvents(view.events, "P1");
}

const isGameValid = () => $("game").value && $("game").validity.valid;

async function chooseGame() {
  const { valueAsNumber: game, max } = $("game");
  if (!isGameValid()) return showRefusal(`The games run from 1 to ${max}.`);
  choosing += 1;
  await link.send("choose-game", (view) => (game === view.game ? null : { game }));
  choosing -= 1;
}

// A number is taken as it is typed, so a reload can't lose it. A wrong one is refused once confirmed.
$("game").addEventListener("input", () => isGameValid() && chooseGame());
$("game").addEventListener("change", chooseGame);
keepText("replay");
const record = takeRecord();
if (record) open(new Blob([record]));
