/** Which one or two weights the landscape is drawn over, and the two lists that choose them. */

import { sameNeuron } from "../../geometry/neuron-id.js";
import { session } from "../../state/session.js";
import { el } from "../../ui/dom.js";
import { capitalised, nameOf, sameWeight, shortWeightName } from "../diagram/names.js";
import { hasWeight } from "../diagram/weight-field.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { WeightId } from "../diagram/names.js" */

// In a larger network the lists hold only the weights of the chosen ones' neurons.
const MOST_LISTED = 500;

/** @param {NeuronId} id */
function weightsOf({ layer, neuron }) {
  const inputs = Array.from({ length: session.layout.sizes[layer] }, (_, at) => at + 1);
  return [...inputs, 0].map((input) => ({ layer, neuron, input })).filter(hasWeight);
}

/** @param {WeightId | undefined} id */
const keyOf = (id) => (id ? `${id.layer} ${id.neuron} ${id.input}` : "");

export class Choice {
  /** @type {WeightId[]} */
  weights = [];
  #wantsTwo = true;
  #followed = session.selected;
  #listed = "";

  /** @param {HTMLSelectElement[]} lists Across and up. @param {() => void} changed */
  constructor(lists, changed) {
    this.lists = lists;
    this.changed = changed;
    for (const [axis, list] of lists.entries()) {
      list.addEventListener("change", () => {
        const [layer, neuron, input] = list.value.split(" ").map(Number);
        if (axis) this.#wantsTwo = list.value !== "";
        if (list.value) this.#put(axis, { layer, neuron, input });
        else this.weights = this.weights.slice(0, 1);
        changed();
      });
    }
  }

  /** A weight from the diagram goes across, and the one that was there goes up. @param {WeightId} id */
  pick = ({ layer, neuron, input }) => {
    const id = { layer, neuron, input };
    this.weights = [id, ...this.weights.filter((other) => !sameWeight(other, id))].slice(
      0,
      this.weights.length,
    );
    this.changed();
  };

  /** Choosing the other axis's weight swaps the two. @param {number} axis @param {WeightId} id */
  #put(axis, id) {
    if (!sameWeight(id, this.weights[1 - axis])) this.weights[axis] = id;
    else this.weights.reverse();
  }

  /** Follows the selected neuron, and lets go of weights that are gone. */
  refresh() {
    const { selected } = session;
    if ((selected && selected !== this.#followed) || !this.weights.length || !this.weights.every(hasWeight)) {
      this.weights = weightsOf(selected ?? { layer: 0, neuron: 0 }).slice(0, this.#wantsTwo ? 2 : 1);
    }
    this.#followed = selected;
    this.#fillLists();
    for (const [axis, list] of this.lists.entries()) {
      if (list.value !== keyOf(this.weights[axis])) list.value = keyOf(this.weights[axis]);
    }
  }

  #fillLists() {
    const { layout, experiment } = session;
    const isSmall = session.weights.length <= MOST_LISTED;
    const facts = JSON.stringify([
      layout.sizes,
      experiment.network.bias,
      experiment.network.derived,
      experiment.network.ignored,
      isSmall || this.weights,
    ]);
    if (facts === this.#listed) return;
    this.#listed = facts;
    const neurons = layout.sizes
      .slice(1)
      .flatMap((size, layer) => Array.from({ length: size }, (_, neuron) => ({ layer, neuron })))
      .filter((id) => isSmall || this.weights.some((weight) => sameNeuron(weight, id)));
    for (const [axis, list] of this.lists.entries()) {
      const groups = neurons.map((id) =>
        el(
          "optgroup",
          { label: capitalised(nameOf(layout, id.layer, id.neuron)) },
          weightsOf(id).map((weight) =>
            el("option", { value: keyOf(weight) }, shortWeightName(layout, weight)),
          ),
        ),
      );
      list.replaceChildren(...(axis ? [el("option", { value: "" }, "None (a curve)")] : []), ...groups);
    }
  }
}
