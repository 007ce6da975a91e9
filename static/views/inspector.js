/** The Inspector tab: one neuron up close. */

import { isNeuron } from "../geometry/neuron-id.js";
import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { closest, el, find, findAll, setText } from "../ui/dom.js";
import { formatNumber, neuronName } from "../ui/format.js";
import { View } from "../ui/view.js";
import { symbolOf } from "./diagram/names.js";
import { WeightField } from "./diagram/weight-field.js";
import { gateElements } from "./inspector/gate.js";
import { inspected } from "./inspector/plots.js";

/** @import { NeuronId } from "../geometry/neuron-id.js" */

const STATES = /** @type {const} */ ({ mute: "muted", freeze: "frozen" });

class Inspector extends View {
  static watches = ["setup", "frame", "focus", "connection"];

  #picker = find("select", HTMLSelectElement, this);
  #gate = new LiveQuestion("gate", this.invalidate);
  #importance = new LiveQuestion("importance", this.invalidate, 500);
  /** @type {WeightField[]} */
  #fields = [];
  #built = { picker: "", formula: "", gate: "" };

  mount() {
    this.#picker.addEventListener("change", () => {
      const [layer, neuron] = this.#picker.value.split(" ").map(Number);
      session.select({ layer, neuron });
    });
    find(".inspector-actions", HTMLElement, this).addEventListener("click", (event) => {
      const button = closest(event, "button");
      if (!button) return;
      const action = `${button.ariaPressed === "true" ? "un" : ""}${button.dataset.action}`;
      session.editNeuron(
        /** @type {Api.EditNeuron["action"]} */ (action),
        inspected().layer,
        inspected().neuron,
      );
    });
  }

  draw() {
    const id = inspected();
    const isHidden = id.layer < session.layout.sizes.length - 2;
    this.#drawPicker(id);
    this.#drawFormula(id);
    this.#drawGate(id);
    this.#drawFigures(id, isHidden);
    for (const button of findAll("[data-action]", this)) {
      const { action } = button.dataset;
      if (action === "mute" || action === "freeze")
        button.ariaPressed = String(isNeuron(session.experiment.network, STATES[action], id));
      if (action !== "freeze") button.toggleAttribute("disabled", !isHidden);
    }
  }

  /** Whether a part was last built from other facts than these. @param {"picker" | "formula" | "gate"} part @param {unknown[]} facts */
  #isStale(part, facts) {
    const before = this.#built[part];
    this.#built[part] = JSON.stringify(facts);
    return before !== this.#built[part];
  }

  /** @param {NeuronId} id */
  #drawPicker(id) {
    const { sizes } = session.layout;
    if (this.#isStale("picker", sizes)) {
      const options = sizes
        .slice(1)
        .flatMap((size, layer) =>
          Array.from({ length: size }, (_, neuron) =>
            el("option", { value: `${layer} ${neuron}` }, neuronName(sizes, layer, neuron)),
          ),
        );
      this.#picker.replaceChildren(...options);
    }
    const value = `${id.layer} ${id.neuron}`;
    if (this.#picker.value !== value) this.#picker.value = value;
  }

  /** @param {NeuronId} id */
  #drawFormula({ layer, neuron }) {
    const { layout, experiment } = session;
    const symbols = Array.from({ length: layout.sizes[layer] }, (_, input) =>
      symbolOf(layout, layer - 1, input),
    );
    const output = `${symbolOf(layout, layer, neuron)} = ${layout.activations[layer].replace("_", " ").replace("relu", "ReLU")}(d)`;
    if (this.#isStale("formula", [layer, neuron, symbols, output, experiment.network.bias])) {
      const inputs = [...Array(symbols.length + 1).keys()].slice(experiment.network.bias ? 0 : 1);
      this.#fields = inputs.map((input) => new WeightField({ layer, neuron, input }, 4));
      const terms = this.#fields.map(({ input, id }, at) =>
        el("span", {}, at ? "+" : "d =", input, symbols[id.input - 1]),
      );
      find(".inspector-formula", HTMLElement, this).replaceChildren(
        ...terms,
        el("span", { class: "inspector-output" }, output),
      );
    }
    for (const field of this.#fields) field.refresh();
  }

  /** @param {NeuronId} id */
  #drawGate({ layer, neuron }) {
    this.#gate.refresh({ layer, neuron });
    /** @type {Api.GateReading | null} */
    const answer = this.#gate.answer;
    const { layout, online } = session;
    // The answer for the neuron shown before must not pass for this one's.
    const reading =
      online &&
      answer?.layer === layer &&
      answer.neuron === neuron &&
      answer.columns.every((input) => input < layout.sizes[layer])
        ? answer
        : null;
    if (!this.#isStale("gate", [reading, online])) return;
    const waiting = el("p", { class: "hint" }, online ? "" : "The gate reading needs the server.");
    find(".inspector-gate", HTMLElement, this).replaceChildren(
      ...(reading ? gateElements(reading, (input) => symbolOf(layout, layer - 1, input)) : [waiting]),
    );
  }

  /** @param {NeuronId} id @param {boolean} isHidden */
  #drawFigures({ layer, neuron }, isHidden) {
    if (isHidden) this.#importance.refresh();
    const hasPoints = Boolean(session.experiment.data.learn?.y.length);
    const usefulness = hasPoints ? session.usefulnessOf(layer, neuron) : null;
    const importance = hasPoints && isHidden ? this.#importance.answer?.importance[layer]?.[neuron] : null;
    const figures = {
      mean: formatNumber(usefulness?.mean),
      volatility: formatNumber(usefulness?.volatility),
      confidence: formatNumber(Math.hypot(...session.weightsOf(layer, neuron).slice(1)), 1),
      importance: formatNumber(importance, 3),
    };
    for (const [name, text] of Object.entries(figures))
      setText(find(`[data-figure=${name}]`, HTMLElement, this), text);
    find("[data-part=useless]", HTMLElement, this).toggleAttribute("hidden", !usefulness?.useless);
  }
}

customElements.define("np-inspector", Inspector);
