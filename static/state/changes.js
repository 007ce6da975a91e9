/** Each kind of change to the work, and how it is taken back. */

import { field, within } from "./fields.js";
import { pointsOf } from "./rows.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./undo.js").Change} Change */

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

/** @param {Session} session @param {object} experiment @param {{history?: import("./history.js").History, shelve?: boolean}} [options] @returns {Change} */
export function loadChange(session, experiment, { history, shelve = true } = {}) {
  return onServer(session, async () => {
    const before = session.loaded ? session.held() : null;
    if (shelve) await session.saver.shelve();
    await session.sync.load(experiment, history);
    session.emit("connection");
    return before ? loadChange(session, before.experiment, { history: before.history }) : NOTHING;
  });
}

/** An edit that the server makes. @param {Session} session @param {import("./link.js").Message} message @returns {Change} */
export function editChange(session, message) {
  return onServer(session, async () => {
    const before = session.held();
    const changes = message.changes ?? {};
    const newData = Object.keys(changes).some((name) => name.startsWith("data."));
    if (newData && session.saver.holdsOwnPoints) await session.saver.shelve();
    const { undo } = await session.sync.request(message);
    if (message.type === "configure" && within(changes, "training", "scoring")) {
      // A new method brings its own rate, so the rate goes back with it.
      const names = ["training.learning_rate", ...Object.keys(changes)];
      const old = Object.fromEntries(names.map((name) => [name, field(before.experiment, name)]));
      return editChange(session, { type: "configure", changes: old });
    }
    if (undo && within(changes, "network", "seed")) return editChange(session, undo);
    return loadChange(session, before.experiment, { history: before.history });
  });
}

/** @type {Change} */
const NOTHING = { local: true, run: async () => NOTHING };

/** @param {Session} session @param {() => Promise<Change>} task @returns {Change} */
function onServer(session, task) {
  const run = () =>
    session.sync.enqueue(task).catch((error) => {
      session.refuse(error);
      return null;
    });
  return { local: false, run };
}
