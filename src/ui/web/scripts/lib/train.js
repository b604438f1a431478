// A player's train and hand, in an operation or in the replay of a contest.

import { classes, html } from "./dom.js";
import { tileName } from "./tile.js";

/** Sets run to double-18, so these tiles bear numerals, a colour for each, as large sets do. */
function numberedTile(tile, flags) {
  const halves = tile.map((pips) => {
    const half = html("span", {}, pips);
    half.style.setProperty("--pips", pips);
    return half;
  });
  return html("span", { class: classes({ numbered: true, ...flags }) }, ...halves);
}

function row(title, tiles, marked, mark) {
  const label = `${title}: ${tiles.map(tileName).join(", ") || "empty"}`;
  const drawn = tiles.map((tile, index) => numberedTile(tile, { [mark]: index === marked }));
  return html(
    "div",
    { class: `row ${title.toLowerCase()}`, role: "img", "aria-label": label },
    html("span", { class: "caption" }, title),
    html("div", { class: "tiles" }, ...(tiles.length > 0 ? drawn : ["empty"])),
  );
}

export function trainPlayer({ hand, train, next, latest }, name) {
  return html("li", {}, html("h2", {}, name), row("Train", train, latest, "newest"), row("Hand", hand, next, "next"));
}
