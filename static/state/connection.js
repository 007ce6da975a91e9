/** Gets work onto the page and onto the server: at the start, on each new socket, and after following a teacher. */

import { loadChange } from "./changes.js";
import { Offline } from "./link.js";
import { linkedExperiment, opening } from "./opening.js";

/** @typedef {import("./run-state.js").Held} Held */
/** @typedef {import("./store.js").Work} Work */

const TRIES_TO_RESUME = 3;

export class Connection {
  /** The user's own work, set aside while following someone else's. @type {{held: Held | null} | null} */
  aside = null;
  /** What the address asks for, until the server has opened or refused it. @type {object | null} */
  #linked = null;
  #refusals = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Opens this page's own work, as after a reload; or else a link; or else the latest work. */
  async start() {
    const { session } = this;
    const { link, saver, sync } = session;
    const own = await saver.ofThisPage();
    if (!own) this.#linked = await linkedExperiment().catch((error) => session.refuse(error));
    this.#show(own ?? (this.#linked ? null : await saver.latest()), own?.held.playing);
    saver.watch();
    link.addEventListener("open", () => this.#bringUp(session.greetings));
    link.addEventListener("close", () => {
      sync.live = false;
      session.emit("connection");
    });
    link.addEventListener("message", (event) => sync.receive(/** @type {CustomEvent} */ (event).detail));
    link.connect();
  }

  follow() {
    const { session } = this;
    if (this.aside) return;
    session.saver.save();
    this.aside = { held: session.loaded ? session.held() : null };
    session.sync.live = false;
    session.emit("connection");
  }

  /** @param {boolean} copy */
  async unfollow(copy) {
    const { session, aside } = this;
    if (!aside) return;
    const followed = session.loaded ? session.held() : null;
    const own = aside.held ?? followed;
    this.aside = null;
    if (own) session.takeHeld({ ...own, playing: false });
    await this.#bringUp([]);
    if (!copy || !aside.held || !followed) return;
    const change = loadChange(session, followed.experiment, { history: followed.history });
    await session.steps.perform(change, "work");
  }

  /** @param {Work | null} work */
  #show(work, playing = false) {
    this.session.saver.begin(work);
    if (!work) return;
    if (this.aside) this.aside.held = work.held;
    else this.session.takeHeld({ ...work.held, playing });
  }

  /** @param {(() => Promise<unknown>)[]} greetings */
  async #bringUp(greetings) {
    const { session } = this;
    const task = async () => {
      for (const greet of greetings) await greet().catch(this.#report);
      if (!this.aside) await this.#load();
    };
    const loading = session.sync
      .enqueue(task)
      .catch((error) => error instanceof Offline || session.refuse(error));
    await session.pace.resumeAfter(loading);
    session.emit("connection");
  }

  async #load() {
    const { session } = this;
    const { saver, sync } = session;
    if (this.#linked) {
      await sync.load(this.#linked).catch(this.#report);
      this.#linked = null;
      if (sync.live) return;
      this.#show(await saver.latest());
    }
    if (session.loaded) {
      await sync.resume().catch(this.#report);
      this.#refusals = sync.live ? 0 : this.#refusals + 1;
      if (sync.live) return;
      // The fault may pass, as when a worker has just died. If not, this server has lower limits than the last.
      if (this.#refusals < TRIES_TO_RESUME) return session.link.drop();
      await saver.shelve();
      session.refuse(new Error("This server cannot continue your work. It is kept under Recent."));
    }
    await sync.load((await opening.fallback()) ?? {});
  }

  /** Shows a refusal and carries on; losing the server ends the attempt. @param {Error} error */
  #report = (error) => {
    if (error instanceof Offline) throw error;
    this.session.refuse(error);
  };
}
