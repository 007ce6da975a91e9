/** Each neuron of a small network as a formula, with its present weights. */

import { session } from "../state/session.js";
import { el, setText } from "../ui/dom.js";
import { formatPlain } from "../ui/format.js";
import { View } from "../ui/view.js";

const MOST_NEURONS = 5;

/** h1, h2, ... and then y. @param {number[]} sizes @returns {string[][]} A name for each neuron of each layer. */
export function neuronLetters(sizes) {
  let hidden = 0;
  return sizes.slice(1).map((size, layer) =>
    Array.from({ length: size }, (_, at) => {
      if (layer < sizes.length - 2) return `h${++hidden}`;
      return size > 1 ? `y${at + 1}` : "y";
    }),
  );
}

/** `−15 + 10 A + 10 B`, which breaks only before a sign. @param {number[]} weights @param {string[]} inputs */
function sumOf(weights, inputs) {
  const terms = weights.map((weight, at) => {
    const term = `${weight < 0 ? "−" : "+"}\u00a0${formatPlain(Math.abs(weight), 4)}`;
    return at ? `${term}\u00a0${inputs[at - 1]}` : term;
  });
  const shown = terms.slice(weights[0] ? 0 : 1).join(" ");
  return shown.replace(/^\+\s/, "").replace(/^−\s/, "−");
}

class NeuronFormulas extends View {
  static watches = ["setup", "frame"];

  mount() {
    this.dataset.help = "The weights as they are now. S is the sigmoid, 1 / (1 + exp(−d)).";
  }

  draw() {
    const { sizes, inputs, activations } = session.layout;
    const names = [inputs.map(({ label }) => label), ...neuronLetters(sizes)];
    const small = names.slice(1).flat().length <= MOST_NEURONS;
    const lines = (small ? activations : []).flatMap((activation, layer) =>
      names[layer + 1].map((name, neuron) => {
        const curve = activation === "sigmoid" ? "S" : activation;
        return `${name} = ${curve}(${sumOf(session.weightsOf(layer, neuron), names[layer])})`;
      }),
    );
    if (lines.length !== this.children.length) this.replaceChildren(...lines.map(() => el("p")));
    for (const [at, line] of lines.entries()) setText(this.children[at], line);
  }
}

customElements.define("np-neuron-formulas", NeuronFormulas);
