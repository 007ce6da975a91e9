/** What a mouse, a finger or the keyboard does on the plot. All three come down to point, press, move and release. */

import { distance } from "../../geometry/vector.js";
import { paintRing } from "../../paint/callouts.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { listenToKeys } from "./keys.js";
import { handleDrag, lineDrag } from "./line-tools.js";
import {
  addPoints,
  ERASER_RADIUS,
  eraseDrag,
  eraseNearest,
  mayEditPoints,
  moveDrag,
  pointsNear,
  sprayDrag,
  sprayRadius,
} from "./point-tools.js";

/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Point } from "../../geometry/vector.js" */
/** @import { FeatureSpace } from "../feature-space.js" */

/**
 * @typedef {object} Drag
 * @property {(to: Point) => void} move
 * @property {() => void} [end]
 * @property {string} cursor
 * @property {import("../../geometry/neuron-id.js").NeuronId} [neuron] The neuron that it holds.
 * @property {Point} [ring] The point that it holds.
 */

/** In pixels: how near is on something, and how far a press may stray and still be a click. */
export const REACH = { fine: 11, coarse: 22 };
const CLICK_SLACK = { fine: 4, coarse: 9 };
const EDGE_SLACK = 8;

export class Hand {
  /** Where the pointer or the keyboard's crosshair is. @type {Point | null} */
  at = null;
  byKeyboard = false;
  /** @type {"fine" | "coarse"} */
  #aim = "fine";
  /** @type {{ from: Point, drag: Drag | null, moved: boolean } | null} */
  #press = null;
  /** What a press here would take hold of. @type {Drag | null} */
  #offer = null;
  #hovers = false;

  /** @param {FeatureSpace} view */
  constructor(view) {
    this.view = view;
    const { canvas } = view;
    /** @param {(at: Point, event: PointerEvent) => void} act @returns {(event: PointerEvent) => void} */
    const pointing = (act) => (event) => {
      if (!event.isPrimary) return;
      this.byKeyboard = false;
      this.#aim = event.pointerType === "touch" ? "coarse" : "fine";
      act(view.pointerAt(event), event);
    };
    canvas.onpointerdown = pointing((at, { button, pointerId }) => {
      if (button !== 0) return;
      canvas.setPointerCapture(pointerId);
      this.press(at);
    });
    canvas.onpointermove = pointing((at) => this.move(at));
    canvas.onpointerup = pointing(() => this.release());
    canvas.onpointercancel = canvas.onpointerleave = () => this.leave();
    listenToKeys(this);
  }

  get isPressed() {
    return this.#press !== null;
  }

  /** @param {Point} at */
  press(at) {
    const { plot } = this.view;
    this.at = at;
    if (!plot) return;
    const drag = this.#grab(plot, at);
    if (drag || plot.contains(...at, EDGE_SLACK)) this.#press = { from: at, drag, moved: false };
  }

  /** @param {Point} at */
  move(at) {
    const { plot } = this.view;
    const press = this.#press;
    this.at = at;
    if (!plot) return;
    if (press) {
      press.moved ||= this.byKeyboard || distance(press.from, at) > CLICK_SLACK[this.#aim];
      if (press.moved) press.drag?.move(at);
    } else this.#hover(plot, at);
    const cursor = (press?.drag ?? this.#offer)?.cursor ?? "default";
    this.view.canvas.style.cursor = cursor === "grabbing" && !press ? "grab" : cursor;
    this.view.invalidate();
  }

  release() {
    const { plot } = this.view;
    const press = this.#press;
    this.#press = this.#offer = null;
    if (press?.moved) press.drag?.end?.();
    else if (press && plot) this.#click(plot, press.from, press.drag);
    this.view.invalidate();
  }

  /** Lets go without a click. */
  leave() {
    if (this.#press?.moved) this.#press.drag?.end?.();
    this.#press = this.#offer = this.at = null;
    this.#setHover(null);
    this.view.invalidate();
  }

  /** @param {CanvasRenderingContext2D} context @param {import("../../paint/palette.js").Palette} palette */
  paint(context, palette) {
    const { plot, points } = this.view;
    if (!plot || !this.at) return;
    const { ring, neuron } = this.#press?.drag ?? this.#offer ?? {};
    if (ring) paintRing(context, ring, points.radius + 4, palette.accent, palette);
    if (this.byKeyboard) paintRing(context, this.at, this.#press ? 3 : 7, palette.accent, palette, true);
    const radius = { erase: ERASER_RADIUS, spray: sprayRadius(plot) }[session.tool];
    if (radius && !neuron && plot.contains(...this.at))
      paintRing(context, this.at, radius, palette.muted, palette);
  }

  /** @param {Plot} plot @param {Point} at */
  #hover(plot, at) {
    const inside = plot.contains(...at);
    this.#offer = this.#grab(plot, at);
    const line = inside && session.tool !== "move" ? this.view.lines.lineNear(at, 3) : null;
    this.#setHover(this.#offer?.neuron ?? (line ? { layer: line.layer, neuron: line.neuron } : null));
    if (inside && (session.tool === "probe" || session.experiment.view.tab === "probe")) probe(plot, at);
  }

  /** Leaves alone a highlight that another view has set. @param {import("../../geometry/neuron-id.js").NeuronId | null} neuron */
  #setHover(neuron) {
    if (neuron || this.#hovers) session.hover(neuron);
    this.#hovers = neuron !== null;
  }

  /** What a drag from here would do. @param {Plot} plot @param {Point} at @returns {Drag | null} */
  #grab(plot, at) {
    const { lines, overlays } = this.view;
    const { tool } = session;
    const reach = REACH[this.#aim];
    for (const overlay of overlays) {
      const drag = overlay.grab?.(at, plot);
      if (drag) return drag;
    }
    const inside = plot.contains(...at, EDGE_SLACK);
    if (tool === "probe") return inside ? { cursor: "crosshair", move: (to) => probe(plot, to) } : null;
    // Among the tools that draw, only a press right on a handle takes it.
    const handle = tool === "erase" ? null : handleDrag(lines, at, tool === "move" ? reach : REACH.fine);
    if (handle) return handle;
    if (!inside) return null;
    if (tool === "move" || !mayEditPoints()) {
      const line = lines.lineNear(at, reach * 0.7);
      // Next to a line, a point has to be hit squarely.
      const [point] = mayEditPoints() ? pointsNear(plot, at, line ? this.view.points.radius + 1 : reach) : [];
      if (point) return moveDrag(plot, at, point);
      return line ? lineDrag(lines, line, at, "line") : null;
    }
    return tool === "erase" ? eraseDrag(plot, at) : sprayDrag(plot, at, tool === "spray" ? "spray" : "add");
  }

  /** @param {Plot} plot @param {Point} at @param {Drag | null} drag */
  #click(plot, at, drag) {
    const { tool } = session;
    if (tool === "probe") probe(plot, at);
    else if (tool === "move" || !mayEditPoints()) session.select(drag?.neuron ?? null);
    else if (tool === "erase") eraseNearest(plot, at, Math.max(ERASER_RADIUS, REACH[this.#aim]));
    else if (plot.contains(...at, EDGE_SLACK)) addPoints(plot, at, tool === "spray" ? "spray" : "add");
  }
}

/** @param {Plot} plot @param {Point} at */
function probe(plot, at) {
  session.setProbe(scene.slice.rowAt(...plot.toValue(...plot.confine(...at))));
}
