/** A function, its columns and the network's curve. Drawing on it sets the function; its edges can be moved. */

import { clamp, Plot } from "../geometry/scale.js";
import { MARGIN, paintAxes, plotBox, saveAndClip } from "../paint/axes.js";
import { CanvasView } from "../paint/canvas-view.js";
import { scene } from "../paint/scene.js";
import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { find, setText } from "../ui/dom.js";
import { formatPlain } from "../ui/format.js";
import { edgesOf, moveEdge, nearest, stroke } from "./column-edits.js";
import { changeRecipe } from "./recipe-form.js";
import { latestRecipe } from "./recipes.js";

/** @import { Range } from "../geometry/slice.js" */
/** @import { Choices } from "./recipes.js" */

const DRAWN_VALUES = 101;
const KEY_STEP = 0.005;
// Pixels from the foot of the plot to the middle of the edges' handles.
const RAIL = MARGIN.bottom - 7;

class ColumnPlot extends CanvasView {
  static watches = ["setup", "points", "frame", "recipe", "connection"];
  /** @type {LiveQuestion<Api.Gaps>} */
  #gaps = new LiveQuestion("gaps", () => this.#showError(), 100);
  #plot = new Plot(plotBox(1, 1), [0, 1], [0, 1]);
  /** The edge that keys move, counted from the one at 0. */
  #edge = 1;
  /** @type {{ drawing: boolean, last: [number, number] } | null} */
  #drag = null;

  mount() {
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("lostpointercapture", () => {
      this.#drag = null;
      this.invalidate();
    });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("focus", this.invalidate);
    canvas.addEventListener("blur", this.invalidate);
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    const recipe = latestRecipe();
    if (recipe?.kind !== "columns" || !scene.ready) return;
    this.#gaps.refresh();
    const { model, palette } = scene;
    // The scale must not shift under a stroke that is being drawn.
    const range = this.#drag ? this.#plot.y : padded([model.toTarget(0), model.toTarget(1)]);
    const plot = new Plot(plotBox(width, height - 4), [0, 1], range);
    this.#plot = plot;
    paintAxes(context, plot, palette, { x: "", y: "f(x)" });

    const edges = edgesOf(recipe);
    const along = Array.from({ length: plot.width + 1 }, (_, at) => at / plot.width);
    const middles = edges.slice(1).map((right, at) => (edges[at] + right) / 2);
    const pass = model.runRows([...middles, ...along].map((x) => [x]));
    saveAndClip(context, plot);
    for (const at of middles.keys()) {
      const [left, top] = plot.toPixel(edges[at], model.answer(pass, at));
      const [right, foot] = plot.toPixel(edges[at + 1], 0);
      context.fillStyle = palette.tint(0, at % 2 ? 0.2 : 0.1);
      context.fillRect(left, top, right - left, foot - top);
    }
    context.lineJoin = "round";
    this.#curve(functionPoints(recipe), palette.classes[0], 2);
    this.#curve(
      along.map((x, at) => [x, model.answer(pass, middles.length + at)]),
      palette.ink,
      1.5,
    );
    context.restore();
    this.#paintHandles(edges);
  }

  /** @param {[number, number][]} points @param {string} colour @param {number} lineWidth */
  #curve(points, colour, lineWidth) {
    const { context } = this;
    context.beginPath();
    for (const point of points) context.lineTo(...this.#plot.toPixel(...point));
    Object.assign(context, { strokeStyle: colour, lineWidth }).stroke();
  }

  /** @param {number[]} edges */
  #paintHandles(edges) {
    const { context, canvas } = this;
    const { palette } = scene;
    const plot = this.#plot;
    const inner = edges.length - 2;
    this.#edge = clamp(this.#edge, 1, Math.max(1, inner));
    const active = document.activeElement === canvas && !this.#drag?.drawing;
    context.fillStyle = palette.rule;
    context.fillRect(plot.left, plot.bottom + RAIL - 1, plot.width, 2);
    for (let edge = 1; edge <= inner; edge++) {
      const [px] = plot.toPixel(edges[edge], 0);
      const chosen = active && edge === this.#edge;
      const half = chosen ? 4 : clamp(plot.width / inner / 4, 0.6, 4);
      context.fillStyle = chosen ? palette.accent : palette.muted;
      context.beginPath();
      context.roundRect(px - half, plot.bottom + RAIL - 8, 2 * half, 16, half);
      context.fill();
      if (chosen) context.fillRect(px - 0.5, plot.top, 1, plot.height);
    }
    const at = formatPlain(edges[this.#edge], 3);
    canvas.ariaValueNow = at;
    canvas.ariaValueText = inner
      ? `Edge ${this.#edge} of ${inner}, at ${at}`
      : "One column has no edge to move";
  }

  #showError() {
    const largest = this.#gaps.answer?.largest.function;
    setText(find("[data-testid=largest-error]"), largest === undefined ? "–" : formatPlain(largest, 2));
    this.invalidate();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const recipe = latestRecipe();
    if (event.button !== 0 || recipe?.kind !== "columns") return;
    const pixel = this.pointerAt(event);
    const last = this.#plot.toValue(...this.#plot.confine(...pixel));
    this.#drag = { drawing: pixel[1] <= this.#plot.bottom, last };
    if (!this.#drag.drawing) this.#edge = 1 + nearest(edgesOf(recipe).slice(1, -1), last[0]);
    this.canvas.setPointerCapture(event.pointerId);
    this.invalidate();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pixel = this.pointerAt(event);
    this.canvas.classList.toggle("on-rail", this.#drag ? !this.#drag.drawing : pixel[1] > this.#plot.bottom);
    const recipe = latestRecipe();
    if (!this.#drag || recipe?.kind !== "columns") return;
    const [x, y] = this.#plot.toValue(...this.#plot.confine(...pixel));
    if (!this.#drag.drawing) {
      this.#moveEdge(recipe, x, this.#drag);
      return;
    }
    const [low, high] = padded(this.#plot.y, -PADDING / (1 + 2 * PADDING));
    const values = stroke(recipe.drawn ?? sampled(functionPoints(recipe)), this.#drag.last, [x, y]);
    const drawn = values.map((value) => Number(formatPlain(clamp(value, low, high), 4)));
    this.#drag.last = [x, y];
    changeRecipe("columns", { drawn }, this.#drag);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const recipe = latestRecipe();
    const shift = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    const turn = { ArrowDown: -1, ArrowUp: 1 }[event.key];
    if (recipe?.kind !== "columns" || !(shift || turn)) return;
    event.preventDefault();
    event.stopPropagation();
    if (shift) this.#moveEdge(recipe, edgesOf(recipe)[this.#edge] + shift, `edge ${this.#edge}`);
    this.#edge = clamp(this.#edge + (turn ?? 0), 1, Math.max(1, recipe.columns - 1));
    this.invalidate();
  }

  /** @param {Choices} recipe @param {number} x @param {unknown} gesture */
  #moveEdge(recipe, x, gesture) {
    if (recipe.columns === 1) return;
    changeRecipe("columns", { edges: moveEdge(edgesOf(recipe), this.#edge, x).slice(1, -1) }, gesture);
  }
}

const PADDING = 0.06;

/** @param {Range} range @returns {Range} */
function padded([low, high], share = PADDING) {
  return [low - share * (high - low), high + share * (high - low)];
}

/** The function from left to right: as drawn, or else as the training points have it. @param {Choices} recipe @returns {[number, number][]} */
function functionPoints({ drawn }) {
  if (drawn)
    return drawn.map((/** @type {number} */ y, /** @type {number} */ at) => [at / (drawn.length - 1), y]);
  const { x, y } = /** @type {Api.Rows} */ (session.experiment.data.learn);
  return x.map(([value], at) => /** @type {[number, number]} */ ([value, y[at]])).sort(([a], [b]) => a - b);
}

/** Values at equal steps, for a stroke to start from. @param {[number, number][]} points */
function sampled(points) {
  const xs = points.map(([x]) => x);
  return Array.from(
    { length: DRAWN_VALUES },
    (_, at) => points[nearest(xs, at / (DRAWN_VALUES - 1))]?.[1] ?? 0,
  );
}

customElements.define("np-column-plot", ColumnPlot);
