/** The form on the Compare page, and the request that it stands for. */

import { hiddenLayersIn } from "../panels/shape-text.js";
import { find, findAll } from "../ui/dom.js";
import { parseNumber } from "../ui/format.js";

/** @typedef {"seeds" | "settings" | "search"} Mode */
/** @typedef {{name: string, label: string, values: unknown[], words: string[]}} Varied */
/** @typedef {{mode: Mode, path: string, body: object, varied: Varied[]}} Plan */

const SEARCH_NUMBERS = ["max_layers", "max_neurons", "budget", "restarts"];

/** @type {Mode} */
let mode = "seeds";

export function setUpForm() {
  const buttons = findAll("[data-mode]");
  const showMode = () => {
    const named = buttons.some((button) => `#${button.dataset.mode}` === location.hash);
    mode = named ? /** @type {Mode} */ (location.hash.slice(1)) : "seeds";
    for (const button of buttons) button.ariaPressed = String(button.dataset.mode === mode);
    for (const part of findAll("[data-for]")) part.hidden = part.dataset.for !== mode;
  };
  for (const button of buttons) {
    button.addEventListener("click", () => location.replace(`#${button.dataset.mode}`));
    button.removeAttribute("disabled");
  }
  addEventListener("hashchange", showMode);
  showMode();

  for (const slot of findAll("[data-varied]")) {
    const choice = find("select", HTMLSelectElement, slot);
    const showValues = () => {
      for (const set of findAll("[data-values]", slot)) set.hidden = set.dataset.values !== choice.value;
    };
    choice.addEventListener("change", showValues);
    addEventListener("pageshow", showValues); // The browser may bring back an earlier choice.
    showValues();
  }
}

/** Throws a sentence for the user if the form cannot be read. @param {Api.Experiment} current @param {number[]} sizes @returns {Plan} */
export function readPlan(current, sizes) {
  const goal = find("#goal", HTMLInputElement).value.replace("%", "").trim();
  const asShare = current.data.task === "classification" ? 0.01 : 1;
  const network = { ...current.network, weights: current.network.start_weights };
  // The form says how long to train, and a result opens with every control, even if it began in a lesson.
  const endless = { ...current.training, stop_epoch: null, until: {} };
  const view = { ...current.view, hidden: [] };
  const common = {
    experiment: { ...current, network, training: endless, view, progress: {} },
    epochs: numberIn("epochs"),
    goal: goal ? number(goal, "Solved at") * asShare : null,
  };
  if (mode === "search") {
    const numbers = Object.fromEntries(SEARCH_NUMBERS.map((id) => [id, numberIn(id)]));
    const strategy = find("#strategy", HTMLSelectElement).value;
    return { mode, path: "api/search/stream", body: { ...common, ...numbers, strategy }, varied: [] };
  }
  const varied = mode === "seeds" ? [seeds(current.seed)] : settings(sizes);
  const vary = Object.fromEntries(varied.map(({ name, values }) => [name, values]));
  // A rate that suits one method may cripple another, so each gets its own.
  const training = { ...endless, ...("training.optimizer" in vary && { learning_rate: null }) };
  if ("training.momentum" in vary && !("training.optimizer" in vary) && training.optimizer !== "sgd") {
    throw new Error("Only gradient descent has momentum. Choose it as the method in the playground first.");
  }
  const body = { ...common, experiment: { ...common.experiment, training }, vary };
  return { mode, path: "api/compare/stream", body, varied };
}

/** @param {number} first @returns {Varied} */
function seeds(first) {
  const [count, most] = [numberIn("seeds"), Number(find("#seeds").dataset.most)];
  if (!Number.isInteger(count) || count < 1 || count > most) {
    throw new Error(`Seeds: ${count} is not a whole number from 1 to the limit of ${most}.`);
  }
  const values = Array.from({ length: count }, (_, offset) => first + offset);
  return { name: "seed", label: "Seed", values, words: values.map((seed) => `Seed ${seed}`) };
}

/** @param {number[]} sizes @returns {Varied[]} */
function settings(sizes) {
  const varied = findAll("[data-values]:not([hidden])").map((set) => {
    const { values: name = "", label = "", kind } = set.dataset;
    const inputs = /** @type {HTMLInputElement[]} */ (findAll("input", set));
    const pairs =
      inputs[0].type === "text" ? typed(inputs[0].value, name, label, kind, sizes) : ticked(inputs, kind);
    if (!pairs.length) throw new Error(`${label}: give at least one value.`);
    const distinct = new Map(pairs.map(([value, words]) => [words, value]));
    return { name, label, values: [...distinct.values()], words: [...distinct.keys()] };
  });
  if (varied[0].name === varied[1]?.name) throw new Error("Choose two different settings.");
  return varied;
}

/** @param {HTMLInputElement[]} boxes @param {string | undefined} kind @returns {[unknown, string][]} */
function ticked(boxes, kind) {
  return boxes
    .filter((box) => box.checked)
    .map((box) => [
      kind === "switch" ? box.value === "true" : box.value,
      box.parentElement?.textContent ?? "",
    ]);
}

/** @param {string} text @param {string} name @param {string} label @param {string | undefined} kind @param {number[]} sizes @returns {[unknown, string][]} */
function typed(text, name, label, kind, sizes) {
  if (name === "network.hidden") {
    return (text.match(/\[[^\]]*\]|[^\s[\];,]+/g) ?? []).map((shape) => {
      // The ends of a shape may be left out here even in brackets, unless that could be read both ways.
      const hidden = hiddenLayersIn(shape.replace(/[[\]]/g, ""), sizes);
      return [hidden, `[${[sizes[0], ...hidden, sizes.at(-1)]}]`];
    });
  }
  // "0,5" is a half. A comma separates values before a space, between whole numbers, or beside a point or another comma.
  const parts = text
    .split(/[;\s]+/)
    .flatMap((part) => (kind === "whole" || /,$|,.*[.,]|\..*,/.test(part) ? part.split(",") : part))
    .filter(Boolean);
  return parts.map((part) => {
    const value = name === "training.batch_size" && /^(all|full)$/i.test(part) ? null : number(part, label);
    return [value, String(value ?? "all")];
  });
}

/** @param {string} id */
function numberIn(id) {
  const input = find(`#${id}`, HTMLInputElement);
  return number(input.value, input.labels?.[0].textContent ?? id);
}

/** @param {string} text @param {string} label */
function number(text, label) {
  const value = parseNumber(text);
  if (value === null) throw new Error(`${label}: “${text}” is not a number.`);
  return value;
}
