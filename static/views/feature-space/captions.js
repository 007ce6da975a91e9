/** `<np-plot-key>`: the words around the plot: its legend, a hint when there is nothing to learn, and its text equivalent. */

import { markIcon } from "../../paint/marks.js";
import { scene } from "../../paint/scene.js";
import { pointsOf } from "../../state/rows.js";
import { session } from "../../state/session.js";
import { el, find, findAll, setText } from "../../ui/dom.js";
import { formatCount, formatPercent } from "../../ui/format.js";
import { View } from "../../ui/view.js";
import { axisTitles, className, formatWithin } from "./words.js";

/** @import { Slice } from "../../geometry/slice.js" */

class PlotKey extends View {
  static watches = ["setup", "points"];
  #listed = "";

  mount() {
    // These two also serve while the legend is hidden.
    session.on("setup points refine", () => {
      setText(find("#plot-hint"), hint(session.experiment, scene.slice));
      setText(find("#plot-summary"), summary(session.experiment, scene.slice));
    });
  }

  draw() {
    const { model, slice, palette } = scene;
    const { view, training } = session.experiment;
    const isCurve = slice.isLine && !model.classifies;
    /** @type {Record<string, boolean>} */
    const shown = {
      learn: true,
      test: view.show_test && pointsOf(session.experiment).test.y.length > 0,
      boundary: model.classifies,
      curve: isCurve,
      lines: view.show_lines && !isCurve,
      shares: view.show_lines && isCurve && model.last > 0,
      misses: view.mark_misses && model.classifies,
      refusal: model.refuses,
      swarm: training.optimizer === "genetic",
      values: !model.classifies && !isCurve,
    };
    for (const entry of findAll("[data-key]", this)) entry.hidden = !shown[entry.dataset.key ?? ""];
    this.#listClasses();
    this.style.setProperty("--share", palette.classes[2]);
    if (!slice.target) return;
    this.style.setProperty("--ramp", [0, 0.5, 1].map((level) => palette.level(level)).join());
    for (const [end, label] of findAll("[data-key=values] .number", this).entries()) {
      setText(label, formatWithin(slice.target[end], slice.target));
    }
  }

  /** The style sheet shows these when the brush does not name the classes. */
  #listClasses() {
    const { palette } = scene;
    const names = session.experiment.data.class_names ?? [];
    const listed = JSON.stringify([names, palette.classes]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const list = find(".key-classes", HTMLElement, this);
    list.replaceChildren(...names.map((name, label) => el("span", {}, markIcon(label, palette), name)));
    list.classList.toggle(
      "named",
      names.some((name) => !/^Class \d+$/.test(name)),
    );
  }
}

/** @param {Api.Experiment} experiment @param {Slice} slice */
function hint(experiment, { target, isLine }) {
  const { y } = pointsOf(experiment).learn;
  if (!y.length && target)
    return isLine
      ? "Click or draw the curve that the network should learn."
      : "Pick a value above, then click or drag to paint it.";
  if (!y.length) return "Click to add a point, or drag to spray some.";
  if (target || y.some((label) => label !== y[0])) return "";
  return `All the points are ${className(experiment.data, y[0])}. Pick another class above and add some.`;
}

/** @param {Api.Experiment} experiment @param {Slice} slice */
function summary(experiment, slice) {
  const { data } = experiment;
  const { learn, test } = pointsOf(experiment);
  const titles = axisTitles(data, slice);
  const miss = session.frame?.learn?.miss;
  /** @param {[number, number]} range */
  const span = (range) => `from ${formatWithin(range[0], range)} to ${formatWithin(range[1], range)}`;
  return [
    `${titles.x} runs across, ${span(slice.x)}, and ${titles.y} runs up, ${span(slice.y)}.`,
    slice.width > 2 && `This is a slice through ${slice.width} inputs.`,
    `There are ${formatCount(learn.y.length)} training points and ${formatCount(test.y.length)} test points.`,
    !slice.target && `The classes are ${data.class_names?.join(", ")}.`,
    miss != null && `${formatPercent(miss)} of the training points are given the wrong class.`,
  ]
    .filter(Boolean)
    .join(" ");
}

customElements.define("np-plot-key", PlotKey);
