/** Keeps the trace of one example in step with the network on screen. */

import { session } from "../../state/session.js";
import { api } from "../../ui/api.js";
import { Walk } from "./walk.js";

const LEAST_GAP_MS = 250;

export class Tracer {
  /** @type {Walk | null} */
  #walk = null;
  #failure = "";
  /** @type {{ facts: unknown[], weights: Float32Array, done: Promise<void> } | null} */
  #asked = null;
  #isBusy = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** While the next one is on its way it lags behind the weights, but it is never that of another shape. */
  get walk() {
    const fits = String(this.#walk?.layout.sizes) === String(session.layout.sizes);
    return fits && !obstacle() ? this.#walk : null;
  }

  /** Why there is no walk, or nothing if one is on its way. */
  get refusal() {
    return obstacle() || this.#failure;
  }

  /** Call this from `draw`. While the network trains, it asks only a few times a second. @param {number} example */
  async refresh(example) {
    if (this.#isBusy || obstacle() || this.#isFresh(example)) return;
    this.#isBusy = true;
    await this.load(example);
    this.changed();
    if (session.playing) await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
    this.#isBusy = false;
    this.changed();
  }

  /** Resolves once `walk` is that of this example and the present weights. @param {number} example */
  async load(example) {
    if (!this.#asked || !this.#isFresh(example)) {
      const earlier = this.#asked?.done ?? Promise.resolve();
      this.#asked = {
        facts: factsOf(example),
        weights: Float32Array.from(session.weights),
        done: earlier.then(() => this.#fetch(example)),
      };
    }
    await this.#asked.done;
  }

  /** A snapshot only adds digits to the weights, so they are compared as a frame rounds them. @param {number} example */
  #isFresh(example) {
    const asked = this.#asked;
    return (
      !!asked &&
      factsOf(example).every((fact, at) => fact === asked.facts[at]) &&
      asked.weights.every((weight, at) => weight === Math.fround(session.weights[at]))
    );
  }

  /** @param {number} example */
  async #fetch(example) {
    try {
      const experiment = await session.current();
      const { layout } = session;
      const { x = [], y = [] } = experiment.data.learn ?? {};
      // The work may have changed during the wait.
      if (obstacle() || example >= x.length) return;
      // The scaling is frozen, so the other rows have no say, and there may be 50,000 of them.
      const data = { ...experiment.data, learn: { x: [x[example]], y: [y[example]] }, test: null };
      const training = { ...experiment.training, early_stopping: false };
      const trace = await api("api/trace", { experiment: { ...experiment, data, training }, example: 0 });
      [this.#walk, this.#failure] = [new Walk(trace, layout, experiment.progress), ""];
    } catch (error) {
      [this.#walk, this.#failure] = [null, /** @type {Error} */ (error).message];
    }
  }
}

/** What rules a walk out, whatever the weights. */
function obstacle() {
  const { data, training } = session.experiment;
  if (!data.learn?.y.length) return "Add a point first: an update needs an example to learn from.";
  if (training.optimizer === "genetic")
    return "Evolution uses no gradients. Choose another method to follow an update.";
  return "";
}

/** All but the weights that a trace depends on. Each setup brings a new layout. @param {number} example */
function factsOf(example) {
  return [example, session.layout, session.experiment.data.learn, session.frame?.iteration, session.online];
}
