/** What the page knows of the run. Values are replaced, never changed in place, so views can compare by identity. */

import { withFields } from "./fields.js";
import { emptyHistory, extendHistory } from "./history.js";
import { nest, neuronIndex, neuronWeights, unpack } from "./weights.js";

/** @typedef {{layer: number, neuron: number}} NeuronId */
/** @typedef {Omit<Api.Frame, "weights" | "neurons" | "swarm"> & {weights: Float32Array, neurons: Float32Array, swarm: Float32Array | null}} Frame */
/** @typedef {NeuronId & {weights: (number | null)[]}} WeightEdit */
/** @typedef {{experiment: Api.Experiment, layout: Api.Layout, history: import("./history.js").History, playing: boolean}} Held */

const FIGURES_PER_NEURON = 5;

export class RunState extends EventTarget {
  /** Set once `loaded` is true; a `View` never draws before that. Its `network.weights` may lag behind `weights`. */
  experiment = /** @type {Api.Experiment} */ (/** @type {unknown} */ (null));
  layout = /** @type {Api.Layout} */ (/** @type {unknown} */ (null));
  /** Null until a frame fits the current shape. @type {Frame | null} */
  frame = null;
  /** The newest weights, hand edits included. @type {Float64Array} */
  weights = new Float64Array();
  history = emptyHistory();
  playing = false;
  /** @type {NeuronId | null} */
  selected = null;
  /** @type {NeuronId | null} */
  hovered = null;
  /** An input row in the user's units. @type {number[] | null} */
  probe = null;
  #frameIsNewest = false;

  get loaded() {
    return this.experiment !== null;
  }

  /** @param {...string} events */
  emit(...events) {
    for (const name of events) this.dispatchEvent(new Event(name));
  }

  /** @param {string} events separated by spaces @param {() => void} listener */
  on(events, listener) {
    for (const name of events.split(" ")) this.addEventListener(name, listener);
  }

  /** @param {number} layer @param {number} neuron */
  hasNeuron(layer, neuron) {
    return neuron < (this.layout.sizes[layer + 1] ?? 0);
  }

  /** One neuron's [w0, w1, ...]. @param {number} layer @param {number} neuron */
  weightsOf(layer, neuron) {
    return [...neuronWeights(this.weights, this.layout.sizes, layer, neuron)];
  }

  /** One neuron's figures from the latest frame. @param {number} layer @param {number} neuron */
  usefulnessOf(layer, neuron) {
    if (!this.frame) return null;
    const start = FIGURES_PER_NEURON * neuronIndex(this.layout.sizes, layer, neuron);
    const [mean, volatility, colour, useless, crosses] = this.frame.neurons.subarray(start);
    return { mean, volatility, colour, useless: useless > 0, crosses: crosses > 0 };
  }

  /** All that is needed to carry on from what is on screen, without asking the server. @returns {Held} */
  held() {
    const { layout, history, playing, frame } = this;
    const network = { ...this.experiment.network, weights: nest(this.weights, layout.sizes) };
    let { progress } = this.experiment;
    // Cut off between two snapshots, the frame's rounded weights lose less than going back would.
    if (frame && frame.iteration !== progress.iteration && this.#frameIsNewest) {
      progress = { ...progress, epoch: frame.epoch, iteration: frame.iteration, row: 0 };
    }
    return { experiment: { ...this.experiment, network, progress }, layout, history, playing };
  }

  /** @param {Api.Experiment} experiment @param {Api.Layout} layout */
  takeSetup(experiment, layout) {
    const before = this.experiment?.data;
    if (String(layout.sizes) !== String(this.layout?.sizes)) this.frame = null;
    this.experiment = experiment;
    this.layout = layout;
    this.#takeExactWeights();
    for (const key of /** @type {const} */ (["selected", "hovered"])) {
      const id = this[key];
      if (id && !this.hasNeuron(id.layer, id.neuron)) this[key] = null;
    }
    if (this.probe?.length !== layout.column_means.length) this.probe = null;
    this.emit("setup", "focus");
    if (before?.learn !== experiment.data.learn || before?.test !== experiment.data.test) this.emit("points");
  }

  /** @param {Record<string, unknown>} changes */
  takeFields(changes) {
    this.experiment = withFields(this.experiment, changes);
    this.emit("setup");
  }

  /** @param {Held} held */
  takeHeld({ experiment, layout, history, playing }) {
    this.frame = null;
    this.history = history;
    this.playing = playing;
    this.takeSetup(experiment, layout);
    this.emit("history", "frame", "playing");
  }

  /** @param {Api.Frame} frame */
  takeFrame(frame) {
    const weights = unpack(frame.weights);
    if (weights.length !== this.weights.length) return;
    this.frame = {
      ...frame,
      weights,
      neurons: unpack(frame.neurons),
      swarm: frame.swarm ? unpack(frame.swarm) : null,
    };
    // Exact weights are kept for as long as the frames only round them.
    if (weights.some((weight, index) => weight !== Math.fround(this.weights[index]))) {
      this.weights = new Float64Array(weights);
    }
    this.#frameIsNewest = true;
  }

  /** @param {Api.Snapshot} snapshot */
  takeSnapshot({ weights, progress }) {
    this.experiment = withFields(this.experiment, { "network.weights": weights, progress });
    // On a slow line a newer frame can overtake it.
    if (!this.frame?.playing || this.frame.iteration <= progress.iteration) this.#takeExactWeights();
  }

  /** @param {Api.History} update */
  takeHistory(update) {
    this.history = extendHistory(this.history, update);
    this.emit("history");
  }

  /** @param {import("./rows.js").Points} points */
  takePoints({ learn, test }) {
    this.experiment = withFields(this.experiment, { "data.learn": learn, "data.test": test });
    this.emit("points");
  }

  /** @param {WeightEdit} edit */
  takeWeights({ layer, neuron, weights }) {
    if (!this.hasNeuron(layer, neuron)) return;
    this.weights = this.weights.slice();
    const own = neuronWeights(this.weights, this.layout.sizes, layer, neuron);
    for (const index of own.keys()) own[index] = weights[index] ?? own[index];
    if (!this.experiment.network.bias) own[0] = 0;
  }

  #takeExactWeights() {
    this.weights = new Float64Array(this.experiment.network.weights?.flat(2) ?? []);
    this.#frameIsNewest = false;
  }
}
