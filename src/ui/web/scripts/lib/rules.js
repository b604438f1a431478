// The rules of fives and threes: in words, and as the fields of a form.

import { $, counted, html } from "./dom.js";

const field = (name) => $(name.replaceAll("_", "-"));
const valueKey = (name) => (field(name).type === "checkbox" ? "checked" : "valueAsNumber");

export function fillRules(rules) {
  for (const [name, value] of Object.entries(rules)) field(name)[valueKey(name)] = value;
}

/** The values of the fields for the same rules. */
export const readRules = (rules) => Object.fromEntries(Object.keys(rules).map((name) => [name, field(name)[valueKey(name)]]));

export function showRules({ hand_size, target, chip_out_point, chip_out_ends_round }) {
  const paragraphs = [
    `Each of you is dealt ${counted(hand_size, "tile")}. Match an open end, and add up the two ends, a double counting both halves.
      You score a point for each five if five divides the total, and for each three if three does. So 15 scores 8.
      ${chip_out_point ? "Your last tile scores 1 more." : ""}`,
    `If you can't play, you knock, and the turn passes. A round ends when neither of you can
      play${chip_out_ends_round ? ", or as soon as a hand is empty" : "; if one hand is empty, the other plays on"}.
      Then the tiles are dealt again, the scores carry on, and whoever didn't lead that round leads the next.`,
    `The first to reach exactly ${target} wins. A drop that would pass it is bust, and scores nothing.`,
  ];
  $("rules").replaceChildren(...paragraphs.map((text) => html("p", {}, text)));
}
