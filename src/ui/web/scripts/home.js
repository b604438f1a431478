// The front page's picture.

import { $, svg } from "./lib/dom.js";
import { snake } from "./lib/snake.js";
import { drawTile } from "./lib/tile.js";

const LINE = [[5, 5], [5, 4], [4, 6], [6, 6], [6, 3], [3, 5]];

const places = snake(LINE, 3, Infinity);
const tiles = LINE.map((tile, index) => drawTile(tile, places[index]));
$("sample").append(svg("svg", { viewBox: "-6 -1.2 11 2.5" }, ...tiles));
document.body.dataset.state = "ready";
