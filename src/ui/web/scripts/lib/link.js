// The line to this tab's view-model, which lives in the server.

import { $, setText } from "./dom.js";
import { recall, remember } from "./place.js";

const POLL_MS = 80;
const RETRY_MS = 1000;
const PATIENCE_MS = 30_000;
/** A second press within this time of a move is a slip. */
export const SLIP_MS = 450;
const NOT_FOUND = 404;
const LOST = "The server no longer has what was here, so this is a fresh start.";

/** The server's answer, or an error whose message is fit to show. */
export async function ask(path, options) {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS), ...options }).catch(() => {
    throw new Error("The server doesn't answer. Is pegout serve still running?");
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

export function showRefusal(text) {
  // Set afresh even when it is the same, so that a second mistake is announced too.
  $("refusal").textContent = text ?? "";
}

/**
 * Opens a view-model, and calls `render(properties, previous)` whenever its properties change.
 * While the computer works, `pause(properties)` is how long to let a change be seen.
 */
export function connect(kind, render, pause = () => 0) {
  let id, shown, timer, isFailing, isMoving;
  // Calls go one at a time, so answers can't overtake each other.
  let queue = Promise.resolve();
  let unanswered = 0;

  function enqueue(work) {
    unanswered += 1;
    document.body.dataset.state = "busy";
    const done = queue.then(work).finally(() => {
      unanswered -= 1;
      if (unanswered === 0 && !timer) document.body.dataset.state = "ready";
    });
    queue = done.catch(reportError);
    return done;
  }

  const post = async (path, body) => (await ask(`/api/${path}`, { method: "POST", body })).json();

  async function exchange(route, body) {
    if (!id) {
      ({ id } = await post(`new/${kind}`));
      await remember(kind, id);
    }
    try {
      return await post(`tabs/${id}/${route}`, body);
    } catch (error) {
      if (error.status !== NOT_FOUND) throw error;
      id = null;
      const startsAfresh = route === "file" || (route === "command" && JSON.parse(body).command === "new-game");
      return startsAfresh ? exchange(route, body) : { ...(await exchange("advance")), refusal: LOST };
    }
  }

  /** A command that fails isn't sent again, since it may have been obeyed. The next answer tells. */
  async function call(route, body) {
    timer = clearTimeout(timer);
    const later = (wait) => (timer = setTimeout(() => enqueue(() => call("advance")), wait));
    const answer = await exchange(route, body).catch((error) => setText($("refusal"), error.message));
    const wasFailing = isFailing;
    isFailing = !answer;
    if (isFailing) return later(RETRY_MS), null;
    const { properties, busy, refusal } = answer;
    const hasChanged = JSON.stringify(properties) !== JSON.stringify(shown);
    if (route !== "advance" || refusal) showRefusal(refusal);
    else if (hasChanged || wasFailing) setText($("refusal"), "");
    if (hasChanged || refusal || wasFailing) render(properties, shown);
    shown = properties;
    if (busy) later(Math.max(POLL_MS, hasChanged ? pause(properties) : 0));
    return refusal ? null : properties;
  }

  const send = (command, details = {}) =>
    enqueue(() => {
      const known = typeof details === "function" ? details(shown) : details;
      return known && call("command", JSON.stringify({ command, ...known }));
    });

  async function move(command, details) {
    if (isMoving) return;
    isMoving = true;
    const isOver = new Promise((resolve) => setTimeout(resolve, SLIP_MS));
    const obeyed = await send(command, details);
    await enqueue(async () => {
      if (obeyed) await isOver;
      isMoving = false;
    });
  }

  enqueue(async () => {
    id = await recall(kind);
    await call("advance");
  });
  addEventListener("pagehide", () => id && navigator.sendBeacon(`/api/tabs/${id}/leave`));
  // A page that the browser brings back from its cache may be out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // `send` and `open` resolve to the new properties, if the view-model obeyed. A command's details may
  // be a function of the properties when its turn comes, which may cancel it with null.
  // `move` is for what a double click or a second Enter must not do twice.
  return { send, move, open: (file) => enqueue(() => call("file", file)), shown: () => shown };
}
