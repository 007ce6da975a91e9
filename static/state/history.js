/** The error curves, as columns of equal length. They stay bounded on an endless run. */

/** @typedef {Omit<Api.History, "type" | "from_iteration">} History */

const MOST_POINTS = 2000;

/** @returns {History} */
export function emptyHistory() {
  return { iteration: [], epoch: [], learn: [], test: [], shakes: [] };
}

/** @param {History} history @param {Api.History} update @returns {History} */
export function extendHistory(history, update) {
  const kept = history.iteration.findLastIndex((iteration) => iteration < update.from_iteration) + 1;
  /** @template T @param {T[]} old @param {T[]} added */
  const join = (old, added) => old.slice(0, kept).concat(added);
  const joined = {
    iteration: join(history.iteration, update.iteration),
    epoch: join(history.epoch, update.epoch),
    learn: join(history.learn, update.learn),
    test: join(history.test, update.test),
    shakes: update.shakes,
  };
  return joined.iteration.length > MOST_POINTS ? thin(joined) : joined;
}

/** Keeps points evenly spread on both a linear and a logarithmic time axis. @param {History} history @returns {History} */
function thin(history) {
  const last = history.iteration.length - 1;
  const end = history.iteration[last];
  const slots = history.iteration.map((iteration) =>
    Math.floor((MOST_POINTS / 4) * (iteration / end + Math.log1p(iteration) / Math.log1p(end))),
  );
  /** @template T @param {T[]} column */
  const keep = (column) => column.filter((_, index) => index === last || slots[index] !== slots[index - 1]);
  const { iteration, epoch, learn, test, shakes } = history;
  return { iteration: keep(iteration), epoch: keep(epoch), learn: keep(learn), test: keep(test), shakes };
}
