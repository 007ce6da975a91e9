import { session } from "../state/session.js";
import { View } from "../ui/view.js";

/**
 * A view that is one canvas, kept as large as its CSS box and sharp at any pixel ratio. It uses the first
 * `<canvas>` inside the element, or makes one. Subclasses write `paint`, in CSS pixels.
 */
export class CanvasView extends View {
  static fluid = true;
  canvas = this.querySelector("canvas") ?? document.createElement("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  width = 0;
  height = 0;
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.width = contentRect.width;
    this.height = contentRect.height;
    this.invalidate();
  });

  connectedCallback() {
    if (!this.contains(this.canvas)) this.prepend(this.canvas);
    this.canvas.classList.add("sharp");
    this.#resizes.observe(this.canvas);
    super.connectedCallback();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    super.disconnectedCallback();
  }

  draw() {
    if (!this.width || !this.height) return;
    fit(this.canvas, this.context, this.width, this.height);
    this.paint(this.context, this.width, this.height);
  }

  /** Draws on the cleared canvas. @param {CanvasRenderingContext2D} _context @param {number} _width @param {number} _height */
  paint(_context, _width, _height) {}

  /** Where a pointer is, in the pixels that `paint` uses. @param {MouseEvent} event @returns {[number, number]} */
  pointerAt(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

/**
 * Gives a canvas one pixel for each device pixel, and a clear context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2D} context @param {number} width @param {number} height
 */
export function fit(canvas, context, width, height) {
  const across = Math.round(width * devicePixelRatio);
  const down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  else context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
}

/** A window that moves to another screen keeps its size, so nothing else would have it painted again. */
function watchPixelRatio() {
  const changed = () => {
    session.emit("theme");
    watchPixelRatio();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

watchPixelRatio();
