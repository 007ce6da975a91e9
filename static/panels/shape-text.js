/**
 * The hidden layers in a typed shape such as `[2,8,8,1]`. Without brackets, the inputs and outputs may be left out.
 * @param {string} text @param {number[]} sizes the present shape, whose ends the data decides
 */
export function hiddenLayersIn(text, sizes) {
  const [inputs, outputs] = [sizes[0], sizes.at(-1)];
  const example = `[${inputs},8,8,${outputs}]`;
  const parts = text.split(/[\s,;[\]]+/).filter(Boolean);
  if (!parts.every((part) => /^0*[1-9]\d*$/.test(part))) {
    throw new Error(`A shape is a list of whole numbers from 1 up, such as ${example}.`);
  }
  const typed = parts.map(Number);
  if (typed.length >= 2 && typed[0] === inputs && typed.at(-1) === outputs) return typed.slice(1, -1);
  if (!text.includes("[") || typed.length < 2) return typed;
  throw new Error(
    `With this data a shape starts with ${inputs} and ends with ${outputs}, such as ${example}.`,
  );
}
