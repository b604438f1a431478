// Pasting, opening and dropping a file. The server decodes it, so it goes as bytes.

import { $ } from "./dom.js";
import { showRefusal } from "./link.js";

export function acceptFiles(link, limitMb) {
  async function open(file) {
    if (file.size > limitMb << 20) showRefusal(`The file is over the limit of ${limitMb} MB.`);
    else if (await link.open(file)) $("stepper").querySelector(".primary").focus();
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
