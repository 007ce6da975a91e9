/** The data as a layer hands it on, and the rest of the network as seen from there. */

import { Model } from "./forward.js";
import { extent } from "./scale.js";

/** @import { Range, Slice } from "./slice.js" */

const GRID_LINES = 11;

/** Evenly spaced lines over a slice, each as `steps` rows. A single input has one line. @param {Slice} slice @param {number} steps */
export function gridLines(slice, steps) {
  /** @param {number} across @param {number} up */
  const rowAt = (across, up) =>
    slice.rowAt(slice.x[0] + across * (slice.x[1] - slice.x[0]), slice.y[0] + up * (slice.y[1] - slice.y[0]));
  /** @param {number} count */
  const shares = (count) => Array.from({ length: count }, (_, at) => at / (count - 1));
  if (slice.isLine) return [shares(steps).map((share) => rowAt(share, 0))];
  return shares(GRID_LINES).flatMap((place) => [
    shares(steps).map((share) => rowAt(share, place)),
    shares(steps).map((share) => rowAt(place, share)),
  ]);
}

/** The range that shows a neuron's outputs, with a margin. @param {string} activation @param {Float64Array} outputs @returns {Range} */
export function outputRange(activation, outputs) {
  /** @type {Record<string, Range>} */
  const fixed = { sigmoid: [0, 1], softmax: [0, 1], tanh: [-1, 1], sine: [-1, 1] };
  const [low, high] = fixed[activation] ?? extent(outputs);
  if (!Number.isFinite(high - low)) return [-1, 1];
  const margin = 0.06 * (high - low) || 1;
  return [low - margin, high + margin];
}

/** The layers above a hidden one, as a network whose inputs are that layer's outputs. @param {Model} model @param {number} layer */
export function networkAbove({ layout, experiment, weights, starts, scaling }, layer) {
  const sizes = layout.sizes.slice(layer + 1);
  const inputs = Array.from({ length: sizes[0] }, (_, column) => {
    return {
      label: "",
      kind: /** @type {const} */ ("plain"),
      columns: [column],
      centre: 0,
      stretch: 1,
      gain: 1,
      offset: 0,
    };
  });
  /** @type {[number, number][]} */
  const muted = experiment.network.muted.map(([own, neuron]) => [own - layer - 1, neuron]);
  const unscaled = scaling && { ...scaling, low: inputs.map(() => 0), high: inputs.map(() => 1) };
  return new Model(
    { ...layout, sizes, inputs, activations: layout.activations.slice(layer + 1) },
    {
      ...experiment,
      data: { ...experiment.data, scaling: unscaled },
      network: { ...experiment.network, muted },
    },
    weights.subarray(starts[layer + 1]),
  );
}
