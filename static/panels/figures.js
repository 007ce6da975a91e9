/** The few scores that are always in sight. */

import { pointsOf } from "../state/rows.js";
import { session } from "../state/session.js";
import { findAll, setText } from "../ui/dom.js";
import { formatCount, formatError, formatPercent } from "../ui/format.js";
import { View } from "../ui/view.js";

/** @type {Record<string, () => string>} */
const READINGS = {
  "learn-count": () => formatCount(pointsOf(session.experiment).learn.x.length),
  "learn-error": () => formatError(session.frame?.learn?.error),
  "learn-miss": () => formatPercent(session.frame?.learn?.miss),
  "test-error": () => formatError(session.frame?.test?.error),
  "test-miss": () => formatPercent(session.frame?.test?.miss),
};

class Figures extends View {
  static watches = ["frame", "points", "setup"];
  readouts = findAll("[data-testid]", this);
  errorLabels = findAll("dt:has(+ [data-testid$=error])", this);

  draw() {
    for (const readout of this.readouts) setText(readout, READINGS[String(readout.dataset.testid)]());
    const word = session.experiment.scoring.error === "loss" ? "loss" : "error";
    for (const label of this.errorLabels) setText(label, label.textContent.replace(/\w+$/, word));
  }
}

customElements.define("np-figures", Figures);
