// A finished game, judged: the chance of winning move by move, and the worst moves.

import { $, classes, html, percent, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [300, 130, 34, 8, 20];

export const placeOf = ({ scene }) => `Round ${scene.round}, move ${scene.line.length + 1}`;

function chart({ turns, worst }, chosen, choose) {
  const step = (WIDTH - LEFT - EDGE) / turns.length;
  const x = (place) => LEFT + step * (place + 0.5);
  const y = (chance) => EDGE + (1 - chance) * (HEIGHT - EDGE - FOOT);
  const levels = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "level", d: `M${LEFT} ${y(chance)}H${WIDTH - EDGE}` }),
    svg("text", { x: LEFT - 4, y: y(chance) + 4, "text-anchor": "end" }, `${100 * chance}%`),
  ]);
  const marks = turns.map(({ scene, played, better }, place) => {
    const left = x(place) - step / 2;
    const opensRound = scene.round !== turns[place - 1]?.scene.round;
    return svg(
      "g",
      { class: classes({ chosen: place === chosen, worst: worst.includes(place) }), click: () => choose(place) },
      svg("rect", { x: left, y: 0, width: step, height: HEIGHT - FOOT + 4 }),
      opensRound ? svg("text", { x: left + 1, y: HEIGHT - 4 }, `R${scene.round}`) : null,
      better && svg("path", { class: "lost", d: `M${x(place)} ${y(played.chance)}V${y(better.chance)}` }),
      svg("circle", { cx: x(place), cy: y(played.chance), r: 2.5 }),
    );
  });
  const points = turns.map(({ played }, place) => `${x(place)},${y(played.chance)}`).join(" ");
  const label = `The chance after each of your moves: ${turns.map(({ played }) => percent(played.chance)).join(", ")}`;
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...levels, svg("polyline", { points }), ...marks);
}

/** `chosen` is the place of the turn that is on the table, and `choose(place)` puts another there. */
export function showReview(review, chosen, choose) {
  const entry = (place) => {
    const turn = review.turns[place];
    const lost = html("b", {}, `−${Math.round(100 * (turn.better.chance - turn.played.chance))}`);
    const attributes = { "aria-current": place === chosen, click: () => choose(place) };
    return html("li", {}, html("button", attributes, `${placeOf(turn)}: ${turn.played.words}`, lost));
  };
  const hadFocus = $("worst").contains(document.activeElement);
  $("chart").replaceChildren(chart(review, chosen, choose));
  $("worst").replaceChildren(...review.worst.map(entry));
  if (hadFocus) $("worst").querySelector("[aria-current=true]")?.focus({ preventScroll: true });
  $("no-worst").hidden = review.worst.length > 0;

  const { played, better } = review.turns[chosen];
  const why = (kind, opening, { words, effect }) => html("p", { class: kind }, html("b", {}, `${opening} ${words}`), `, which ${effect}.`);
  $("why").replaceChildren(why(better ? "played" : "better", "You played", played), better ? why("better", "Better was", better) : "");
}
