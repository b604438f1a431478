// The line of tiles on the table, with a marker at each open end.

import { classes, svg } from "./dom.js";
import { snake } from "./snake.js";
import { drawTile, tileName } from "./tile.js";

const MARGIN = 0.3;
const LEAST_HEIGHT = 8;
const SMALLEST_UNIT = 8;
/** Stands for the next tile at an end. It is no double, so it lies along the line. */
const GAP = [0, 1];

function marker(end, { x, y, angle }, { marks = {}, choose }) {
  const [width, height] = angle === 90 ? [0.84, 1.7] : [1.7, 0.84];
  const kind = classes({ end: true, chosen: Boolean(choose), ...marks[end] });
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

/** The places of the tiles and of both ends, with `unit` pixels to half a tile. */
function lay(line, unit, pixels) {
  const width = Math.max(10, Math.floor(pixels / unit - 2 * MARGIN));
  const first = line.findIndex((laid) => laid.move === 1);
  const places = first < 0 ? [] : snake([GAP, ...line.map(({ tile }) => tile), GAP], first + 1, width);
  const reach = ({ angle }) => (angle === 90 ? 1 : 0.5) + MARGIN;
  const top = Math.min(0, ...places.map((place) => place.y - reach(place)));
  const bottom = Math.max(0, ...places.map((place) => place.y + reach(place)));
  const across = width + 2 * MARGIN;
  return { places, top, bottom, across, scale: pixels / across };
}

/** A holder that the screen bounds has its tiles shrink to fit. Any other grows to hold them. */
const roomIn = (holder) => (getComputedStyle(holder).containerType === "size" ? holder.clientHeight : Infinity);

function draw(holder, scene, options) {
  const { line } = scene;
  const room = roomIn(holder);
  let unit = Math.max(26, Math.min(38, holder.clientWidth / 20));
  let laid = lay(line, unit, holder.clientWidth);
  while ((laid.bottom - laid.top) * laid.scale > room && unit > SMALLEST_UNIT) {
    laid = lay(line, --unit, holder.clientWidth);
  }
  const { places, top, bottom, across, scale } = laid;
  const height = Math.max(room < Infinity && scale > 0 ? room / scale : LEAST_HEIGHT, bottom - top);
  const from = Math.min(top, Math.max(bottom - height, -height / 2));
  const viewBox = [-across / 2, from, across, height].join(" ");

  const tiles = line.map(({ tile, move }, index) => {
    const isLatest = move === line.length;
    const kind = classes({ tile: true, newest: isLatest, arriving: isLatest && options.isFresh });
    return drawTile(tile, places[index + 1], { class: kind });
  });
  const ends = line.length === 0 ? [] : [marker("L", places[0], options), marker("R", places.at(-1), options)];
  const label = { role: "img", "aria-label": describe(scene) };
  holder.replaceChildren(svg("svg", { viewBox, ...label }, ...ends, ...tiles));
}

/**
 * Returns the function that shows a scene in `holder`, which is drawn again when its size changes.
 * Of its options, `choose(end)` lights both ends and is told of a press on one, and `marks` has
 * further classes for each end.
 */
export function makeLine(holder) {
  let shown, drawnAt;
  const size = () => [holder.clientWidth, roomIn(holder)].join();
  new ResizeObserver(() => {
    if (!shown || size() === drawnAt) return;
    drawnAt = size();
    requestAnimationFrame(() => draw(holder, shown.scene, shown.options));
  }).observe(holder);

  return (scene, options = {}) => {
    const isFresh = scene.line.length === shown?.scene.line.length + 1;
    [shown, drawnAt] = [{ scene, options }, size()];
    draw(holder, scene, { ...options, isFresh });
  };
}
