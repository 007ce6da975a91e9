/** The colours of everything that is painted, for both themes. */

/** @typedef {[number, number, number]} Rgb */

// Neighbours in each list differ in lightness as well as hue, and every class has its own shape besides.
const LIGHT =
  "#2563c9 #d6363c #1b9460 #e0960b #9b4fc7 #0ba5c0 #e0629f #8c5a2b #7d9410 #56657a #2b2f86 #ee7a1f";
const DARK =
  "#5b9dff #ff6b6b #3ecf8e #f7c13e #c78af2 #3fd3ea #ff93c9 #c99a68 #b5cf3c #a3b1c4 #8a8cff #ff944d";
const ORANGE = 11;
/** Entries in a ramp. It is odd, so that the middle one is exactly neutral. */
export const RAMP_STEPS = 255;

/** @param {string} hex @returns {Rgb} */
function toRgb(hex) {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** @param {Rgb} from @param {Rgb} to @param {number} share */
function mix(from, to, share) {
  return /** @type {Rgb} */ (from.map((part, index) => Math.round(part + (to[index] - part) * share)));
}

export class Palette {
  /** @param {Api.View["palette"]} name @param {boolean} dark */
  constructor(name, dark) {
    const style = getComputedStyle(document.documentElement);
    /** @param {string} name */
    const token = (name) => style.getPropertyValue(`--${name}`);
    const hues = (dark ? DARK : LIGHT).split(" ");
    this.dark = dark;
    this.classes = name === "playground" ? [hues[ORANGE], hues[0], ...hues.slice(2, ORANGE), hues[1]] : hues;
    this.surface = token("surface");
    this.ink = token("ink");
    this.muted = token("muted");
    this.rule = token("line-strong");
    /** For whatever is selected or pointed at. */
    this.accent = token("accent");
    this.typeface = token("font");
    /** A projector wants thicker lines and larger type. */
    this.lineScale = Number(token("line-scale"));
    this.textScale = Number(token("text-scale"));
    /** How much of a class's colour a map takes on, so that points stand out against it. */
    this.wash = dark ? 0.4 : 0.36;
    /** @type {Map<string, Uint32Array>} */
    this.ramps = new Map();
  }

  /** A level's colour: class 0's at 0, the surface's at 0.5, class 1's at 1. @param {number} level @param {number} [strength] */
  level(level, strength = 1) {
    return `rgb(${this.#levelRgb(level, strength).join(" ")})`;
  }

  /** A class's colour, thinned with the surface's. @param {number} label @param {number} strength */
  tint(label, strength) {
    return `rgb(${this.#tintRgb(label, strength).join(" ")})`;
  }

  /** Pixels for levels from 0 to 1. @param {number} strength */
  levelRamp(strength) {
    return this.#ramp(`level ${strength}`, (share) => this.#levelRgb(share, strength));
  }

  /** Pixels from doubt to certainty in one class. @param {number} label @param {number} strength */
  classRamp(label, strength) {
    return this.#ramp(`${label} ${strength}`, (share) => this.#tintRgb(label, share * strength));
  }

  /** @param {number} label @param {number} strength */
  #tintRgb(label, strength) {
    return mix(toRgb(this.surface), toRgb(this.classes[label]), strength);
  }

  /** @param {number} level @param {number} strength */
  #levelRgb(level, strength) {
    return this.#tintRgb(Number(level > 0.5), Math.min(1, Math.abs(2 * level - 1) || 0) * strength);
  }

  /** @param {string} key @param {(share: number) => Rgb} colourAt */
  #ramp(key, colourAt) {
    let ramp = this.ramps.get(key);
    if (!ramp) {
      const bytes = new Uint8Array(RAMP_STEPS * 4).fill(255);
      for (let step = 0; step < RAMP_STEPS; step++) bytes.set(colourAt(step / (RAMP_STEPS - 1)), step * 4);
      ramp = new Uint32Array(bytes.buffer);
      this.ramps.set(key, ramp);
    }
    return ramp;
  }
}

/** @type {Map<string, Palette>} */
const palettes = new Map();

/** The palette for the page's theme. It is the same object until the theme changes. @param {Api.View["palette"]} [name] */
export function currentPalette(name = "standard") {
  const { theme, projector } = document.documentElement.dataset;
  const key = `${name} ${theme} ${projector}`;
  const palette = palettes.get(key) ?? new Palette(name, theme === "dark");
  palettes.set(key, palette);
  return palette;
}
