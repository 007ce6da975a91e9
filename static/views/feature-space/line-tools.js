/** Hands on a neuron's plane: shifting, turning and stretching it. */

import { sameNeuron } from "../../geometry/neuron-id.js";
import { Plane } from "../../geometry/plane.js";
import { along, between, distance, resized, turned } from "../../geometry/vector.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { normalLength, steepnessOf } from "./lines.js";

/** @import { Point } from "../../geometry/vector.js" */
/** @import { Drag } from "./hand.js" */
/** @import { Line, Lines } from "./lines.js" */

// A hand that turns a normal wobbles in and out by this many pixels without meaning to stretch it.
const WOBBLE = 8;
const STEP_TURN = Math.PI / 36;
const STEP_SHIFT = 1 / 50;
const STEP_FACTOR = 1.25;

/**
 * @param {Lines} lines @param {Line} line
 * @param {Point} from Where the hand took hold. @param {"number" | "line" | "tip"} part @returns {Drag}
 */
export function lineDrag(lines, line, from, part) {
  const gesture = Symbol("plane");
  const { anchor, tip, slope } = line;
  const id = { layer: lines.base + line.layer, neuron: line.neuron };
  const shape = String(session.layout.sizes);
  const plane = lines.planeOf(line);
  const { plot } = plane;

  /** @param {Point} to */
  const shiftTo = (to) => {
    const at = plot.confine(...(part === "line" ? to : along(anchor, between(from, to), 1)));
    lines.grip(line, at);
    return plane.through(at);
  };
  /** @param {Point} to */
  const aimAt = (to) => {
    const normal = between(anchor, along(tip, between(from, to), 1));
    const length = Math.hypot(...normal);
    const steepness = Math.hypot(...slope);
    const shown = distance(anchor, tip);
    // The normal may have been cut short to fit, so it is the change in its length that counts.
    const asked = normalLength(steepness, plot) + length - shown;
    const stretched = Math.abs(length - shown) > WOBBLE;
    lines.grip(line, anchor);
    return plane.aimed(
      anchor,
      resized(length ? normal : slope, stretched ? steepnessOf(asked, plot) : steepness),
    );
  };
  return {
    cursor: "grabbing",
    neuron: id,
    move(to) {
      if (shape !== String(session.layout.sizes)) return;
      if (!sameNeuron(session.selected, id)) session.select(id);
      session.setWeights(id.layer, id.neuron, part === "tip" ? aimAt(to) : shiftTo(to), gesture);
    },
  };
}

/** A drag of the number or the normal within reach. @param {Lines} lines @param {Point} at @param {number} reach */
export function handleDrag(lines, at, reach) {
  const handle = lines.handleNear(at, reach);
  return handle ? lineDrag(lines, handle.line, at, handle.turns ? "tip" : "number") : null;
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

/** Whether a nudge can be made to the selected neuron. @param {Lines} lines @param {string} name */
export function canNudge(lines, name) {
  const line = lines.find(session.selected);
  if (!line) return false;
  const { pinned, straight, slice } = lines.planeOf(line);
  if (name === "back" || name === "forward") return !pinned;
  return (name !== "left" && name !== "right") || (straight && !slice.isLine);
}

/** @param {Lines} lines @param {string} name One of `NUDGES`. */
export function nudge(lines, name) {
  const line = lines.find(session.selected);
  if (!line || !canNudge(lines, name)) return;
  // Two presses can fall within one frame, so the lines as last painted may be a press behind.
  const plane = new Plane(scene.model, scene.slice, lines.planeOf(line).plot, line);
  lines.grip(line, line.anchor);
  session.setWeights(line.layer, line.neuron, NUDGES[name](plane, line));
}
