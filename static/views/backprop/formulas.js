/** The formulas of the forward and backward passes, in symbols and with a trace's numbers filled in. */

import { filled, number, sum } from "./working.js";

/** @typedef {[symbols: string, numbers: string]} Formula */

/** @type {Record<string, { words: string, output: (d: number, sums: number[]) => Formula, slope: (d: number, y: number) => Formula }>} */
export const CURVES = {
  sigmoid: {
    words: "The sigmoid squeezes the sum to between 0 and 1.",
    output: (d) => ["1 / (1 + exp(−d))", filled`1 / (1 + exp(−${d}))`],
    slope: (_, y) => ["y × (1 − y)", filled`${y} × (1 − ${y})`],
  },
  tanh: {
    words: "Tanh squeezes the sum to between −1 and 1.",
    output: (d) => ["tanh(d)", `tanh(${number(d)})`],
    slope: (_, y) => ["1 − y²", filled`1 − ${y}²`],
  },
  relu: {
    words: "ReLU passes a positive sum on, and turns a negative one into 0.",
    output: (d) => ["max(0, d)", `max(0, ${number(d)})`],
    slope: (d) => [d > 0 ? "1, as d > 0" : "0, as d ≤ 0", ""],
  },
  leaky_relu: {
    words: "Leaky ReLU passes a positive sum on, and a hundredth of a negative one.",
    output: (d) => ["max(0.01 × d, d)", filled`max(0.01 × ${d}, ${number(d)})`],
    slope: (d) => [d > 0 ? "1, as d > 0" : "0.01, as d ≤ 0", ""],
  },
  linear: {
    words: "A linear neuron passes its sum on as it is.",
    output: () => ["d", ""],
    slope: () => ["1", ""],
  },
  sine: {
    words: "The sine turns the sum into a wave between −1 and 1.",
    output: (d) => ["sin(d)", `sin(${number(d)})`],
    slope: (d) => ["cos(d)", `cos(${number(d)})`],
  },
  softmax: {
    words: "Softmax turns all the outputs' sums into shares that add up to 1.",
    output: (d, sums) => [
      "exp(d) / Σ exp(dₖ)",
      `exp(${number(d)}) / (${sum(sums.map((each) => `exp(${number(each)})`))})`,
    ],
    slope: (_, y) => ["y × (1 − y)", filled`${y} × (1 − ${y})`],
  },
};

/** The output layer's numbers. `s` is +1 where the answer should be yes, and −1 where no. @param {Api.Trace} trace */
function lastLayer({ sums, outputs, slopes, targets, errors }) {
  const last = sums.length - 1;
  return targets.map((t, k) => ({
    d: sums[last][k],
    y: outputs[last][k],
    slope: slopes[last][k],
    t,
    e: errors[k],
    s: Math.sign(t - 0.5),
  }));
}

/** The loss on this one example. @param {Api.Trace} trace @param {string} output Its activation. @returns {Formula} */
export function lossFormula(trace, output) {
  const all = lastLayer(trace);
  const Σ = all.length > 1 ? "Σ " : "";
  /** @param {(each: (typeof all)[number]) => string} term */
  const total = (term) => (Σ ? `(${sum(all.map(term))})` : term(all[0]));
  const { loss } = trace.experiment.training;
  if (loss === "mse") return [`½ × ${Σ}e²`, `½ × ${total(({ e }) => filled`${e}²`)}`];
  if (loss === "rmse")
    return [Σ ? "√(Σ e² / n)" : "√(e²)", `√(${total(({ e }) => filled`${e}²`)}${Σ && ` / ${all.length}`})`];
  if (loss === "arctan") return [`½ × ${Σ}atan(e)²`, `½ × ${total(({ e }) => `atan(${number(e)})²`)}`];
  if (loss === "exponential")
    return [`${Σ}exp(−s × d), with s = ±1 for yes or no`, total(({ s, d }) => filled`exp(−${s} × ${d})`)];

  // Cross-entropy reads outputs as probabilities. Terms whose factor is 0 are left out, as ln 0 has no value.
  /** @param {number} value */
  const share = (value) => (output === "tanh" ? (value + 1) / 2 : value);
  const pairs = all.flatMap(({ t, y }) => [
    [share(t), share(y)],
    ...(output === "softmax" ? [] : [[1 - share(t), 1 - share(y)]]),
  ]);
  const terms = pairs
    .filter(([t]) => t > 0)
    .map(([t, y]) => (loss === "kl" ? filled`${t} × ln(${y} / ${t})` : filled`${t} × ln(${y})`));
  const [yes, no] =
    loss === "kl"
      ? ["t × ln(y / t)", "(1 − t) × ln((1 − y) / (1 − t))"]
      : ["t × ln(y)", "(1 − t) × ln(1 − y)"];
  const moved = output === "tanh" ? ", with t and y moved to between 0 and 1" : "";
  return [output === "softmax" ? `−Σ ${yes}` : `−${Σ}(${yes} + ${no})${moved}`, `−(${sum(terms)})`];
}

/** Whether an output's delta is worked out from its own slope f′. @param {Api.Training} training @param {string} output */
export function usesSlope({ loss, optimizer }, output) {
  return optimizer !== "perceptron" && output !== "softmax" && ["mse", "rmse", "arctan"].includes(loss);
}

/** An output's delta, and the reason for it. @param {Api.Trace} trace @param {string} output @param {number} neuron @returns {[...Formula, string]} */
export function outputDelta(trace, output, neuron) {
  const all = lastLayer(trace);
  const { d, y, t, e, s, slope } = all[neuron];
  const { loss, optimizer } = trace.experiment.training;
  if (optimizer === "perceptron") {
    const middle = output === "tanh" ? 0 : 0.5;
    return [
      "right answer − given answer",
      `${Number(t > middle)} − ${Number(y > middle)}`,
      "The perceptron rule counts yes as 1 and no as 0, so a right answer changes nothing.",
    ];
  }
  if (loss === "cross_entropy" || loss === "kl") {
    return [
      "e",
      "",
      "With this loss the curve's slope cancels out, so even a confident mistake is corrected briskly.",
    ];
  }
  if (loss === "exponential") {
    return [
      "s × exp(−s × d)",
      filled`${s} × exp(−${s} × ${d})`,
      "The further the sum is on the wrong side, the harder it is pulled back.",
    ];
  }
  const pullSymbol = loss === "arctan" ? "atan(e) / (1 + e²)" : "e";
  /** @param {number} error */
  const pull = (error) =>
    loss === "arctan" ? filled`atan(${number(error)}) / (1 + ${error}²)` : filled`${error}`;
  const count = all.length > 1 ? `${all.length} × ` : "";
  const [over, overNumbers] =
    loss === "rmse" && trace.loss > 0
      ? [count ? " / (n × L)" : " / L", count ? filled` / (${count}${trace.loss})` : filled` / ${trace.loss}`]
      : ["", ""];
  if (output !== "softmax") {
    return [
      `${pullSymbol} × f′${over}`,
      filled`${pull(e)} × ${slope}${overNumbers}`,
      "Delta says which way this neuron's sum should move, and how much that would help.",
    ];
  }
  return [
    `y × (${pullSymbol} − Σ yₖ × ${pullSymbol.replaceAll("e", "eₖ")})${over}`,
    filled`${y} × (${pull(e)} − (${sum(all.map((each) => filled`${each.y} × ${pull(each.e)}`))}))${overNumbers}`,
    "Raising one softmax sum lowers every other output, so all their errors have a say.",
  ];
}
