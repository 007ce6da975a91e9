/** What every view of the live network shares, computed once for each change of the weights. */

import { Detail } from "../geometry/detail.js";
import { Model } from "../geometry/forward.js";
import { affordableSize, Grid } from "../geometry/grid.js";
import { Slice } from "../geometry/slice.js";
import { session } from "../state/session.js";
import { NeuronMaps } from "./heatmap.js";
import { currentPalette } from "./palette.js";

// Multiplications that a grid may take once the weights rest.
const RESTING_BUDGET = 3e7;
const REST_AFTER_MS = 200;

/** A view that draws from `grid` or `maps` watches the session's "refine" event, sent when the weights come to rest. */
class Scene {
  /** Whether the weights have stood still for a moment. */
  resting = false;
  /** @type {{ model: Model, slice: Slice } | null} */
  #shown = null;
  /** @type {Grid | null} */
  #grid = null;
  #detail = new Detail();
  #maps = new NeuronMaps();
  /** @type {unknown[]} */
  #mapsOf = [];
  #restTimer = 0;

  /** False until the session has a network. It is always true in a view's `draw`. */
  get ready() {
    return session.loaded;
  }

  /** The same object for as long as nothing changes. */
  get model() {
    return this.#current().model;
  }

  get slice() {
    return this.#current().slice;
  }

  get palette() {
    return currentPalette(session.experiment?.view.palette);
  }

  /** Every neuron's sum and output over the slice. Read it at once: the next grid takes over its memory. */
  get grid() {
    const { model, slice } = this.#current();
    const size = this.resting ? affordableSize(model, RESTING_BUDGET, 48, 181) : this.#detail.sizeFor(model);
    if (this.#grid?.model !== model || this.#grid.size !== size) {
      const start = performance.now();
      this.#grid = new Grid(model, slice, size, this.#grid?.pass);
      if (!this.resting) this.#detail.note(model, size, performance.now() - start);
    }
    return this.#grid;
  }

  /** Small maps of every input and neuron. */
  get maps() {
    const { grid, palette } = this;
    if (this.#mapsOf[0] !== grid || this.#mapsOf[1] !== palette) this.#maps.update(grid, palette);
    this.#mapsOf = [grid, palette];
    return this.#maps;
  }

  #current() {
    const { experiment, layout, weights } = session;
    const old = this.#shown;
    if (old?.model.experiment === experiment && old.model.layout === layout && old.model.weights === weights)
      return old;
    const model = new Model(layout, experiment, weights);
    this.#shown = { model, slice: new Slice(experiment, layout.column_means) };
    this.resting = false;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => {
      this.resting = true;
      session.emit("refine");
    }, REST_AFTER_MS);
    return this.#shown;
  }
}

export const scene = new Scene();
