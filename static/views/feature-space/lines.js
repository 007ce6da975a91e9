/** Where each neuron's line, number and normal go on the plot. */

import { contours } from "../../geometry/contour.js";
import { isNeuron, sameNeuron } from "../../geometry/neuron-id.js";
import { isStraight, Plane, Sounding } from "../../geometry/plane.js";
import { clamp } from "../../geometry/scale.js";
import { along, between, distance, dot, resized, zeroSegment } from "../../geometry/vector.js";
import { pathOf } from "../../paint/decision.js";

/** @import { Grid } from "../../geometry/grid.js" */
/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Point } from "../../geometry/vector.js" */

/**
 * @typedef {object} Shape
 * @property {Path2D} path
 * @property {Point} anchor Where the number sits and the normal starts.
 * @property {Point} slope How the neuron's sum changes from pixel to pixel there.
 */
/** @typedef {NeuronId & Shape & { tip: Point, hasHandles: boolean, muted: boolean }} Line */

/** With more lines than this, handles would bury the data, so only a line in focus has them. */
export const CROWD = 12;
const BADGE_GAP = 24;
const SHORTEST_NORMAL = 20;
const NORMAL_GROWTH = 5;

/** A normal's length shows confidence: how much the sum changes across the plot. @param {number} steepness @param {Plot} plot */
export function normalLength(steepness, plot) {
  return Math.min(plot.width / 3, SHORTEST_NORMAL + NORMAL_GROWTH * Math.sqrt(steepness * plot.width));
}

/** The steepness that a normal of this length stands for. @param {number} length @param {Plot} plot */
export function steepnessOf(length, plot) {
  return (Math.max(2, length - SHORTEST_NORMAL) / NORMAL_GROWTH) ** 2 / plot.width;
}

export class Lines {
  /** Those that cross the plot, as of the last `update`. @type {Line[]} */
  all = [];
  /** The layer of the whole network that the plotted network's first layer is. */
  base = 0;
  /** @type {{ model: Grid["model"], slice: Grid["slice"], plot: Plot } | null} */
  #shown = null;
  /** Where a hand last held each line, as shares of the plot, so that its handles stay there. @type {Map<string, Point>} */
  #grips = new Map();

  get #stage() {
    if (!this.#shown) throw new Error("The lines were used before they were placed");
    return this.#shown;
  }

  /** @param {NeuronId} id @param {Point} at */
  grip({ layer, neuron }, at) {
    const { left, top, width, height } = this.#stage.plot;
    this.#grips.set(`${layer} ${neuron}`, [(at[0] - left) / width, (at[1] - top) / height]);
  }

  /** Lets the handles go back to their usual places. */
  release() {
    this.#grips.clear();
  }

  /** @param {NeuronId} id */
  planeOf(id) {
    const { model, slice, plot } = this.#stage;
    return new Plane(model, slice, plot, id);
  }

  /** @param {NeuronId | null} id */
  find(id) {
    return this.all.find((line) => sameNeuron(line, id));
  }

  /** @param {Grid} grid @param {Plot} plot @param {boolean} firstLayer Whether to show all of it. @param {NeuronId[]} focus */
  update(grid, plot, firstLayer, focus) {
    const { model, slice } = grid;
    const ids = Array.from({ length: firstLayer ? model.sizes[1] : 0 }, (_, neuron) => ({
      layer: 0,
      neuron,
    }));
    const crowded = ids.length > CROWD;
    for (const id of focus) if (!ids.some((other) => sameNeuron(other, id))) ids.push(id);
    this.#shown = { model, slice, plot };
    const corner = new Sounding(model, slice, plot, [plot.left, plot.top]);
    this.all = [];
    for (const { layer, neuron } of ids) {
      const id = { layer, neuron };
      const hasHandles = !crowded || focus.some((other) => sameNeuron(other, id));
      const shape = isStraight(model, layer)
        ? this.#straight(id, plot, corner, !hasHandles)
        : this.#curved(id, plot, grid);
      if (!shape) continue;
      const normal = resized(shape.slope);
      let length = normalLength(Math.hypot(...shape.slope), plot);
      // A tip beyond the canvas could not be taken hold of.
      while (length > SHORTEST_NORMAL && !plot.contains(...along(shape.anchor, normal, length), 8)) length--;
      this.all.push({
        ...id,
        ...shape,
        tip: along(shape.anchor, normal, length),
        hasHandles,
        muted: isNeuron(model.experiment.network, "muted", id),
      });
    }
  }

  /** The number or the normal's tip within reach, the nearest first. @param {Point} at @param {number} reach */
  handleNear(at, reach) {
    const handles = this.all
      .filter((line) => line.hasHandles)
      .flatMap((line) => [
        { line, turns: false, away: distance(at, line.anchor) },
        { line, turns: true, away: distance(at, line.tip) },
      ]);
    return handles.filter(({ away }) => away <= reach).sort((a, b) => a.away - b.away)[0];
  }

  /** @param {Point} at @param {number} reach */
  lineNear(at, reach) {
    const { model, slice, plot } = this.#stage;
    const sounding = new Sounding(model, slice, plot, at);
    const gaps = this.all.map((line) => {
      const away =
        Math.abs(sounding.sum(line.layer, line.neuron)) /
        Math.hypot(...sounding.slope(line.layer, line.neuron));
      return { line, away };
    });
    return gaps.filter(({ away }) => away <= reach).sort((a, b) => a.away - b.away)[0]?.line;
  }

  /** Where a line's handles would like to be: where it was held, or else at its own spot round the edge. @param {NeuronId} id @param {Plot} plot */
  #home({ layer, neuron }, plot) {
    const grip = this.#grips.get(`${layer} ${neuron}`);
    const angle = 2.4 * neuron + layer - 2;
    const [across, down] = grip ?? [0.5 + 0.45 * Math.cos(angle), 0.5 + 0.45 * Math.sin(angle)];
    return {
      held: Boolean(grip),
      spot: /** @type {Point} */ ([plot.left + across * plot.width, plot.top + down * plot.height]),
    };
  }

  /** @param {NeuronId} id @param {Plot} plot @param {Sounding} corner @param {boolean} crowded @returns {Shape | null} */
  #straight(id, plot, corner, crowded) {
    const slope = corner.slope(id.layer, id.neuron);
    const ends = zeroSegment(plot, corner.sum(id.layer, id.neuron), slope);
    if (!ends) return null;
    const { held, spot } = this.#home(id, plot);
    const [near, far] = ends.sort((a, b) => distance(a, spot) - distance(b, spot));
    const length = distance(near, far);
    const direction = resized(between(near, far));
    const usual = crowded ? Math.min(BADGE_GAP, length / 2) : 0.14 * length;
    let offset = held ? clamp(dot(between(near, spot), direction), 0, length) : usual;
    const normal = resized(slope, normalLength(Math.hypot(...slope), plot));
    /** @param {Point} at */
    const isClear = (at) =>
      plot.contains(...along(at, normal, 1)) &&
      this.all.every(({ anchor }) => distance(anchor, at) >= BADGE_GAP);
    // Slide inwards to the first place with room for the handles, if there is one.
    for (let tried = offset; !held && !crowded && tried < length - BADGE_GAP / 2; tried += 2) {
      if (!isClear(along(near, direction, tried))) continue;
      offset = tried;
      break;
    }
    const path = new Path2D();
    path.moveTo(...near);
    path.lineTo(...far);
    return { path, slope, anchor: along(near, direction, offset) };
  }

  /** @param {NeuronId} id @param {Plot} plot @param {Grid} grid @returns {Shape | null} */
  #curved(id, plot, { pass, size }) {
    const sums = pass.sums[id.layer][id.neuron];
    const rings = contours(sums, size);
    const { spot } = this.#home(id, plot);
    const inset = Math.max(0.03, 1 / (size - 1));
    let best = null;
    for (const ring of rings) {
      for (let at = 0; at < ring.length; at += 2) {
        const across = ring[at];
        const down = ring[at + 1];
        if (Math.min(across, down) < inset || Math.max(across, down) > 1 - inset) continue;
        /** @type {Point} */
        const anchor = [plot.left + across * plot.width, plot.top + down * plot.height];
        const away = distance(anchor, spot);
        if (!best || away < best.away) best = { anchor, away, across, down };
      }
    }
    if (!best) return null;
    const node = Math.round(best.down * (size - 1)) * size + Math.round(best.across * (size - 1));
    /** @param {number} step @param {number} side */
    const change = (step, side) => ((sums[node + step] - sums[node - step]) * (size - 1)) / (2 * side);
    return {
      path: pathOf(plot, rings),
      anchor: best.anchor,
      slope: [change(1, plot.width), change(size, plot.height)],
    };
  }
}
