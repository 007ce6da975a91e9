/** A grid of pixels to draw on with mouse, finger or keys. It sends `input` after each change. */

import { clamp } from "../geometry/scale.js";
import { el } from "../ui/dom.js";

export class PixelPad extends HTMLElement {
  /** From the top left, with 1 for ink. @type {number[]} */
  pixels = [];
  #across = 1;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** What the stroke under way paints. @type {number | null} */
  #ink = null;

  constructor() {
    super();
    this.addEventListener("pointerdown", (event) => {
      const at = this.#cellUnder(event);
      if (event.button !== 0 || at < 0) return;
      this.#ink = this.#opposite(at);
      this.setPointerCapture(event.pointerId);
      this.#paint(at, this.#ink);
    });
    this.addEventListener("pointermove", (event) => {
      if (this.#ink !== null) this.#paint(this.#cellUnder(event), this.#ink);
    });
    this.addEventListener("lostpointercapture", () => {
      this.#ink = null;
    });
  }

  /** @param {[number, number]} size Across and down. @param {number[]} pixels */
  show([across, down], pixels) {
    if (across !== this.#across || across * down !== this.#cells.length) this.#build(across, down);
    this.pixels = pixels;
    for (const [at, cell] of this.#cells.entries()) {
      cell.ariaPressed = String(pixels[at] > 0.5);
      cell.style.setProperty("--amount", `${100 * clamp(pixels[at], 0, 1)}%`);
    }
  }

  /** @param {number} across @param {number} down */
  #build(across, down) {
    this.#across = across;
    this.style.setProperty("--across", String(across));
    this.#cells = Array.from({ length: across * down }, (_, at) =>
      el("button", {
        type: "button",
        tabindex: at ? -1 : 0,
        "aria-label": `Row ${Math.floor(at / across) + 1}, column ${(at % across) + 1}`,
        // A pointer has painted already when it went down. A click from a key counts no presses.
        onclick: (/** @type {MouseEvent} */ event) => event.detail || this.#paint(at, this.#opposite(at)),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#walk(event, at),
      }),
    );
    this.replaceChildren(...this.#cells);
  }

  /** @param {KeyboardEvent} event @param {number} from */
  #walk(event, from) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.#across, ArrowDown: this.#across }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = this.#cells[from + step];
    if (!next) return;
    for (const cell of this.#cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }

  /** @param {PointerEvent} event */
  #cellUnder({ clientX, clientY }) {
    return this.#cells.indexOf(/** @type {HTMLElement} */ (document.elementFromPoint(clientX, clientY)));
  }

  /** @param {number} at */
  #opposite(at) {
    return Number(this.pixels[at] <= 0.5);
  }

  /** @param {number} at @param {number} ink */
  #paint(at, ink) {
    if (at < 0 || this.pixels[at] === ink) return;
    this.show([this.#across, this.#cells.length / this.#across], this.pixels.with(at, ink));
    this.dispatchEvent(new Event("input"));
  }
}

customElements.define("np-pixel-pad", PixelPad);
