/** The training points and the boxes of adaptive resonance, as they stand after some of the points. */

import { Plot } from "../geometry/scale.js";
import { font, paintAxes, plotBox } from "../paint/axes.js";
import { CanvasView } from "../paint/canvas-view.js";
import { radiusFor } from "../paint/marks.js";
import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";

// A box around one point has no size of its own.
const PADDING = 4;
const MOST_NUMBERED = 30;
const BORDER = PADDING + 2;
// A small plot needs all its room for the boxes, and the feature space beside it has the same axes.
const LEAST_SIDE_WITH_AXES = 340;

/** Each box's corners once `seen` points have been shown. @param {Api.Grouping} grouping @param {number} seen */
export function boxesAfter({ box, corners }, seen) {
  /** @type {number[][]} */
  const boxes = [];
  for (let row = 0; row < seen; row++) boxes[box[row]] = corners[row];
  return boxes;
}

export class BoxPlot extends CanvasView {
  /** @type {Api.Grouping | null} */
  grouping = null;
  seen = 0;
  #plot = new Plot(plotBox(1, 1), [0, 1], [0, 1]);

  mount() {
    this.canvas.addEventListener("click", (event) => {
      const pixel = this.pointerAt(event);
      if (!scene.ready || !this.#plot.contains(...pixel)) return;
      const [x, y] = this.#plot.toValue(...pixel);
      const label = scene.slice.isLine && scene.slice.target ? y : session.brush;
      session.editPoints({ learn: { add: { x: [scene.slice.rowAt(x, y)], y: [label] } } });
    });
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    if (!scene.ready) return;
    const { slice, palette } = scene;
    const { learn, feature_names: names } = session.experiment.data;
    const side = Math.floor(Math.min(width, height)) - 2 * BORDER;
    const hasAxes = side >= LEAST_SIDE_WITH_AXES;
    const bare = { left: Math.floor((width - side) / 2), top: BORDER, width: side, height: side };
    this.#plot = new Plot(hasAxes ? plotBox(width, height, 1) : bare, slice.x, slice.y);
    const [across, up] = slice.axes.map((column) => names?.[column] ?? "");
    if (hasAxes) paintAxes(context, this.#plot, palette, { x: across, y: up });
    else
      Object.assign(context, { strokeStyle: palette.rule }).strokeRect(
        bare.left - 0.5,
        BORDER - 0.5,
        side + 1,
        side + 1,
      );
    const boxes = this.grouping ? boxesAfter(this.grouping, this.seen) : [];
    const newest = this.grouping?.box[this.seen - 1];
    // From the far end of the palette, since boxes have nothing to do with the classes.
    const colourOf = (/** @type {number} */ box) => palette.classes[2 + (box % (palette.classes.length - 2))];
    const tops = [];
    for (const [box, corners] of boxes.entries()) {
      context.fillStyle = context.strokeStyle = colourOf(box);
      context.lineWidth = box === newest ? 2 : 1;
      tops.push(this.#paintBox(corners));
    }

    const rows = learn?.x ?? [];
    const radius = Math.min(3.5, radiusFor(rows.length, this.#plot.width));
    for (const [row, values] of rows.slice(0, this.grouping?.box.length).entries()) {
      const [px, py] = this.#plot.toPixel(...slice.place(values, learn?.y[row] ?? 0));
      context.fillStyle = this.grouping && row < this.seen ? colourOf(this.grouping.box[row]) : palette.rule;
      context.beginPath();
      context.arc(px, py, radius, 0, 2 * Math.PI);
      context.fill();
      if (row !== this.seen - 1) continue;
      context.beginPath();
      context.arc(px, py, radius + 3, 0, 2 * Math.PI);
      Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.5 }).stroke();
    }
    if (boxes.length > MOST_NUMBERED) return;
    for (const [box, top] of tops.entries()) this.#paintNumber(box + 1, top, colourOf(box));
  }

  /** In the box's colour, since boxes overlap. @param {number} number @param {number[]} place @param {string} colour */
  #paintNumber(number, [x, y], colour) {
    const { context } = this;
    const { surface, ink } = scene.palette;
    const middle = Math.max(8, y);
    context.beginPath();
    context.arc(x, middle, 7, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: surface, strokeStyle: colour, lineWidth: 1.5 }).fill();
    context.stroke();
    Object.assign(context, {
      font: font(9, 600),
      fillStyle: ink,
      textAlign: "center",
      textBaseline: "middle",
    });
    context.fillText(String(number), x, middle + 0.5);
  }

  /** Returns the place for its number, on its upper side. @param {number[]} corners */
  #paintBox([lowX, lowY, highX, highY]) {
    const { context } = this;
    const plot = this.#plot;
    // With one input a box is a stretch of the axis.
    const [foot, head] = scene.slice.isLine ? plot.y : [lowY, highY];
    const [left, top] = plot.toPixel(lowX, head);
    const [right, bottom] = plot.toPixel(highX, foot);
    context.beginPath();
    context.roundRect(
      left - PADDING,
      top - PADDING,
      right - left + 2 * PADDING,
      bottom - top + 2 * PADDING,
      3,
    );
    context.stroke();
    context.globalAlpha = 0.1;
    context.fill();
    context.globalAlpha = 1;
    return [(left + right) / 2, top - 2 * PADDING];
  }
}

customElements.define("np-box-plot", BoxPlot);
