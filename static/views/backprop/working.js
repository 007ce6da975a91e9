/** Numbers as they are written in a worked formula. */

const MOST_TERMS = 9;

/** Six decimals, or six digits where those would not do. @param {number} value */
export function number(value) {
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= 1e-3 && size < 1e6);
  const text = isPlain ? String(Number(value.toFixed(6))) : value.toExponential(5).replace(/\.?0*e\+?/, "e");
  return text.replaceAll("-", "−");
}

/** As `number`, in brackets if it is negative. @param {number} value */
function operand(value) {
  return value < 0 ? `(${number(value)})` : number(value);
}

/** A template whose numbers are written as operands, and whose strings go in as they are. @param {TemplateStringsArray} parts @param {...(number | string)} values */
export function filled(parts, ...values) {
  return String.raw(parts, ...values.map((value) => (typeof value === "number" ? operand(value) : value)));
}

/** A sum written out, with its middle left out when it is long. @param {string[]} terms */
export function sum(terms) {
  return (
    (terms.length > MOST_TERMS ? [...terms.slice(0, 4), "…", ...terms.slice(-2)] : terms).join(" + ") || "0"
  );
}
