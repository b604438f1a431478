// The keyboard.

/** Runs `actions[key]`, unless the key is meant for a field or for the browser. */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key?.toLowerCase()];
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isForBrowser || event.target.closest("input, select, textarea, pre")) return;
    event.preventDefault();
    action();
  });
}

/** Makes one of a group's children its only tab stop, and focuses it if asked. */
export function rove(group, index, focus) {
  [...group.children].forEach((child, place) => (child.tabIndex = place === index ? 0 : -1));
  if (focus) group.children[index]?.focus({ preventScroll: focus === "quietly" });
}
