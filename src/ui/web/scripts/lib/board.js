// The squares of a tic-tac-toe board, in a game or in its replay.

import { classes, svg } from "./dom.js";

const SHAPES = {
  X: () => svg("path", { d: "M27 27l46 46M73 27L27 73" }),
  O: () => svg("circle", { cx: 50, cy: 50, r: 25 }),
};

export function showSquare(square, { row, column, mark, is_winning, is_hinted, is_latest }) {
  square.className = classes({ square: true, winning: is_winning, hinted: is_hinted, newest: is_latest });
  const notes = [mark ?? "empty", is_winning && "in a winning line", is_hinted && "the hint"];
  square.ariaLabel = [`Row ${row + 1}, column ${column + 1}`, ...notes.filter(Boolean)].join(", ");
  if (square.dataset.mark === (mark ?? "")) return;
  square.dataset.mark = mark ?? "";
  const picture = mark && svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, SHAPES[mark]());
  square.replaceChildren(picture ?? "");
}
