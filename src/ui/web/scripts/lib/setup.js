// The form for a new game. Nothing changes until it is confirmed.

import { $, setText } from "./dom.js";
import { store, stored } from "./storage.js";

const DRAFT = `${location.pathname}:setup`;

const fields = () => [...$("setup").querySelectorAll("input, select")];
/** The property that holds what a field was given. */
const entryOf = (field) => (field.type === "checkbox" ? "checked" : "value");

/** `fill()` sets the fields, and returns what a new game would end, if anything. */
export function makeSetup(fill, start) {
  $("new-game").addEventListener("click", () => {
    const atStake = fill();
    // A form that was neither confirmed nor cancelled is as it was left.
    stored(DRAFT)?.forEach((entry, index) => (fields()[index][entryOf(fields()[index])] = entry));
    setText($("at-stake"), atStake && `This ends ${atStake}.`);
    $("at-stake").hidden = !atStake;
    setText($("cancel"), atStake ? "Keep playing" : "Cancel");
    $("setup").showModal();
    $(atStake ? "cancel" : "start").focus();
  });
  $("setup").addEventListener("input", () => store(DRAFT, fields().map((field) => field[entryOf(field)])));
  $("setup").addEventListener("close", () => store(DRAFT, null));
  $("cancel").addEventListener("click", () => $("setup").close());
  $("setup").addEventListener("submit", (event) => {
    // The page's policy lets no form be sent.
    event.preventDefault();
    $("setup").close();
    start();
  });
}
