/** A small boundary for each runner. */

import { Boundary } from "../paint/boundary.js";
import { el, icon, setText } from "../ui/dom.js";
import { latest } from "./contest.js";
import { figureTitle, figureWords, nameOf } from "./words.js";

/** @import { Contest, Runner } from "./contest.js" */

export class Tile {
  #picture = new Boundary();
  #figure = el("span", { class: "number" });
  /** @type {Float64Array | null} */
  #drawn = null;

  /** @param {Contest} contest @param {Runner} runner @param {(runner: Runner) => void} open */
  constructor(contest, runner, open) {
    this.contest = contest;
    this.runner = runner;
    const caption = el("span", { class: "caption" }, el("b", {}, nameOf(contest, runner)), " ", this.#figure);
    const attributes = { type: "button", class: "tile", onclick: () => open(runner) };
    this.element = el("button", attributes, this.#picture, icon("check"), caption);
  }

  update() {
    const { contest, runner, element } = this;
    const [words, { solved }] = [figureWords(contest, runner), latest(runner)];
    setText(this.#figure, words);
    element.classList.toggle("solved", solved);
    element.classList.toggle("chosen", runner === contest.chosen);
    element.ariaLabel = `${nameOf(contest, runner)} ${words}${solved ? ", solved" : ""}`;
    element.dataset.help = `${figureTitle(contest)}: ${words}. Click to open this network in the playground.`;
    if (this.#drawn === runner.weights) return;
    this.#drawn = runner.weights;
    const { network, layout } = runner.entrant;
    this.#picture.show({ experiment: { ...contest.experiment, network }, layout, weights: runner.weights });
  }
}
