// Fives and threes against the computer.

import { $, classes, counted, html, percent, setMenu, setText, setUsable } from "./lib/dom.js";
import { makeFinished, saveGames } from "./lib/finished.js";
import { ignoreStrayClicks, onKeys, rove } from "./lib/keys.js";
import { makeLine } from "./lib/line.js";
import { SLIP_MS, connect, showRefusal } from "./lib/link.js";
import { placeOf, showReview } from "./lib/review.js";
import { fillRules, readRules, showRules } from "./lib/rules.js";
import { makeSetup } from "./lib/setup.js";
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
let liftedAt = 0;
/** The place in the review of the turn that is on the table. */
let reviewed = null;

const showLine = makeLine($("line"));
const link = connect("fives-and-threes", render, ({ stage }) => (stage === "computer-turn" ? PAUSE_MS : 0));
const showFinished = makeFinished(link, "my-games.jsonl", "Review", reviewGame);

const isOver = () => ["won", "lost", "forfeited"].includes(game.stage);
const worth = ({ points, is_bust }) => (is_bust ? "bust" : counted(points, "point"));
const badge = ({ points, is_bust }) => (is_bust ? "bust" : points > 0 ? `+${points}` : "0");
const play = (tile, end) => link.move("choose", { tile, end });

function press(index) {
  const held = game.hand[index];
  cursor = index;
  if (held.choices.length < 2) return play(held.tile);
  lift(lifted === held ? null : held);
}

function lift(held) {
  [lifted, liftedAt] = [held, performance.now()];
  setText($("refusal"), "");
  showTable();
  if (lifted) $("end-L").focus({ preventScroll: true });
  else rove($("hand"), cursor, true);
}

function chooseEnd(end) {
  const held = lifted ?? game.hand[cursor];
  if (held && reviewed === null) play(held.tile, end);
}

function moveCursor(by) {
  if (reviewed !== null) return review(Math.max(0, Math.min(reviewed + by, game.review.turns.length - 1)));
  if (lifted) return $(by < 0 ? "end-L" : "end-R").focus({ preventScroll: true });
  const count = game.hand.length || 1;
  cursor = (cursor + by + count) % count;
  rove($("hand"), cursor, true);
}

/** The moves that a hint has rated, best first. */
const ratedMoves = () =>
  game.hand
    .flatMap(({ tile, choices }) => choices.map(({ end, chance_between_equals: chance }) => ({ tile, end, chance })))
    .filter(({ chance }) => chance !== null)
    .sort((a, b) => b.chance - a.chance);

function heldTile(held, index) {
  const { tile, choices } = held;
  const moves = choices.map((choice) => `${ENDS[choice.end] ?? "lead"} for ${worth(choice)}`);
  const rated = ratedMoves();
  const best = rated.find((move) => move.tile === tile);
  const attributes = {
    class: classes({ held: true, playable: choices.length > 0, lifted: held === lifted, better: best && best === rated[0] }),
    "aria-label": [tileName(tile), ...moves].join(", "),
    "aria-disabled": choices.length === 0,
    click: () => press(index),
  };
  const badges = best ? percent(best.chance) : [...new Set(choices.map(badge))].join("/");
  return html("button", attributes, standingTile(tile), html("span", { class: "badge" }, badges));
}

function showSeats({ scene, opponent_tiles }, { you, opponent }) {
  const [yours, theirs] = you === "P1" ? scene.scores : scene.scores.toReversed();
  showScore($("your-score"), "You", yours, scene.target);
  showScore($("their-score"), opponent, theirs, scene.target);
  $("their-hand").replaceChildren(...Array.from({ length: opponent_tiles }, () => standingTile()));
  $("their-hand").ariaLabel = `${opponent} holds ${counted(opponent_tiles, "tile")}`;
}

function showTurn() {
  showSeats(game, game);
  $("hand").replaceChildren(...game.hand.map(heldTile));
  rove($("hand"), cursor, false);
  setText($("message"), lifted ? `${tileName(lifted.tile)} fits both ends.` : game.message);
  // The last move and what followed from it, beside the line, where the eye already is.
  const from = game.events.findLastIndex(({ kind }) => ["deal", "drop", "bust"].includes(kind));
  const [{ text, reason }, ...after] = game.events.slice(from);
  const why = reason ? [reason.tactic, html("span", { class: "explanation" }, ` ${reason.explanation}`)] : [];
  const outcomes = after.map((event) => html("b", {}, event.text));
  $("latest").replaceChildren(html("span", {}, text), html("span", { class: "reason" }, ...why), ...outcomes);
  showLine(game.scene, { choose: lifted && chooseEnd });
}

function showReviewedTurn(turn) {
  const { played, better } = turn;
  /** The classes of a tile or an end. A move that can't be bettered has the better move's colour. */
  const marks = (isIts) => ({ played: better && isIts(played), better: isIts(better ?? played) });
  const tile = (pips) => {
    const kind = classes({ held: true, ...marks((move) => tileName(move.tile) === tileName(pips)) });
    return html("span", { class: kind, role: "img", "aria-label": tileName(pips) }, standingTile(pips));
  };
  const line = (kind, opening, move) => html("span", { class: kind }, `${opening} ${move.words}: ${percent(move.chance)} to win.`);
  showSeats(turn, game.review);
  $("hand").replaceChildren(...turn.hand.map(tile));
  setText($("message"), placeOf(turn));
  const verdict = better ? line("better", "Better was", better) : "The judge finds nothing clearly better.";
  $("latest").replaceChildren(line(better ? "played" : "better", "You played", played), verdict);
  showLine(turn.scene, { marks: { L: marks(({ end }) => end === "L"), R: marks(({ end }) => end === "R") } });
  showReview(game.review, reviewed, review);
}

/** All that can change without the server. */
function showTable() {
  const isReviewing = reviewed !== null;
  const isPlaying = !isOver() && !lifted && !isReviewing;
  const buttons = {
    "next-round": game.stage === "round-over" && !isReviewing,
    "review-game": isOver() && !isReviewing,
    save: isOver() && !isReviewing,
    again: isOver() && !isReviewing,
    hint: isPlaying && game.stage !== "round-over",
    undo: !lifted && !isReviewing,
    back: isReviewing,
    forward: isReviewing,
    "end-review": isReviewing,
    review: isReviewing,
    story: !isReviewing,
    hints: !isReviewing && ratedMoves().length > 0,
  };
  for (const [id, isShown] of Object.entries(buttons)) $(id).hidden = !isShown;
  for (const [end, name] of Object.entries(END_BUTTONS)) {
    const choice = lifted?.choices.find((choice) => choice.end === end);
    $(`end-${end}`).hidden = !choice;
    setText($(`end-${end}`), choice && `${name}: ${worth(choice)}`);
  }
  setUsable($("hint"), game.stage === "your-turn");
  setUsable($("undo"), game.can_undo);
  setUsable($("back"), reviewed > 0);
  setUsable($("forward"), reviewed + 1 < game.review?.turns.length);
  $("hand").classList.toggle("choosing", game.stage === "your-turn" && !isReviewing);
  showFinished(game.finished, isReviewing && game.review.game);
  if (isReviewing) showReviewedTurn(game.review.turns[reviewed]);
  else showTurn();
}

function review(place) {
  [reviewed, lifted] = [place, null];
  showTable();
  keepFocus();
  $("table").scrollIntoView({ block: "nearest" });
}

function openReview() {
  const { turns, worst } = game.review;
  if (turns.length > 0) review(worst[0] ?? 0);
  else showRefusal("You never had a choice of moves, so there is nothing to judge.");
}

/** A game is judged again only if another has been since. */
function reviewGame(number) {
  if (game.review?.game === number) openReview();
  else link.send("review", { game: number });
}

function showHints() {
  const row = ({ tile, end, chance }) =>
    html(
      "button",
      { click: () => play(tile, end) },
      html("span", {}, html("b", {}, tileName(tile)), ` ${ENDS[end] ?? ""} `),
      html("progress", { value: chance, "aria-hidden": true }),
      html("span", {}, percent(chance, 1)),
    );
  $("chances").replaceChildren(...ratedMoves().map((move) => html("li", {}, row(move))));
}

/** Hands the focus on when what held it has gone, and never to what would end the game. */
function keepFocus(isForced) {
  const holder = document.activeElement;
  if ($("setup").open || (!isForced && holder !== document.body && holder.checkVisibility())) return;
  const next = [$("next-round"), $("forward")].find(({ hidden }) => !hidden) ?? (isOver() && $("message"));
  if (next) next.focus({ preventScroll: true });
  else rove($("hand"), cursor, true);
}

function render(properties, previous) {
  [game, lifted] = [properties, null];
  if (!game.review) reviewed = null;
  const { hand } = game;
  if (!hand[cursor]?.choices.length) {
    const playable = hand.findIndex(({ choices }) => choices.length > 0);
    cursor = playable >= 0 ? playable : Math.max(0, Math.min(cursor, hand.length - 1));
  }
  setText($("about"), `${game.opponent}: ${game.about_opponent}`);
  showRules(game.rules);
  const doubts = { "hint-doubt": game.doubt, "review-doubt": game.review?.doubt };
  for (const [id, doubt] of Object.entries(doubts)) setText($(id), doubt && ` Note that ${doubt}.`);
  showTable();
  showHints();
  showEvents([...game.earlier_events, ...game.events], game.you);
  document.body.dataset.stage = game.stage;
  keepFocus();
  if (previous && game.review && !previous.review) openReview();
}

makeSetup(
  () => {
    setMenu($("opponent"), game.opponents.map((name) => [name]), game.opponent);
    $("first").value = game.first;
    fillRules(game.rules);
    const [yours, theirs] = game.you === "P1" ? game.scene.scores : game.scene.scores.toReversed();
    return game.can_undo && !isOver() ? `your game against ${game.opponent}, at ${yours} to ${theirs}` : null;
  },
  async () => {
    await link.send("new-game", { opponent: $("opponent").value, first: $("first").value, rules: readRules(game.rules) });
    keepFocus(true);
  },
);

const hint = () => reviewed === null && link.send("hint");
const undo = () => reviewed === null && link.move("undo");
/** It has the focus once a tile is lifted, so a second Enter would press it. */
const chooseLeft = ({ detail }) => (detail > 0 || performance.now() - liftedAt > SLIP_MS) && chooseEnd("L");
const buttons = {
  "end-L": chooseLeft,
  "end-R": () => chooseEnd("R"),
  "next-round": () => link.move("next-round"),
  again: () => link.move("new-game"),
  "review-game": () => reviewGame(game.finished_as),
  save: () => saveGames(link, "my-game.jsonl", game.finished_as),
  back: () => moveCursor(-1),
  forward: () => moveCursor(1),
  "end-review": () => review(null),
  hint,
  undo,
};
for (const [id, action] of Object.entries(buttons)) $(id).addEventListener("click", action);
ignoreStrayClicks();
onKeys({
  ArrowLeft: () => moveCursor(-1),
  ArrowRight: () => moveCursor(1),
  Escape: () => (reviewed === null ? lift(null) : review(null)),
  l: () => chooseEnd("L"),
  r: () => chooseEnd("R"),
  h: hint,
  u: undo,
});
