// The keyboard and the pointer.

/** Runs `actions[key]`, unless the key is meant for a field or for the browser. */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    // A key that is held down would press one button after another.
    if (event.repeat && event.key === "Enter" && event.target.closest(".held, #next-round")) event.preventDefault();
    const action = actions[event.key] ?? actions[event.key?.toLowerCase()];
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isForBrowser || event.target.closest("dialog, input, select, textarea, pre")) return;
    event.preventDefault();
    action();
  });
}

/** Makes one of a group's children its only tab stop, and focuses it if asked. */
export function rove(group, index, focus) {
  [...group.children].forEach((child, place) => (child.tabIndex = place === index ? 0 : -1));
  if (focus) group.children[index]?.focus({ preventScroll: true });
}

/** Drops the second click of a double click if something else has moved under the pointer. */
export function ignoreStrayClicks() {
  let first;
  const check = (event) => {
    const control = event.target.closest("button, .end");
    if (event.detail < 2) first = control;
    else if (control && control !== first) event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
