/** A question to the server whose answer is kept fresh: one request at a time, and none while nothing has moved. */

import { Offline } from "./link.js";
import { session } from "./session.js";

/** @template T */
export class LiveQuestion {
  /** @type {T | null} */
  answer = null;
  /** The server's reason, if it refused the latest request. */
  refusal = "";
  /** @type {unknown[]} */
  #askedAbout = [];
  #busy = false;

  /** @param {string} question @param {() => void} changed usually a view's `invalidate` @param {number} gapMs the shortest time between requests */
  constructor(question, changed, gapMs = 200) {
    this.question = question;
    this.changed = changed;
    this.gapMs = gapMs;
  }

  /** Call this from `draw`. @param {object} [params] @param {unknown[]} [state] what the answer depends on, compared by identity */
  async refresh(params = {}, state = [session.weights, session.experiment]) {
    const about = [...state, JSON.stringify(params)];
    if (this.#busy || !session.online || about.every((part, index) => part === this.#askedAbout[index]))
      return;
    this.#busy = true;
    this.#askedAbout = about;
    const gap = new Promise((resolve) => setTimeout(resolve, this.gapMs));
    try {
      this.answer = await session.ask(this.question, params);
      this.refusal = "";
    } catch (error) {
      if (error instanceof Offline) this.#askedAbout = [];
      else [this.answer, this.refusal] = [null, /** @type {Error} */ (error).message];
    }
    this.changed();
    await gap;
    this.#busy = false;
    this.changed();
  }
}
