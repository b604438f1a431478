// The list of a tab's finished games.

import { $, html } from "./dom.js";
import { download } from "./files.js";
import { showRefusal } from "./link.js";
import { store, stored } from "./storage.js";

const FOR_REPLAY = "replay:record";

/**
 * Returns the function that shows the list, marking one game if asked. Each entry is a button,
 * which says `verb` and calls `open(number)`.
 */
export function makeFinished(link, fileName, verb, open) {
  const list = $("finished");
  const entry = (summary, index) =>
    html("li", {}, html("button", { click: () => open(index + 1) }, html("span", {}, `${index + 1}. ${summary}`), html("b", {}, verb)));
  $("save-all").addEventListener("click", () => saveGames(link, fileName));

  return (summaries, chosen) => {
    // A finished game never changes, and leaving its button alone leaves the focus alone.
    if (list.children.length !== summaries.length) list.replaceChildren(...summaries.map(entry).reverse());
    [...list.children].reverse().forEach((item, index) => (item.firstChild.ariaCurrent = index + 1 === chosen));
    $("none-finished").hidden = summaries.length > 0;
    $("save-all").hidden = list.hidden = summaries.length === 0;
  };
}

/** Downloads one finished game, or else all of them. */
export async function saveGames(link, fileName, game) {
  const saved = await link.send("record", { game });
  if (saved) download(fileName, saved.record);
}

/** Goes to the Replay page, leaving it a finished game to open. */
export async function showInReplay(link, game) {
  const saved = await link.send("record", { game });
  if (!saved) return;
  if (store(FOR_REPLAY, saved.record)) location.assign("/replay");
  else showRefusal("The browser can't carry the game to Replay. Save it, and open the file there.");
}

/** The record that was left for the Replay page, if any. It is given only once. */
export function takeRecord() {
  const record = stored(FOR_REPLAY);
  store(FOR_REPLAY, null);
  return record;
}
