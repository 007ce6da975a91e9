/**
 * The page's one session: the run as the page knows it, and everything that can be done to it.
 *
 * Events: `setup` (settings, shape or view), `points`, `frame` (figures or weights), `history`,
 * `opened` (other work replaced the run), `shelved` (new data replaced the user's points), `playing`, `focus` (selected, hovered, probe), `tool` (tool, brush),
 * `undo`, `theme`, `connection` (online, following), `blocked` (an edit while following), and `refusal`, whose `detail` is a sentence for the user.
 *
 * Edits never reject: they resolve to whether they were made, and a refusal is shown to the user.
 */

import { formatCount } from "../ui/format.js";
import {
  composedChange,
  editChange,
  loadChange,
  pointsChange,
  returnChange,
  weightsChange,
} from "./changes.js";
import { Connection } from "./connection.js";
import { within } from "./fields.js";
import { Link, Offline } from "./link.js";
import { Pace } from "./pace.js";
import { changeRows, pointsOf } from "./rows.js";
import { RunState } from "./run-state.js";
import { Saver } from "./saver.js";
import { Sync } from "./sync.js";
import { UndoStack } from "./undo.js";

/** @typedef {import("./link.js").Message} Message */
/** @typedef {import("./run-state.js").NeuronId} NeuronId */
/** @typedef {import("./rows.js").RowChange} RowChange */

const EDITS = ["configure", "neuron", "reset", "restore"];

export class Session extends RunState {
  link = new Link();
  sync = new Sync(this);
  pace = new Pace(this);
  saver = new Saver(this);
  connection = new Connection(this);
  steps = new UndoStack(() => this.emit("undo"));
  tool = "add";
  /** The class, or the target value, of new points. */
  brush = 0;
  /** Run on each new socket before the work is resumed, such as joining a room. @type {(() => Promise<unknown>)[]} */
  greetings = [];
  /** The most rows and cells that the server takes, so that points drawn offline are never refused later. */
  limits = { rows: Infinity, cells: Infinity };
  /** @type {Promise<void>} Resolves once there is an experiment to show. */
  ready = new Promise((resolve) => this.addEventListener("setup", () => resolve(), { once: true }));

  constructor() {
    super();
    document.addEventListener("np-theme", () => this.emit("theme"));
  }

  get online() {
    return this.link.isOpen && (this.sync.live || this.following);
  }

  get following() {
    return this.connection.aside !== null;
  }

  start() {
    return this.connection.start();
  }

  /** Set fields by dotted name. Changes to `view` alone are made at once, also offline. @param {Record<string, unknown>} changes @param {unknown} [gesture] */
  async configure(changes, gesture) {
    if (!within(changes, "view")) return this.send({ type: "configure", changes }, gesture);
    this.takeFields(changes);
    if (this.following) return true;
    this.sync.noteView(changes);
    this.sync.flushSoon();
    if ("view.speed" in changes && this.playing) this.pace.send();
    return true;
  }

  /** Calls that share a `gesture` token are one undo step. @param {{learn?: RowChange, test?: RowChange}} change @param {unknown} [gesture] */
  async editPoints(change, gesture) {
    const { learn, test } = pointsOf(this.experiment);
    const points = { learn: changeRows(learn, change.learn), test: changeRows(test, change.test) };
    const width = this.experiment.data.feature_names?.length ?? 1;
    const most = Math.min(this.limits.rows, Math.floor(this.limits.cells / width));
    if (points.learn.x.length + points.test.x.length > most) {
      this.refuse(new Error(`There can be no more than ${formatCount(most)} points.`));
      return false;
    }
    this.saver.drewPoints ||= !this.following;
    return this.#perform(pointsChange(this, points), "points", gesture);
  }

  /** A null keeps that weight. @param {number} layer @param {number} neuron @param {ArrayLike<number | null>} weights @param {unknown} [gesture] */
  setWeights(layer, neuron, weights, gesture) {
    const change = weightsChange(this, { layer, neuron, weights: Array.from(weights) });
    return this.#perform(change, `${layer},${neuron}`, gesture);
  }

  /** @param {Api.EditNeuron["action"]} action */
  editNeuron(action, layer = 0, neuron = 0) {
    return this.send({ type: "neuron", action, layer, neuron });
  }

  /** For an edit that builds on the present state: `compose` runs once all earlier edits have been answered. @param {import("./changes.js").Compose} compose */
  editInTurn(compose) {
    return this.#perform(composedChange(this, compose), "edit");
  }

  /** Replace the work, which can be had back by undo and, if shelved, from the recent list. @param {object} experiment @param {unknown} [gesture] */
  open(experiment, gesture, { shelve = true } = {}) {
    const begins = gesture === undefined || gesture !== this.steps.past.at(-1)?.gesture;
    return this.#perform(loadChange(this, experiment, { shelve: shelve && begins }), "work", gesture);
  }

  /** Go back to work from the recent list. @param {import("./store.js").Work} work */
  reopen(work) {
    return this.#perform(returnChange(this, work), "work");
  }

  /** Any socket message about the run, in order with the others; edits can be undone. @param {Message} message @param {unknown} [gesture] @returns {Promise<boolean>} */
  async send(message, gesture) {
    const { type } = message;
    if (type === "points") return this.editPoints({ learn: message.learn, test: message.test }, gesture);
    if (type === "weights") return this.setWeights(message.layer, message.neuron, message.weights, gesture);
    if (type === "load") return this.open(message.experiment);
    if (EDITS.includes(type)) {
      const subject = `${type} ${Object.keys(message.changes ?? {})} ${message.action}`;
      return this.#perform(editChange(this, message), subject, gesture);
    }
    if (!this.#mayEdit()) return false;
    if (type === "play" || type === "pause") {
      this.playing = type === "play";
      this.emit("playing");
      await this.pace.send();
      return true;
    }
    if (this.playing && (type === "step" || type === "rewind")) this.send({ type: "pause" });
    const answer = await this.sync
      .enqueue(() => this.sync.request(message))
      .catch((error) => this.refuse(error));
    return answer !== null;
  }

  /** Rejects with the server's reason, or with `Offline`. @param {string} question @param {object} [params] @returns {Promise<any>} */
  async ask(question, params = {}) {
    if (!this.online) throw new Offline();
    const type = this.following ? "ask_presented" : "ask";
    return (await this.link.request({ type, question, params })).result;
  }

  /** The experiment with its exact weights and progress; offline or following, with those on screen. */
  async current() {
    await this.ready;
    await this.sync.enqueue(() => this.sync.request({ type: "snapshot" })).catch(() => {});
    return this.held().experiment;
  }

  undo() {
    return this.#travel(this.steps.past, this.steps.future);
  }

  redo() {
    return this.#travel(this.steps.future, this.steps.past);
  }

  /** @param {NeuronId | null} neuron */
  select(neuron) {
    this.selected = neuron;
    this.emit("focus");
  }

  /** @param {NeuronId | null} neuron */
  hover(neuron) {
    if (neuron?.layer === this.hovered?.layer && neuron?.neuron === this.hovered?.neuron) return;
    this.hovered = neuron;
    this.emit("focus");
  }

  /** @param {number[] | null} row */
  setProbe(row) {
    this.probe = row;
    this.emit("focus");
  }

  /** @param {string} tool */
  setTool(tool, brush = this.brush) {
    this.tool = tool;
    this.brush = brush;
    this.emit("tool");
  }

  /** Show the setups and frames that now arrive from someone else. Edits are off, and the user's work is kept. */
  follow() {
    this.connection.follow();
  }

  /** Go back to the user's own work, or, with `copy`, carry on from what was followed. */
  unfollow({ copy = false } = {}) {
    return this.connection.unfollow(copy);
  }

  /** Tell the user why something was not done. @param {Error} error @returns {null} */
  refuse(error) {
    this.dispatchEvent(new CustomEvent("refusal", { detail: error.message }));
    return null;
  }

  /** @param {import("./undo.js").Change} change @param {string} subject @param {unknown} [gesture] */
  async #perform(change, subject, gesture) {
    return this.#mayEdit() && this.steps.perform(change, subject, gesture);
  }

  /** @param {import("./undo.js").Step[]} from @param {import("./undo.js").Step[]} to */
  async #travel(from, to) {
    if (from.at(-1)?.local === false && !this.online) this.refuse(new Offline());
    else if (this.#mayEdit()) await this.steps.travel(from, to);
  }

  #mayEdit() {
    if (this.following) this.emit("blocked");
    return !this.following;
  }
}

export const session = new Session();
