// The controls that go back and forth through moves.

import { $, html, setText, setUsable } from "./dom.js";
import { onKeys } from "./keys.js";

/** Builds the controls, and returns the function that shows a step. */
export function makeStepper(link) {
  let unanswered = 0;

  /** The step is worked out when the command's turn comes, since an earlier one may change the game. */
  async function go(to) {
    unanswered += 1;
    await link.send("go-to", (view) => {
      const step = view && Math.max(0, Math.min(to(view), view.steps));
      return step === view?.step ? null : { step };
    });
    unanswered -= 1;
  }

  const back = () => go(({ step }) => step - 1);
  const forward = () => go(({ step }) => step + 1);
  const buttons = [
    html("button", { id: "to-start", click: () => go(() => 0) }, "Start"),
    html("button", { id: "back", click: back }, "Back"),
    html("button", { id: "forward", class: "primary", click: forward }, "Next"),
    html("button", { id: "to-end", click: () => go(({ steps }) => steps) }, "End"),
  ];
  const input = () => go(() => slider.valueAsNumber);
  const slider = html("input", { type: "range", min: 0, "aria-label": "Step", input });
  const count = html("span", { id: "count", class: "count" });
  $("stepper").append(html("div", { class: "controls" }, ...buttons), slider, count);
  onKeys({ ArrowLeft: back, ArrowRight: forward });

  return ({ step, steps }) => {
    slider.max = steps;
    if (unanswered <= 1) slider.value = step;
    $("stepper").hidden = steps === 0;
    setText(count, `${step} of ${steps}`);
    buttons.forEach((button, place) => setUsable(button, place < 2 ? step > 0 : step < steps));
  };
}
