/** A traced update, with its numbers looked up by neuron and by weight. */

import { isNeuron } from "../../geometry/neuron-id.js";
import { formatPlain } from "../../ui/format.js";
import { nameOf, symbolOf } from "../diagram/names.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { WeightId } from "../diagram/names.js" */
/** @import { Light } from "../diagram/spotlight.js" */

/** @typedef {import("./updates.js").Line & { light: Light }} Step One number, worked out and lit on the diagram. */

/** A number short enough to sit on a link. @param {number} value */
export const tag = (value) => formatPlain(value, 3).replaceAll("-", "−");

export class Traced {
  /** @param {Api.Trace} trace @param {Api.Layout} layout @param {Api.Progress} progress As it was before the update. */
  constructor(trace, layout, progress) {
    this.trace = trace;
    this.layout = layout;
    this.progress = progress;
    this.network = trace.experiment.network;
    this.training = trace.experiment.training;
    this.last = layout.sizes.length - 2;
  }

  /** @param {"muted" | "frozen"} state @param {NeuronId} id */
  is(state, id) {
    return isNeuron(this.network, state, id);
  }

  /** @param {NeuronId} id */
  name({ layer, neuron }) {
    return nameOf(this.layout, layer, neuron);
  }

  /** @param {NeuronId} id */
  symbol({ layer, neuron }) {
    return symbolOf(this.layout, layer, neuron);
  }

  /** Layer -1 is the inputs. @param {NeuronId} id */
  output({ layer, neuron }) {
    return (this.trace.outputs[layer] ?? this.trace.inputs)[neuron];
  }

  /** @param {NeuronId} id @returns {WeightId[]} */
  incoming({ layer, neuron }) {
    const all = Array.from({ length: this.layout.sizes[layer] + 1 }, (_, input) => ({
      layer,
      neuron,
      input,
    }));
    return all.slice(this.network.bias ? 0 : 1);
  }

  /** What a weight multiplies. @param {WeightId} id */
  fed({ layer, input }) {
    const source = { layer: layer - 1, neuron: input - 1 };
    return input ? { symbol: this.symbol(source), value: this.output(source) } : { symbol: "1", value: 1 };
  }

  /** Before the update. @param {WeightId} id */
  weight({ layer, neuron, input }) {
    return this.trace.weights_before[layer][neuron][input];
  }

  /** @param {WeightId[]} weights */
  tagged(weights) {
    return weights.map((id) => ({ ...id, label: tag(this.weight(id)) }));
  }

  /** The outputs worked out so far. @param {NeuronId} at @param {boolean} withOwn @returns {Light["reading"]} */
  outputsBefore(at, withOwn) {
    const waits = !withOwn && this.layout.activations[at.layer] === "softmax";
    return (id) =>
      id.layer < at.layer || (id.layer === at.layer && !waits && id.neuron < at.neuron + Number(withOwn))
        ? { value: this.output(id) }
        : null;
  }

  /** The deltas worked out so far, and outputs elsewhere. @param {NeuronId} at @param {boolean} withOwn @returns {Light["reading"]} */
  deltasAfter(at, withOwn) {
    return (id) =>
      id.layer > at.layer || (id.layer === at.layer && id.neuron < at.neuron + Number(withOwn))
        ? { value: this.trace.deltas[id.layer][id.neuron], isDelta: true }
        : { value: this.output(id) };
  }
}
