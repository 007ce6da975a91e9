/** A network's values on a square lattice over a slice. */

import { SURE } from "./forward.js";

/** @import { Model, Pass } from "./forward.js" */
/** @import { Slice } from "./slice.js" */

// An activation costs about as much as this many multiplications.
const NEURON_COST = 16;

export class Grid {
  /**
   * Nodes run left to right and top to bottom, and the outer ones lie on the slice's edges.
   * @param {Model} model @param {Slice} slice @param {number} size Nodes along a side. @param {Pass} [spare]
   */
  constructor(model, slice, size, spare) {
    this.model = model;
    this.slice = slice;
    this.size = size;
    const { axes, held, x, y } = slice;
    const [across, up] = axes;
    const xs = Float64Array.from({ length: size }, (_, at) => x[0] + ((x[1] - x[0]) * at) / (size - 1));
    const ys = Float64Array.from({ length: size }, (_, at) => y[1] - ((y[1] - y[0]) * at) / (size - 1));
    this.pass = model.run(
      size * size,
      (node, column) => {
        if (column === across) return xs[node % size];
        return column === up ? ys[(node / size) | 0] : held[column];
      },
      spare,
    );
  }

  /** How far a class is ahead of its best rival at each node: positive where it wins. @param {number} label */
  lead(label) {
    const { model } = this;
    const sums = this.pass.sums[model.last];
    if (sums.length === 1) {
      const undecided = model.sumAt(0.5);
      return sums[0].map((d) => (label ? d - undecided : undecided - d));
    }
    const lead = new Float64Array(this.pass.count).fill(Infinity);
    const own = sums[label];
    for (const rival of sums) {
      if (rival === own) continue;
      for (let node = 0; node < lead.length; node++)
        lead[node] = Math.min(lead[node], own[node] - rival[node]);
    }
    return lead;
  }

  /** Positive where a class wins and is sure enough not to be refused. @param {number} label */
  sureness(label) {
    const { model } = this;
    const sums = this.pass.sums[model.last];
    const enough = model.sumAt(SURE);
    if (sums.length === 1) return this.lead(label).map((lead) => lead - (enough - model.sumAt(0.5)));
    const own = sums[label];
    if (model.layout.activations[model.last] !== "softmax") {
      return this.lead(label).map((lead, node) => Math.min(lead, own[node] - enough));
    }
    // Log-odds change evenly from node to node, where the outputs themselves would jump.
    const rivals = sums.filter((rival) => rival !== own);
    return own.map(
      (d, node) => -Math.log(rivals.reduce((sum, rival) => sum + Math.exp(rival[node] - d), 0)) - enough,
    );
  }
}

/** Roughly the multiplications that one row takes. @param {Model} model */
export function costOfRow(model) {
  return model.weights.length + NEURON_COST * model.sizes.reduce((sum, size) => sum + size);
}

/** The finest side that about `budget` multiplications pay for. @param {Model} model @param {number} budget @param {number} least @param {number} most */
export function affordableSize(model, budget, least, most) {
  return Math.max(least, Math.min(most, Math.floor(Math.sqrt(budget / costOfRow(model)))));
}
