// The list of reports in the results folder.

import { $, counted, html, setText } from "./lib/dom.js";
import { ask, showRefusal } from "./lib/link.js";

const DOCUMENTS = {
  "report.html": "Results",
  "design.html": "How the players decide",
  "report.pdf": "Results as PDF",
  "design.pdf": "Players as PDF",
};

function card({ path, files, empty, plots }, folder) {
  const href = (...file) => ["/results", ...[...path, ...file].map(encodeURIComponent)].join("/");
  const documents = Object.entries(DOCUMENTS)
    .filter(([file]) => files.includes(file))
    .map(([file, title], place) => html("a", { class: place ? "button" : "button primary", href: href(file) }, title));
  const others = files.filter((file) => !Object.hasOwn(DOCUMENTS, file) && !empty.includes(file));
  const pictures = plots.filter((file) => file.endsWith(".png"));
  const picture = (file) => html("a", { href: href("plots", file) }, file.replace(/\.png$/, ""));
  return html(
    "li",
    { class: "card" },
    html("h2", {}, path.join("/") || folder),
    html("div", { class: "controls" }, ...documents),
    html("p", { class: "files" }, ...others.map((file) => html("a", { href: href(file) }, file))),
    pictures.length > 0
      ? html("details", {}, html("summary", {}, counted(pictures.length, "plot")), html("p", { class: "files" }, ...pictures.map(picture)))
      : null,
  );
}

try {
  const { folder, reports } = await (await ask("/api/reports")).json();
  setText($("message"), `${counted(reports.length, "report")} in ${folder}`);
  $("reports").replaceChildren(...reports.map((report) => card(report, folder)));
  $("none").hidden = reports.length > 0;
  document.body.dataset.state = "ready";
} catch (error) {
  showRefusal(error.message);
}
