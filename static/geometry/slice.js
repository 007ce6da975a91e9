/** Which part of the data's space a plot shows. */

/** @typedef {[low: number, high: number]} Range */

/**
 * Two columns vary and the rest are held still. With a single column, the vertical axis is the row's class or
 * target instead.
 */
export class Slice {
  /**
   * @param {Pick<Api.Experiment, "data"> & { view?: Api.View }} experiment Resolved, so that it has bounds.
   * @param {number[]} [means] Where each hidden column is held, unless the view says otherwise.
   */
  constructor({ data, view }, means = []) {
    const bounds = /** @type {Range[]} */ (data.bounds);
    const regression = data.task === "regression";
    this.width = bounds.length - Number(regression);
    this.isLine = this.width === 1;
    const [across, up] = view?.axes ?? [0, 1];
    /** @type {[number, number]} */
    this.axes = across !== up && Math.max(across, up) < this.width ? [across, up] : [0, 1];
    const held = view?.slice?.length === this.width ? view.slice : means;
    this.held = Array.from({ length: this.width }, (_, column) => held[column] ?? 0);
    this.target = regression ? bounds[this.width] : null;
    this.x = bounds[this.axes[0]];
    /** @type {Range} */
    this.y = this.isLine
      ? (this.target ?? [-0.5, (data.class_names?.length ?? 2) - 0.5])
      : bounds[this.axes[1]];
  }

  /** The whole row that a place on the plot stands for. @param {number} x @param {number} y */
  rowAt(x, y) {
    if (this.isLine) return [x];
    return this.held.with(this.axes[0], x).with(this.axes[1], y);
  }

  /** Where a row is drawn. @param {number[]} row @param {number} label @returns {[number, number]} */
  place(row, label) {
    return [row[this.axes[0]], this.isLine ? label : row[this.axes[1]]];
  }
}
