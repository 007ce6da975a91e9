/** Picking or typing the function that columns are built for. */

import { find, setText } from "../ui/dom.js";
import { changeRecipe } from "./recipe-form.js";

export class ColumnForm {
  /** The function last put in the fields. What is being typed is left alone until that changes. @type {string | undefined} */
  #shown;

  /** @param {HTMLElement} form */
  constructor(form) {
    this.picker = find("[data-picks]", HTMLSelectElement, form);
    this.field = find("[name=formula]", HTMLInputElement, form);
    this.fault = find("[data-fault]", HTMLElement, form);
    this.picker.addEventListener("change", () => this.#use(this.picker.value));
    this.field.addEventListener("change", () => this.#use(this.field.value));
  }

  /** @param {Api.ColumnsRecipe} recipe as built, so that a refused formula stays in its field to be corrected */
  show(recipe) {
    const formula = recipe.drawn ? "" : recipe.formula;
    if (formula === this.#shown) return;
    this.#shown = formula;
    // A slow build must not overwrite the next formula while it is typed.
    if (document.activeElement !== this.field) this.#fill(formula);
  }

  /** @param {string} formula */
  #use(formula) {
    this.#fill(formula);
    changeRecipe("columns", { formula, drawn: null }, undefined, (error) => {
      this.#complain(error.message.replace(/^formula: (.)/, (_, first) => first.toUpperCase()));
    });
  }

  /** @param {string} formula */
  #fill(formula) {
    this.field.value = formula;
    this.picker.value = formula || "drawn";
    if (!this.picker.value) this.picker.value = "typed";
    this.#complain("");
  }

  /** @param {string} fault */
  #complain(fault) {
    setText(this.fault, fault);
    this.field.ariaInvalid = String(Boolean(fault));
  }
}
