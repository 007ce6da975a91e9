/** A neuron's plane as it shows on a plot, and the weights that move it to where a hand puts it. */

import { along, between, dot, resized } from "./vector.js";

/** @import { Model } from "./forward.js" */
/** @import { Plot } from "./scale.js" */
/** @import { Slice } from "./slice.js" */
/** @import { Point } from "./vector.js" */

// Far enough for float64 to tell the sums apart, and near enough to follow any curve.
const NUDGE = 0.5;

/** Every neuron's sum at a pixel, and how it changes from pixel to pixel. */
export class Sounding {
  /** @param {Model} model @param {Slice} slice @param {Plot} plot @param {Point} at */
  constructor(model, slice, plot, at) {
    const places = [at, along(at, [1, 0], NUDGE), along(at, [0, 1], NUDGE)];
    this.pass = model.runRows(places.map((place) => slice.rowAt(...plot.toValue(...place))));
  }

  /** @param {number} layer @param {number} neuron */
  sum(layer, neuron) {
    return this.pass.sums[layer][neuron][0];
  }

  /** @param {number} layer @param {number} neuron */
  slope(layer, neuron) {
    return slopeOf(this.pass.sums[layer][neuron]);
  }
}

/** @param {Float64Array} values @returns {Point} */
function slopeOf([here, right, below]) {
  return [(right - here) / NUDGE, (below - here) / NUDGE];
}

/** Whether a layer's planes show as straight lines. @param {Model} model @param {number} layer */
export function isStraight(model, layer) {
  return layer === 0 && model.layout.inputs.every(({ kind }) => kind === "plain");
}

/** Where the scaled inputs on show are zero. Without a bias, a line turns about this. @param {Model} model @param {Slice} slice @param {Plot} plot */
export function originOf(model, slice, plot) {
  const [x, y] = slice.axes.map((column) => {
    const { shift, factor } = model.scaleOf(Math.min(column, slice.width - 1));
    return factor ? -shift / factor : 0;
  });
  return plot.toPixel(x, y);
}

/** Each method gives the neuron's new [w0, w1, ...], starting from the model's. Places are in pixels. */
export class Plane {
  /** @param {Model} model @param {Slice} slice @param {Plot} plot @param {{ layer: number, neuron: number }} id */
  constructor(model, slice, plot, { layer, neuron }) {
    this.model = model;
    this.slice = slice;
    this.plot = plot;
    this.layer = layer;
    this.neuron = neuron;
    this.weights = [...model.neuron(layer, neuron)];
    this.pinned = !model.experiment.network.bias;
    this.straight = isStraight(model, layer);
  }

  /** @param {Point} at */
  slopeAt(at) {
    return this.#sound(at).slope(this.layer, this.neuron);
  }

  /** The same plane with its sides swapped. */
  flipped() {
    return this.scaled(-1);
  }

  /** The same plane, `factor` times as confident. @param {number} factor */
  scaled(factor) {
    return this.weights.map((weight) => weight * factor + 0);
  }

  /** Shifted to pass through a place. Without a bias it cannot shift, and swings there instead. @param {Point} at */
  through(at) {
    if (!this.pinned) return this.#rebiased(this.weights, at);
    const [dx, dy] = between(originOf(this.model, this.slice, this.plot), at);
    if (!this.straight || this.slice.isLine || !(dx || dy)) return this.weights;
    const slope = this.slopeAt(at);
    const side = dot(slope, [-dy, dx]) < 0 ? -1 : 1;
    return this.aimed(at, resized([-dy, dx], side * Math.hypot(...slope)));
  }

  /**
   * Through `pivot`, with this slope there. A curve cannot turn, so it takes only the steepness and the side.
   * @param {Point} pivot @param {Point} slope
   */
  aimed(pivot, slope) {
    if (!this.straight) {
      const now = this.slopeAt(pivot);
      const factor = Math.hypot(...slope) / Math.hypot(...now);
      return Number.isFinite(factor) ? this.scaled(dot(now, slope) < 0 ? -factor : factor) : this.weights;
    }
    const weights = [...this.weights];
    for (const [index, values] of this.#sound(pivot).pass.inputs.entries()) {
      // A plain input changes along one axis of the plot, or along neither.
      const own = slopeOf(values);
      if (own[0] || own[1]) weights[index + 1] = dot(slope, own) / dot(own, own);
    }
    return this.pinned ? weights : this.#rebiased(weights, pivot);
  }

  /** @param {number[]} weights @param {Point} at */
  #rebiased(weights, at) {
    const inputs = this.#sound(at).pass.values(this.layer - 1);
    return weights.with(0, -inputs.reduce((sum, [value], index) => sum + weights[index + 1] * value, 0));
  }

  /** @param {Point} at */
  #sound(at) {
    return new Sounding(this.model, this.slice, this.plot, at);
  }
}
