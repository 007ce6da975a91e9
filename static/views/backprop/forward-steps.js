/** The steps from the inputs to the loss. */

import { subscript } from "../diagram/names.js";
import { CURVES, lossFormula } from "./formulas.js";
import { filled, number, sum } from "./working.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { Step, Traced } from "./traced.js" */

/** @param {Traced} traced @param {NeuronId} id @returns {Step} */
export function sumStep(traced, id) {
  const weights = traced.incoming(id);
  const terms = weights.map((each) => {
    const [weight, { symbol, value }] = [traced.weight(each), traced.fed(each)];
    return each.input
      ? [`w${subscript(each.input)} × ${symbol}`, filled`${weight} × ${value}`]
      : ["w₀", number(weight)];
  });
  return {
    title: `Sum of ${traced.name(id)}`,
    symbol: "d",
    formula: [sum(terms.map(([symbols]) => symbols)), sum(terms.map(([, numbers]) => numbers))],
    value: traced.trace.sums[id.layer][id.neuron],
    note: `Add up each input times its weight${traced.network.bias ? ", starting from the bias w₀" : ""}.`,
    light: {
      neuron: id,
      heading: 1,
      weights: traced.tagged(weights),
      reading: traced.outputsBefore(id, false),
    },
  };
}

/** @param {Traced} traced @param {NeuronId} id @returns {Step} */
export function outputStep(traced, id) {
  const curve = CURVES[traced.layout.activations[id.layer]];
  const sums = traced.trace.sums[id.layer];
  const isMuted = traced.is("muted", id);
  return {
    title: `${id.layer === traced.last ? "Value" : "Output"} of ${traced.name(id)}`,
    symbol: traced.symbol(id),
    formula: isMuted ? ["0", ""] : curve.output(sums[id.neuron], sums),
    value: traced.output(id),
    note: isMuted ? "This neuron is muted, so it gives 0 whatever its sum." : curve.words,
    light: { neuron: id, weights: [], reading: traced.outputsBefore(id, true) },
  };
}

/** @param {Traced} traced @param {NeuronId} id @returns {Step} */
export function errorStep(traced, id) {
  const { targets, errors } = traced.trace;
  return {
    title: `Error of ${traced.name(id)}`,
    symbol: "e",
    formula: ["t − y", filled`${targets[id.neuron]} − ${traced.output(id)}`],
    value: errors[id.neuron],
    note: "The target t is what the output should have been for this example.",
    light: { neuron: id, weights: [], reading: everyOutput(traced) },
  };
}

/** @param {Traced} traced @returns {Step} */
export function lossStep(traced) {
  const { trace, layout, last } = traced;
  return {
    title: "Loss",
    symbol: "L",
    formula: lossFormula(trace, layout.activations[last]),
    value: trace.loss,
    note: `This is the penalty that training makes smaller. The mean squared error here is ${number(trace.mse)}.`,
    light: { weights: [], reading: everyOutput(traced) },
  };
}

/** @param {Traced} traced */
const everyOutput = (traced) => (/** @type {NeuronId} */ id) => ({ value: traced.output(id) });
