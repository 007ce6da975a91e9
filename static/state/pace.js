/** Tells the server whether to train and how fast. A run that nobody watches is paused until they are back. */

import { Offline } from "./link.js";

const FRAMES_PER_SECOND = 60;

export class Pace {
  /** Set while others watch this run, so that it goes on in a hidden tab. */
  watchedElsewhere = false;
  #sending = 0;
  #resting = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    document.addEventListener("visibilitychange", () => session.playing && this.send());
  }

  /** While true, frames do not show what the user asked for. */
  get unsettled() {
    return this.#sending > 0 || this.#resting;
  }

  /** A run that is loaded again starts out paused, which is not what the user asked for. @param {Promise<unknown>} loading */
  async resumeAfter(loading) {
    this.#sending++;
    await loading;
    if (this.session.playing) this.send();
    this.#sending--;
  }

  async send() {
    const { session } = this;
    if (session.following) return;
    this.#sending++;
    await session.sync
      .enqueue(() => session.sync.request(this.#message()))
      .catch((error) => {
        if (error instanceof Offline) return;
        session.playing = false;
        session.emit("playing");
        session.refuse(error);
      });
    this.#sending--;
  }

  #message() {
    const { playing, experiment } = this.session;
    this.#resting = playing && document.hidden && !this.watchedElsewhere;
    if (!playing || this.#resting) return { type: "pause" };
    const { speed } = experiment.view;
    return {
      type: "play",
      epochs_per_second: speed === "max" ? null : speed,
      frames_per_second: FRAMES_PER_SECOND,
    };
  }
}
