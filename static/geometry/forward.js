/** The page's only forward pass. It serves drawing; every figure that is reported comes from the trainer. */

const LEAK = 0.01;
/** With the refusal band on, the winning class needs at least this much. */
export const SURE = 0.7;

/** @type {Record<string, (d: number) => number>} */
export const ACTIVATIONS = {
  sigmoid: (d) => 1 / (1 + Math.exp(-d)),
  // Twice as fast as Math.tanh.
  tanh: (d) => 2 / (1 + Math.exp(-2 * d)) - 1,
  relu: (d) => Math.max(d, 0),
  leaky_relu: (d) => (d > 0 ? d : LEAK * d),
  linear: (d) => d,
  sine: Math.sin,
};

/** @typedef {Float32Array | Float64Array} Weights Layer by layer, neuron by neuron, bias first. */

/** Every value in the network for many rows. Each array belongs to one neuron and has an entry per row. */
export class Pass {
  /** @param {number[]} sizes @param {number} count */
  constructor(sizes, count) {
    this.sizes = sizes;
    this.count = count;
    /** @param {number} size */
    const layer = (size) => {
      const all = new Float64Array(size * count);
      return Array.from({ length: size }, (_, neuron) => all.subarray(neuron * count, (neuron + 1) * count));
    };
    this.inputs = layer(sizes[0]);
    this.sums = sizes.slice(1).map(layer);
    this.outputs = sizes.slice(1).map(layer);
  }

  /** A layer's outputs, where layer -1 is the inputs. @param {number} layer */
  values(layer) {
    return layer < 0 ? this.inputs : this.outputs[layer];
  }
}

export class Model {
  /** @param {Api.Layout} layout @param {Api.Experiment} experiment @param {Weights} weights */
  constructor(layout, experiment, weights) {
    this.layout = layout;
    this.experiment = experiment;
    this.weights = weights;
    this.sizes = layout.sizes;
    /** The index of the output layer. */
    this.last = this.sizes.length - 2;
    this.outputCount = this.sizes[this.last + 1];
    this.classifies = experiment.data.task === "classification";
    this.scaling = experiment.data.scale ? experiment.data.scaling : null;
    this.starts = [0];
    for (let layer = 0; layer <= this.last; layer++) {
      this.starts.push(this.starts[layer] + (this.sizes[layer] + 1) * this.sizes[layer + 1]);
    }
  }

  /** One neuron's [w0, w1, ...]. @param {number} layer @param {number} neuron */
  neuron(layer, neuron) {
    const length = this.sizes[layer] + 1;
    const start = this.starts[layer] + neuron * length;
    return this.weights.subarray(start, start + length);
  }

  /** The column's scaled value is `shift + factor * value`. @param {number} column */
  scaleOf(column) {
    if (!this.scaling) return { shift: 0, factor: 1 };
    const low = this.scaling.low[column];
    const span = this.scaling.high[column] - low;
    return span ? { shift: -low / span, factor: 1 / span } : { shift: 0.5, factor: 0 };
  }

  /**
   * Runs many rows at once.
   * @param {number} count
   * @param {(row: number, column: number) => number} valueAt In the user's units.
   * @param {Pass} [spare] An earlier pass whose memory may be written over.
   */
  run(count, valueAt, spare) {
    const fits = spare?.count === count && String(spare.sizes) === String(this.sizes);
    const pass = fits ? spare : new Pass(this.sizes, count);
    for (const [index, input] of this.layout.inputs.entries())
      this.#encode(input, valueAt, pass.inputs[index]);
    for (let layer = 0; layer <= this.last; layer++) {
      const sums = pass.sums[layer];
      for (let neuron = 0; neuron < sums.length; neuron++) {
        weigh(this.neuron(layer, neuron), pass.values(layer - 1), sums[neuron]);
      }
      activate(this.layout.activations[layer], sums, pass.outputs[layer]);
      for (const [mutedLayer, neuron] of this.experiment.network.muted) {
        if (mutedLayer === layer) pass.outputs[layer][neuron]?.fill(0);
      }
    }
    return pass;
  }

  /** @param {number[][]} rows In the user's units. @param {Pass} [spare] */
  runRows(rows, spare) {
    return this.run(rows.length, (row, column) => rows[row][column], spare);
  }

  /** One row's way through the network, as [layer][neuron], and what comes of it. @param {number[]} row */
  trace(row) {
    const pass = this.runRows([row]);
    /** @param {Float64Array[]} layer */
    const only = (layer) => layer.map((values) => values[0]);
    return {
      inputs: only(pass.inputs),
      sums: pass.sums.map(only),
      outputs: pass.outputs.map(only),
      answer: this.answer(pass, 0),
    };
  }

  /** A row's class (-1 if refused), or its predicted value in the user's units. @param {Pass} pass @param {number} row */
  answer(pass, row) {
    const outputs = pass.outputs[this.last];
    if (!this.classifies) return this.toTarget(outputs[0][row]);
    let winner = 0;
    for (let other = 1; other < outputs.length; other++) {
      if (outputs[other][row] > outputs[winner][row]) winner = other;
    }
    const belief = this.belief(outputs[winner][row]);
    if (outputs.length > 1) return this.refuses && belief < SURE ? -1 : winner;
    return this.refuses && 0.5 + Math.abs(belief - 0.5) < SURE ? -1 : Number(belief > 0.5);
  }

  get refuses() {
    return this.classifies && this.experiment.scoring.refusal;
  }

  /** An output on the scale from 0 (no) to 1 (yes). @param {number} output */
  belief(output) {
    return this.layout.activations[this.last] === "tanh" ? (output + 1) / 2 : output;
  }

  /** The sum at which an output (for softmax, its log-odds) has this belief. @param {number} belief */
  sumAt(belief) {
    const activation = this.layout.activations[this.last];
    if (activation === "linear") return belief;
    return Math.log(belief / (1 - belief)) / (activation === "tanh" ? 2 : 1);
  }

  /** A regression output in the user's units. @param {number} output */
  toTarget(output) {
    if (!this.scaling) return output;
    return this.scaling.target_low + output * (this.scaling.target_high - this.scaling.target_low);
  }

  /** @param {Api.Input} input @param {(row: number, column: number) => number} valueAt @param {Float64Array} into */
  #encode({ kind, columns, centre, stretch, gain, offset }, valueAt, into) {
    const [first, second = first] = columns;
    const a = this.scaleOf(first);
    const b = this.scaleOf(second);
    const multiplies = kind === "square" || kind === "product";
    const waves = kind === "sine";
    for (let row = 0; row < into.length; row++) {
      let u = stretch * (a.shift + a.factor * valueAt(row, first) - centre);
      if (multiplies) u *= stretch * (b.shift + b.factor * valueAt(row, second) - centre);
      into[row] = offset + gain * (waves ? Math.sin(u) : u);
    }
  }
}

/** d = w0 + Σ w·x. Four inputs at a time spares most trips to `sums`. @param {Weights} w @param {Float64Array[]} inputs @param {Float64Array} sums */
function weigh(w, inputs, sums) {
  const count = sums.length;
  sums.fill(w[0]);
  let at = 0;
  for (; at + 4 <= inputs.length; at += 4) {
    const a = inputs[at];
    const b = inputs[at + 1];
    const c = inputs[at + 2];
    const d = inputs[at + 3];
    const wa = w[at + 1];
    const wb = w[at + 2];
    const wc = w[at + 3];
    const wd = w[at + 4];
    for (let row = 0; row < count; row++) sums[row] += wa * a[row] + wb * b[row] + wc * c[row] + wd * d[row];
  }
  for (; at < inputs.length; at++) {
    const values = inputs[at];
    const weight = w[at + 1];
    for (let row = 0; row < count; row++) sums[row] += weight * values[row];
  }
}

/** @param {string} name @param {Float64Array[]} sums @param {Float64Array[]} outputs */
function activate(name, sums, outputs) {
  if (name === "softmax" && sums.length > 1) {
    softmax(sums, outputs);
    return;
  }
  const curve = ACTIVATIONS[name === "softmax" ? "sigmoid" : name];
  for (let neuron = 0; neuron < sums.length; neuron++) {
    const d = sums[neuron];
    const y = outputs[neuron];
    // The common curves get a loop each, because a call that is always the same is inlined.
    if (name === "sigmoid") for (let row = 0; row < d.length; row++) y[row] = ACTIVATIONS.sigmoid(d[row]);
    else if (name === "tanh") for (let row = 0; row < d.length; row++) y[row] = ACTIVATIONS.tanh(d[row]);
    else if (name === "relu") for (let row = 0; row < d.length; row++) y[row] = ACTIVATIONS.relu(d[row]);
    else for (let row = 0; row < d.length; row++) y[row] = curve(d[row]);
  }
}

/** @param {Float64Array[]} sums @param {Float64Array[]} outputs */
function softmax(sums, outputs) {
  for (let row = 0; row < sums[0].length; row++) {
    let largest = -Infinity;
    for (const d of sums) largest = Math.max(largest, d[row]);
    let total = 0;
    for (let neuron = 0; neuron < sums.length; neuron++) {
      outputs[neuron][row] = Math.exp(sums[neuron][row] - largest);
      total += outputs[neuron][row];
    }
    for (const y of outputs) y[row] /= total;
  }
}
