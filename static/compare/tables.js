/** The heat table of two settings, and the table of all numbers. */

import { el } from "../ui/dom.js";
import { formatCount, formatError, formatPercent } from "../ui/format.js";
import { latest } from "./contest.js";
import { figureOf, figureTitle, figureWords, hasClasses, nameOf, PARTS } from "./words.js";

/** @import { Contest, Runner } from "./contest.js" */

/** Runners come in the order of the first setting, then the second. @param {Contest} contest @param {(runner: Runner) => void} open */
export function heatTable(contest, open) {
  const [down, across] = contest.plan.varied;
  const sound = contest.runners.filter((runner) => latest(runner).stopped !== "diverged");
  const worst = Math.max(2 * contest.goal, ...sound.map((runner) => figureOf(contest, runner) ?? 0));
  /** @param {Runner} runner */
  const cell = (runner) => {
    const words = figureWords(contest, runner);
    const label = `${nameOf(contest, runner)}: ${words}. Open in the playground`;
    const button = el("button", { type: "button", "aria-label": label, onclick: () => open(runner) }, words);
    const share = sound.includes(runner) ? (figureOf(contest, runner) ?? 0) / (worst || 1) : 1;
    button.style.setProperty("--heat", String(share));
    button.classList.toggle("solved", latest(runner).solved);
    return el("td", {}, button);
  };
  const width = across.values.length;
  return [
    el("caption", {}, figureTitle(contest)),
    el(
      "thead",
      {},
      el("tr", {}, el("td"), el("th", { colspan: width, scope: "colgroup" }, across.label)),
      el(
        "tr",
        {},
        [down.label, ...across.words].map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el(
      "tbody",
      {},
      down.words.map((text, row) =>
        el(
          "tr",
          {},
          el("th", { scope: "row" }, text),
          contest.runners.slice(row * width, (row + 1) * width).map(cell),
        ),
      ),
    ),
  ];
}

/** @param {Contest} contest */
export function numbersTable(contest) {
  const { runners } = contest;
  /** @type {[string, (runner: Runner) => string][]} */
  const columns = [
    ["Weights", ({ entrant }) => formatCount(entrant.size)],
    ["Epochs", (runner) => formatCount(latest(runner).epoch)],
  ];
  for (const part of /** @type {(keyof typeof PARTS)[]} */ (Object.keys(PARTS))) {
    if (!runners.some((runner) => latest(runner)[part])) continue;
    columns.push([`${PARTS[part]} error`, (runner) => formatError(latest(runner)[part]?.error)]);
    if (hasClasses(contest))
      columns.push([`${PARTS[part]} % wrong`, (runner) => formatPercent(latest(runner)[part]?.miss)]);
  }
  columns.push([
    "Solved",
    (runner) => (latest(runner).stopped === "diverged" ? "diverged" : latest(runner).solved ? "yes" : "no"),
  ]);
  const titles = ["Network", ...columns.map(([title]) => title)];
  return [
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        titles.map((title) => el("th", { scope: "col" }, title)),
      ),
    ),
    el(
      "tbody",
      {},
      runners.map((runner) =>
        el(
          "tr",
          {},
          el("th", { scope: "row" }, nameOf(contest, runner)),
          columns.map(([, text]) => el("td", {}, text(runner))),
        ),
      ),
    ),
  ];
}
