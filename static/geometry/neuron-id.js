/** A neuron is known by its layer and its place in it. Layer 0 is the first hidden layer. */

/** @typedef {{ layer: number, neuron: number }} NeuronId */

/** @param {NeuronId | null | undefined} a @param {NeuronId | null | undefined} b */
export function sameNeuron(a, b) {
  return !!a && !!b && a.layer === b.layer && a.neuron === b.neuron;
}

/** @param {Api.Network} network @param {"muted" | "frozen"} state @param {NeuronId} id */
export function isNeuron(network, state, { layer, neuron }) {
  return network[state].some(([itsLayer, itsNeuron]) => itsLayer === layer && itsNeuron === neuron);
}
