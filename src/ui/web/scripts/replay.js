// Stepping through recorded games.

import { $, setText, setWarnings } from "./lib/dom.js";
import { acceptFiles } from "./lib/files.js";
import { makeLine } from "./lib/line.js";
import { connect, showRefusal } from "./lib/link.js";
import { makeStepper } from "./lib/stepper.js";
import { showEvents, showScore } from "./lib/table.js";
import { standingTile, tileName } from "./lib/tile.js";

const FILE_LIMIT_MB = 64;

const link = connect("replay", render);
const showLine = makeLine($("line"));
const showStep = makeStepper(link);
acceptFiles(link, FILE_LIMIT_MB);

function showTable({ scene, hands, events }, players) {
  ["P1", "P2"].forEach((seat, index) => {
    showScore($(`score-${seat}`), players[index], scene.scores[index], scene.target);
    $(`hand-${seat}`).replaceChildren(...hands[index].map(standingTile));
    $(`hand-${seat}`).ariaLabel = `${players[index]} holds ${hands[index].map(tileName).join(", ") || "nothing"}`;
  });
  showLine(scene);
  setText($("round"), `Round ${scene.round}`);
  showEvents(events, "P1");
}

function render(view) {
  $("chooser").hidden = view.games === 0;
  Object.assign($("game"), { max: view.games, value: view.game });
  setText($("games"), `(of ${view.games})`);
  setText($("about"), view.about);
  setText($("message"), view.message);
  setWarnings(view.warnings);
  showStep(view);
  $("open-table").hidden = $("story").hidden = !view.table;
  if (view.table) showTable(view.table, view.players);
  $("narration").hidden = !view.text;
  setText($("narration"), view.text);
}

function chooseGame() {
  const { value, validity, valueAsNumber: game, max } = $("game");
  if (value && validity.valid) link.send("choose-game", (view) => (game === view.game ? null : { game }));
  else showRefusal(`The games run from 1 to ${max}.`);
}

$("game").addEventListener("change", chooseGame);
// On a phone, a tap on a button may leave the number unconfirmed.
$("stepper").addEventListener("click", chooseGame, { capture: true });
