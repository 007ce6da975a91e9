/** One update as a sequence of steps, each of which works out one number. Every result is the trainer's own. */

import { hiddenDeltaStep, outputDeltaStep, slopeStep } from "./delta-steps.js";
import { usesSlope } from "./formulas.js";
import { errorStep, lossStep, outputStep, sumStep } from "./forward-steps.js";
import { Traced } from "./traced.js";
import { methodOf } from "./updates.js";
import { gradientStep, memoryStep, newWeightStep } from "./weight-steps.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { Step } from "./traced.js" */

/** @typedef {{ name: string, first: number, steps: { neuron: NeuronId | null, make: () => Step }[] }} Stage Steps are made only when shown: there can be 200,000. */

export class Walk extends Traced {
  /** @type {Stage[]} */
  stages = [];
  length = 0;

  /** @param {ConstructorParameters<typeof Traced>} given */
  constructor(...given) {
    super(...given);
    for (const [name, steps] of this.#order()) {
      if (steps.length) this.stages.push({ name, first: this.length, steps });
      this.length += steps.length;
    }
  }

  /** @param {number} position Among the steps of all stages. */
  stageAt(position) {
    return this.stages.findLast(({ first }) => first <= position) ?? this.stages[0];
  }

  /** @param {number} position */
  stepAt(position) {
    const { first, steps } = this.stageAt(position);
    return steps[position - first].make();
  }

  /** @returns {[string, Stage["steps"]][]} */
  #order() {
    const { sizes, activations } = this.layout;
    const layers = sizes
      .slice(1)
      .map((size, layer) => Array.from({ length: size }, (_, neuron) => ({ layer, neuron })));
    const outputs = layers[this.last];
    const hidden = layers.slice(0, -1).reverse().flat();
    const weights = [...outputs, ...hidden].flatMap((id) => this.incoming(id));
    const method = methodOf(this.training);
    /** @template {NeuronId} Id @param {Id[]} ids @param {...((traced: Traced, id: Id) => Step)} makers */
    const each = (ids, ...makers) =>
      ids.flatMap((id) => makers.map((make) => ({ neuron: id, make: () => make(this, id) })));
    // A softmax output needs all the sums of its layer first.
    const forward = layers.flatMap((ids, layer) =>
      activations[layer] === "softmax"
        ? [...each(ids, sumStep), ...each(ids, outputStep)]
        : each(ids, sumStep, outputStep),
    );
    const outputSlope = usesSlope(this.training, activations[this.last]) ? [slopeStep] : [];
    return [
      ["Forward", forward],
      ["Error", [...each(outputs, errorStep), { neuron: null, make: () => lossStep(this) }]],
      [
        "Deltas",
        [...each(outputs, ...outputSlope, outputDeltaStep), ...each(hidden, slopeStep, hiddenDeltaStep)],
      ],
      ["Gradients", each(weights, gradientStep)],
      [method.memoryName, each(weights, ...method.memory.map(memoryStep))],
      ["Weights", each(weights, newWeightStep)],
    ];
  }
}
