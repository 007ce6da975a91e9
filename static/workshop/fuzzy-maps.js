/** The network's degree of truth over the square, beside that of each fuzzy logic. */

import { CanvasView } from "../paint/canvas-view.js";
import { outline } from "../paint/decision.js";
import { paintField } from "../paint/heatmap.js";
import { scene } from "../paint/scene.js";
import { LiveQuestion } from "../state/live-question.js";
import { find, findAll, setText } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { View } from "../ui/view.js";
import { builtRecipe } from "./recipes.js";

/** @type {Record<string, Record<Api.FuzzyRecipe["operator"], string>>} */
const FORMULAS = {
  network: { and: "a soft AND", or: "a soft OR" },
  min_max: { and: "min(A, B)", or: "max(A, B)" },
  product: { and: "A·B", or: "A + B − A·B" },
  lukasiewicz: { and: "max(0, A+B−1)", or: "min(1, A+B)" },
};
const SIDE = 41;
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9];

class TruthMap extends CanvasView {
  /** A square, row by row from the top. @type {number[]} */
  values = [];

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    if (!this.values.length) return;
    const { palette } = scene;
    const box = { left: 0, top: 0, width, height };
    paintField(context, box, this.values, [0, 1], palette.levelRamp(0.7));
    context.strokeStyle = palette.ink;
    for (const level of LEVELS) {
      context.globalAlpha = level === 0.5 ? 0.8 : 0.25;
      context.stroke(outline(box, Float64Array.from(this.values), level));
    }
  }
}

class FuzzyMaps extends View {
  static watches = ["setup", "frame", "connection"];
  /** @type {LiveQuestion<Api.Gaps>} */
  #gaps = new LiveQuestion("gaps", this.invalidate, 100);

  draw() {
    const recipe = builtRecipe();
    if (recipe?.kind !== "fuzzy" || !scene.ready) return;
    this.#gaps.refresh();
    const { model } = scene;
    const pass = model.run(SIDE * SIDE, (node, column) =>
      column ? 1 - Math.floor(node / SIDE) / (SIDE - 1) : (node % SIDE) / (SIDE - 1),
    );
    /** @type {Record<string, number[]>} */
    const maps = {
      ...this.#gaps.answer?.maps,
      network: Array.from({ length: pass.count }, (_, node) => model.answer(pass, node)),
    };
    for (const figure of findAll("figure", this)) {
      const logic = String(figure.dataset.logic);
      const gap = this.#gaps.answer?.largest[logic];
      setText(find("[data-formula]", HTMLElement, figure), FORMULAS[logic][recipe.operator]);
      setText(find("[data-gap]", HTMLElement, figure), gap === undefined ? "" : `gap ${formatNumber(gap)}`);
      const map = find("np-truth-map", TruthMap, figure);
      map.values = maps[logic] ?? [];
      map.draw();
    }
  }
}

customElements.define("np-truth-map", TruthMap);
customElements.define("np-fuzzy-maps", FuzzyMaps);
