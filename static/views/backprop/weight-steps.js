/** The steps that turn the deltas into new weights. */

import { weightOffset } from "../../state/weights.js";
import { weightName } from "../diagram/names.js";
import { tag } from "./traced.js";
import { newWeight } from "./updates.js";
import { filled } from "./working.js";

/** @import { WeightId } from "../diagram/names.js" */
/** @import { Step, Traced } from "./traced.js" */
/** @import { Facts, Line } from "./updates.js" */

/** @param {Traced} traced @param {WeightId} id @returns {Step} */
export function gradientStep(traced, id) {
  const { layer, neuron, input } = id;
  const { deltas, gradients } = traced.trace;
  const { symbol, value } = traced.fed(id);
  const isFrozen = traced.is("frozen", id);
  return aboutWeight(traced, id, {
    title: "Gradient",
    symbol: "GRAD",
    formula: isFrozen ? ["0", ""] : [`${symbol} × δ`, filled`${value} × ${deltas[layer][neuron]}`],
    value: gradients[layer][neuron][input],
    note: isFrozen
      ? "This neuron is frozen, so its weights get no gradient."
      : "What went into the link, times the delta at its end. Moving the weight this way lowers the loss.",
  });
}

/** The step for one thing that a method remembers. @param {(facts: Facts) => Line} line @returns {(traced: Traced, id: WeightId) => Step} */
export function memoryStep(line) {
  return (traced, id) => aboutWeight(traced, id, line(factsOf(traced, id)));
}

/** @param {Traced} traced @param {WeightId} id @returns {Step} */
export function newWeightStep(traced, id) {
  const [symbols, numbers, note] = traced.is("frozen", id)
    ? ["w", "", "This neuron is frozen, so its weights stay as they are."]
    : newWeight(factsOf(traced, id));
  const value = traced.trace.weights[id.layer][id.neuron][id.input];
  return {
    title: `New ${weightName(traced.layout, id)}`,
    symbol: "new w",
    formula: [symbols, numbers],
    value,
    note,
    light: lightOn(traced, id, `${tag(traced.weight(id))} → ${tag(value)}`),
  };
}

/** @param {Traced} traced @param {WeightId} id @param {Line} line @returns {Step} */
function aboutWeight(traced, id, line) {
  return {
    ...line,
    title: `${line.title} for the ${weightName(traced.layout, id)}`,
    light: lightOn(traced, id, `${line.symbol} ${tag(line.value)}`),
  };
}

/** @param {Traced} traced @param {WeightId} id @param {string} label @returns {Step["light"]} */
function lightOn(traced, id, label) {
  const reading = traced.deltasAfter({ layer: id.layer, neuron: Infinity }, true);
  return { neuron: id, weights: [{ ...id, label }], reading };
}

/** @param {Traced} traced @param {WeightId} id @returns {Facts} */
function factsOf(traced, id) {
  const { layer, neuron, input } = id;
  const { gradients, carried, experiment } = traced.trace;
  const at = weightOffset(traced.layout.sizes, layer, neuron) + input;
  return {
    w: traced.weight(id),
    gradient: gradients[layer][neuron][input],
    carried: carried?.[layer][neuron][input] ?? 0,
    isPenalised: input > 0,
    before: (name) => traced.progress.optimizer_memory[name]?.[at] ?? 0,
    after: (name) => experiment.progress.optimizer_memory[name][at],
    steps: experiment.progress.optimizer_steps,
    training: traced.training,
  };
}
