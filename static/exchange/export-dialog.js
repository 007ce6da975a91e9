/** The Export dialog. */

import { session } from "../state/session.js";
import { request } from "../ui/api.js";
import { el, find, findAll } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { attempt, showProblem } from "./attempt.js";
import { downloadCsv } from "./csv.js";
import { fileName, saveExperiment } from "./files.js";
import { picturedViews, takePicture } from "./picture.js";

const dialog = find("#export-dialog");

/** Python files get names that can be imported. @type {Record<string, () => Promise<unknown>>} */
const EXPORTS = {
  experiment: async () => saveExperiment(await session.current()),
  numpy: () => saveFromServer("numpy", "network.py"),
  pytorch: () => saveFromServer("pytorch", "network_torch.py"),
  onnx: () => saveFromServer("onnx", fileName(".onnx")),
  points: () => saveFromServer("points", fileName("-points.csv")),
  predictions: () => saveFromServer("predictions", fileName("-predictions.csv")),
  history: saveHistory,
};

export function refresh() {
  showProblem(dialog, null);
  const buttons = picturedViews().map((view) => {
    const save = async () =>
      download(
        fileName(`-${view.name.toLowerCase().replaceAll(" ", "-")}.png`),
        await takePicture(view.element),
      );
    const button = el("button", { type: "button", onclick: () => attempt(button, save) }, view.name);
    return button;
  });
  find("#export-pictures").replaceChildren(...buttons);
}

/** @param {string} format @param {string} name */
async function saveFromServer(format, name) {
  download(name, await (await request(`api/export/${format}`, await session.current())).blob());
}

function saveHistory() {
  const { epoch, iteration, learn, test } = session.history;
  const rows = epoch.map((_, at) => [epoch[at], iteration[at], learn[at], test[at]]);
  return downloadCsv(fileName("-errors.csv"), ["epoch", "iteration", "training error", "test error"], rows);
}

for (const button of findAll("[data-export]", dialog)) {
  button.addEventListener("click", () => attempt(button, EXPORTS[button.dataset.export ?? ""]));
}
