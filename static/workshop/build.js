/** The Build tab: a form for each kind of recipe, of which the open experiment's is shown. */

import { closest, find, findAll, setText } from "../ui/dom.js";
import { View } from "../ui/view.js";
import { ColumnForm } from "./column-form.js";
import { bindRecipeForm, changeRecipe, showValues } from "./recipe-form.js";
import { builtRecipe, latestRecipe } from "./recipes.js";
import "./column-plot.js";
import "./fuzzy-maps.js";
import "./neuron-formulas.js";
import "./truth-table.js";

const XOR_ROLES = {
  or_nand: "A or B\nnot (A and B)\nh1 and h2",
  or_and: "A or B\nA and B\nh1 and not h2",
  nor_nand: "not (A or B)\nnot (A and B)\nnot h1 and h2",
  nor_and: "not (A or B)\nA and B\nnot h1 and not h2",
};

class Build extends View {
  static watches = ["setup", "recipe"];
  #forms = findAll("form[data-kind]", this);
  #columns = new ColumnForm(find("form[data-kind=columns]", HTMLElement, this));

  mount() {
    this.#forms.forEach(bindRecipeForm);
    this.addEventListener("click", async (event) => {
      const kind = closest(event, "[data-builds]")?.dataset.builds;
      const negates = closest(event, "[data-negates]")?.dataset.negates;
      if (negates) this.#negate(Number(negates));
      if (!kind) return;
      await changeRecipe(kind, {});
      // The button that was pressed may be about to go, and the keyboard's place with it.
      this.draw();
      find(`[data-kinds] [data-builds=${kind}]`, HTMLElement, this).focus();
    });
  }

  draw() {
    const recipe = latestRecipe();
    const form = this.#forms.find((other) => other.dataset.kind === recipe?.kind);
    find("[data-start]", HTMLElement, this).hidden = Boolean(form);
    find("[data-kinds]", HTMLElement, this).hidden = !form;
    for (const other of this.#forms) other.hidden = other !== form;
    if (!recipe || !form) return;
    for (const button of findAll("[data-kinds] button", this)) {
      button.ariaPressed = String(button.dataset.builds === recipe.kind);
    }
    showValues(form, recipe);
    for (const [input, button] of findAll("[data-negates]", form).entries()) {
      button.hidden = input >= recipe.inputs;
      button.ariaPressed = String(recipe.negated.includes(input));
    }
    const built = builtRecipe();
    if (built?.kind === "xor") setText(find("[data-roles]", HTMLElement, form), XOR_ROLES[built.gates]);
    if (built?.kind === "columns") this.#columns.show(built);
  }

  /** @param {number} input */
  #negate(input) {
    const negated = new Set(latestRecipe()?.negated);
    if (!negated.delete(input)) negated.add(input);
    changeRecipe("gate", { negated: [...negated] });
  }
}

customElements.define("np-build", Build);
