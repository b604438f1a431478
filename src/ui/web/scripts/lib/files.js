// Pasting, opening, dropping and saving a file. The server decodes it, so it goes as bytes.

import { $, html } from "./dom.js";
import { showRefusal } from "./link.js";

/** `opened(isTaken, file)` is told how it went. */
export function acceptFiles(link, limitMb, opened = () => {}) {
  async function open(file) {
    if (file.size > limitMb << 20) return showRefusal(`The file is over the limit of ${limitMb} MB.`);
    const isTaken = await link.open(file);
    opened(isTaken, file);
    if (!isTaken) return;
    $("forward").focus({ preventScroll: true });
    document.querySelector(".table").scrollIntoView({ block: "nearest" });
  }

  $("load").addEventListener("click", () => open(new Blob([$("text").value])));
  $("browse").addEventListener("click", () => $("file").click());
  $("file").addEventListener("change", async ({ target }) => {
    if (target.files.length > 0) await open(target.files[0]);
    // Otherwise the same file, once corrected, couldn't be opened again.
    target.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    open(file);
  });
  return open;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
