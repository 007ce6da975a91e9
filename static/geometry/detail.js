/** How fine a grid this device can compute on every frame. */

import { affordableSize, costOfRow } from "./grid.js";

/** @import { Model } from "./forward.js" */

// A grid gets finer than `decent` only while it takes a trifle, and coarser only when it would take too long.
const SIZES = { coarsest: 16, decent: 44, finest: 71 };
const TRIFLE_MS = 1;
const LONGEST_MS = 6;
const MEMORY = 0.95;
// A change of size shows as a twitch of the boundary, so small ones are not made.
const LEEWAY = 0.15;

export class Detail {
  // Fading sums, which start from a guess. Single timings are too coarse to divide by.
  #multiplications = 2e7;
  #milliseconds = 10;
  #size = 0;

  /** @param {Model} model */
  sizeFor(model) {
    const speed = this.#multiplications / this.#milliseconds;
    const least = affordableSize(model, LONGEST_MS * speed, SIZES.coarsest, SIZES.decent);
    const size = affordableSize(model, TRIFLE_MS * speed, least, SIZES.finest);
    if (size === SIZES.coarsest || Math.abs(size - this.#size) > LEEWAY * size) this.#size = size;
    return this.#size;
  }

  /** Learns from how long a grid took. @param {Model} model @param {number} size @param {number} milliseconds */
  note(model, size, milliseconds) {
    this.#multiplications = MEMORY * this.#multiplications + size * size * costOfRow(model);
    this.#milliseconds = MEMORY * this.#milliseconds + milliseconds;
  }
}
