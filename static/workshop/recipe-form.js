/** Ties a form's controls to a recipe's fields by their `name`. Every change builds the experiment anew. */

import { closest, findAll, setText } from "../ui/dom.js";
import { latestRecipe, openRecipe } from "./recipes.js";

/** @import { Choices } from "./recipes.js" */

/** Changes some fields of the open recipe. @param {string} kind @param {Record<string, any>} changes @param {unknown} [gesture] @param {(error: Error) => void} [refused] */
export function changeRecipe(kind, changes, gesture, refused) {
  const open = latestRecipe();
  /** @type {Choices} */
  const recipe = { ...(open?.kind === kind && open), ...changes, kind };
  // What referred to the old count cannot stay.
  if ("columns" in changes) recipe.edges = null;
  if ("inputs" in changes)
    recipe.negated = recipe.negated?.filter((/** @type {number} */ at) => at < recipe.inputs);
  return openRecipe(recipe, gesture, refused);
}

/** Text fields are left to the form's owner, as they can be wrong. @param {HTMLElement} form with `data-kind` */
export function bindRecipeForm(form) {
  const kind = String(form.dataset.kind);
  let gesture = Symbol();
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", () => {
    gesture = Symbol();
  });
  form.addEventListener("input", ({ target }) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
    if (!name || type === "text") return;
    changeRecipe(
      kind,
      { [name]: type === "checkbox" ? checked : type === "range" ? Number(value) : value },
      gesture,
    );
  });
  form.addEventListener("click", (event) => {
    const button = closest(event, "button[name]");
    if (button instanceof HTMLButtonElement) changeRecipe(kind, { [button.name]: button.value });
  });
}

/** @param {HTMLElement} form @param {Record<string, unknown>} values */
export function showValues(form, values) {
  for (const control of /** @type {HTMLInputElement[]} */ (findAll("[name]:not([type=text])", form))) {
    const value = values[control.name];
    if (control.type === "button") control.ariaPressed = String(control.value === value);
    else if (control.type === "checkbox") control.checked = value === true;
    else if (value !== undefined) control.value = String(value);
  }
  for (const readout of findAll("[data-shows]", form))
    setText(readout, String(values[String(readout.dataset.shows)]));
}
