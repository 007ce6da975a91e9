/** Maps of a network's output and of single neurons. */

import { extent, shareOf } from "../geometry/scale.js";
import { RAMP_STEPS } from "./palette.js";

/** @import { Grid } from "../geometry/grid.js" */
/** @import { Box } from "../geometry/scale.js" */
/** @import { Range } from "../geometry/slice.js" */
/** @import { Palette } from "./palette.js" */

const TOP = RAMP_STEPS - 1;

/** The ramp's entry for a share, which may be out of range or NaN. @param {number} share */
function stepOf(share) {
  return share > 0 ? (share < 1 ? (share * TOP + 0.5) | 0 : TOP) : share <= 0 ? 0 : TOP / 2;
}

/** An image whose pixels are written as numbers. */
class Bitmap {
  canvas = new OffscreenCanvas(1, 1);
  #context = /** @type {OffscreenCanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #image = new ImageData(1, 1);

  /** @param {number} side @param {(pixels: Uint32Array) => void} write */
  fill(side, write) {
    if (this.#image.width !== side) {
      this.#image = new ImageData(side, side);
      Object.assign(this.canvas, { width: side, height: side });
    }
    write(new Uint32Array(this.#image.data.buffer));
    this.#context.putImageData(this.#image, 0, 0);
  }

  /** Stretches a square of pixels over a box, with the outer pixels' centres on its edges. @param {CanvasDrawImage} context @param {number} x @param {number} y @param {number} side @param {Box} box */
  stretch(context, x, y, side, { left, top, width, height }) {
    context.drawImage(this.canvas, x + 0.5, y + 0.5, side - 1, side - 1, left, top, width, height);
  }
}

const scratch = new Bitmap();

/** The outputs that get a map's two end colours. Layer -1 is the inputs. @param {Grid} grid @param {number} layer @param {number} neuron @returns {Range} */
export function colourRange({ model, slice, pass }, layer, neuron) {
  if (layer === model.last && slice.target) {
    /** @type {Range} */
    const unit = [model.toTarget(0), model.toTarget(1)];
    return [shareOf(slice.target[0], unit), shareOf(slice.target[1], unit)];
  }
  const activation = model.layout.activations[layer];
  if (activation === "tanh" || activation === "sine") return [-1, 1];
  if (activation === "sigmoid" || layer === model.last) return [0, 1];
  const [low, high] = extent(pass.values(layer)[neuron]);
  // An input whose range only dips below zero, as a plot's margin does, is not a signed quantity.
  if (layer < 0 && low >= Math.min(0, -high / 2)) return low < high ? [low, high] : [0, 1];
  const reach = Math.max(-low, high) || 1;
  return [-reach, reach];
}

/** Any square of values, row by row from the top. @param {CanvasDrawImage} context @param {Box} box @param {ArrayLike<number>} values @param {Range} range @param {Uint32Array} ramp */
export function paintField(context, box, values, [low, high], ramp) {
  const side = Math.sqrt(values.length);
  scratch.fill(side, (pixels) => {
    for (let node = 0; node < pixels.length; node++)
      pixels[node] = ramp[stepOf((values[node] - low) / (high - low))];
  });
  scratch.stretch(context, 0, 0, side, box);
}

/** One neuron's output, full size. @param {CanvasDrawImage} context @param {Box} box @param {Grid} grid @param {number} layer @param {number} neuron @param {Palette} palette @param {number} [strength] */
export function paintNeuron(context, box, grid, layer, neuron, palette, strength = palette.wash) {
  const values = grid.pass.values(layer)[neuron];
  paintField(context, box, values, colourRange(grid, layer, neuron), palette.levelRamp(strength));
}

/** The network's answer. Among several classes it is the winner's colour, fading as the runner-up draws level. @param {CanvasDrawImage} context @param {Box} box @param {Grid} grid @param {Palette} palette */
export function paintOutput(context, box, grid, palette) {
  const { model, size } = grid;
  const outputs = grid.pass.outputs[model.last];
  if (outputs.length === 1) {
    paintNeuron(context, box, grid, model.last, 0, palette, model.classifies ? palette.wash : 0.55);
    return;
  }
  const ramps = outputs.map((_, label) => palette.classRamp(label, palette.wash));
  const perOutput = model.belief(1) - model.belief(0);
  scratch.fill(size, (pixels) => {
    for (let node = 0; node < pixels.length; node++) {
      let winner = 0;
      let second = -Infinity;
      for (let label = 1; label < outputs.length; label++) {
        second = Math.max(second, Math.min(outputs[label][node], outputs[winner][node]));
        if (outputs[label][node] > outputs[winner][node]) winner = label;
      }
      pixels[node] = ramps[winner][stepOf((outputs[winner][node] - second) * perOutput)];
    }
  });
  scratch.stretch(context, 0, 0, size, box);
}

/** A small map of every input and neuron, all in one image so that drawing many stays cheap. */
export class NeuronMaps {
  #bitmap = new Bitmap();
  #firsts = [0];
  #across = 1;
  #side = 1;

  /** @param {Grid} grid @param {Palette} palette */
  update(grid, palette) {
    const { model, size, pass } = grid;
    this.#firsts = [0];
    for (const count of model.sizes) this.#firsts.push(this.#firsts[this.#firsts.length - 1] + count);
    this.#across = Math.ceil(Math.sqrt(this.#firsts[model.sizes.length]));
    const side = Math.min(size, 64, Math.floor(288 / this.#across));
    this.#side = side;
    const stride = side * this.#across;
    const nodes = Array.from({ length: side }, (_, at) => Math.round((at * (size - 1)) / (side - 1)));
    this.#bitmap.fill(stride, (pixels) => {
      for (let layer = -1; layer <= model.last; layer++) {
        for (const [neuron, values] of pass.values(layer).entries()) {
          const namesClass = layer === model.last && model.outputCount > 1;
          const ramp = namesClass ? palette.classRamp(neuron, 0.85) : palette.levelRamp(0.85);
          const [low, high] = colourRange(grid, layer, neuron);
          const [x, y] = this.#corner(layer, neuron);
          for (let row = 0; row < side; row++) {
            const from = nodes[row] * size;
            const to = (y + row) * stride + x;
            for (let column = 0; column < side; column++) {
              pixels[to + column] = ramp[stepOf((values[from + nodes[column]] - low) / (high - low))];
            }
          }
        }
      }
    });
  }

  /** Layer -1 is the inputs. @param {CanvasDrawImage} context @param {number} layer @param {number} neuron @param {Box} box */
  draw(context, layer, neuron, box) {
    this.#bitmap.stretch(context, ...this.#corner(layer, neuron), this.#side, box);
  }

  /** @param {number} layer @param {number} neuron @returns {[number, number]} */
  #corner(layer, neuron) {
    const index = this.#firsts[layer + 1] + neuron;
    return [(index % this.#across) * this.#side, Math.floor(index / this.#across) * this.#side];
  }
}
