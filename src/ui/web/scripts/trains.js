// Stepping through a train operation.

import { keepText, makeReplacer } from "./lib/box.js";
import { $, html, setMenu, setText, setUsable, setWarnings } from "./lib/dom.js";
import { acceptFiles } from "./lib/files.js";
import { ask, connect, showRefusal } from "./lib/link.js";
import { makeStepper } from "./lib/stepper.js";
import { trainPlayer } from "./lib/train.js";

const FILE_LIMIT_MB = 1;

const link = connect("trains", render);
const showStep = makeStepper(link);
const open = acceptFiles(link, FILE_LIMIT_MB, opened);
const wasTextKept = keepText("trains");
const replaceText = makeReplacer("trains");

/** Those that are tried come first, in their order. */
function showPlacements({ all_placements, placements }) {
  const entry = (name) => {
    const place = placements.indexOf(name);
    const toggle = () => choose({ placements: place < 0 ? [...placements, name] : placements.toSpliced(place, 1) });
    const box = html("input", { id: `try-${name}`, type: "checkbox", checked: place < 0 ? null : "", change: toggle });
    const shift = (word, sign, by) => {
      const isUsable = place >= 0 && place + by in placements;
      const click = () => isUsable && choose({ placements: placements.toSpliced(place, 1).toSpliced(place + by, 0, name) });
      const button = html("button", { id: `${word}-${name}`, "aria-label": `Try ${name} ${word}`, click }, sign);
      setUsable(button, isUsable);
      return button;
    };
    return html("li", { class: "controls" }, html("label", {}, box, name), shift("earlier", "↑", -1), shift("later", "↓", 1));
  };
  const focused = $("placements").contains(document.activeElement) && document.activeElement.id;
  $("placements").replaceChildren(...[...new Set([...placements, ...all_placements])].map(entry));
  if (focused) $(focused).focus();
}

const showEdited = ({ text }) => ($("edited").hidden = [null, $("text").value].includes(text));

/** Puts the table's own file in the box, with any mistake selected. */
function showText({ text, mistake }) {
  const box = $("text");
  replaceText(text ?? "");
  $("edited").hidden = true;
  if (!mistake) return;
  box.focus();
  box.setSelectionRange(...mistake.span);
  const linesAbove = text.slice(0, mistake.span[0]).split("\n").length - 1;
  box.scrollTop = (linesAbove - 1) * parseFloat(getComputedStyle(box).lineHeight);
}

function opened(isTaken, file) {
  const said = $("refusal").textContent;
  if (isTaken || said === link.shown()?.mistake?.message) return showText(link.shown());
  // The box keeps its text, which the refusal is not about.
  $("mistake").hidden = true;
  if (file.name) showRefusal(`${file.name} was not opened. ${said}`);
}

function showMistake(mistake) {
  $("mistake").hidden = !mistake;
  if (!mistake) return;
  const [before, place, after] = mistake.excerpt;
  $("mistake").replaceChildren(before, html("mark", {}, place || " "), after);
  if (!$("refusal").textContent) showRefusal(mistake.message);
}

function render(view, previous) {
  setMenu($("operation"), view.operations.map((name) => [name]), view.operation);
  showPlacements(view);
  if (!previous && view.text !== null && (!wasTextKept || view.text === $("text").value)) showText(view);
  showEdited(view);
  showMistake(view.mistake);
  setText($("message"), view.message);
  setWarnings(view.warnings);
  showStep(view);
  $("players").replaceChildren(...view.players.map((player, index) => trainPlayer(player, `Player ${index + 1}`)));
  $("outcome").hidden = !view.result?.length;
  setText($("result"), view.result?.join("\n"));
  if (view.step > 0 && view.step !== previous?.step) {
    $("players").querySelector(".newest").scrollIntoView({ block: "nearest" });
  } else if (view.step === 0) $("players").scrollTop = 0;
}

const choose = (change) => link.send("choose", ({ operation, placements }) => ({ operation, placements, ...change }));

$("operation").addEventListener("change", ({ target }) => choose({ operation: target.value }));
$("text").addEventListener("input", () => link.shown() && showEdited(link.shown()));
$("example").addEventListener("click", () =>
  ask("/example/trains.txt")
    .then((response) => response.blob())
    .then(open, (error) => showRefusal(error.message)),
);
