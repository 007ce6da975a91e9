/** The steps that carry the error back, from the output to the first layer. */

import { CURVES, outputDelta } from "./formulas.js";
import { filled, sum } from "./working.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { WeightId } from "../diagram/names.js" */
/** @import { Formula } from "./formulas.js" */
/** @import { Step, Traced } from "./traced.js" */

/** @param {Traced} traced @param {NeuronId} id @returns {Step} */
export function slopeStep(traced, id) {
  const { layer, neuron } = id;
  const { sums, slopes } = traced.trace;
  const curve = CURVES[traced.layout.activations[layer]];
  const [symbols, numbers] = curve.slope(sums[layer][neuron], traced.output(id));
  return {
    title: `Slope of ${traced.name(id)}`,
    symbol: "f′",
    formula: traced.is("muted", id)
      ? ["0, as it is muted", ""]
      : [symbols.replace(/\by\b/g, traced.symbol(id)), numbers],
    value: slopes[layer][neuron],
    note: "How much the output moves when the sum moves. Where the curve is flat, little gets back through.",
    light: { neuron: id, weights: [], reading: traced.deltasAfter(id, false) },
  };
}

/** @param {Traced} traced @param {NeuronId} id @returns {Step} */
export function outputDeltaStep(traced, id) {
  const [symbols, numbers, note] = outputDelta(traced.trace, traced.layout.activations[id.layer], id.neuron);
  return deltaStep(traced, id, [symbols, numbers], note, []);
}

/** @param {Traced} traced @param {NeuronId} id @returns {Step} */
export function hiddenDeltaStep(traced, id) {
  const next = traced.trace.deltas[id.layer + 1];
  const outgoing = next.map((_, neuron) => ({ layer: id.layer + 1, neuron, input: id.neuron + 1 }));
  const terms = sum(outgoing.map((weight) => filled`${traced.weight(weight)} × ${next[weight.neuron]}`));
  const slope = traced.trace.slopes[id.layer][id.neuron];
  return deltaStep(
    traced,
    id,
    outgoing.length > 1
      ? ["f′ × Σ w × next δ", filled`${slope} × (${terms})`]
      : ["f′ × w × next δ", filled`${slope} × ${terms}`],
    "A hidden neuron takes its share of the blame from each neuron that it feeds, through the weight between them.",
    outgoing,
  );
}

/** @param {Traced} traced @param {NeuronId} id @param {Formula} formula @param {string} note @param {WeightId[]} through @returns {Step} */
function deltaStep(traced, id, formula, note, through) {
  return {
    title: `Delta of ${traced.name(id)}`,
    symbol: "δ",
    formula,
    value: traced.trace.deltas[id.layer][id.neuron],
    note,
    light: {
      neuron: id,
      heading: -1,
      weights: traced.tagged(through),
      reading: traced.deltasAfter(id, true),
    },
  };
}
