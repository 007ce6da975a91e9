/** What the Compare page says about a contest and its runners. */

import { formatCount, formatError, formatPercent } from "../ui/format.js";
import { latest } from "./contest.js";

/** @import { Contest, Runner } from "./contest.js" */

export const PARTS = { learn: "Training", validation: "Validation", test: "Test" };
const ENDINGS = {
  running: "",
  done: "",
  time: "The time limit was reached. ",
  cancelled: "Cancelled. ",
  lost: "The connection to the server was lost. ",
};

/** The rows by which runners are judged. @param {Contest} contest @returns {keyof typeof PARTS} */
export function judgedPart({ plan, experiment }) {
  if (plan.mode === "search") return "validation";
  return experiment.data.test?.x.length ? "test" : "learn";
}

/** The share wrong, or for numbers the error. @param {Contest} contest @param {Runner} runner */
export function figureOf(contest, runner) {
  const score = latest(runner)[judgedPart(contest)];
  return score ? (score.miss ?? score.error) : null;
}

/** @param {Contest} contest */
export function hasClasses({ experiment }) {
  return experiment.data.task === "classification";
}

/** @param {Contest} contest */
export function figureTitle(contest) {
  return `${PARTS[judgedPart(contest)]} ${hasClasses(contest) ? "% wrong" : "error"}`;
}

/** @param {Contest} contest @param {Runner} runner */
export function figureWords(contest, runner) {
  if (latest(runner).stopped === "diverged") return "diverged";
  return (hasClasses(contest) ? formatPercent : formatError)(figureOf(contest, runner));
}

/** Where the runner stands in each varied setting's values. @param {Contest} contest @param {Runner} runner */
export function placesOf({ plan }, { entrant }) {
  return plan.varied.map(({ name, values }) =>
    values.findIndex((value) => JSON.stringify(value) === JSON.stringify(entrant.values[name])),
  );
}

/** @param {Contest} contest @param {Runner} runner */
export function nameOf(contest, runner) {
  const words = placesOf(contest, runner).map((place, at) => contest.plan.varied[at].words[place]);
  return words.join(" · ") || `[${runner.entrant.layout.sizes}]`;
}

/** @param {Contest} contest @returns {[headline: string, detail: string]} */
export function verdict(contest) {
  const { runners, chosen, plan, goal, state } = contest;
  const solved = runners.filter((runner) => latest(runner).solved).length;
  const rows = `${PARTS[judgedPart(contest)].toLowerCase()} points`;
  const rule = hasClasses(contest)
    ? `Solved means at most ${formatPercent(goal, Number.isInteger(goal * 100) ? 0 : 1)} of the ${rows} wrong.`
    : `Solved means a Root MSE of at most ${formatError(goal)} on the ${rows}.`;
  if (plan.mode !== "search") {
    const epoch = formatCount(Math.max(...runners.map((runner) => latest(runner).epoch)));
    const share = formatPercent(solved / runners.length, 0);
    const names = plan.mode === "settings" ? `${plan.varied.map(({ label }) => label).join(" and ")}: ` : "";
    return [
      `${names}${solved} of ${runners.length} solved it (${share})`,
      `${ENDINGS[state]}After ${epoch} epochs. ${rule}`,
    ];
  }
  const tried = `${ENDINGS[state]}${solved} of ${runners.length} shapes solved it. ${rule}`;
  if (!chosen) return [state === "running" ? "Searching…" : "The search did not finish", tried];
  const { test, solved: succeeded } = latest(chosen);
  const score =
    test &&
    (test.miss === null ? `an error of ${formatError(test.error)}` : `${formatPercent(test.miss)} wrong`);
  const checked = score ? ` On the test points, which played no part in the choice, it has ${score}.` : "";
  const name = `${nameOf(contest, chosen)}, with ${chosen.entrant.size} weights`;
  return [
    succeeded ? `The smallest that does the job is ${name}` : `None did the job. The closest is ${name}`,
    tried + checked,
  ];
}
