/** The Progress tab: the error curves. */

import "../charts/line-chart.js";
import { nearestIndex } from "../charts/time-axis.js";
import { session } from "../state/session.js";
import { find } from "../ui/dom.js";
import { formatCount, formatError } from "../ui/format.js";
import { View } from "../ui/view.js";

/** @import { Chart, LineChart } from "../charts/line-chart.js" */
/** @import { Palette } from "../paint/palette.js" */

const MEASURES = { rmse: "Error (root MSE)", mse: "Error (MSE)", arctan: "Error (arctan)", loss: "Loss" };

class Progress extends View {
  static watches = ["history", "frame", "setup"];

  draw() {
    const chart = /** @type {LineChart} */ (find("np-line-chart", HTMLElement, this));
    chart.show((palette) => this.#describe(palette));
  }

  /** @param {Palette} palette @returns {Chart} */
  #describe(palette) {
    const { history, frame, experiment } = session;
    const { epoch, iteration, learn, test, shakes } = history;
    // Not the classes' colours, which would suggest that a curve belongs to a class.
    const colours = {
      learn: palette.accent,
      test: palette.ink,
      knear: palette.muted,
      shakes: palette.classes[2],
    };
    const shown = { learn: true, test: !!frame?.test, knear: !!frame?.knear, shakes: shakes.length > 0 };
    for (const name of /** @type {const} */ (["learn", "test", "knear", "shakes"])) {
      const key = find(`[data-key=${name}]`, HTMLElement, this);
      if (key.hidden === shown[name]) key.hidden = !shown[name];
      key.style.setProperty("--colour", colours[name]);
    }
    const isRewound = frame && !session.playing && frame.iteration < (iteration.at(-1) ?? 0);
    return {
      description: summary(),
      xTitle: "Epoch",
      yTitle: MEASURES[experiment.scoring.error],
      logTime: experiment.view.log_time,
      format: formatError,
      series: [
        { label: "Test", x: epoch, y: test, colour: colours.test, dash: [5, 4], width: 1.5 },
        { label: "Training", x: epoch, y: learn, colour: colours.learn },
      ],
      levels: frame?.knear ? [{ y: frame.knear.error, colour: colours.knear }] : [],
      marks: shakes.map((x) => ({ x, colour: colours.shakes })),
      cursor: isRewound ? epoch[nearestIndex(iteration, frame.iteration)] : null,
      note:
        frame && !frame.learn
          ? "Add some points to learn from."
          : epoch.length < 2
            ? "Press Train, and watch the error fall."
            : "",
    };
  }
}

function summary() {
  const { history, frame } = session;
  if (!frame?.learn) return "Error curves: there are no training points yet.";
  return [
    `Error curves. Training error began at ${formatError(history.learn.find((error) => error !== null))} and is ${formatError(frame.learn.error)} at epoch ${formatCount(frame.epoch)}.`,
    frame.test && `Test error is ${formatError(frame.test.error)}.`,
    frame.knear && `The nearest-neighbour baseline is ${formatError(frame.knear.error)}.`,
    history.shakes.length && `Shakes: ${history.shakes.length}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

customElements.define("np-progress", Progress);
