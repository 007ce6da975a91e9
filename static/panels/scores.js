/** The Scores tab: errors and misses beside the baseline, and the confusion matrix. */

import { markIcon } from "../paint/marks.js";
import { currentPalette } from "../paint/palette.js";
import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { closest, el, find, findAll, setText } from "../ui/dom.js";
import { formatCount, formatError, formatPercent } from "../ui/format.js";
import { View } from "../ui/view.js";

const MOST_NAMED_COLUMNS = 4;

class Scores extends View {
  static watches = ["frame", "setup"];

  draw() {
    const { frame, experiment } = session;
    const classes = experiment.data.task === "classification";
    for (const cell of findAll("[data-for]", this)) {
      cell.hidden = !classes || (cell.dataset.for === "refused" && !experiment.scoring.refusal);
    }
    for (const row of findAll("[data-score]", this)) {
      const name = /** @type {"learn" | "validation" | "test" | "knear"} */ (row.dataset.score);
      const score = frame?.[name];
      row.hidden = name === "validation" && !score;
      const texts = [formatError(score?.error), formatPercent(score?.miss), formatPercent(score?.refused)];
      for (const [index, text] of texts.entries()) setText(row.children[index + 1], text);
    }
    const measure = find(`[name='scoring.error'] [value=${experiment.scoring.error}]`).textContent;
    setText(find("th:nth-child(2)", HTMLElement, this), `Error (${measure?.replace("The ", "")})`);
    let hint = "";
    if (frame && !frame.test)
      hint = "There are no test points, so nothing checks the network on points it has not seen.";
    if (frame && !frame.learn) hint = "Click in the plot to add some points.";
    setText(find("p", HTMLElement, this), hint);
  }
}

class Confusion extends View {
  static watches = ["frame", "setup", "connection"];
  /** @type {LiveQuestion<Api.Confusion>} */
  counts = new LiveQuestion("confusion", this.invalidate);
  /** @type {"learn" | "test"} */
  wanted = "test";
  /** @type {unknown[]} */
  drawn = [];

  mount() {
    this.addEventListener("click", (event) => {
      const button = closest(event, "button");
      if (button) this.wanted = button.getAttribute("value") === "test" ? "test" : "learn";
      this.invalidate();
    });
  }

  draw() {
    const { data, scoring, view } = session.experiment;
    if (data.task === "classification") this.counts.refresh();
    const answer = data.task === "classification" ? this.counts.answer : null;
    const rows = answer?.[this.wanted] ? this.wanted : "learn";
    const matrix = answer?.[rows];
    const palette = currentPalette(view.palette);
    const state = [JSON.stringify([matrix, rows, data.class_names, scoring.refusal]), palette];
    if (state.every((part, index) => part === this.drawn[index])) return;
    this.drawn = state;
    this.toggleAttribute("data-empty", !matrix);
    if (!matrix) return;
    for (const button of /** @type {HTMLButtonElement[]} */ (findAll("button", this))) {
      button.ariaPressed = String(button.value === rows);
      button.disabled = !answer[/** @type {"learn" | "test"} */ (button.value)];
    }
    /** @param {number} label @param {string} scope */
    const heading = (label, scope) => {
      const name = data.class_names?.[label] ?? String(label);
      const unseen = scope === "col" && matrix.length > MOST_NAMED_COLUMNS;
      return el(
        "th",
        { scope, "data-help": name },
        markIcon(label, palette),
        el("span", { class: unseen && "visually-hidden" }, name),
      );
    };
    const columns = matrix.length + Number(scoring.refusal);
    const head = matrix.map((_, label) => heading(label, "col"));
    if (scoring.refusal) head.push(el("th", { scope: "col" }, "Refused"));
    const body = matrix.map((counts, label) =>
      el("tr", {}, heading(label, "row"), cells(counts.slice(0, columns), label, matrix.length)),
    );
    find("table", HTMLElement, this).replaceChildren(
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Is ↓  Called →"), head)),
      el("tbody", {}, body),
    );
  }
}

/** @param {number[]} counts @param {number} label @param {number} classes */
function cells(counts, label, classes) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count, given) => {
    const kind = !count ? "none" : given === label ? "right" : given < classes ? "wrong" : "refused";
    const cell = el("td", { class: kind }, formatCount(count));
    cell.style.setProperty("--share", String(Math.sqrt(count / total) || 0));
    return cell;
  });
}

customElements.define("np-scores", Scores);
customElements.define("np-confusion", Confusion);
