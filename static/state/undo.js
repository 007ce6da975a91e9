/** Undo and redo. Carrying out a change gives the change that takes it back. */

/** @typedef {{local: boolean, run: () => Promise<Change | null>}} Change `local` ones work without the server. */
/** @typedef {{gesture: unknown, local: boolean, reversals: Map<string, Promise<Change | null>>}} Step */

const MOST_STEPS = 100;

export class UndoStack {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];
  /** @type {Promise<unknown>} */
  #travelling = Promise.resolve();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * Changes that share a gesture are one step, in which only the first change to each subject needs taking back.
   * @param {Change} change @param {string} subject @param {unknown} [gesture]
   */
  async perform(change, subject, gesture) {
    let step = this.past.at(-1);
    if (!step || gesture === undefined || step.gesture !== gesture) {
      step = { gesture, local: true, reversals: new Map() };
      this.past = [...this.past.slice(1 - MOST_STEPS), step];
    }
    const reversal = change.run();
    step.local &&= change.local;
    if (!step.reversals.has(subject)) step.reversals.set(subject, reversal);
    const succeeded = (await reversal) !== null;
    if (succeeded) this.future = [];
    else if (step.reversals.get(subject) === reversal) step.reversals.delete(subject);
    if (!step.reversals.size) this.past = this.past.filter((other) => other !== step);
    this.changed();
    return succeeded;
  }

  /** Move one step from `from` to `to`. @param {Step[]} from @param {Step[]} to */
  async travel(from, to) {
    const step = from.pop();
    if (!step) return;
    /** @type {Step["reversals"]} */
    const reversals = new Map();
    to.push({ gesture: undefined, local: step.local, reversals });
    /** @type {Promise<Change | null>} */
    let last = Promise.resolve(null);
    for (const [subject, reversal] of [...step.reversals].reverse()) {
      last = Promise.all([reversal, last, this.#travelling]).then(([change]) => change?.run() ?? null);
      reversals.set(subject, last);
    }
    this.#travelling = last;
    this.changed();
    await last;
  }
}
