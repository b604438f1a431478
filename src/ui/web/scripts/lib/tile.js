// Drawing a domino. Half a tile is one unit square.

import { svg } from "./dom.js";

const SPREAD = 0.245;
const CORNERS = [[-1, -1], [1, 1], [-1, 1], [1, -1]];
const PIPS = [
  [],
  [[0, 0]],
  CORNERS.slice(2),
  [...CORNERS.slice(2), [0, 0]],
  CORNERS,
  [...CORNERS, [0, 0]],
  [...CORNERS, [0, -1], [0, 1]],
];

export const tileName = ([a, b]) => `${a}-${b}`;

const slab = (kind) =>
  svg("rect", { class: kind, x: -0.98, y: -0.48, width: 1.96, height: 0.96, rx: 0.12 });

function half(count, centre) {
  return PIPS[count].map(([x, y]) =>
    svg("circle", { class: "pip", cx: centre + x * SPREAD, cy: y * SPREAD, r: 0.088 }),
  );
}

function face([a, b]) {
  const bar = svg("path", { class: "bar", d: "M0 -.37v.74" });
  return [slab("face"), bar, svg("circle", { class: "pin", r: 0.05 }), ...half(a, -0.5), ...half(b, 0.5)];
}

/** A tile centred on (x, y), its second half pointing along `angle`. With no pips, it is face down. */
export function drawTile(pips, { x, y, angle }, attributes = {}) {
  const turned = (drop, ...parts) =>
    svg("g", { transform: `translate(${x} ${y + drop}) rotate(${angle})` }, ...parts);
  return svg(
    "g",
    { class: "tile", ...attributes },
    turned(0.07, slab("edge")),
    turned(0, ...(pips ? face(pips) : [slab("back")])),
  );
}

/** A picture of one tile, standing as it does in a hand. */
export function standingTile(pips) {
  const tile = drawTile(pips, { x: 0, y: 0, angle: 90 });
  return svg("svg", { class: "standing", viewBox: "-.5 -1 1 2.08", "aria-hidden": true }, tile);
}
