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
    this.#plot = new Plot(plotBox(width, height, 1), slice.x, slice.y);
    const [across, up] = slice.axes.map((column) => names?.[column] ?? "");
    paintAxes(context, this.#plot, palette, { x: across, y: up });
    const boxes = this.grouping ? boxesAfter(this.grouping, this.seen) : [];
    const newest = this.grouping?.box[this.seen - 1];
    // From the far end of the palette, since boxes have nothing to do with the classes.
    const colourOf = (/** @type {number} */ box) => palette.classes[2 + (box % (palette.classes.length - 2))];
    for (const [box, corners] of boxes.entries()) {
      context.fillStyle = context.strokeStyle = colourOf(box);
      context.lineWidth = box === newest ? 2 : 1;
      this.#paintBox(corners, boxes.length <= MOST_NUMBERED ? String(box + 1) : "");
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
  }

  /** @param {number[]} corners @param {string} number */
  #paintBox([lowX, lowY, highX, highY], number) {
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
    Object.assign(context, { font: font(10, 600), fillStyle: scene.palette.ink, textBaseline: "bottom" });
    context.fillText(number, left - PADDING, Math.max(11, top - PADDING));
  }
}

customElements.define("np-box-plot", BoxPlot);
