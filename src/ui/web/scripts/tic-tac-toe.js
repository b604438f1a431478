// Tic-tac-toe against one of the models.

import { showSquare } from "./lib/board.js";
import { $, html, setMenu, setText, setUsable } from "./lib/dom.js";
import { makeFinished, showInReplay } from "./lib/finished.js";
import { ignoreStrayClicks, onKeys, rove } from "./lib/keys.js";
import { connect } from "./lib/link.js";
import { makeSetup } from "./lib/setup.js";

const PAUSE_MS = 250;

const board = $("board");
let size = 0;
let cursor = 0;

const link = connect("tic-tac-toe", render, () => PAUSE_MS);
const showFinished = makeFinished(link, "my-tic-tac-toe.jsonl", "Replay", (game) => showInReplay(link, game));

function square({ row, column }, index) {
  const click = () => {
    rove(board, (cursor = index), false);
    link.send("choose", { row, column });
  };
  return html("button", { click });
}

function render(game) {
  setText($("terms"), `${game.size}×${game.size}, against ${game.model}.`);
  if (game.size !== size) {
    [size, cursor] = [game.size, 0];
    board.style.setProperty("--size", size);
    board.replaceChildren(...game.cells.map(square));
    rove(board, cursor, document.activeElement === document.body);
  }
  game.cells.forEach((cell, index) => {
    showSquare(board.children[index], cell);
    setUsable(board.children[index], cell.is_legal);
  });
  showFinished(game.finished);
  for (const id of ["message", "advice", "diagnostics"]) setText($(id), game[id]);
  if (game.turn && document.activeElement === $("again")) rove(board, cursor, true);
  $("again").hidden = game.turn !== null;
  setUsable($("hint"), game.turn === "you");
  setUsable($("undo"), game.can_undo);
}

function moveCursor(down, across) {
  const wrap = (place) => (place + size) % size;
  cursor = wrap(Math.floor(cursor / size) + down) * size + wrap((cursor % size) + across);
  rove(board, cursor, true);
}

makeSetup(
  () => {
    const game = link.shown();
    const sizes = Array.from({ length: game.max_size }, (_, index) => index + 1);
    setMenu($("size"), sizes.map((n) => [n, `${n}×${n}`]), game.size);
    setMenu($("model"), game.models.map((name) => [name]), game.model);
    $("first").value = game.first;
    return game.can_undo && game.turn ? "the game that you are playing" : null;
  },
  async () => {
    await link.send("new-game", { size: Number($("size").value), first: $("first").value, model: $("model").value });
    rove(board, cursor, true);
  },
);
ignoreStrayClicks();
$("again").addEventListener("click", () => link.send("new-game"));
$("hint").addEventListener("click", () => link.send("hint"));
$("undo").addEventListener("click", () => link.move("undo"));
onKeys({
  ArrowUp: () => moveCursor(-1, 0),
  ArrowDown: () => moveCursor(1, 0),
  ArrowLeft: () => moveCursor(0, -1),
  ArrowRight: () => moveCursor(0, 1),
  h: () => link.send("hint"),
  u: () => link.move("undo"),
});
