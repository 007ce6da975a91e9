/** What the diagram and its tabs call inputs, neurons and weights. Layer -1 is the inputs. */

import { sameNeuron } from "../../geometry/neuron-id.js";
import { neuronName } from "../../ui/format.js";

/** @typedef {{ layer: number, neuron: number, input: number }} WeightId Input 0 is the bias. */

/** @param {number} count */
export function subscript(count) {
  return String(count).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/** The short sign that formulas use for an input or a neuron's output. @param {Api.Layout} layout @param {number} layer @param {number} neuron */
export function symbolOf({ inputs, sizes }, layer, neuron) {
  if (layer < 0)
    return inputs[neuron].kind === "plain"
      ? `x${subscript(inputs[neuron].columns[0] + 1)}`
      : inputs[neuron].label;
  if (layer < sizes.length - 2) return `h${subscript(neuron + 1)}`;
  return sizes[layer + 1] > 1 ? `y${subscript(neuron + 1)}` : "y";
}

/** As it reads inside a sentence. @param {Api.Layout} layout @param {number} layer @param {number} neuron */
export function nameOf(layout, layer, neuron) {
  if (layer < 0) return symbolOf(layout, layer, neuron);
  const name = neuronName(layout.sizes, layer, neuron).toLowerCase();
  return name === "output" ? "the output" : name.replace(/(layer \d+), (.*)/, "$2 of $1");
}

/** "bias of neuron 2" or "weight from x₁ to neuron 2". @param {Api.Layout} layout @param {WeightId} id */
export function weightName(layout, { layer, neuron, input }) {
  const target = nameOf(layout, layer, neuron);
  return input ? `weight from ${nameOf(layout, layer - 1, input - 1)} to ${target}` : `bias of ${target}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {WeightId | null | undefined} a @param {WeightId | null | undefined} b */
export function sameWeight(a, b) {
  return sameNeuron(a, b) && a?.input === b?.input;
}

/** "x₁ → neuron 2", for an axis or a list. @param {Api.Layout} layout @param {WeightId} id */
export function shortWeightName(layout, { layer, neuron, input }) {
  const source = input ? symbolOf(layout, layer - 1, input - 1) : "bias";
  return `${source} → ${nameOf(layout, layer, neuron).replace("the ", "")}`;
}
