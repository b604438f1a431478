// Which of the server's view-models is this tab's, across reloads and visits to other pages.

import { store, stored } from "./storage.js";

/** How long the page that this one replaces may take to let go. */
const HANDOVER_MS = 700;

/** Holds an id for as long as this page lives. Resolves to false if another tab holds it. */
function claim(id) {
  const forever = new Promise((release) => addEventListener("pagehide", release));
  return new Promise((resolve) =>
    navigator.locks
      .request(id, { signal: AbortSignal.timeout(HANDOVER_MS) }, () => (resolve(true), forever))
      .catch(() => resolve(false)),
  );
}

/** The id that this tab last had, unless it is only a copy of a tab that still has it. */
export async function recall(kind) {
  const id = stored(kind);
  return id && (await claim(id)) ? id : null;
}

/** With storage turned off, a game lasts as long as its page. */
export async function remember(kind, id) {
  if (store(kind, id)) await claim(id);
}
