/** How each method turns one weight's gradient into its new value. */

import { filled } from "./working.js";

/** @typedef {{ title: string, symbol: string, formula: import("./formulas.js").Formula, value: number, note: string }} Line */
/**
 * @typedef {object} Facts About one weight.
 * @property {number} w Before the update.
 * @property {number} gradient
 * @property {number} carried
 * @property {boolean} isPenalised
 * @property {(name: string) => number} before What the method remembered before the update.
 * @property {(name: string) => number} after
 * @property {number} steps Updates so far, this one included.
 * @property {Api.Training} training
 */
/**
 * @typedef {object} Method
 * @property {string} memoryName The name of the stage in which `memory` is worked out.
 * @property {((facts: Facts) => Line)[]} memory
 * @property {(facts: Facts) => [...import("./formulas.js").Formula, string]} change What is added to the weight, and why.
 */

/** @type {Method} */
const PLAIN = {
  memoryName: "",
  memory: [],
  change: ({ training, gradient }) => [
    "rate × GRAD",
    filled`${training.learning_rate} × ${gradient}`,
    "The weight takes a small step the way its gradient points.",
  ],
};

/** @type {Method} */
const MOMENTUM = {
  memoryName: "Momentum",
  memory: [
    ({ training, before, carried }) => ({
      title: "Momentum",
      symbol: "carried",
      formula: ["momentum × last change", filled`${training.momentum} × ${before("change")}`],
      value: carried,
      note: before("change")
        ? "Part of the last change carries on, as a rolling ball keeps its speed."
        : "This weight has no earlier change to carry on.",
    }),
  ],
  change: ({ training, gradient, carried }) => [
    "rate × GRAD + carried",
    filled`${training.learning_rate} × ${gradient} + ${carried}`,
    "The weight takes a small step the way its gradient points, plus what momentum carries.",
  ],
};

/** @type {Method} */
const ADAM = {
  memoryName: "Momentum",
  memory: [
    ({ gradient, before, after }) => ({
      title: "Mean gradient",
      symbol: "m",
      formula: ["0.9 × last m + 0.1 × GRAD", filled`0.9 × ${before("mean")} + 0.1 × ${gradient}`],
      value: after("mean"),
      note: "Adam's momentum is a running mean of the gradients.",
    }),
    ({ gradient, before, after }) => ({
      title: "Mean squared gradient",
      symbol: "v",
      formula: [
        "0.999 × last v + 0.001 × GRAD²",
        filled`0.999 × ${before("mean_square")} + 0.001 × ${gradient}²`,
      ],
      value: after("mean_square"),
      note: "Adam also remembers how large this weight's gradients tend to be.",
    }),
  ],
  change: ({ training, after, steps }) => [
    "rate × √(1 − 0.999ⁿ) / (1 − 0.9ⁿ) × m / (√v + 1e−8)",
    filled`${training.learning_rate} × √(1 − 0.999^${steps}) / (1 − 0.9^${steps}) × ${after("mean")} / (√(${after("mean_square")}) + 1e−8)`,
    "Dividing by √v gives every weight a step of about the rate. The factors with n, the count of updates, make up for m and v starting at 0.",
  ],
};

/** @type {Method} */
const RPROP = {
  memoryName: "Step sizes",
  memory: [
    ({ training, before, after }) => {
      const last = before("step") || training.learning_rate;
      const growth = Math.sign(after("step") - last) + 1;
      const factor = [0.5, 1, 1.2][growth];
      return {
        title: "Step size",
        symbol: "step",
        formula: [`${factor} × last step, kept between 1e−6 and 50`, filled`${factor} × ${last}`],
        value: after("step"),
        note: [
          "The gradient has changed sign, so the weight has jumped over a minimum. Its step halves, and it rests once.",
          "The step stays as it was.",
          "The gradient has kept its sign, so the step grows.",
        ][growth],
      };
    },
  ],
  change: ({ after }) => [
    "direction × step",
    filled`${after("direction")} × ${after("step")}`,
    "Rprop takes only the direction from the gradient, and not its size.",
  ],
};

/** @param {Api.Training} training */
export function methodOf({ optimizer, momentum }) {
  if (optimizer === "adam") return ADAM;
  if (optimizer === "rprop") return RPROP;
  return optimizer === "sgd" && momentum > 0 ? MOMENTUM : PLAIN;
}

/** The new weight, penalties included, and the reason for it. @param {Facts} facts @returns {[...import("./formulas.js").Formula, string]} */
export function newWeight(facts) {
  const { learning_rate: rate, l1, l2, optimizer } = facts.training;
  let [symbols, numbers, note] = methodOf(facts.training).change(facts);
  [symbols, numbers] = [`w + ${symbols}`, filled`${facts.w} + ${numbers}`];
  // Rprop's penalties are already in its direction.
  if (!facts.isPenalised || optimizer === "rprop") return [symbols, numbers, note];
  if (l2)
    [symbols, numbers, note] = [
      `(${symbols}) / (1 + rate × L2)`,
      filled`(${numbers}) / (1 + ${rate} × ${l2})`,
      `${note} L2 then scales it down.`,
    ];
  if (l1) {
    [symbols, numbers] = [`shrink(${symbols}, rate × L1)`, filled`shrink(${numbers}, ${rate} × ${l1})`];
    note += " L1 shrinks it by a fixed amount, stopping at 0.";
  }
  return [symbols, numbers, note];
}
