// Building and changing the page. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child != null));
  return node;
}

/** An element. An attribute whose value is a function is a listener; a null one is left out. */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The names whose values are true, as a `class` attribute. */
export function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

/** Leaves unchanged text alone, so that a screen reader doesn't say it again. */
export function setText(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

/** Unlike `disabled`, this keeps the focus where it is, and a press still gets its explanation. */
export function setUsable(button, usable) {
  button.setAttribute("aria-disabled", !usable);
}

/** Fills a menu once with `[value, label]` pairs, and shows the value chosen. */
export function setMenu(select, options, chosen) {
  if (select.length === 0) {
    select.append(...options.map(([value, label]) => html("option", { value }, label ?? value)));
  }
  select.value = chosen;
}

export function setWarnings(warnings) {
  if ($("warnings").textContent === warnings.join("")) return;
  $("warnings").replaceChildren(...warnings.map((text) => html("p", { class: "warning" }, text)));
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (chance, decimals = 0) => `${(100 * chance).toFixed(decimals)}%`;
