/** `<np-crowd-pad>`: the class's points. With `onPlace` set, a click, a tap or Enter places one. */

import { clamp, Plot } from "../geometry/scale.js";
import { paintAxes, plotBox } from "../paint/axes.js";
import { paintRing } from "../paint/callouts.js";
import { CanvasView } from "../paint/canvas-view.js";
import { Marks, radiusFor } from "../paint/marks.js";
import { currentPalette } from "../paint/palette.js";
import { plural } from "./parts.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class CrowdPad extends CanvasView {
  /** @type {((at: number[]) => void) | null} */
  onPlace = null;
  /** @type {Plot | null} */
  plot = null;
  /** @type {Api.Rows} */
  #rows = { x: [], y: [] };
  /** @type {[number, number]} */
  #cursor = [0.5, 0.5];

  /** @param {Api.Rows} rows */
  show(rows) {
    this.#rows = rows;
    const keys = this.onPlace ? " Arrow keys move the cursor, and Enter places a point." : "";
    this.canvas.ariaLabel = `Crowd data: ${plural(rows.y.length, "point")}.${keys}`;
    this.canvas.role = this.onPlace ? "application" : "img";
    if (this.onPlace) this.canvas.tabIndex = 0;
    this.invalidate();
  }

  mount() {
    this.canvas.onfocus = this.canvas.onblur = this.invalidate;
    this.canvas.onclick = (event) => {
      const at = this.pointerAt(event);
      if (this.plot?.contains(...at))
        this.onPlace?.(this.plot.toValue(...at).map((value) => clamp(value, 0, 1)));
    };
    this.canvas.onkeydown = (event) => {
      const step = STEPS[event.key];
      const moved = (/** @type {number} */ axis) => clamp(this.#cursor[axis] + step[axis] / 25, 0, 1);
      if (step) this.#cursor = [moved(0), moved(1)];
      else if (event.key === "Enter" || event.key === " ") this.onPlace?.(this.#cursor);
      else return;
      event.preventDefault();
      this.invalidate();
    };
  }

  drawIfReady() {
    if (this.visible) this.draw(); // It needs no experiment.
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    const palette = currentPalette();
    const plot = new Plot(plotBox(width, height, 1), [0, 1], [0, 1]);
    const { x, y } = this.#rows;
    const marks = new Marks(palette, radiusFor(y.length, plot.width));
    this.plot = plot;
    paintAxes(context, plot, palette, { x: "x₁", y: "x₂" });
    for (const [index, [x1, x2]] of x.entries()) marks.draw(context, ...plot.toPixel(x1, x2), y[index]);
    if (this.canvas.matches(":focus-visible")) {
      paintRing(context, plot.toPixel(...this.#cursor), 7, palette.ink, palette, true);
    }
  }
}

customElements.define("np-crowd-pad", CrowdPad);
