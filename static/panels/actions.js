/** What the run bar's buttons and the keyboard can do, by the name that `view.hidden` knows each by. */

import { session } from "../state/session.js";
import { find } from "../ui/dom.js";

const SEEDS = 1_000_000;

/** @type {Record<string, () => unknown>} */
export const actions = {
  train: () => session.send({ type: session.playing ? "pause" : "play" }),
  step: () => session.send({ type: "step", unit: find("#step-unit", HTMLSelectElement).value }),
  reset: () => pauseAnd({ type: "reset" }),
  new_weights: () => {
    const seed = (session.experiment.seed + 1 + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS;
    return pauseAnd({ type: "configure", changes: { seed } });
  },
  undo: () => session.undo(),
  redo: () => session.redo(),
};

/** So that the start can be looked at. @param {import("../state/link.js").Message} message */
function pauseAnd(message) {
  if (session.playing) session.send({ type: "pause" });
  return session.send(message);
}
