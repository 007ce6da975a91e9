/** Binds every control made by templates/macros/controls.html to the experiment, through its `name`. */

import { field } from "../state/fields.js";
import { session } from "../state/session.js";
import { closest, el, findAll } from "../ui/dom.js";
import { formatPlain, parseNumber } from "../ui/format.js";
import { latestOnly } from "../ui/latest.js";
import { toast } from "../ui/toast.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const MIXED = "Mixed";

/** Drags and held arrow keys are one undo step each. */
let gesture = {};
/** The field being typed in, which the page must not write over. @type {EventTarget | null} */
let typing = null;

const slide = latestOnly((/** @type {{changes: Record<string, unknown>, gesture: object}} */ move) =>
  session.configure(move.changes, move.gesture),
);

/** @param {HTMLElement} slider @returns {(number | null)[]} */
const stopsOf = (slider) => JSON.parse(String(slider.dataset.stops));

/** @param {Control} control @param {any} value */
function write(control, value) {
  const kind = control.dataset.setting;
  if (control instanceof HTMLSelectElement) {
    const values = new Set([value].flat());
    control.querySelector("[data-mixed]")?.remove();
    if (values.size > 1) control.append(el("option", { "data-mixed": true, disabled: true }, MIXED));
    control.value = values.size > 1 ? MIXED : [...values][0];
  } else if (kind === "switch") control.checked = value;
  else if (value === null) control.value = "";
  else if (kind === "percent") control.value = `${formatPlain(value * 100)}%`;
  else control.value = kind === "whole" ? String(value) : formatPlain(value);
}

/** @param {Control} control @returns {unknown} undefined if the text makes no sense */
function read(control) {
  const kind = control.dataset.setting;
  if (control instanceof HTMLSelectElement) return control.value;
  if (kind === "switch") return control.checked;
  let text = control.value.trim();
  if (control.placeholder && ["", control.placeholder].includes(text.toLowerCase())) return null;
  if (kind === "percent") text = text.replace(/%$/, "");
  // In a whole number a comma can only group thousands.
  if (kind === "whole") text = text.replace(/[, ](?=\d{3}\b)/g, "");
  const number = parseNumber(text);
  if (number === null) return undefined;
  return kind === "percent" ? Number(formatPlain(number / 100, 12)) : number;
}

/** `a=x|y b!=z or c=w` holds when field a is x or y and b is not z, or else when c is w. @param {string} conditions */
function holds(conditions) {
  /** @param {string} condition */
  const isMet = (condition) => {
    const [, name, not, values] = condition.match(/^([\w.]+)(!?)=(.*)$/) ?? [];
    return values.split("|").includes(String(field(session.experiment, name))) !== Boolean(not);
  };
  return conditions.split(" or ").some((all) => all.split(" ").every(isMet));
}

/** Show the experiment's values. Call it after adding controls to the page. */
export function showSettings() {
  if (!session.loaded) return;
  for (const element of findAll("[data-when]")) element.hidden = !holds(String(element.dataset.when));
  if (slide.busy) return;
  for (const control of /** @type {Control[]} */ (findAll("[data-setting]"))) {
    if (control !== typing) write(control, field(session.experiment, control.name));
  }
  for (const slider of /** @type {HTMLInputElement[]} */ (findAll("[data-slides]"))) {
    const value = field(session.experiment, String(slider.dataset.slides));
    const gaps = stopsOf(slider).map((stop) =>
      stop === value ? 0 : stop === null || value === null ? Infinity : Math.abs(stop - value),
    );
    slider.valueAsNumber = gaps.indexOf(Math.min(...gaps));
    const { value: text, placeholder } = fieldOf(slider);
    slider.ariaValueText = text || placeholder;
  }
}

/** @param {Element} slider */
function fieldOf(slider) {
  return /** @type {HTMLInputElement} */ (slider.nextElementSibling);
}

function offerPerceptron() {
  const run = () => session.configure({ "network.hidden": [], "training.optimizer": "perceptron" });
  toast("The perceptron rule cannot train hidden layers.", { action: { label: "Remove them", run } });
}

document.addEventListener("input", async (event) => {
  if (closest(event, "[data-setting]")) typing = event.target;
  const slider = closest(event, "[data-slides]");
  if (!(slider instanceof HTMLInputElement)) return;
  const value = stopsOf(slider)[slider.valueAsNumber];
  write(fieldOf(slider), value);
  const move = { changes: { [String(slider.dataset.slides)]: value }, gesture };
  await session.ready;
  await slide(move);
  showSettings();
});

document.addEventListener("change", async (event) => {
  gesture = {};
  const control = /** @type {Control | null} */ (closest(event, "[data-setting]"));
  if (!control) return;
  const [text, value] = [control.value, read(control)];
  await session.ready;
  if (value === undefined)
    toast(`${control.labels?.[0].textContent}: “${text}” is not a number.`, { error: true });
  else if (value === "perceptron" && session.experiment.network.hidden.length) offerPerceptron();
  else await session.configure({ [control.name]: value });
  if (typing === control && control.value === text) typing = null;
  showSettings();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.target !== typing) return;
  typing = null;
  showSettings();
});

document.addEventListener("focusin", (event) => {
  typing = null;
  const control = closest(event, "[data-setting][type=text]");
  if (control instanceof HTMLInputElement) control.select();
});

session.on("setup", showSettings);
