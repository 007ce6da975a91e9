/** Hands on a neuron's plane: shifting, turning and stretching it. */

import { Plane } from "../../geometry/plane.js";
import { along, between, resized, turned } from "../../geometry/vector.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { normalLength, steepnessOf } from "./lines.js";

/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Point } from "../../geometry/vector.js" */
/** @import { Drag } from "./hand.js" */
/** @import { Line, Lines, NeuronId } from "./lines.js" */

// A hand that turns a normal wobbles in and out by this many pixels without meaning to stretch it.
const WOBBLE = 8;
const STEP_TURN = Math.PI / 36;
const STEP_SHIFT = 1 / 50;
const STEP_FACTOR = 1.25;

/** @param {Plot} plot @param {NeuronId} id */
function planeOf(plot, id) {
  return new Plane(scene.model, scene.slice, plot, id);
}

/**
 * @param {Lines} lines @param {Plot} plot @param {Line} line
 * @param {Point} from Where the hand took hold. @param {"number" | "line" | "tip"} part @returns {Drag}
 */
export function lineDrag(lines, plot, line, from, part) {
  const gesture = Symbol("plane");
  const { layer, neuron, anchor, tip, slope } = line;
  /** @type {Plane | undefined} */
  let plane;
  return {
    cursor: "grabbing",
    neuron: { layer, neuron },
    move(to) {
      if (!plane) session.select({ layer, neuron });
      plane ??= planeOf(plot, line);
      if (String(plane.model.sizes) !== String(session.layout.sizes)) return;
      const moved = between(from, to);
      if (part !== "tip") {
        const at = plot.confine(...(part === "line" ? to : along(anchor, moved, 1)));
        lines.grip(line, plot, at);
        session.setWeights(layer, neuron, plane.through(at), gesture);
        return;
      }
      const normal = between(anchor, along(tip, moved, 1));
      const length = Math.hypot(...normal);
      if (!length) return;
      const steepness = Math.hypot(...slope);
      const stretched = Math.abs(length - normalLength(steepness, plot)) > WOBBLE;
      const wanted = resized(normal, stretched ? steepnessOf(length, plot) : steepness);
      lines.grip(line, plot, anchor);
      session.setWeights(layer, neuron, plane.aimed(anchor, wanted), gesture);
    },
  };
}

/** What one press of a button or a key does to a plane. @type {Record<string, (plane: Plane, line: Line) => number[]>} */
const NUDGES = {
  back: (plane, line) => shifted(plane, line, -1),
  forward: (plane, line) => shifted(plane, line, 1),
  left: (plane, { anchor }) => plane.aimed(anchor, turned(plane.slopeAt(anchor), -STEP_TURN)),
  right: (plane, { anchor }) => plane.aimed(anchor, turned(plane.slopeAt(anchor), STEP_TURN)),
  softer: (plane) => plane.scaled(1 / STEP_FACTOR),
  sharper: (plane) => plane.scaled(STEP_FACTOR),
  flip: (plane) => plane.flipped(),
};

/** @param {Plane} plane @param {Line} line @param {number} direction */
function shifted({ weights, plot }, { slope }, direction) {
  return weights.with(0, weights[0] - direction * STEP_SHIFT * plot.width * Math.hypot(...slope));
}

/** Whether a nudge can be made to the selected neuron. @param {Lines} lines @param {Plot} plot @param {string} name */
export function canNudge(lines, plot, name) {
  const line = lines.find(session.selected);
  if (!line) return false;
  const { pinned, straight } = planeOf(plot, line);
  if (name === "back" || name === "forward") return !pinned;
  return (name !== "left" && name !== "right") || (straight && !scene.slice.isLine);
}

/** @param {Lines} lines @param {Plot} plot @param {string} name One of `NUDGES`. */
export function nudge(lines, plot, name) {
  const line = lines.find(session.selected);
  if (!line || !canNudge(lines, plot, name)) return;
  lines.grip(line, plot, line.anchor);
  session.setWeights(line.layer, line.neuron, NUDGES[name](planeOf(plot, line), line));
}
