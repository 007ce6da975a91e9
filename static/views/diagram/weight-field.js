/** A text field bound to one weight. It follows training, except while it is being typed in. */

import { session } from "../../state/session.js";
import { el } from "../../ui/dom.js";
import { formatPlain, parseNumber } from "../../ui/format.js";
import { toast } from "../../ui/toast.js";
import { capitalised, weightName } from "./names.js";

/** @import { WeightId } from "./names.js" */

const NUDGE = 0.1;

/** Zeros that a narrow field would cut off become an exponent. @param {number} value @param {number} digits */
function fitted(value, digits) {
  const plain = formatPlain(value, digits);
  const text = plain.length > digits + 4 ? value.toExponential(digits - 2).replace(/\.?0*e\+?/, "e") : plain;
  return text.replaceAll("-", "−");
}

export class WeightField {
  // No `inputmode`: a phone's number pad has neither a minus sign nor a stroke.
  input = el("input", { type: "text", class: "weight-field", autocomplete: "off", spellcheck: "false" });
  #isTyped = false;

  /** @param {WeightId} id @param {number} digits */
  constructor(id, digits) {
    this.id = id;
    this.digits = digits;
    const { input } = this;
    input.addEventListener("input", () => {
      this.#isTyped = true;
    });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("blur", () => this.commit() || this.#forget());
    input.addEventListener("keydown", (event) => {
      const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (event.key === "Escape") this.#forget();
      if (event.key !== "Enter" && !steps) return;
      event.preventDefault();
      if (this.commit() && steps) this.#set(this.#weight + steps * NUDGE * (event.shiftKey ? 10 : 1), this);
      input.select();
    });
  }

  get #weight() {
    return session.weightsOf(this.id.layer, this.id.neuron)[this.id.input];
  }

  refresh() {
    const { input, id } = this;
    input.ariaLabel = capitalised(weightName(session.layout, id));
    const text = fitted(this.#weight, this.digits);
    if (this.#isTyped || input.value === text) return;
    input.value = text;
    if (document.activeElement === input) input.select();
  }

  /** Sets the weight to what was typed, if anything was. False if that is no number. */
  commit() {
    if (!this.#isTyped) return true;
    const value = parseNumber(this.input.value);
    if (value !== null) this.#set(value);
    else {
      this.input.ariaInvalid = "true";
      toast("A weight has to be a number, such as -2, 0.5, 0,5 or 1/2.", { error: true });
    }
    return value !== null;
  }

  /** @param {number} value @param {unknown} [gesture] */
  #set(value, gesture) {
    if (hasWeight(this.id)) setWeight(this.id, value, gesture);
    this.#forget();
  }

  #forget() {
    this.#isTyped = false;
    this.input.ariaInvalid = null;
    if (hasWeight(this.id)) this.refresh();
  }
}

/** Whether the network, as it is now, has this weight. @param {WeightId} id */
export function hasWeight({ layer, neuron, input }) {
  return (
    session.hasNeuron(layer, neuron) &&
    input <= session.layout.sizes[layer] &&
    (input > 0 || session.experiment.network.bias)
  );
}

/** @param {WeightId} id @param {number} value @param {unknown} [gesture] */
export function setWeight({ layer, neuron, input }, value, gesture) {
  // The others go as null, so that training, which may have moved them since the last frame, keeps them.
  const weights = session.weightsOf(layer, neuron).map((_, at) => (at === input ? value : null));
  session.setWeights(layer, neuron, weights, gesture);
}
