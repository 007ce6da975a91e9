/** The browser's shelf of work, in IndexedDB, which has room for large data. Any call may reject. */

import { formatCount } from "../ui/format.js";
import { emptyHistory } from "./history.js";
import { pointsOf } from "./rows.js";

/** @typedef {{id: string, scope: string, savedAt: number, preset: string | null, detail: string, continues: Work["continues"], replaced: boolean}} Entry */
/** @typedef {{version: number, id: string, scope: string, savedAt: number, continues: {id: string, savedAt: number}[], ownPoints: boolean, held: import("./run-state.js").Held}} Work */

export const WORK_VERSION = 1;
// Counted apart, so that trying many presets never pushes out points that someone drew.
const MOST_WITH_OWN_POINTS = 40;
const MOST_WITH_PRESETS = 20;
const MOST_REPLACED = 20;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Entries are kept apart from the work itself, so that listing them reads little. @param {IDBTransactionMode} mode */
async function begin(mode) {
  if (!database) {
    const request = indexedDB.open("neuroplane-work", 1);
    request.onupgradeneeded = () => {
      for (const name of ["entries", "work"]) request.result.createObjectStore(name, { keyPath: "id" });
    };
    database = resultOf(request);
  }
  const transaction = (await database).transaction(["entries", "work"], mode);
  return { transaction, entries: transaction.objectStore("entries"), work: transaction.objectStore("work") };
}

/** Newest first. @param {string} scope */
export async function listWork(scope) {
  return entriesOf(scope, (await begin("readonly")).entries);
}

/**
 * Work that lives on under a new id counts as replaced, also where its page did not live to tidy up.
 * @param {string} scope @param {IDBObjectStore} store @returns {Promise<Entry[]>}
 */
async function entriesOf(scope, store) {
  /** @type {Entry[]} */
  const all = await resultOf(store.getAll());
  const continued = all.flatMap((entry) => entry.continues);
  return all
    .filter((entry) => entry.scope === scope)
    .map((entry) => ({ ...entry, replaced: entry.replaced || livesOn(entry, continued) }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** @param {string} id @returns {Promise<Work | null>} */
export async function readWork(id) {
  const work = await resultOf((await begin("readonly")).work.get(id));
  return work?.version === WORK_VERSION ? work : null;
}

/** @param {Work} saved */
export async function writeWork(saved) {
  const { transaction, entries, work } = await begin("readwrite");
  work.put(saved);
  entries.put(entryFor(saved));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Clears out the oldest. Replaced work stays readable for a while, since another tab may still be showing it. @param {string} scope */
export async function tidy(scope) {
  const { entries, work } = await begin("readwrite");
  const listed = await entriesOf(scope, entries);
  // The mark has to outlast the entry that it follows from.
  for (const entry of listed) if (entry.replaced) entries.put(entry);
  const surplus = [
    ...listed.filter((entry) => entry.replaced).slice(MOST_REPLACED),
    ...listed.filter((entry) => !entry.replaced && entry.preset).slice(MOST_WITH_PRESETS),
    ...listed.filter((entry) => !entry.replaced && !entry.preset).slice(MOST_WITH_OWN_POINTS),
  ];
  for (const { id } of surplus) for (const store of [entries, work]) store.delete(id);
}

/** Whether other work continues this, with nothing done to it since. @param {Entry} entry @param {Work["continues"]} continues */
export function livesOn(entry, continues) {
  return continues.some(({ id, savedAt }) => id === entry.id && entry.savedAt <= savedAt);
}

export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Leaves an experiment for the playground to open as `?work=ID`, and returns the id. @param {Api.Experiment} experiment @param {Api.Layout} layout */
export async function shelveExperiment(experiment, layout) {
  const [id, scope] = [newId(), "handed over"];
  const held = { experiment, layout, history: emptyHistory(), playing: false };
  await writeWork({
    version: WORK_VERSION,
    id,
    scope,
    savedAt: Date.now(),
    continues: [],
    ownPoints: false,
    held,
  });
  await tidy(scope);
  return id;
}

/** @param {Work} work @returns {Entry} */
function entryFor({ id, scope, savedAt, continues, ownPoints, held: { experiment, layout } }) {
  const { learn, test } = pointsOf(experiment);
  const points = formatCount(learn.x.length + test.x.length);
  const detail = `${points} points · [${layout.sizes}] · epoch ${formatCount(experiment.progress.epoch)}`;
  const preset = ownPoints ? null : experiment.data.preset;
  return { id, scope, savedAt, detail, preset, continues, replaced: false };
}
