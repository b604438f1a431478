// The form for a new game. Nothing changes until it is confirmed.

import { $, setText } from "./dom.js";

/** `fill()` sets the fields, and returns what a new game would end, if anything. */
export function makeSetup(fill, start) {
  $("new-game").addEventListener("click", () => {
    const atStake = fill();
    setText($("at-stake"), atStake && `This ends ${atStake}.`);
    $("at-stake").hidden = !atStake;
    setText($("cancel"), atStake ? "Keep playing" : "Cancel");
    $("setup").showModal();
    $(atStake ? "cancel" : "start").focus();
  });
  $("cancel").addEventListener("click", () => $("setup").close());
  $("setup").addEventListener("submit", (event) => {
    // The page's policy lets no form be sent.
    event.preventDefault();
    $("setup").close();
    start();
  });
}
