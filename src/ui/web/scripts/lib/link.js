// The line to this tab's view-model, which lives in the server.

import { $, setText } from "./dom.js";

const POLL_MS = 80;

/** The server's answer, or an error whose message is fit to show. */
export async function ask(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server doesn't answer. Is pegout serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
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
  let address, shown, timer;
  // Calls go one at a time, so answers can't overtake each other.
  let queue = Promise.resolve();
  let unanswered = 0;

  function enqueue(work) {
    unanswered += 1;
    document.body.dataset.state = "busy";
    queue = queue
      .then(work)
      .catch((error) => showRefusal(error.message))
      .finally(() => {
        unanswered -= 1;
        if (unanswered === 0 && !timer) document.body.dataset.state = "ready";
      });
    return queue;
  }

  const call = (route, body) =>
    enqueue(async () => {
      if (!address) return false;
      timer = clearTimeout(timer);
      const response = await ask(`${address}/${route}`, { method: "POST", body });
      const { properties, busy, refusal } = await response.json();
      const hasChanged = JSON.stringify(properties) !== JSON.stringify(shown);
      if (route !== "advance") showRefusal(refusal);
      else if (hasChanged) setText($("refusal"), "");
      if (hasChanged || refusal) render(properties, shown);
      shown = properties;
      const wait = Math.max(POLL_MS, hasChanged ? pause(properties) : 0);
      if (busy) timer = setTimeout(() => call("advance"), wait);
      return !refusal;
    });

  enqueue(async () => {
    const { id } = await (await ask(`/api/new/${kind}`, { method: "POST" })).json();
    address = `/api/tabs/${id}`;
  });
  call("advance");

  addEventListener("pagehide", () => {
    if (address) fetch(address, { method: "DELETE", keepalive: true }).catch(() => {});
  });
  // A page that the browser brings back from its cache has lost its game.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // Each resolves to whether the view-model obeyed.
  return {
    send: (command, details) => call("command", JSON.stringify({ command, ...details })),
    open: (file) => call("file", file),
  };
}
