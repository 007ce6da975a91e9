/** One comparison or search, as its updates arrive from the server. */

import { nest, unpack } from "../state/weights.js";
import { request } from "../ui/api.js";

/**
 * @typedef {object} Runner
 * @property {Api.Entrant} entrant
 * @property {Api.RunStanding[]} standings In order of time.
 * @property {Float64Array} weights
 * @property {Partial<Api.Experiment>} [exact] Its own sections of the experiment, once it has finished.
 */

export class Contest {
  /** @type {Runner[]} */
  runners = [];
  experiment = /** @type {Api.Experiment} */ (/** @type {unknown} */ (null));
  goal = 0;
  done = 0;
  /** @type {Runner | undefined} */
  chosen;
  /** @type {"running" | "done" | "time" | "cancelled" | "lost"} */
  state = "running";
  #abort = new AbortController();

  /** @param {import("./plan.js").Plan} plan */
  constructor(plan) {
    this.plan = plan;
  }

  /** Rejects with the server's reason if it refuses. @param {() => void} changed */
  async run(changed) {
    const { path, body } = this.plan;
    const response = await request(path, body, { signal: this.#abort.signal }).catch((error) => {
      if (this.state !== "cancelled") throw error;
    });
    try {
      for await (const line of lines(response?.body)) {
        this.#take(JSON.parse(line));
        changed();
      }
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof DOMException)) throw error; // Cut off, or cancelled.
    }
    if (this.state === "running") this.state = "lost";
  }

  cancel() {
    if (this.state === "running") this.state = "cancelled";
    this.#abort.abort();
  }

  /** The runner as an experiment of its own. @param {Runner} runner @returns {Api.Experiment} */
  experimentOf(runner) {
    const { seed, network, training, layout } = runner.entrant;
    const epoch = latest(runner).epoch;
    const progress = { ...this.experiment.progress, epoch, iteration: epoch * layout.updates_per_epoch };
    const weights = nest(runner.weights, layout.sizes);
    return {
      ...this.experiment,
      seed,
      network: { ...network, weights },
      training,
      progress,
      ...runner.exact,
    };
  }

  /** @param {Api.Update | Api.Comparison} message */
  #take(message) {
    this.experiment = message.experiment ?? this.experiment;
    this.goal = message.goal;
    if (message.type === "update") {
      this.done = message.done;
      for (const entrant of message.entrants)
        this.runners.push({ entrant, standings: [], weights: new Float64Array() });
      for (const [at, standing] of Object.entries(message.standings))
        this.runners[Number(at)].standings.push(standing);
      for (const [at, packed] of Object.entries(message.weights)) {
        this.runners[Number(at)].weights = Float64Array.from(unpack(packed));
      }
      return;
    }
    for (const [at, { changes, shape, values, size, ...standing }] of message.runs.entries()) {
      const runner = this.runners[at];
      runner.standings.push(standing);
      runner.exact = changes;
      runner.weights = Float64Array.from(runner.exact.network?.weights?.flat(2) ?? []);
    }
    this.chosen = this.runners[message.chosen ?? -1];
    this.state = message.stopped;
  }
}

/** @param {Runner} runner */
export function latest(runner) {
  return runner.standings[runner.standings.length - 1];
}

/** @param {ReadableStream<BufferSource> | null | undefined} body */
async function* lines(body) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read?.done === false; read = await reader?.read()) {
    const [continued, ...others] = read.value.split("\n");
    const whole = [rest + continued, ...others];
    rest = whole.pop() ?? "";
    yield* whole;
  }
}
