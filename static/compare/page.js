/** Starts the Compare page, on the experiment that the playground last showed. */

import { Boundary } from "../paint/boundary.js";
import { session } from "../state/session.js";
import { shelveExperiment } from "../state/store.js";
import { address, api, request } from "../ui/api.js";
import { find, setText } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { formatCount } from "../ui/format.js";
import { Contest, latest } from "./contest.js";
import { readPlan, setUpForm } from "./plan.js";
import { Results } from "./results.js";

const [start, cancel, refusal] = [find("#start", HTMLButtonElement), find("#cancel"), find("#refusal")];
const results = new Results((runner) => attempt(() => open(runner)));

/** Runs an action, and shows why if it fails. @param {() => Promise<unknown>} action */
async function attempt(action) {
  refusal.hidden = true;
  try {
    await action();
  } catch (error) {
    setText(refusal, error instanceof Error ? error.message : String(error));
    refusal.hidden = false;
    refusal.scrollIntoView({ block: "nearest" });
  }
}

/** In a tab of its own, so that the results stay. @param {import("./contest.js").Runner} runner */
async function open(runner) {
  if (!results.contest) return;
  const id = await shelveExperiment(results.contest.experimentOf(runner), runner.entrant.layout);
  window.open(address(`?work=${id}`), "_blank", "noopener");
}

async function saveCsv() {
  const runs = results.contest?.runners.map((runner) => {
    const { values, size } = runner.entrant;
    return { ...latest(runner), values, size };
  });
  download("comparison.csv", await (await request("api/compare/csv", runs)).blob());
}

/** @param {Contest} contest */
async function run(contest) {
  cancel.onclick = () => contest.cancel();
  swap(start, cancel);
  try {
    await contest.run(() => {
      if (results.contest !== contest)
        find("#results").scrollIntoView({ block: "nearest", behavior: "smooth" });
      results.show(contest);
    });
  } finally {
    swap(cancel, start);
    if (results.contest === contest) results.show(contest);
  }
}

/** @param {HTMLElement} leaving @param {HTMLElement} coming */
function swap(leaving, coming) {
  const focused = document.activeElement === leaving;
  [leaving.hidden, coming.hidden] = [true, false];
  if (focused) coming.focus({ preventScroll: true });
}

/** @returns {Promise<{experiment: Api.Experiment, sizes: number[]}>} */
async function currentSetUp() {
  // A lesson keeps its work apart from the playground's, and links here with the name of its shelf.
  const shelf = new URLSearchParams(location.search).get("from");
  session.saver.scope = shelf ?? session.saver.scope;
  find("#change-setup").hidden = shelf !== null;
  const held = (await session.saver.latest())?.held;
  if (held) return { experiment: held.experiment, sizes: held.layout.sizes };
  const { experiment } = /** @type {Api.Report} */ (await api("api/train", { epochs: 0 }));
  const weights = experiment.network.weights ?? [];
  return { experiment, sizes: [weights[0][0].length - 1, ...weights.map((layer) => layer.length)] };
}

/** @param {Api.Experiment} experiment @param {number[]} sizes */
function describe(experiment, sizes) {
  const { data, network, training } = experiment;
  const named = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    document.querySelector(`[data-values="${name}"] [value="${value}"]`)?.parentElement?.textContent ??
    "mixed";
  const method = `${named("training.optimizer", training.optimizer)} at rate ${training.learning_rate}`;
  const neurons = network.hidden.length ? `, ${named("network.activation", network.activation)}` : "";
  setText(
    find("#setup-words"),
    `[${sizes}]${neurons}\n${method}\n${formatCount(data.learn?.x.length)} training points`,
  );
  find("#setup-picture", Boundary).show({ experiment }, "The training points");
  setText(find("label[for=goal]"), data.task === "classification" ? "Solved at % wrong" : "Solved at error");
}

setUpForm();
find("#save-csv").onclick = () => attempt(saveCsv);
find("#open-chosen").onclick = () => results.contest?.chosen && results.open(results.contest.chosen);
attempt(async () => {
  const { experiment, sizes } = await currentSetUp();
  describe(experiment, sizes);
  find("#plan").onsubmit = (event) => {
    event.preventDefault();
    if (!start.hidden) attempt(async () => run(new Contest(readPlan(experiment, sizes))));
  };
  start.disabled = false;
});
