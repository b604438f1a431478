// The line of tiles on the table, with a marker at each open end.

import { classes, svg } from "./dom.js";
import { snake } from "./snake.js";
import { drawTile, tileName } from "./tile.js";

const MARGIN = 0.3;
const LEAST_HEIGHT = 8;
/** Stands for the next tile at an end. It is no double, so it lies along the line. */
const GAP = [0, 1];

function marker(end, { x, y, angle }, { open = [], chosen = [], choose }) {
  const [width, height] = angle === 90 ? [0.84, 1.7] : [1.7, 0.84];
  const kind = classes({ end: true, open: open.includes(end), chosen: chosen.includes(end) });
  return svg(
    "g",
    { class: kind, "data-end": end, transform: `translate(${x} ${y})`, click: () => choose?.(end) },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 0.14 }),
    svg("text", { transform: "scale(.03)" }, end),
  );
}

function describe({ line, ends, total }) {
  if (!ends) return "The table is empty.";
  const tiles = line.map(({ tile }) => tileName(tile)).join(", ");
  return `Left end ${ends[0]}, right end ${ends[1]}, making ${total}. From the left: ${tiles}.`;
}

function draw(holder, scene, options) {
  const { line } = scene;
  // Tiles shrink a little on a narrow screen; past that, the line takes more turns.
  const unit = Math.max(26, Math.min(38, holder.clientWidth / 20));
  const width = Math.max(10, Math.floor(holder.clientWidth / unit - 2 * MARGIN));
  const first = line.findIndex((laid) => laid.move === 1);
  const places = first < 0 ? [] : snake([GAP, ...line.map(({ tile }) => tile), GAP], first + 1, width);

  const reach = ({ angle }) => (angle === 90 ? 1 : 0.5) + MARGIN;
  const top = Math.min(0, ...places.map((place) => place.y - reach(place)));
  const bottom = Math.max(0, ...places.map((place) => place.y + reach(place)));
  const height = Math.max(LEAST_HEIGHT, bottom - top);
  const from = Math.min(top, Math.max(bottom - height, -height / 2));
  const viewBox = [-width / 2 - MARGIN, from, width + 2 * MARGIN, height].join(" ");

  const tiles = line.map(({ tile, move }, index) => {
    const isLatest = move === line.length;
    const kind = classes({ tile: true, newest: isLatest, arriving: isLatest && options.isFresh });
    return drawTile(tile, places[index + 1], { class: kind });
  });
  const ends = first < 0 ? [] : [marker("L", places[0], options), marker("R", places.at(-1), options)];
  const label = { role: "img", "aria-label": describe(scene) };
  holder.replaceChildren(svg("svg", { viewBox, ...label }, ...ends, ...tiles));
}

/**
 * Returns the function that shows a scene in `holder`, which is drawn again when its width changes.
 * Of its options, `open` lists the ends that can be played on, `chosen` those that await a choice,
 * and `choose(end)` is told of a press on one.
 */
export function makeLine(holder) {
  let shown, width;
  new ResizeObserver(() => {
    if (!shown || holder.clientWidth === width) return;
    width = holder.clientWidth;
    requestAnimationFrame(() => draw(holder, shown.scene, shown.options));
  }).observe(holder);

  return (scene, options = {}) => {
    const isFresh = scene.line.length === shown?.scene.line.length + 1;
    [shown, width] = [{ scene, options }, holder.clientWidth];
    draw(holder, scene, { ...options, isFresh });
  };
}
