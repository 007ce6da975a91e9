/** Opens whatever was dropped, picked or pasted: an experiment, a link or a table. */

import { session } from "../state/session.js";
import { api } from "../ui/api.js";
import { findAll } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

const MEGABYTE = 2 ** 20;
const LINK = /^\s*(https?:\/\/[^\s,;]+#|https?:\/\/\S+\s*$|playground\.tensorflow\.org|#\w+=)/;

/** An experiment file or a link, checked by the server. @param {Blob | string} content @returns {Promise<Api.Experiment>} */
export function readExperiment(content) {
  return api("api/open", new Blob([content]));
}

/** Rejects with the reason, and then nothing has changed. @param {File | string} given */
export async function take(given) {
  const content = new Blob([given]);
  const most = content.size > MEGABYTE ? (await api("api/limits")).max_bytes : Infinity;
  if (content.size > most) throw new Error(`This file is larger than the limit of ${megabytes(most)} MB.`);
  const start = await content.slice(0, 4096).text();
  const name = typeof given === "string" ? null : given.name;
  if (LINK.test(start) || start.trimStart().startsWith("{")) {
    await replaceWork(await readExperiment(content), `Opened ${name ?? "the experiment"}.`);
    return;
  }
  const { showTable } = await import("./table-dialog.js");
  closeDialogs();
  await showTable(content, name ?? "Pasted text");
}

/** @param {Api.Experiment} experiment @param {string} message */
export async function replaceWork(experiment, message) {
  await session.ready;
  if (!(await session.open(experiment))) return;
  closeDialogs();
  toast(message, { action: { label: "Undo", run: () => session.undo() } });
}

function closeDialogs() {
  for (const dialog of findAll("dialog[open]")) /** @type {HTMLDialogElement} */ (dialog).close();
}

/** @param {number} bytes */
function megabytes(bytes) {
  return Number((bytes / MEGABYTE).toPrecision(3));
}
