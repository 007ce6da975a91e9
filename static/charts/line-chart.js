/** The one line chart: values against time, with a read-out that follows the pointer or the arrow keys. */

import { clamp, Plot, ticks } from "../geometry/scale.js";
import { font, saveAndClip, tickLabel } from "../paint/axes.js";
import { CanvasView } from "../paint/canvas-view.js";
import { currentPalette } from "../paint/palette.js";
import { nearestIndex, timeTicks, warp } from "./time-axis.js";

/** @import { Palette } from "../paint/palette.js" */

/** @typedef {ArrayLike<number | null>} Values A null leaves a gap. */
/**
 * @typedef {object} Series
 * @property {ArrayLike<number>} x Rising.
 * @property {Values} y
 * @property {string} colour
 * @property {string} [label] Only a series with a label is read out.
 * @property {number[]} [dash]
 * @property {number} [width]
 * @property {number} [opacity]
 */
/**
 * @typedef {object} Chart
 * @property {Series[]} series
 * @property {string} description The text equivalent.
 * @property {string} xTitle
 * @property {string} [yTitle]
 * @property {boolean} [logTime]
 * @property {{ x: ArrayLike<number>, low: Values, high: Values, colour: string }[]} [bands]
 * @property {{ y: number, colour: string }[]} [levels] Dotted lines right across.
 * @property {{ x: number, colour: string }[]} [marks] Moments, flagged along the top.
 * @property {number | null} [cursor] The moment on show. What comes after it is faded.
 * @property {string} [note] Written across the middle, for a chart that has little to show yet.
 * @property {(value: number) => string} [format] For the read-out.
 */

const MARGIN = { left: 46, right: 14, top: 10, bottom: 34 };
const KEY_STEPS = 40;
const MOST_READ_OUT = 8;
const brief = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

export class LineChart extends CanvasView {
  /** @type {((palette: Palette) => Chart) | null} */
  #describe = null;
  /** Where the read-out is, as a share of the width. @type {number | null} */
  #pointed = null;

  constructor() {
    super();
    const { canvas } = this;
    /** @param {PointerEvent} event */
    const follow = (event) =>
      this.#point((this.pointerAt(event)[0] - MARGIN.left) / (this.width - MARGIN.left - MARGIN.right));
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#point(null));
    canvas.addEventListener("blur", () => this.#point(null));
    canvas.addEventListener("keydown", (event) => {
      const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -KEY_STEPS, End: KEY_STEPS }[event.key];
      if (!steps) return;
      event.preventDefault();
      this.#point((this.#pointed ?? 1) + steps / KEY_STEPS);
    });
    Object.assign(canvas, { tabIndex: 0, role: "img", ariaLabel: "Chart" });
  }

  /** `describe` is called whenever the chart is painted, so its colours follow the theme. @param {(palette: Palette) => Chart} describe */
  show(describe) {
    this.#describe = describe;
    this.invalidate();
  }

  /** A chart needs no experiment, so it also works on pages that have none. */
  drawIfReady() {
    if (this.visible) this.draw();
  }

  /** @param {number | null} share */
  #point(share) {
    this.#pointed = share === null ? null : clamp(share, 0, 1);
    this.invalidate();
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    if (!this.#describe) return;
    const palette = currentPalette();
    const chart = this.#describe(palette);
    const box = {
      ...MARGIN,
      width: width - MARGIN.left - MARGIN.right,
      height: height - MARGIN.top - MARGIN.bottom,
    };
    const drawing = new Drawing(context, box, chart, palette);
    drawing.axes();
    drawing.data();
    const readOut = this.#pointed === null ? "" : drawing.readOut(this.#pointed);
    this.canvas.ariaLabel = `${chart.description} ${readOut}`.trim();
  }
}

/** One painting of a chart. */
class Drawing {
  /** @param {CanvasRenderingContext2D} context @param {import("../geometry/scale.js").Box} box @param {Chart} chart @param {Palette} palette */
  constructor(context, box, chart, palette) {
    this.context = context;
    this.chart = chart;
    this.palette = palette;
    this.warp = warp(chart.logTime);
    const { series, bands = [], levels = [] } = chart;
    this.end = Math.max(1, ...[...series, ...bands].map(({ x }) => x[x.length - 1] ?? 0));
    let top = Math.max(0, ...levels.map(({ y }) => y));
    for (const values of [...series.map(({ y }) => y), ...bands.map(({ high }) => high)]) {
      for (let at = 0; at < values.length; at++) top = Math.max(top, values[at] ?? 0);
    }
    this.plot = new Plot(box, [0, this.warp.place(this.end)], [0, top * 1.06 || 1]);
  }

  /** @param {number} x @param {number} y */
  pixel(x, y) {
    return this.plot.toPixel(this.warp.place(x), y);
  }

  axes() {
    const { context, plot, palette, chart } = this;
    Object.assign(context, { font: font(11), textAlign: "right", textBaseline: "middle" });
    for (const value of ticks(plot.y, Math.max(2, plot.height / 40))) {
      const py = Math.round(this.pixel(0, value)[1]);
      Object.assign(context, { fillStyle: palette.rule, globalAlpha: value ? 0.45 : 1 });
      context.fillRect(plot.left, py, plot.width, 1);
      Object.assign(context, { fillStyle: palette.muted, globalAlpha: 1 });
      context.fillText(tickLabel(value), plot.left - 6, py, MARGIN.left - 19);
    }
    context.textAlign = "center";
    for (const time of timeTicks(this.end, plot.width, chart.logTime)) {
      const px = Math.round(this.pixel(time, 0)[0]);
      context.fillRect(px, plot.bottom + 1, 1, 3);
      context.fillText(tickLabel(time), px, plot.bottom + 12);
    }
    Object.assign(context, { fillStyle: palette.ink, font: font(12, 500) });
    context.fillText(chart.xTitle, plot.left + plot.width / 2, plot.bottom + MARGIN.bottom - 8);
    context.save();
    context.translate(7, plot.top + plot.height / 2);
    context.rotate(-Math.PI / 2);
    context.fillText(chart.yTitle ?? "", 0, 0, plot.height);
    context.restore();
    Object.assign(context, { fillStyle: palette.muted, font: font(13) });
    context.fillText(chart.note ?? "", ...plot.toPixel(plot.x[1] / 2, plot.y[1] * 0.47), plot.width);
  }

  data() {
    const { context, plot, chart, palette } = this;
    saveAndClip(context, { left: plot.left - 4, top: 0, width: plot.width + 8, height: plot.bottom + 4 });
    for (const { x, low, high, colour } of chart.bands ?? []) {
      const known = Array.from(x, (_, at) => at).filter((at) => low[at] !== null && high[at] !== null);
      context.beginPath();
      for (const at of known) context.lineTo(...this.pixel(x[at], Number(high[at])));
      for (const at of known.reverse()) context.lineTo(...this.pixel(x[at], Number(low[at])));
      Object.assign(context, { fillStyle: colour, globalAlpha: 0.16 }).fill();
    }
    for (const { x, colour } of chart.marks ?? []) {
      const [px] = this.pixel(x, 0);
      Object.assign(context, { fillStyle: colour, globalAlpha: 0.3 }).fillRect(
        px - 0.5,
        plot.top,
        1,
        plot.height,
      );
      context.globalAlpha = 1;
      context.fill(new Path2D(`M${px - 4} ${plot.top - 6}h8l-4 7z`));
    }
    for (const { y, colour } of chart.levels ?? []) {
      this.#line({ x: [0, this.end], y: [y, y], colour, dash: [1, 4], width: 1.5 });
    }
    for (const series of chart.series) this.#line(series);
    if (typeof chart.cursor === "number") {
      const [px] = this.pixel(chart.cursor, 0);
      Object.assign(context, { fillStyle: palette.surface, globalAlpha: 0.65 }).fillRect(
        px,
        0,
        plot.right + 4 - px,
        plot.bottom,
      );
      Object.assign(context, { fillStyle: palette.accent, globalAlpha: 1 }).fillRect(
        px - 1,
        plot.top,
        2,
        plot.height,
      );
    }
    context.restore();
  }

  /** @param {Series} series */
  #line({ x, y, colour, dash = [], width = 2, opacity = 1 }) {
    const { context } = this;
    Object.assign(context, {
      strokeStyle: colour,
      lineWidth: width,
      globalAlpha: opacity,
      lineJoin: "round",
      lineCap: "round",
    });
    context.setLineDash(dash);
    context.beginPath();
    let last = null;
    for (let at = 0; at < x.length; at++) {
      const value = y[at];
      const next = value === null ? null : this.pixel(x[at], value);
      // Stroking is the slow part, so points that land on top of the one before are left out.
      if (next && last && at < x.length - 1 && Math.hypot(next[0] - last[0], next[1] - last[1]) < 1.5)
        continue;
      if (next && last) context.lineTo(...next);
      else if (next) context.moveTo(...next);
      last = next;
    }
    context.stroke();
    if (x.length === 1 && last) this.#dot(last, colour);
  }

  /** @param {[number, number]} centre @param {string} colour */
  #dot(centre, colour) {
    this.context.beginPath();
    this.context.arc(...centre, 3.5, 0, 2 * Math.PI);
    Object.assign(this.context, { fillStyle: colour }).fill();
  }

  /** Paints the values nearest to a share of the width, and returns them in words. @param {number} share */
  readOut(share) {
    const { context, plot, chart, palette } = this;
    const named = chart.series.filter(({ label, x }) => label && x.length).slice(0, MOST_READ_OUT);
    if (!named.length) return "";
    const longest = named.reduce((best, { x }) => (x.length > best.length ? x : best), named[0].x);
    const time = longest[nearestIndex(longest, this.warp.time(share * plot.x[1]))];
    const [px] = this.pixel(time, 0);
    Object.assign(context, { fillStyle: palette.muted, font: font(12), textAlign: "left" }).fillRect(
      px - 0.5,
      plot.top,
      1,
      plot.height,
    );
    const lines = [{ text: `${chart.xTitle} ${brief.format(time)}`, colour: "" }];
    for (const { x, y, label, colour } of named) {
      const at = nearestIndex(x, time);
      const value = y[at];
      if (value === null || time > x[x.length - 1]) continue;
      this.#dot(this.pixel(x[at], value), colour);
      lines.push({ text: `${label} ${(chart.format ?? brief.format)(value)}`, colour });
    }
    const width = Math.max(...lines.map(({ text }) => context.measureText(text).width)) + 28;
    const left = Math.max(0, px + 10 + width > plot.right ? px - 10 - width : px + 10);
    context.beginPath();
    context.roundRect(left, plot.top, width, lines.length * 17 + 8, 5);
    Object.assign(context, { fillStyle: palette.surface, strokeStyle: palette.rule, lineWidth: 1 }).fill();
    context.stroke();
    for (const [row, { text, colour }] of lines.entries()) {
      const py = plot.top + 13 + row * 17;
      if (colour) this.#dot([left + 11, py], colour);
      Object.assign(context, { fillStyle: palette.ink }).fillText(text, left + (colour ? 20 : 8), py);
    }
    return lines.map(({ text }) => text).join(", ");
  }
}

customElements.define("np-line-chart", LineChart);
