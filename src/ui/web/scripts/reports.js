// The list of reports in the results folder.

import { $, counted, html, setText } from "./lib/dom.js";
import { ask, showRefusal } from "./lib/link.js";

const DOCUMENTS = {
  "report.html": "Results",
  "design.html": "How the players decide",
  "report.pdf": "Results as PDF",
  "design.pdf": "Players as PDF",
};
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function card({ path, title, game, run_at, pdf_command, files, empty, plots }, folder) {
  const name = path.join("/") || folder;
  const facts = [game, run_at !== null && `run ${DATE.format(run_at)}`, `in ${name}`];
  const href = (...file) => ["/results", ...[...path, ...file].map(encodeURIComponent)].join("/");
  const documents = Object.entries(DOCUMENTS)
    .filter(([file]) => files.includes(file))
    .map(([file, words], place) => html("a", { class: place ? "button" : "button primary", href: href(file) }, words));
  const others = files.filter((file) => !Object.hasOwn(DOCUMENTS, file) && !empty.includes(file));
  const pictures = plots.filter((file) => file.endsWith(".png"));
  const picture = (file) => html("a", { href: href("plots", file) }, file.replace(/\.png$/, ""));
  return html(
    "li",
    { class: "card" },
    html("h2", {}, title || name),
    html("p", { class: "quiet facts" }, facts.filter(Boolean).join(" · ")),
    html("div", { class: "controls" }, ...documents),
    files.includes("report.pdf") ? null : html("p", { class: "note" }, "To make a PDF: ", html("code", {}, pdf_command)),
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
