/**
 * Wraps slow work for a fast hand: while one call runs, only the newest of those that follow is kept.
 * @template T @param {(value: T) => Promise<unknown>} work
 */
export function latestOnly(work) {
  /** @type {[T] | null} */
  let waiting = null;
  const wrapped = Object.assign(
    /** @param {T} value */
    async (value) => {
      waiting = [value];
      if (wrapped.busy) return;
      wrapped.busy = true;
      while (waiting) {
        const [next] = waiting;
        waiting = null;
        await work(next);
      }
      wrapped.busy = false;
    },
    { busy: false },
  );
  return wrapped;
}
