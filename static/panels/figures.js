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
  static watches = ["frame", "points"];
  readouts = findAll("[data-testid]", this);

  draw() {
    for (const readout of this.readouts) setText(readout, READINGS[String(readout.dataset.testid)]());
  }
}

customElements.define("np-figures", Figures);
