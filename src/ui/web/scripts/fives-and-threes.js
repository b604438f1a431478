// Fives and threes against the computer.

import { $, classes, counted, html, setMenu, setText, setUsable } from "./lib/dom.js";
import { onKeys, rove } from "./lib/keys.js";
import { makeLine } from "./lib/line.js";
import { connect } from "./lib/link.js";
import { showEvents, showScore } from "./lib/table.js";
import { standingTile, tileName } from "./lib/tile.js";

/** Long enough to see one tile land before the next does. */
const PAUSE_MS = 750;
const ENDS = { L: "left", R: "right" };
const END_BUTTONS = { L: "Left", R: "Right" };

let game;
/** The place in the hand of the tile that the keyboard is on. */
let cursor = 0;
/** A tile that fits both ends, and waits for one to be chosen. */
let lifted = null;

const showLine = makeLine($("line"));
const link = connect("fives-and-threes", render, ({ stage }) => (stage === "computer-turn" ? PAUSE_MS : 0));

const worth = ({ points, is_bust }) => (is_bust ? "bust" : counted(points, "point"));
const badge = ({ points, is_bust }) => (is_bust ? "bust" : points > 0 ? `+${points}` : "0");
const percent = (chance) => `${(100 * chance).toFixed(1)}%`;
const play = (tile, end) => link.send("choose", { tile, end });

function press(index) {
  const held = game.hand[index];
  cursor = index;
  if (held.choices.length < 2) return play(held.tile);
  lift(lifted === held ? null : held);
}

function lift(held) {
  lifted = held;
  setText($("refusal"), "");
  showTurn();
  if (lifted) $("end-L").focus();
  else rove($("hand"), cursor, true);
}

function chooseEnd(end) {
  const held = lifted ?? game.hand[cursor];
  if (held) play(held.tile, end);
}

function moveCursor(by) {
  if (lifted) return $(by < 0 ? "end-L" : "end-R").focus();
  const count = game.hand.length || 1;
  cursor = (cursor + by + count) % count;
  rove($("hand"), cursor, true);
}

function heldTile(held, index) {
  const { tile, choices } = held;
  const moves = choices.map((choice) => `${ENDS[choice.end] ?? "lead"} for ${worth(choice)}`);
  const attributes = {
    class: classes({ held: true, playable: choices.length > 0, lifted: held === lifted }),
    "aria-label": [tileName(tile), ...moves].join(", "),
    "aria-disabled": choices.length === 0,
    click: () => press(index),
  };
  const badges = [...new Set(choices.map(badge))].join("/");
  return html("button", attributes, standingTile(tile), html("span", { class: "badge" }, badges));
}

/** All that changes when a tile is lifted. */
function showTurn() {
  const open = game.hand.flatMap(({ choices }) => choices.map(({ end }) => end));
  showLine(game.scene, { open, chosen: lifted ? ["L", "R"] : [], choose: lifted && chooseEnd });
  $("hand").replaceChildren(...game.hand.map(heldTile));
  $("hand").classList.toggle("choosing", game.stage === "your-turn");
  setText($("message"), lifted ? `${tileName(lifted.tile)} fits both ends.` : game.message);
  for (const [end, name] of Object.entries(END_BUTTONS)) {
    const choice = lifted?.choices.find((choice) => choice.end === end);
    $(`end-${end}`).hidden = !choice;
    setText($(`end-${end}`), choice && `${name}: ${worth(choice)}`);
  }
  rove($("hand"), cursor, false);
}

function showHints() {
  const rated = game.hand
    .flatMap(({ tile, choices }) => choices.map((choice) => ({ tile, ...choice })))
    .filter(({ chance }) => chance !== null)
    .sort((a, b) => b.chance - a.chance);
  const row = ({ tile, end, chance }) =>
    html(
      "button",
      { click: () => play(tile, end) },
      html("span", {}, html("b", {}, tileName(tile)), ` ${ENDS[end] ?? ""} `),
      html("progress", { value: chance, "aria-hidden": true }),
      html("span", {}, percent(chance)),
    );
  $("hints").hidden = rated.length === 0;
  $("chances").replaceChildren(...rated.map((move) => html("li", {}, row(move))));
  if (rated.length > 0) $("hints").scrollIntoView({ block: "nearest" });
}

/** The last move and what followed from it, beside the line, where the eye already is. */
function showLatest() {
  const from = game.events.findLastIndex(({ kind }) => ["deal", "drop", "bust"].includes(kind));
  const [{ text, reason }, ...after] = game.events.slice(from);
  const outcomes = after.map((event) => html("b", {}, event.text));
  const why = reason && `${reason.tactic} ${reason.explanation}`;
  $("latest").replaceChildren(html("span", {}, text), html("span", { class: "reason" }, why), ...outcomes);
}

/** Hands the focus on when what held it has gone. */
function keepFocus() {
  if (document.activeElement !== document.body && !document.activeElement.hidden) return;
  const button = [$("next-round"), $("again")].find(({ hidden }) => !hidden);
  if (button) button.focus({ preventScroll: true });
  else rove($("hand"), cursor, "quietly");
}

function render(properties, previous) {
  [game, lifted] = [properties, null];
  const { scene, stage, hand, you } = game;
  if (!hand[cursor]?.choices.length) {
    const playable = hand.findIndex(({ choices }) => choices.length > 0);
    cursor = playable >= 0 ? playable : Math.max(0, Math.min(cursor, hand.length - 1));
  }

  setMenu($("opponent"), game.opponents.map((name) => [name]), game.opponent);
  $("first").value = game.first;
  setText($("about"), `${game.opponent}: ${game.about_opponent}`);
  const [yours, theirs] = you === "P1" ? scene.scores : scene.scores.toReversed();
  showScore($("your-score"), "You", yours, scene.target);
  showScore($("their-score"), game.opponent, theirs, scene.target);
  $("their-hand").replaceChildren(...Array.from({ length: game.opponent_tiles }, () => standingTile()));
  $("their-hand").ariaLabel = `${game.opponent} holds ${counted(game.opponent_tiles, "tile")}`;
  showTurn();
  showHints();
  showLatest();
  showEvents(scene, game.events, you);

  $("next-round").hidden = stage !== "round-over";
  $("again").hidden = !["won", "lost", "forfeited"].includes(stage);
  setUsable($("hint"), stage === "your-turn");
  setUsable($("undo"), game.can_undo);
  document.body.dataset.stage = stage;
  if (previous) keepFocus();
}

const newGame = () => link.send("new-game", { opponent: $("opponent").value, first: $("first").value });
const hint = () => link.send("hint");
const undo = () => link.send("undo");

for (const id of ["opponent", "first"]) $(id).addEventListener("change", newGame);
for (const id of ["new-game", "again"]) $(id).addEventListener("click", newGame);
for (const end in ENDS) $(`end-${end}`).addEventListener("click", () => chooseEnd(end));
$("next-round").addEventListener("click", () => link.send("next-round"));
$("hint").addEventListener("click", hint);
$("undo").addEventListener("click", undo);
onKeys({
  ArrowLeft: () => moveCursor(-1),
  ArrowRight: () => moveCursor(1),
  Escape: () => lift(null),
  l: () => chooseEnd("L"),
  r: () => chooseEnd("R"),
  h: hint,
  u: undo,
});
