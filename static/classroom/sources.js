/** What a teacher can hand out or set a challenge on, as the options of a list. */

import { shelf } from "../lessons/shelf.js";
import { listWork, readWork } from "../state/store.js";
import { api } from "../ui/api.js";
import { el } from "../ui/dom.js";
import { formatTime } from "./parts.js";

/** @typedef {{experiment?: object, lesson?: {id?: string, text?: string}}} Material */
/** @typedef {{label: string, title?: string, read: () => Promise<Material>}} Source */

/** The work that this browser has kept, newest first. @returns {Promise<Source[]>} */
export async function recentWork() {
  const entries = (await listWork("playground").catch(() => [])).filter((entry) => !entry.replaced);
  return entries.slice(0, 8).map(({ id, preset, detail, savedAt }) => ({
    label: `${preset ?? "Own points"} · ${detail} · ${formatTime(savedAt / 1000)}`,
    read: async () => ({ experiment: (await readWork(id))?.held.experiment }),
  }));
}

/** The teacher's own lesson files, then the server's lessons. @returns {Promise<Source[]>} */
export async function lessons() {
  /** @type {{id: string, title: string}[]} */
  const course = await api("api/lessons").catch(() => []);
  const source = (/** @type {string} */ title, /** @type {Material["lesson"]} */ lesson) => ({
    label: title,
    title,
    read: async () => ({ lesson }),
  });
  return [
    ...shelf.list().map(({ title, text }) => source(title, { text })),
    ...course.map(({ id, title }) => source(title, { id })),
  ];
}

/** Fills the list, keeps its choice, and returns a function that gives the chosen source. @param {HTMLSelectElement} select @param {Record<string, Source[]>} groups */
export function offer(select, groups) {
  const filled = Object.entries(groups).filter(([, sources]) => sources.length);
  const options = (/** @type {Source[]} */ sources) => sources.map(({ label }) => el("option", {}, label));
  const chosen = select.selectedOptions[0]?.label;
  select.replaceChildren(...filled.map(([label, sources]) => el("optgroup", { label }, options(sources))));
  for (const option of select.options) if (option.label === chosen) option.selected = true;
  return () => filled.flatMap(([, sources]) => sources)[select.selectedIndex];
}
