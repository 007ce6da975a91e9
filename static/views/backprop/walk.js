/** One update as a sequence of steps, each of which works out one number. Every result is the trainer's own. */

import { isNeuron } from "../../geometry/neuron-id.js";
import { weightOffset } from "../../state/weights.js";
import { formatPlain } from "../../ui/format.js";
import { capitalised, nameOf, subscript, symbolOf, weightName } from "../diagram/names.js";
import { CURVES, lossFormula, outputDelta, usesSlope } from "./formulas.js";
import { methodOf, newWeight } from "./updates.js";
import { filled, number, sum } from "./working.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { WeightId } from "../diagram/names.js" */
/** @import { Light } from "../diagram/spotlight.js" */
/** @import { Facts, Line } from "./updates.js" */

/** @typedef {Line & { light: Light }} Step */
/** @typedef {{ name: string, first: number, steps: { neuron: NeuronId | null, make: () => Step }[] }} Stage Steps are made only when shown: there can be 200,000. */

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];
/** @param {number} value */
const tag = (value) => formatPlain(value, 3).replaceAll("-", "−");

export class Walk {
  /** @param {Api.Trace} trace @param {Api.Layout} layout @param {Api.Progress} progress As it was before the update. */
  constructor(trace, layout, progress) {
    this.trace = trace;
    this.layout = layout;
    this.progress = progress;
    this.network = trace.experiment.network;
    this.training = trace.experiment.training;
    this.last = layout.sizes.length - 2;
    const layers = layout.sizes
      .slice(1)
      .map((size, layer) => upTo(size).map((neuron) => ({ layer, neuron })));
    const backwards = layers.toReversed().flat();
    const weights = backwards.flatMap((id) => this.#incoming(id));
    const method = methodOf(this.training);
    /** @template {NeuronId} Id @param {Id[]} ids @param {...((id: Id) => Step)} makers */
    const each = (ids, ...makers) =>
      ids.flatMap((id) => makers.map((make) => ({ neuron: id, make: () => make.call(this, id) })));
    const forward = layers.flatMap((ids, layer) =>
      layout.activations[layer] === "softmax"
        ? [...each(ids, this.#sum), ...each(ids, this.#output)]
        : each(ids, this.#sum, this.#output),
    );
    const outputSlope = usesSlope(this.training, layout.activations[this.last]) ? [this.#slope] : [];
    const hidden = backwards.slice(layers[this.last].length);
    const stages = [
      { name: "Forward", steps: forward },
      {
        name: "Error",
        steps: [...each(layers[this.last], this.#error), { neuron: null, make: () => this.#loss() }],
      },
      {
        name: "Deltas",
        steps: [
          ...each(layers[this.last], ...outputSlope, this.#outputDelta),
          ...each(hidden, this.#slope, this.#hiddenDelta),
        ],
      },
      { name: "Gradients", steps: each(weights, this.#gradient) },
      {
        name: method.memoryName,
        steps: each(
          weights,
          ...method.memory.map(
            (line) => (/** @type {WeightId} */ id) => this.#aboutWeight(id, line(this.#facts(id))),
          ),
        ),
      },
      { name: "New weights", steps: each(weights, this.#newWeight) },
    ];
    /** @type {Stage[]} */
    this.stages = [];
    this.length = 0;
    for (const { name, steps } of stages) {
      if (steps.length) this.stages.push({ name, first: this.length, steps });
      this.length += steps.length;
    }
  }

  /** @param {number} position Among the steps of all stages. */
  stageAt(position) {
    return this.stages.findLast(({ first }) => first <= position) ?? this.stages[0];
  }

  /** @param {NeuronId} id @returns {WeightId[]} */
  #incoming({ layer, neuron }) {
    return upTo(this.layout.sizes[layer] + 1)
      .slice(this.network.bias ? 0 : 1)
      .map((input) => ({ layer, neuron, input }));
  }

  /** What a weight multiplies. @param {WeightId} id */
  #fed({ layer, input }) {
    return input ? (this.trace.outputs[layer - 1] ?? this.trace.inputs)[input - 1] : 1;
  }

  /** @param {WeightId} id */
  #weight({ layer, neuron, input }) {
    return this.trace.weights_before[layer][neuron][input];
  }

  /** @param {NeuronId} id */
  #name({ layer, neuron }) {
    return nameOf(this.layout, layer, neuron);
  }

  /** @param {NeuronId} id */
  #outputReading = ({ layer, neuron }) => ({
    value: (this.trace.outputs[layer] ?? this.trace.inputs)[neuron],
  });

  /** The outputs worked out so far. @param {NeuronId} at @param {boolean} withOwn @returns {Light["reading"]} */
  #outputsBefore(at, withOwn) {
    const waits = !withOwn && this.layout.activations[at.layer] === "softmax";
    return (id) =>
      id.layer < at.layer || (id.layer === at.layer && !waits && id.neuron < at.neuron + Number(withOwn))
        ? this.#outputReading(id)
        : null;
  }

  /** The deltas worked out so far, and outputs elsewhere. @param {NeuronId} at @param {boolean} withOwn @returns {Light["reading"]} */
  #deltasAfter(at, withOwn) {
    return (id) =>
      id.layer > at.layer || (id.layer === at.layer && id.neuron < at.neuron + Number(withOwn))
        ? { value: this.trace.deltas[id.layer][id.neuron], isDelta: true }
        : this.#outputReading(id);
  }

  /** @param {NeuronId} id @returns {Step} */
  #sum(id) {
    const weights = this.#incoming(id);
    return {
      title: `Sum of ${this.#name(id)}`,
      symbol: "d",
      formula: [
        sum(
          weights.map(
            ({ input }) =>
              `w${subscript(input)}${input ? ` × ${symbolOf(this.layout, id.layer - 1, input - 1)}` : ""}`,
          ),
        ),
        sum(
          weights.map((weight) =>
            weight.input
              ? filled`${this.#weight(weight)} × ${this.#fed(weight)}`
              : number(this.#weight(weight)),
          ),
        ),
      ],
      value: this.trace.sums[id.layer][id.neuron],
      note: `Add up each input times its weight${this.network.bias ? ", starting from the bias w₀" : ""}.`,
      light: {
        neuron: id,
        heading: 1,
        weights: this.#tagged(weights),
        reading: this.#outputsBefore(id, false),
      },
    };
  }

  /** @param {WeightId[]} weights */
  #tagged(weights) {
    return weights.map((id) => ({ ...id, label: tag(this.#weight(id)) }));
  }

  /** @param {NeuronId} id @returns {Step} */
  #output(id) {
    const { layer, neuron } = id;
    const curve = CURVES[this.layout.activations[layer]];
    const isMuted = isNeuron(this.network, "muted", id);
    return {
      title: layer === this.last ? `Value of ${this.#name(id)}` : `Output of ${this.#name(id)}`,
      symbol: symbolOf(this.layout, layer, neuron),
      formula: isMuted ? ["0", ""] : curve.output(this.trace.sums[layer][neuron], this.trace.sums[layer]),
      value: this.trace.outputs[layer][neuron],
      note: isMuted ? "This neuron is muted, so it gives 0 whatever its sum." : curve.words,
      light: { neuron: id, weights: [], reading: this.#outputsBefore(id, true) },
    };
  }

  /** @param {NeuronId} id @returns {Step} */
  #error(id) {
    const { targets, outputs, errors } = this.trace;
    return {
      title: `Error of ${this.#name(id)}`,
      symbol: "e",
      formula: ["t − y", filled`${targets[id.neuron]} − ${outputs[id.layer][id.neuron]}`],
      value: errors[id.neuron],
      note: "The target t is what the output should have been for this example.",
      light: { neuron: id, weights: [], reading: this.#outputReading },
    };
  }

  /** @returns {Step} */
  #loss() {
    return {
      title: "Loss",
      symbol: "L",
      formula: lossFormula(this.trace, this.layout.activations[this.last]),
      value: this.trace.loss,
      note: `This is the penalty that training makes smaller. The mean squared error here is ${number(this.trace.mse)}.`,
      light: { weights: [], reading: this.#outputReading },
    };
  }

  /** @param {NeuronId} id @returns {Step} */
  #slope(id) {
    const { layer, neuron } = id;
    const { sums, outputs, slopes } = this.trace;
    const [symbols, numbers] = CURVES[this.layout.activations[layer]].slope(
      sums[layer][neuron],
      outputs[layer][neuron],
    );
    return {
      title: `Slope of ${this.#name(id)}`,
      symbol: "f′",
      formula: isNeuron(this.network, "muted", id)
        ? ["0, as it is muted", ""]
        : [symbols.replace(/\by\b/g, symbolOf(this.layout, layer, neuron)), numbers],
      value: slopes[layer][neuron],
      note: "How much the output moves when the sum moves. Where the curve is flat, little gets back through.",
      light: { neuron: id, weights: [], reading: this.#deltasAfter(id, false) },
    };
  }

  /** @param {NeuronId} id @returns {Step} */
  #outputDelta(id) {
    const [symbols, numbers, note] = outputDelta(this.trace, this.layout.activations[this.last], id.neuron);
    return this.#delta(id, [symbols, numbers], note, []);
  }

  /** @param {NeuronId} id @returns {Step} */
  #hiddenDelta(id) {
    const { slopes, deltas } = this.trace;
    const outgoing = deltas[id.layer + 1].map((_, neuron) => ({
      layer: id.layer + 1,
      neuron,
      input: id.neuron + 1,
    }));
    const terms = sum(
      outgoing.map((weight) => filled`${this.#weight(weight)} × ${deltas[weight.layer][weight.neuron]}`),
    );
    const slope = slopes[id.layer][id.neuron];
    const note =
      "A hidden neuron takes its share of the blame from each neuron that it feeds, through the weight between them.";
    return this.#delta(
      id,
      outgoing.length > 1
        ? ["f′ × Σ w × next δ", filled`${slope} × (${terms})`]
        : ["f′ × w × next δ", filled`${slope} × ${terms}`],
      note,
      outgoing,
    );
  }

  /** @param {NeuronId} id @param {Line["formula"]} formula @param {string} note @param {WeightId[]} through @returns {Step} */
  #delta(id, formula, note, through) {
    const light = /** @type {Light} */ ({
      neuron: id,
      heading: -1,
      weights: this.#tagged(through),
      reading: this.#deltasAfter(id, true),
    });
    return {
      title: `Delta of ${this.#name(id)}`,
      symbol: "δ",
      formula,
      value: this.trace.deltas[id.layer][id.neuron],
      note,
      light,
    };
  }

  /** @param {WeightId} id @returns {Step} */
  #gradient(id) {
    const { layer, neuron, input } = id;
    const isFrozen = isNeuron(this.network, "frozen", id);
    const source = input ? symbolOf(this.layout, layer - 1, input - 1) : "1";
    return this.#aboutWeight(id, {
      title: "Gradient",
      symbol: "GRAD",
      formula: isFrozen
        ? ["0", ""]
        : [`${source} × δ`, filled`${this.#fed(id)} × ${this.trace.deltas[layer][neuron]}`],
      value: this.trace.gradients[layer][neuron][input],
      note: isFrozen
        ? "This neuron is frozen, so its weights get no gradient."
        : "What went into the link, times the delta at its end. Moving the weight this way lowers the loss.",
    });
  }

  /** @param {WeightId} id @returns {Step} */
  #newWeight(id) {
    const [symbols, numbers, note] = isNeuron(this.network, "frozen", id)
      ? ["w", "", "This neuron is frozen, so its weights stay as they are."]
      : newWeight(this.#facts(id));
    const value = this.trace.weights[id.layer][id.neuron][id.input];
    const step = this.#aboutWeight(id, {
      title: "",
      symbol: "new w",
      formula: [symbols, numbers],
      value,
      note,
    });
    step.light.weights[0].label = `${tag(this.#weight(id))} → ${tag(value)}`;
    return { ...step, title: `New ${weightName(this.layout, id)}` };
  }

  /** @param {WeightId} id @param {Line} line @returns {Step} */
  #aboutWeight(id, line) {
    const reading = this.#deltasAfter({ layer: id.layer, neuron: Infinity }, true);
    const light = { neuron: id, weights: [{ ...id, label: `${line.symbol} ${tag(line.value)}` }], reading };
    return {
      ...line,
      title: `${capitalised(line.title || line.symbol)} for the ${weightName(this.layout, id)}`,
      light,
    };
  }

  /** @param {WeightId} id @returns {Facts} */
  #facts(id) {
    const { layer, neuron, input } = id;
    const { gradients, carried, experiment } = this.trace;
    const at = weightOffset(this.layout.sizes, layer, neuron) + input;
    return {
      w: this.#weight(id),
      gradient: gradients[layer][neuron][input],
      carried: carried?.[layer][neuron][input] ?? 0,
      isPenalised: input > 0,
      before: (name) => this.progress.optimizer_memory[name]?.[at] ?? 0,
      after: (name) => experiment.progress.optimizer_memory[name][at],
      steps: experiment.progress.optimizer_steps,
      training: this.training,
    };
  }
}
