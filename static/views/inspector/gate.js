/** A neuron's reading as a gate, in words and as a truth table. */

import { el } from "../../ui/dom.js";
import { formatNumber, formatPlain } from "../../ui/format.js";

const letter = (/** @type {number} */ input) => String.fromCharCode(65 + input);

/** @param {Api.GateReading} reading @param {(input: number) => string} symbolOf The sign of each of the neuron's inputs. */
export function gateElements({ words, name, is_soft: isSoft, columns, levels, table }, symbolOf) {
  if (!words && !table.length) return [el("p", { class: "hint" }, "No simple gate describes this neuron.")];
  const isConstant = words?.endsWith(" on");
  const sentence = el(
    "p",
    { "data-help": "What the neuron does when each input is fully off or fully on." },
    words ? (isConstant ? "As a gate it is " : "On for ") : "No short sentence fits this gate.",
    el("b", { "data-testid": "gate" }, words),
    name && [" ", el("span", { class: "badge" }, name)],
    isSoft && [
      " ",
      el(
        "span",
        { class: "badge", "data-help": "Some corners are neither clearly on nor clearly off." },
        "soft",
      ),
    ],
  );
  if (!table.length) {
    const letters = new Set(words?.match(/\b[A-Z]\b/g));
    const key = [...letters].map((each) => `${each} is ${symbolOf(each.charCodeAt(0) - 65)}`);
    return [sentence, el("p", { class: "hint" }, key.join(", "))];
  }
  const head = columns.map((input) =>
    el("th", { scope: "col" }, el("b", {}, letter(input)), ` ${symbolOf(input)}`),
  );
  const rows = table.map(({ inputs, output, on }) =>
    el(
      "tr",
      { class: on && "on" },
      inputs.map((bit, column) => el("td", {}, formatPlain(levels[column][bit], 2).replace("-", "−"))),
      el("td", {}, `${formatNumber(output)} ${on ? "on" : "off"}`),
    ),
  );
  const grid = el(
    "table",
    { "aria-label": "Truth table" },
    el("thead", {}, el("tr", {}, head, el("th", { scope: "col" }, "Output"))),
    el("tbody", {}, rows),
  );
  return [sentence, grid];
}
