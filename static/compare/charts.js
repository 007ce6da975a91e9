/** The chart of each kind of contest, with its key. */

import { formatError } from "../ui/format.js";
import { latest } from "./contest.js";
import { figureOf, figureTitle, hasClasses, judgedPart, nameOf, PARTS, placesOf } from "./words.js";

/** @import { Contest, Runner } from "./contest.js" */
/** @import { Chart } from "../charts/line-chart.js" */
/** @import { Palette } from "../paint/palette.js" */
/** @typedef {Chart & {key: {text: string, colour: string, dash?: number[], band?: boolean, dot?: boolean}[]}} KeyedChart */

// Blue and red stand for classes in the pictures beside the chart, so they come last.
const HUES = [4, 3, 2, 5, 6, 7, 8, 9, 10, 11, 0, 1];
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [14, 5], [1, 6]];
// One run that blows up must not flatten all the other curves.
const MOST_TIMES_START = 2.5;

/** @param {Contest} contest @param {Palette} palette @returns {KeyedChart} */
export function chartOf(contest, palette) {
  return { seeds: bands, settings: curves, search: errorBySize }[contest.plan.mode](contest, palette);
}

/** @param {Palette} palette @param {number} place */
function hue(palette, place) {
  return palette.classes[HUES[place % HUES.length]];
}

/** @param {Contest} contest @param {Palette} palette @returns {KeyedChart} */
function bands(contest, palette) {
  const { runners } = contest;
  const x = runners[0].standings.map((_, at) =>
    Math.max(...runners.map(({ standings }) => standings[at].epoch)),
  );
  const parts = /** @type {const} */ (["learn", "test"]).filter((part) => latest(runners[0])[part]);
  const spreads = parts.map((part) => {
    const errors = runners.map((runner) => errorsOf(contest, runner, part));
    const sorted = x.map((_, at) => errors.flatMap((each) => each[at] ?? []).sort((a, b) => a - b));
    const quantile = (/** @type {number} */ share) =>
      sorted.map((each) => each[Math.round(share * (each.length - 1))] ?? null);
    const stroke = part === "test" ? { colour: palette.ink, dash: DASHES[1] } : { colour: palette.accent };
    return {
      x,
      dash: [],
      ...stroke,
      label: PARTS[part],
      y: quantile(0.5),
      low: quantile(0),
      high: quantile(1),
    };
  });
  // Two bands would lie on top of each other.
  const judged = spreads[spreads.length - 1];
  return {
    ...overTime("Error", `Error against epochs: the median and the range of ${runners.length} seeds.`),
    series: spreads,
    bands: [{ ...judged, colour: palette.accent }],
    key: [
      ...spreads.map(({ label, colour, dash }) => ({ text: `${label}, median`, colour, dash })),
      { text: `${judged.label}, from the best seed to the worst`, colour: palette.accent, band: true },
    ],
  };
}

/** @param {Contest} contest @param {Palette} palette @returns {KeyedChart} */
function curves(contest, palette) {
  const part = judgedPart(contest);
  const [first, second] = contest.plan.varied;
  const dash = (/** @type {number} */ place) => DASHES[place % DASHES.length];
  const series = contest.runners.map((runner) => {
    const [across, down = 0] = placesOf(contest, runner);
    const x = runner.standings.map(({ epoch }) => epoch);
    const y = errorsOf(contest, runner, part);
    return {
      x,
      y,
      colour: hue(palette, across),
      dash: dash(down),
      label: nameOf(contest, runner),
      width: second ? 1.5 : 2,
    };
  });
  return {
    ...overTime(`${PARTS[part]} error`, `${PARTS[part]} error against epochs, one curve for each network.`),
    series,
    key: [
      ...first.words.map((text, place) => ({ text, colour: hue(palette, place) })),
      ...(second?.words ?? []).map((text, place) => ({ text, colour: palette.muted, dash: dash(place) })),
    ],
  };
}

/** @param {Contest} contest @param {Palette} palette @returns {KeyedChart} */
function errorBySize(contest, palette) {
  const factor = hasClasses(contest) ? 100 : 1;
  const [solved, unsolved] = [hue(palette, 2), palette.muted];
  const points = contest.runners
    .filter((runner) => latest(runner).stopped !== "diverged")
    .map((runner) => ({ runner, x: runner.entrant.size, y: factor * (figureOf(contest, runner) ?? 0) }))
    .sort((a, b) => a.x - b.x || a.y - b.y);
  let best = Infinity;
  const frontier = points.map(({ y }) => {
    best = Math.min(best, y);
    return best;
  });
  // The goal is about Root MSE, so it has no place among errors of another kind.
  const showsGoal = hasClasses(contest) || contest.experiment.scoring.error === "rmse";
  return {
    description: `${figureTitle(contest)} against the number of weights, one dot for each shape.`,
    xTitle: "Weights",
    yTitle: figureTitle(contest),
    series: [
      {
        x: points.map(({ x }) => x),
        y: frontier,
        colour: palette.accent,
        label: "Best up to this size",
        width: 1.5,
      },
      ...points.map(({ runner, x, y }) => ({
        x: [x],
        y: [y],
        colour: latest(runner).solved ? solved : unsolved,
      })),
    ],
    levels: showsGoal ? [{ y: factor * contest.goal, colour: solved }] : [],
    marks: contest.chosen ? [{ x: contest.chosen.entrant.size, colour: palette.accent }] : [],
    key: [
      { text: "Solved", colour: solved, dot: true },
      { text: "Not solved", colour: unsolved, dot: true },
      { text: "Best up to this size", colour: palette.accent },
      ...(showsGoal ? [{ text: "Goal", colour: solved, dash: [1, 4] }] : []),
    ],
  };
}

/** @param {string} yTitle @param {string} description */
function overTime(yTitle, description) {
  return { xTitle: "Epoch", yTitle, description, logTime: true, format: formatError };
}

/** @param {Contest} contest @param {Runner} runner @param {keyof typeof PARTS} part */
function errorsOf({ runners }, runner, part) {
  const ceiling =
    MOST_TIMES_START * Math.max(...runners.map(({ standings }) => standings[0][part]?.error ?? 0));
  return runner.standings.map((standing) => {
    const error = standing[part]?.error;
    return error === undefined || standing.stopped === "diverged" ? null : Math.min(error, ceiling);
  });
}
