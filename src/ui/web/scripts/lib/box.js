// The box for typing a file. Its text lasts as long as the tab, even if something replaces it.

import { $, html, setText } from "./dom.js";
import { store, stored } from "./storage.js";

const EXCERPT = 60;

/** The keys whose values the browser would not store. */
const refused = new Set();

function keep(key, value) {
  if (store(key, value)) refused.delete(key);
  else refused.add(key);
  setText($("not-kept"), "The browser can't keep all of your text, so a reload would lose some. Copy it to a file.");
  $("not-kept").hidden = refused.size === 0;
}

/** Keeps the box's text, and puts back what was kept. Returns whether there was any. */
export function keepText(kind) {
  const [box, key] = [$("text"), `${kind}:text`];
  const text = stored(key);
  if (text !== null) box.value = text;
  box.addEventListener("input", () => keep(key, box.value));
  return text !== null;
}

/** Returns the function that puts a file's text in the box, having set aside what was typed there. */
export function makeReplacer(kind) {
  const [box, key] = [$("text"), `${kind}:earlier`];
  // Text from a file isn't set aside, since the file has it. The newest of `earlier` comes first.
  let { earlier, isTyped } = stored(key) ?? { earlier: [], isTyped: false };

  function showEarlier() {
    const entry = (text) => html("li", {}, html("button", { click: () => bringBack(text) }, text.trim().slice(0, EXCERPT)));
    $("earlier").hidden = earlier.length === 0;
    $("earlier-texts").replaceChildren(...earlier.map(entry));
  }

  function replace(text, wasTyped) {
    if (isTyped && box.value.trim()) earlier = [...new Set([box.value, ...earlier])];
    if (wasTyped) earlier = earlier.filter((other) => other !== text);
    [box.value, isTyped] = [text, wasTyped];
    keep(key, { earlier, isTyped });
    box.dispatchEvent(new Event("input"));
    showEarlier();
  }

  function bringBack(text) {
    replace(text, true);
    box.focus();
  }

  showEarlier();
  box.addEventListener("input", ({ isTrusted }) => {
    if (isTrusted && !isTyped) keep(key, { earlier, isTyped: (isTyped = true) });
  });
  // The browser's own undo knows nothing of a text that a script replaced.
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (!isUndo || isTyped || earlier.length === 0) return;
    event.preventDefault();
    bringBack(earlier[0]);
  });
  return (text) => text !== box.value && replace(text, false);
}
