/** Saving the experiment, and naming what is saved. */

import { session } from "../state/session.js";
import { download } from "../ui/download.js";

/** Such as `spiral-epoch-120-points.csv`. @param {string} ending */
export function fileName(ending) {
  const { data } = session.experiment;
  const subject = (data.preset ?? data.target_name ?? "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  return `${subject.slice(0, 40).replaceAll(" ", "-") || "experiment"}-epoch-${session.frame?.epoch ?? 0}${ending}`;
}

/** Needs no server, so work can be saved while the page is cut off. @param {Api.Experiment} experiment */
export function saveExperiment(experiment) {
  download(fileName(".neuroplane.json"), JSON.stringify(experiment), "application/json");
}
