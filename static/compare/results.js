/** Shows a contest: its verdict, chart, heat table, wall and numbers. */

import { LineChart } from "../charts/line-chart.js";
import { currentPalette } from "../paint/palette.js";
import { el, find, setText, svg } from "../ui/dom.js";
import { chartOf } from "./charts.js";
import { heatTable, numbersTable } from "./tables.js";
import { Tile } from "./wall.js";
import { verdict } from "./words.js";

/** @import { Contest, Runner } from "./contest.js" */

export class Results {
  /** @type {Contest | null} */
  contest = null;
  /** @type {Tile[]} */
  #tiles = [];
  #due = false;

  /** @param {(runner: Runner) => void} open */
  constructor(open) {
    this.open = open;
    document.addEventListener("np-theme", () => this.contest && this.show(this.contest));
  }

  /** Draws in the next frame, however many updates arrive until then. @param {Contest} contest */
  show(contest) {
    if (contest !== this.contest) {
      this.contest = contest;
      this.#tiles = [];
      find("#wall").replaceChildren();
    }
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.contest) this.#draw(this.contest);
    });
  }

  /** @param {Contest} contest */
  #draw(contest) {
    const [headline, detail] = verdict(contest);
    const [running, any] = [contest.state === "running", contest.runners.length > 0];
    find("#results").ariaBusy = String(running);
    setText(find("#headline"), headline);
    setText(find("#detail"), detail);
    Object.assign(find("#progress"), { hidden: !running, value: contest.done });
    find("#open-chosen").hidden = !contest.chosen;
    find("#figures").hidden = !any;
    find("#save-csv").hidden = find("#numbers").hidden = running || !any;
    if (!any) return;

    find("#chart", LineChart).show((palette) => chartOf(contest, palette));
    find("#key").replaceChildren(...chartOf(contest, currentPalette()).key.map(keyEntry));
    const heat = find("#heat");
    heat.hidden = contest.plan.varied.length < 2;
    if (!heat.hidden) heat.replaceChildren(...heatTable(contest, this.open));
    if (!running) find("#table").replaceChildren(...numbersTable(contest));

    const added = contest.runners
      .slice(this.#tiles.length)
      .map((runner) => new Tile(contest, runner, this.open));
    this.#tiles.push(...added);
    const wall = find("#wall");
    const { mode } = contest.plan;
    wall.classList.toggle("roomy", mode === "settings" || (mode === "seeds" && this.#tiles.length <= 12));
    wall.append(...added.map(({ element }) => element));
    for (const tile of this.#tiles) tile.update();
  }
}

/** @param {import("./charts.js").KeyedChart["key"][number]} entry */
function keyEntry({ text, colour, dash = [], band, dot }) {
  const stroke = {
    stroke: colour,
    "stroke-width": band ? 10 : 2,
    "stroke-dasharray": dash.join(" "),
    opacity: band && 0.2,
  };
  const mark = dot
    ? svg("circle", { cx: 18, cy: 5, r: 4, fill: colour })
    : svg("path", { d: "M0 5h24", ...stroke });
  return el("span", {}, svg("svg", { width: 24, height: 10, "aria-hidden": "true" }, mark), text);
}
