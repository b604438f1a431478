// What a game of fives and threes and its replay both show: scores, and the story of the game.

import { $, html } from "./dom.js";

export function showScore(holder, name, score, target) {
  holder.replaceChildren(
    html("span", { class: "name" }, name),
    html("span", { class: "points" }, html("b", {}, score), ` of ${target}`),
    html("progress", { value: score, max: target, "aria-hidden": true }),
  );
}

function entry({ kind, seat, text, points, reason }, nearSeat) {
  const side = seat && (seat === nearSeat ? "yours" : "theirs");
  return html(
    "li",
    { class: [kind, side].join(" ") },
    html("p", {}, text, reason && html("span", { class: "reason" }, ` ${reason.tactic}`)),
    points > 0 ? html("b", { class: "gain", "aria-hidden": true }, `+${points}`) : null,
  );
}

/** Keeps the entries that still stand, so that a screen reader says only the new ones. */
export function showEvents(events, nearSeat) {
  const list = $("events");
  const entries = events.map((event) => entry(event, nearSeat));
  let kept = 0;
  while (kept < entries.length && entries[kept].isEqualNode(list.children[kept] ?? null)) kept += 1;
  while (list.children.length > kept) list.lastChild.remove();
  list.append(...entries.slice(kept));
  list.scrollTop = list.scrollHeight;
}
