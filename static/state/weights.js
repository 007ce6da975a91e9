/** Flat weights run layer by layer and neuron by neuron, bias first. Layer 0 is the first hidden layer. */

/** @param {string} packed base64 of float32 */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Float32Array(bytes.buffer);
}

/** Where a neuron's bias sits in the flat weights. @param {number[]} sizes @param {number} layer @param {number} neuron */
export function weightOffset(sizes, layer, neuron) {
  let offset = neuron * (sizes[layer] + 1);
  for (let below = 0; below < layer; below++) offset += (sizes[below] + 1) * sizes[below + 1];
  return offset;
}

/** A neuron's place among all neurons. @param {number[]} sizes @param {number} layer @param {number} neuron */
export function neuronIndex(sizes, layer, neuron) {
  return sizes.slice(1, layer + 1).reduce((sum, size) => sum + size, neuron);
}

/** A view of one neuron's [w0, w1, ...]. @param {Float64Array} flat @param {number[]} sizes @param {number} layer @param {number} neuron */
export function neuronWeights(flat, sizes, layer, neuron) {
  const offset = weightOffset(sizes, layer, neuron);
  return flat.subarray(offset, offset + sizes[layer] + 1);
}

/** @param {Float64Array} flat @param {number[]} sizes @returns {number[][][]} */
export function nest(flat, sizes) {
  return sizes
    .slice(1)
    .map((size, layer) =>
      Array.from({ length: size }, (_, neuron) => [...neuronWeights(flat, sizes, layer, neuron)]),
    );
}
