/** Numbers as people read and type them. */

const NONE = "–";
const counts = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** Fixed decimals with a real minus sign; large values take fewer. @param {number | null | undefined} value */
export function formatNumber(value, decimals = 2) {
  if (value == null || !Number.isFinite(value)) return NONE;
  const size = Math.abs(value);
  const spare = Math.max(0, Math.floor(Math.log10(size)) - 1);
  const text =
    size >= 1e6 ? size.toExponential(1).replace("+", "") : size.toFixed(Math.max(0, decimals - spare));
  return value < 0 && Number(text) !== 0 ? `−${text}` : text;
}

/** Three decimals, or an exponent where those would show a small error as zero. @param {number | null | undefined} value */
export function formatError(value) {
  return value && Math.abs(value) < 0.0005 ? value.toExponential(1) : formatNumber(value, 3);
}

/** A share from 0 to 1. One miss among thousands never shows as none. @param {number | null | undefined} share */
export function formatPercent(share, decimals = 1) {
  if (share == null) return NONE;
  const smallest = 10 ** -decimals;
  return share > 0 && share * 100 < smallest / 2 ? `<${smallest}%` : `${(share * 100).toFixed(decimals)}%`;
}

/** @param {number | null | undefined} value */
export function formatCount(value) {
  return value == null ? NONE : counts.format(value);
}

/** As short as it can be, for a field that is typed in. @param {number} value */
export function formatPlain(value, digits = 6) {
  return String(Number(value.toPrecision(digits)));
}

/** Reads `0.5`, `0,5`, `1/2`, `−3` and `1e-3`. @param {string} text @returns {number | null} null if it is no number */
export function parseNumber(text) {
  const parts = text.replaceAll("−", "-").replaceAll(",", ".").split("/");
  if (parts.length > 2 || !parts.every((part) => /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(part)))
    return null;
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  return Number.isFinite(value) ? value : null;
}

/** "Neuron 2", "Layer 2, neuron 3" or "Output". @param {number[]} sizes @param {number} layer @param {number} neuron */
export function neuronName(sizes, layer, neuron) {
  if (layer === sizes.length - 2) return sizes[layer + 1] > 1 ? `Output ${neuron + 1}` : "Output";
  return sizes.length > 3 ? `Layer ${layer + 1}, neuron ${neuron + 1}` : `Neuron ${neuron + 1}`;
}
