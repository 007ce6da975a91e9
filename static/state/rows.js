/** Changes to rows. Rows are never changed in place, and a row is known by the identity of its `x`. */

/** @typedef {{remove?: number[], add?: Api.Rows, at?: number[] | null}} RowChange */
/** @typedef {{learn: Api.Rows, test: Api.Rows}} Points */

/** @type {Api.Rows} */
const NO_ROWS = { x: [], y: [] };

/** @param {Api.Experiment} experiment @returns {Points} */
export function pointsOf({ data }) {
  return { learn: data.learn ?? NO_ROWS, test: data.test ?? NO_ROWS };
}

/** @param {Api.Rows} rows @param {(index: number) => boolean} wanted @returns {Api.Rows} */
export function filterRows(rows, wanted) {
  return { x: rows.x.filter((_, index) => wanted(index)), y: rows.y.filter((_, index) => wanted(index)) };
}

/**
 * First the rows at `remove` go. Then `add` is put in so that it ends up at `at`, or else at the end.
 * @param {Api.Rows} rows @param {RowChange} [change] @returns {Api.Rows}
 */
export function changeRows(rows, change) {
  if (!change) return rows;
  const { remove = [], add = NO_ROWS, at } = change;
  const gone = new Set(remove);
  const { x, y } = filterRows(rows, (index) => !gone.has(index));
  const places = add.x.map((_, index) => ({ index, place: at?.[index] ?? x.length + index }));
  for (const { index, place } of places.sort((a, b) => a.place - b.place)) {
    x.splice(place, 0, [...add.x[index]]);
    y.splice(place, 0, add.y[index]);
  }
  return { x, y };
}

/** The one change that turns `before` into `after`. @param {Api.Rows} before @param {Api.Rows} after @returns {RowChange} */
export function diffRows(before, after) {
  if (before === after) return {};
  const remove = indicesMissingFrom(after, before);
  const at = indicesMissingFrom(before, after);
  return { remove, at, add: { x: at.map((index) => after.x[index]), y: at.map((index) => after.y[index]) } };
}

/** @param {Api.Rows} others @param {Api.Rows} rows */
function indicesMissingFrom(others, rows) {
  const known = new Set(others.x);
  return [...rows.x.keys()].filter((index) => !known.has(rows.x[index]));
}
