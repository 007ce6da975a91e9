/** The training points as a truth table, with what the network makes of each. */

import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { el, setText } from "../ui/dom.js";
import { formatNumber, formatPlain } from "../ui/format.js";
import { View } from "../ui/view.js";
import { neuronLetters } from "./neuron-formulas.js";

// Those of a gate on eight inputs.
const MOST_ROWS = 256;
const MOST_HIDDEN_COLUMNS = 3;

class TruthTable extends View {
  static watches = ["setup", "points", "frame"];
  /** @type {unknown[]} */
  #builtFor = [];
  /** @type {{ outputs: HTMLElement[], verdict: HTMLElement }[]} */
  #rows = [];

  mount() {
    Object.assign(this, { role: "region", ariaLabel: "Truth table", tabIndex: 0 });
  }

  draw() {
    if (!scene.ready) return;
    const { model, palette } = scene;
    const learn = /** @type {Api.Rows} */ (session.experiment.data.learn);
    const rows = learn.x.slice(0, MOST_ROWS);
    const hidden = model.last === 1 && model.sizes[1] <= MOST_HIDDEN_COLUMNS ? model.sizes[1] : 0;
    const parts = [learn, hidden, model.outputCount];
    const stale = parts.some((part, index) => part !== this.#builtFor[index]);
    if (stale) this.#build(rows, hidden, model.outputCount);
    this.#builtFor = parts;

    const pass = model.runRows(rows);
    const columns = [...pass.outputs[0].slice(0, hidden), ...pass.outputs[model.last]];
    for (const [row, { outputs, verdict }] of this.#rows.entries()) {
      for (const [column, cell] of outputs.entries()) {
        setText(cell, formatNumber(columns[column][row]));
        cell.style.backgroundColor = palette.level(columns[column][row], 0.3);
      }
      const right = model.answer(pass, row) === learn.y[row];
      setText(verdict, `${learn.y[row]} ${right ? "✓" : "✗"}`);
      verdict.className = right ? "" : "wrong";
    }
    if (stale) this.#revealOddRow(learn.y.slice(0, MOST_ROWS));
  }

  /** A gate has one row that is unlike all the rest, which a long table would hide. @param {number[]} labels */
  #revealOddRow(labels) {
    const odd = labels.findIndex((label) => labels.indexOf(label) === labels.lastIndexOf(label));
    const cell = this.#rows[odd]?.verdict;
    if (cell) this.scrollTop = cell.offsetTop - this.clientHeight / 2;
  }

  /** @param {number[][]} rows @param {number} hidden @param {number} outputs */
  #build(rows, hidden, outputs) {
    const computed = neuronLetters([0, hidden, outputs]).flat();
    const names = [...(session.experiment.data.feature_names ?? []), ...computed, "Wanted"];
    this.#rows = rows.map(() => ({ outputs: computed.map(() => el("td")), verdict: el("td") }));
    const lines = this.#rows.map(({ outputs, verdict }, row) => {
      const inputs = rows[row].map((value) => el("td", {}, formatPlain(value, 2)));
      return el("tr", {}, inputs, outputs, verdict);
    });
    const headings = names.map((name) => el("th", { scope: "col" }, name));
    this.replaceChildren(el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, lines)));
  }
}

customElements.define("np-truth-table", TruthTable);
