/**
 * Keeps the server's run in step with the page. Points, weights and the view change on the page first and
 * are sent afterwards. One message is in flight at a time, so a fast hand on a slow line sends fewer, larger ones.
 */

import { withFields } from "./fields.js";
import { emptyHistory } from "./history.js";
import { Offline } from "./link.js";
import { diffRows, filterRows, pointsOf } from "./rows.js";

/** @typedef {import("./link.js").Message} Message */

const MOST_QUEUED = 64;
const SHORTEST_GAP_MS = 25;

export class Sync {
  /** Whether the server holds this page's run. */
  live = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #queued = 0;
  #flushQueued = false;
  /** The rows that the server has. @type {import("./rows.js").Points | null} */
  #sentPoints = null;
  /** Hand edits that no frame reflects yet; `id` is null until one is sent. @type {Map<string, import("./run-state.js").WeightEdit & {id: number | null}>} */
  #weightEdits = new Map();
  /** @type {Record<string, unknown>} */
  #unsentView = {};
  /** From the latest setup. @type {{revision: number, view: Api.View} | null} */
  #confirmed = null;
  /** What the next setup stands for: other work, the same work again, or an edit. @type {"opened" | "resumed" | "points" | "edit"} */
  #expected = "edit";
  /** Frames older than this request say nothing about whether the run plays. */
  #lastCommand = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.link = session.link;
  }

  /** Runs after everything asked for earlier. @template T @param {() => Promise<T>} task @returns {Promise<T>} */
  enqueue(task) {
    if (this.#queued >= MOST_QUEUED)
      return Promise.reject(new Error("The server is still busy with earlier changes."));
    this.#queued++;
    const result = this.#queue.then(task).finally(() => this.#queued--);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** For use inside a queued task. @param {Message} message */
  async request(message) {
    if (!this.live) throw new Offline();
    return this.#send(message, "edit");
  }

  /** Replace the run with other work. For use inside a queued task. @param {object} experiment @param {import("./history.js").History} [history] */
  async load(experiment, history) {
    await this.#send({ type: "load", experiment, history }, "opened");
    this.live = true;
  }

  /** Give a server that has just been reached the work that the page holds. For use inside a queued task. */
  async resume() {
    const { experiment, history } = this.session.held();
    // Points of a class that the network does not have yet must arrive as an edit, which grows the network.
    const classes =
      experiment.data.task === "regression" ? Infinity : (experiment.data.class_names?.length ?? 2);
    const known = (/** @type {Api.Rows} */ rows) =>
      rows.y.some((label) => label >= classes) ? filterRows(rows, (index) => rows.y[index] < classes) : rows;
    const { learn, test } = pointsOf(experiment);
    this.#sentPoints = { learn: known(learn), test: known(test) };
    this.#forgetEdits();
    const data = { ...experiment.data, ...this.#sentPoints };
    await this.#send({ type: "load", experiment: { ...experiment, data }, history }, "resumed");
    this.live = true;
    await this.#flush();
  }

  /** @param {import("./run-state.js").WeightEdit} edit */
  noteWeights(edit) {
    const key = `${edit.layer},${edit.neuron}`;
    const earlier = this.#weightEdits.get(key);
    const unsent = earlier?.id === null ? earlier.weights : [];
    const weights = edit.weights.map((weight, index) => weight ?? unsent[index] ?? null);
    this.#weightEdits.set(key, { ...edit, weights, id: null });
  }

  /** @param {Record<string, unknown>} changes */
  noteView(changes) {
    Object.assign(this.#unsentView, changes);
  }

  /** Send what has changed on the page, soon. */
  flushSoon() {
    if (this.#flushQueued || !this.live) return;
    this.#flushQueued = true;
    this.enqueue(async () => {
      this.#flushQueued = false;
      await Promise.all([this.#flush(), new Promise((resolve) => setTimeout(resolve, SHORTEST_GAP_MS))]);
    }).catch((error) => {
      this.#flushQueued = false;
      if (!(error instanceof Offline)) this.session.refuse(error);
    });
  }

  /** @param {Message} message */
  receive(message) {
    const { session } = this;
    if (message.type === "error") session.refuse(new Error(message.detail));
    if (message.type === "setup") this.#takeSetup(/** @type {Api.Setup} */ (message));
    if (!session.loaded) return;
    if (message.type === "history") session.takeHistory(/** @type {Api.History} */ (message));
    if (message.revision !== this.#confirmed?.revision) return;
    if (message.type === "frame") this.#takeFrame(/** @type {Api.Frame} */ (message));
    if (message.type === "snapshot") {
      session.takeSnapshot(/** @type {Api.Snapshot} */ (message));
      this.#showWeightEdits();
    }
  }

  /** @param {Message} message @param {"opened" | "resumed" | "points" | "edit"} expected */
  async #send(message, expected) {
    this.#expected = expected;
    const answer = this.link.request(message);
    if (["load", "play", "pause", "step", "rewind"].includes(message.type))
      this.#lastCommand = this.link.lastId;
    try {
      return await answer;
    } catch (error) {
      this.#lastCommand = 0; // No frame will name a request that failed.
      throw error;
    } finally {
      this.#expected = "edit";
    }
  }

  async #flush() {
    if (!this.live) return;
    await this.#flushPoints();
    await this.#flushWeights();
    await this.#flushView();
  }

  async #flushWeights() {
    for (const [key, edit] of [...this.#weightEdits]) {
      if (edit.id !== null) continue;
      const { layer, neuron, weights } = edit;
      edit.id = this.link.lastId + 1;
      await this.request({ type: "weights", layer, neuron, weights }).catch((error) => {
        this.#weightEdits.delete(key);
        if (!(error instanceof Offline)) this.link.post({ type: "snapshot" });
        throw error;
      });
    }
  }

  async #flushView() {
    const changes = this.#unsentView;
    if (!Object.keys(changes).length) return;
    this.#unsentView = {};
    await this.request({ type: "configure", changes }).catch((error) => {
      if (!(error instanceof Offline)) this.session.takeFields({ view: this.#confirmed?.view });
      throw error;
    });
  }

  async #flushPoints() {
    const [sent, now] = [this.#sentPoints, pointsOf(this.session.experiment)];
    if (!sent || (sent.learn === now.learn && sent.test === now.test)) return;
    const edit = {
      type: "points",
      learn: diffRows(sent.learn, now.learn),
      test: diffRows(sent.test, now.test),
    };
    try {
      await this.#send(edit, "points");
      this.#sentPoints = now;
    } catch (error) {
      if (!(error instanceof Offline)) this.session.takePoints(sent);
      throw error;
    }
  }

  /** @param {Api.Setup} setup */
  #takeSetup({ experiment, layout, keeps_rows, revision }) {
    const { session } = this;
    this.#confirmed = { revision, view: experiment.view };
    if (this.#expected === "opened") {
      this.#forgetEdits();
      session.history = emptyHistory();
      session.frame = null;
      session.playing = false;
      session.selected = null;
    }
    const ownRows =
      session.loaded && (keeps_rows || this.#expected === "resumed" || this.#expected === "points");
    const points = pointsOf(ownRows ? session.experiment : experiment);
    if (!ownRows) this.#sentPoints = points;
    const changes = { ...this.#unsentView, "data.learn": points.learn, "data.test": points.test };
    session.takeSetup(withFields(experiment, changes), layout);
    this.#showWeightEdits();
    if (this.#expected === "opened") session.emit("opened", "history", "playing");
  }

  /** @param {Api.Frame} frame */
  #takeFrame(frame) {
    const { session } = this;
    const seen = frame.seen ?? 0;
    session.takeFrame(frame);
    for (const [key, { id }] of this.#weightEdits)
      if (id !== null && id <= seen) this.#weightEdits.delete(key);
    this.#showWeightEdits();
    const upToDate = session.following || (this.live && seen >= this.#lastCommand && !session.pace.unsettled);
    if (upToDate && frame.playing !== session.playing) {
      session.playing = frame.playing;
      session.emit("playing");
    }
  }

  #showWeightEdits() {
    for (const edit of this.#weightEdits.values()) this.session.takeWeights(edit);
    this.session.emit("frame");
  }

  #forgetEdits() {
    this.#weightEdits.clear();
    this.#unsentView = {};
  }
}
