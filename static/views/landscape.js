/** The Landscape tab: the loss against one or two weights. */

import { clamp } from "../geometry/scale.js";
import { CanvasView } from "../paint/canvas-view.js";
import { scene } from "../paint/scene.js";
import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { closest, find, setText } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { shortWeightName } from "./diagram/names.js";
import { spotlight } from "./diagram/spotlight.js";
import { setWeight } from "./diagram/weight-field.js";
import { Choice } from "./landscape/choice.js";
import { paintContours, paintCurve, significant } from "./landscape/paint.js";

const ZOOMS = /** @type {const} */ ([2 ** -6, 2 ** 10]);
const KEY_STEPS = 40;
const HINTS = [
  "The arrow points downhill, and the ticks are earlier values of the weight. Click to move it.",
  "The line is the path of training; all other weights are held as they are now. Click to move.",
];

class Landscape extends CanvasView {
  static watches = ["setup", "points", "frame", "focus", "connection", "playing"];

  #question = new LiveQuestion("landscape", this.invalidate, 120);
  #choice = new Choice([...this.querySelectorAll("select")], this.invalidate);
  #zoom = 1;
  #lit = "";
  /** What is on the canvas. @type {{ facts: unknown[], plot: import("../geometry/scale.js").Plot | null }} */
  #painted = { facts: [], plot: null };

  mount() {
    this.addEventListener("click", (event) => {
      this.#zoom = clamp(this.#zoom * Number(closest(event, "[data-zoom]")?.dataset.zoom ?? 1), ...ZOOMS);
      this.invalidate();
    });
    this.canvas.addEventListener("click", (event) => {
      const { plot } = this.#painted;
      if (plot?.contains(...this.pointerAt(event))) this.#move(plot.toValue(...this.pointerAt(event)), {});
    });
    this.canvas.addEventListener("keydown", (event) => {
      const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[
        event.key
      ];
      const ranges = this.#answer?.ranges;
      if (!steps || !ranges) return;
      event.preventDefault();
      const now = this.#choice.weights.map(
        ({ layer, neuron, input }) => session.weightsOf(layer, neuron)[input],
      );
      this.#move(
        ranges.map(([low, high], axis) => now[axis] + (steps[axis] * (high - low)) / KEY_STEPS),
        this,
      );
    });
  }

  get #wanted() {
    return this.#choice.weights.map(({ layer, neuron, input }) => [layer, neuron, input]);
  }

  /** The latest answer, if it is about the chosen weights. @returns {Api.Landscape | null} */
  get #answer() {
    const { answer } = this.#question;
    return session.online && String(answer?.weights) === String(this.#wanted) ? answer : null;
  }

  /** @param {number[]} values @param {unknown} gesture */
  #move(values, gesture) {
    for (const [axis, id] of this.#choice.weights.entries()) setWeight(id, values[axis], gesture);
  }

  draw() {
    this.#choice.refresh();
    const { weights, pick } = this.#choice;
    const points = weights.length === 1 ? 101 : session.playing ? 25 : 51;
    this.#question.refresh({ weights: this.#wanted, points, zoom: this.#zoom });
    if (spotlight.owner !== this || this.#lit !== String(this.#wanted)) {
      this.#lit = String(this.#wanted);
      spotlight.shine(this, {
        weights: weights.map((id, axis) => ({ ...id, label: axis ? "up" : "across" })),
        pick,
      });
    }
    this.#describe();
    // Frames come far more often than answers do.
    const facts = [this.#answer, this.width, this.height, devicePixelRatio, scene.palette];
    if (facts.every((fact, at) => fact === this.#painted.facts[at])) return;
    this.#painted = { facts, plot: null };
    super.draw();
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    const answer = this.#answer;
    if (!answer) return;
    const names = this.#choice.weights.map((id) => shortWeightName(session.layout, id));
    this.#painted.plot = (names.length === 1 ? paintCurve : paintContours)(
      context,
      width,
      height,
      answer,
      names,
      scene.palette,
    );
    this.canvas.ariaLabel = `Loss against ${names.join(" and ")}, now at ${answer.here.map((value) => formatNumber(value)).join(" and ")}. The arrow keys move it.`;
  }

  #describe() {
    const answer = this.#answer;
    const slopes = answer?.slopes.map((slope) => significant(slope));
    const hasPoints = session.experiment.data.learn?.y.length;
    const excuse = !session.online
      ? "The landscape needs the server."
      : hasPoints
        ? this.#question.refusal || "Working it out…"
        : "Add some points first.";
    setText(
      find("p b", HTMLElement, this),
      answer ? `Loss ${significant(answer.loss)}, slope ${slopes?.join(" and ")}.` : "",
    );
    setText(find("p .hint", HTMLElement, this), answer ? HINTS[answer.here.length - 1] : excuse);
  }
}

customElements.define("np-landscape", Landscape);
