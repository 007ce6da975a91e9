/** Each kind of change to the work, and how it is taken back. */

import { field, within } from "./fields.js";
import { pointsOf } from "./rows.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./undo.js").Change} Change */
/** @typedef {import("./store.js").Work} Work */
/** @typedef {() => import("./link.js").Message | null} Compose gives null when there is nothing to do */

const REPLACES_POINTS = [
  "data",
  "data.preset",
  "data.task",
  "data.columns",
  "data.count",
  "data.noise",
  "data.seed",
];

/** @param {Session} session @param {import("./rows.js").Points} points @returns {Change} */
export function pointsChange(session, points) {
  const run = async () => {
    const before = pointsOf(session.experiment);
    session.takePoints(points);
    session.sync.flushSoon();
    return pointsChange(session, before);
  };
  return { local: true, run };
}

/** @param {Session} session @param {import("./run-state.js").WeightEdit} edit @returns {Change} */
export function weightsChange(session, edit) {
  const run = async () => {
    if (!session.hasNeuron(edit.layer, edit.neuron)) return null;
    const before = session.weightsOf(edit.layer, edit.neuron);
    session.takeWeights(edit);
    session.sync.noteWeights(edit);
    session.sync.flushSoon();
    session.emit("frame");
    return weightsChange(session, { ...edit, weights: before });
  };
  return { local: true, run };
}

/**
 * Replaces the work. `continued` is the shelved work that this brings back, if any.
 * @param {Session} session @param {object} experiment
 * @param {{history?: import("./history.js").History, shelve?: boolean, continued?: Work}} [options] @returns {Change}
 */
export function loadChange(session, experiment, { history, shelve = true, continued } = {}) {
  return onServer(session, async () => {
    const load = () => session.sync.load(experiment, history).then(() => session.emit("connection"));
    if (!session.loaded) return load().then(() => NOTHING);
    if (shelve) return returnChange(session, await shelving(session, load, continued));
    const before = session.held();
    await load();
    return loadChange(session, before.experiment, { history: before.history, shelve });
  });
}

/** @param {Session} session @param {Work} work @returns {Change} */
export function returnChange(session, work) {
  return loadChange(session, work.held.experiment, { history: work.held.history, continued: work });
}

/** An edit that the server makes. @param {Session} session @param {import("./link.js").Message} message @returns {Change} */
export function editChange(session, message) {
  return composedChange(session, () => message);
}

/** An edit that is put into words only when its turn comes. @param {Session} session @param {Compose} compose @returns {Change} */
export function composedChange(session, compose) {
  return onServer(session, async () => {
    const message = compose();
    if (!message) return null;
    const changes = message.changes ?? {};
    const request = () => session.sync.request(message);
    if (REPLACES_POINTS.some((name) => name in changes) && session.saver.holdsOwnPoints) {
      const before = await shelving(session, request);
      if (session.experiment.data.preset) session.emit("shelved");
      return returnChange(session, before);
    }
    const { experiment, history } = session.held();
    const { undo } = await request();
    if (message.type === "configure" && within(changes, "training", "scoring")) {
      // A new method brings its own rate, so the rate goes back with it.
      const names = ["training.learning_rate", ...Object.keys(changes)];
      const old = Object.fromEntries(names.map((name) => [name, field(experiment, name)]));
      return editChange(session, { type: "configure", changes: old });
    }
    if (undo && within(changes, "network", "seed")) return editChange(session, undo);
    return loadChange(session, experiment, { history, shelve: false });
  });
}

/** Leaves the present work on the shelf while it is replaced, and returns it. @param {Session} session @param {() => Promise<unknown>} replace @param {Work} [continued] */
async function shelving({ saver }, replace, continued) {
  const before = await saver.shelve();
  await replace().catch((error) => {
    saver.begin(before);
    throw error;
  });
  // Only now, or a reload on the way would take it off the list with nothing in its place.
  if (continued) saver.carryOn(continued);
  return before;
}

/** @type {Change} */
const NOTHING = { local: true, run: async () => NOTHING };

/** @param {Session} session @param {() => Promise<Change | null>} task @returns {Change} */
function onServer(session, task) {
  const run = () =>
    session.sync.enqueue(task).catch((error) => {
      session.refuse(error);
      return null;
    });
  return { local: false, run };
}
