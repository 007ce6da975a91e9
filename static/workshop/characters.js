/** The Characters tab: draw a picture, see what the network reads, and add it to the training pictures. */

import { clamp } from "../geometry/scale.js";
import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { closest, el, find, setText } from "../ui/dom.js";
import { formatPercent } from "../ui/format.js";
import { View } from "../ui/view.js";
import { WeightPictures } from "./pictures.js";
import { PixelPad } from "./pixel-pad.js";
import { bindRecipeForm, changeRecipe, showValues } from "./recipe-form.js";
import { latestRecipe } from "./recipes.js";

const KEYS = {
  standard: "Red: ink counts for. Blue: against.",
  playground: "Blue: ink counts for. Orange: against.",
};

class Characters extends View {
  static watches = ["setup", "frame", "recipe"];
  #pad = find("np-pixel-pad", PixelPad, this);
  #weights = find("np-weight-pictures", WeightPictures, this);
  #recipe = find("[data-kind]", HTMLFormElement, this);
  #adds = find("[data-adds]", HTMLFormElement, this);
  #label = find("[name=label]", HTMLSelectElement, this);
  /** Names the classes and the picture's size, so that a new task is noticed. */
  #task = "";

  mount() {
    bindRecipeForm(this.#recipe);
    this.#pad.addEventListener("input", this.invalidate);
    this.#adds.addEventListener("input", () => showValues(this.#adds, this.#addition));
    this.#adds.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#add().catch((error) => session.refuse(error));
    });
    this.addEventListener("pick", (event) => this.#showExample(/** @type {CustomEvent} */ (event).detail));
    this.addEventListener("click", async (event) => {
      if (closest(event, "[data-clears]")) this.#showPixels(this.#pad.pixels.map(() => 0));
      const alphabet = closest(event, "[data-alphabet]")?.dataset.alphabet;
      if (!alphabet) return;
      await changeRecipe("characters", { alphabet });
      // The button that was pressed has gone, and the keyboard's place with it.
      this.draw();
      find(`[value=${alphabet}]`, HTMLElement, this).focus();
    });
  }

  draw() {
    const { image, task, class_names: names } = session.experiment.data;
    const readable = image && task === "classification" && names && scene.ready;
    find("[data-start]", HTMLElement, this).hidden = Boolean(readable);
    find("[data-work]", HTMLElement, this).hidden = !readable;
    if (!readable) return;
    const recipe = latestRecipe();
    showValues(this.#recipe, recipe ?? {});
    find("[name=letter]", HTMLElement, this).hidden = recipe?.alphabet !== "letters";
    if (this.#task !== JSON.stringify([image, names])) {
      this.#task = JSON.stringify([image, names]);
      this.#label.replaceChildren(...names.map((name, label) => el("option", { value: label }, name)));
      this.#showExample(0);
    }
    setText(find("[data-key]", HTMLElement, this), KEYS[session.experiment.view.palette]);
    this.#read(names);
  }

  /** @param {string[]} names */
  #read(names) {
    const { model } = scene;
    const { outputs, answer } = model.trace(this.#pad.pixels);
    const beliefs = outputs[model.last].map((output) => model.belief(output));
    const belief = beliefs.length > 1 ? beliefs[answer] : answer ? beliefs[0] : 1 - beliefs[0];
    setText(find("[data-testid=reading]", HTMLElement, this), names[answer] ?? "undecided");
    setText(
      find("[data-belief]", HTMLElement, this),
      answer < 0 ? "" : formatPercent(clamp(belief, 0, 1), 0),
    );
    this.#weights.outputs = outputs[0];
    this.#weights.draw();
  }

  /** @param {number} row */
  #showExample(row) {
    const { learn } = session.experiment.data;
    this.#label.value = String(learn?.y[row] ?? 0);
    this.#showPixels(learn?.x[row] ?? new Array(scene.slice.width).fill(0));
  }

  /** @param {number[]} pixels */
  #showPixels(pixels) {
    this.#pad.show(session.experiment.data.image ?? [1, 1], pixels);
    this.invalidate();
  }

  get #addition() {
    const form = new FormData(this.#adds);
    const [label, copies, noise] = ["label", "copies", "noise"].map((name) => Number(form.get(name)));
    return { label, copies, noise };
  }

  async #add() {
    const { label, copies, noise } = this.#addition;
    const { pixels } = this.#pad;
    // Each addition gets noise of its own, and the same steps still give the same pictures.
    const seed = session.experiment.data.learn?.y.length;
    /** @type {Api.Copies} */
    const noisy = copies
      ? await session.ask("noisy_copies", { pixels, copies, noise, seed })
      : { copies: [] };
    const x = [...noisy.copies, pixels];
    await session.editPoints({ learn: { add: { x, y: x.map(() => label) } } });
  }
}

customElements.define("np-characters", Characters);
