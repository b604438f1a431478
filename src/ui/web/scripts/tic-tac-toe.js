// Tic-tac-toe against one of the models.

import { $, classes, html, setMenu, setText, setUsable, svg } from "./lib/dom.js";
import { ignoreStrayClicks, onKeys, rove } from "./lib/keys.js";
import { connect } from "./lib/link.js";
import { makeSetup } from "./lib/setup.js";

const PAUSE_MS = 250;
const SHAPES = {
  X: () => svg("path", { d: "M27 27l46 46M73 27L27 73" }),
  O: () => svg("circle", { cx: 50, cy: 50, r: 25 }),
};

const board = $("board");
let size = 0;
let cursor = 0;

const link = connect("tic-tac-toe", render, () => PAUSE_MS);

function square({ row, column }, index) {
  const click = () => {
    rove(board, (cursor = index), false);
    link.send("choose", { row, column });
  };
  return html("button", { click });
}

function showSquare(button, { row, column, mark, is_legal, is_winning, is_hinted, is_latest }) {
  button.className = classes({ square: true, winning: is_winning, hinted: is_hinted, newest: is_latest });
  const notes = [mark ?? "empty", is_winning && "in a winning line", is_hinted && "the hint"];
  button.ariaLabel = [`Row ${row + 1}, column ${column + 1}`, ...notes.filter(Boolean)].join(", ");
  setUsable(button, is_legal);
  if (button.dataset.mark === (mark ?? "")) return;
  button.dataset.mark = mark ?? "";
  const picture = mark && svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, SHAPES[mark]());
  button.replaceChildren(picture ?? "");
}

function render(game) {
  setText($("terms"), `${game.size}×${game.size}, against ${game.model}.`);
  if (game.size !== size) {
    [size, cursor] = [game.size, 0];
    board.style.setProperty("--size", size);
    board.replaceChildren(...game.cells.map(square));
    rove(board, cursor, document.activeElement === document.body);
  }
  game.cells.forEach((cell, index) => showSquare(board.children[index], cell));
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
