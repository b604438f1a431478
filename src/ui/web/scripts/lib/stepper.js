// The controls that go back and forth through moves.

import { $, html, setText, setUsable } from "./dom.js";
import { onKeys } from "./keys.js";

/** Builds the controls, and returns the function that shows a step. */
export function makeStepper(goTo) {
  // `wanted` runs ahead of the server, so that no quick press is lost.
  let wanted = 0;
  let last = 0;
  let unanswered = 0;

  async function go(step) {
    const within = Math.max(0, Math.min(step, last));
    if (within === wanted) return;
    wanted = within;
    unanswered += 1;
    await goTo(wanted);
    unanswered -= 1;
  }

  const back = () => go(wanted - 1);
  const forward = () => go(wanted + 1);
  const buttons = [
    html("button", { id: "to-start", click: () => go(0) }, "Start"),
    html("button", { id: "back", click: back }, "Back"),
    html("button", { id: "forward", class: "primary", click: forward }, "Next"),
    html("button", { id: "to-end", click: () => go(last) }, "End"),
  ];
  const input = () => go(slider.valueAsNumber);
  const slider = html("input", { type: "range", min: 0, "aria-label": "Step", input });
  const count = html("span", { id: "count", class: "count" });
  $("stepper").append(html("div", { class: "controls" }, ...buttons), slider, count);
  onKeys({ ArrowLeft: back, ArrowRight: forward });

  return ({ step, steps }) => {
    last = slider.max = steps;
    if (unanswered <= 1) wanted = slider.value = step;
    $("stepper").hidden = steps === 0;
    setText(count, `${step} of ${steps}`);
    buttons.forEach((button, place) => setUsable(button, place < 2 ? step > 0 : step < steps));
  };
}
