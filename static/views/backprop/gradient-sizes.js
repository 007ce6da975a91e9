/** A bar for each layer's gradient, on a logarithmic scale. */

import { clamp } from "../../geometry/scale.js";
import { LiveQuestion } from "../../state/live-question.js";
import { el, find } from "../../ui/dom.js";
import { View } from "../../ui/view.js";

const LEAST_DECADES = 3;
const MOST_DECADES = 12;
const MOST_SPELLED_OUT = 5;
// The first layer's gradient has vanished when it is this much smaller than the last layer's.
const VANISHED = 0.01;

class GradientSizes extends View {
  static watches = ["setup", "frame", "connection"];

  #question = new LiveQuestion("gradient_sizes", this.invalidate);
  /** @type {number[] | null} */
  #shown = null;

  draw() {
    this.#question.refresh();
    /** @type {number[] | undefined} */
    const sizes = this.#question.answer?.sizes;
    if (!sizes || sizes === this.#shown) return;
    this.#shown = sizes;
    const powers = sizes.filter((size) => size > 0).map(Math.log10);
    const top = Math.max(...powers);
    const decades = clamp(top - Math.min(...powers) + 0.5, LEAST_DECADES, MOST_DECADES);
    const items = sizes.map((size, layer) => {
      const bar = el("i");
      bar.style.height = `${size && 100 * clamp(1 + (Math.log10(size) - top) / decades, 0, 1)}%`;
      const text = size >= 0.01 || !size ? size.toPrecision(2) : size.toExponential(sizes.length > 5 ? 0 : 1);
      const [hidden, output] = sizes.length > MOST_SPELLED_OUT ? ["", "Out"] : ["Layer ", "Output"];
      const name = layer === sizes.length - 1 ? output : `${hidden}${layer + 1}`;
      return el(
        "li",
        {},
        el("span", { class: "bar" }, bar),
        el("span", { class: "label" }, el("b", {}, name), el("span", {}, text.replace("-", "−"))),
      );
    });
    find("ol", HTMLElement, this).replaceChildren(...items);
    find(".badge", HTMLElement, this).hidden = !(sizes[0] < VANISHED * sizes[sizes.length - 1]);
  }
}

customElements.define("np-gradient-sizes", GradientSizes);
