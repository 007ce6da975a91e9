/**
 * Saves the work as it changes. Each visit writes under a new id, even when it continues earlier work, so two tabs
 * can never overwrite each other. The id rides in the tab's history entry, which is how a reload finds it. It is put
 * there before the first write, whose end the page may not live to see, with the earlier id to fall back on.
 */

import { readStored, writeStored } from "../ui/storage.js";
import { pointsOf } from "./rows.js";
import { listWork, livesOn, newId, readWork, tidy, WORK_VERSION, writeWork } from "./store.js";

/** @typedef {import("./store.js").Work} Work */

const AFTER_EDIT_MS = 150;
const WHILE_TRAINING_MS = 2000;
const MS_PER_ROW = 0.02;
const MOST_FOREBEARS = 5;

export class Saver {
  /** Work is kept apart by scope, so that a lesson never replaces what is in the playground. */
  scope = "playground";
  /** Whether the points were drawn or brought by the user, so that no preset could make them again. */
  drewPoints = false;
  /** True after the browser has refused to store. */
  failed = false;
  id = "";
  /** @type {Work["continues"]} */
  #continues = [];
  /** @type {string | undefined} */
  #earlierId;
  #changedAt = 0;
  #written = false;
  #dirty = false;
  #timer = 0;
  #dueAt = Infinity;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  get holdsOwnPoints() {
    return this.drewPoints || this.session.experiment.data.preset === null;
  }

  watch() {
    const { session } = this;
    session.on("setup points playing undo", () => this.#saveIn(AFTER_EDIT_MS));
    session.on("frame", () => this.#saveIn(session.playing ? WHILE_TRAINING_MS : AFTER_EDIT_MS));
    addEventListener("pagehide", () => this.#saveOnLeaving());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
  }

  /** The work that this very history entry showed, as after a reload. */
  async ofThisPage() {
    const left = this.#leftInTab();
    for (const id of [history.state?.work, history.state?.earlierWork].filter(Boolean)) {
      const stored = await readWork(id).catch(() => null);
      if (left && left.id === id && left.savedAt >= (stored?.savedAt ?? 0)) return left;
      if (stored) return stored;
    }
    return null;
  }

  /** The work that this tab left last, or else the browser's latest. */
  async latest() {
    const left = this.#leftInTab();
    if (left) return left;
    const id = readStored(`work-id:${this.scope}`, "sessionStorage") ?? (await this.recent())[0]?.id;
    return id ? readWork(id).catch(() => null) : null;
  }

  /** Other work to go back to, newest first. */
  async recent() {
    const entries = await listWork(this.scope).catch(() => []);
    return entries.filter(
      (entry) => !entry.replaced && entry.id !== this.id && !livesOn(entry, this.#continues),
    );
  }

  /** Write under a new id from now on. @param {Work | null} continued */
  begin(continued, earlierId = continued?.id) {
    this.id = newId();
    this.#earlierId = earlierId;
    this.#pointHere();
    this.#changedAt = Date.now();
    this.#continues = [];
    this.#written = this.drewPoints = false;
    if (continued) this.carryOn(continued);
  }

  /** The session now holds this earlier work, and takes its place on the list. @param {Work} work */
  carryOn({ id, savedAt, continues, ownPoints }) {
    this.#continues = [{ id, savedAt }, ...continues].slice(0, MOST_FOREBEARS);
    this.drewPoints = ownPoints;
    this.#saveIn(AFTER_EDIT_MS);
  }

  /** Leave the present work on the shelf, before something replaces it. */
  async shelve() {
    this.#dirty = true;
    await this.save();
    const work = this.#work();
    this.begin(null, work.id);
    return work;
  }

  async save() {
    clearTimeout(this.#timer);
    this.#dueAt = Infinity;
    if (!this.#dirty || !this.session.loaded || this.session.following) return;
    this.#dirty = false;
    const work = this.#work();
    const { id, scope } = work;
    const first = !this.#written;
    this.#written = true;
    this.#pointHere();
    try {
      await writeWork(work);
      if (id === this.id) writeStored(`work-id:${scope}`, id, "sessionStorage");
      if (first) await tidy(scope);
      this.#report(false);
    } catch {
      this.#report(!this.#leaveInTab(work));
    }
  }

  /** @param {number} delay */
  #saveIn(delay) {
    if (!this.session.loaded || this.session.following) return;
    this.#dirty = true;
    this.#changedAt = Date.now();
    const wait = delay + MS_PER_ROW * pointsOf(this.session.experiment).learn.x.length;
    if (Date.now() + wait >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = Date.now() + wait;
    this.#timer = setTimeout(() => this.save(), wait);
  }

  /** IndexedDB may not finish once the page is going, but the tab's own storage writes at once. */
  #saveOnLeaving() {
    if (!this.session.loaded || this.session.following) return;
    this.#pointHere();
    this.#leaveInTab(this.#work());
    this.save();
  }

  /** @param {Work} work */
  #leaveInTab(work) {
    const key = `work:${this.scope}`;
    writeStored(key, null, "sessionStorage");
    return writeStored(key, work, "sessionStorage");
  }

  /** @returns {Work | null} */
  #leftInTab() {
    const work = readStored(`work:${this.scope}`, "sessionStorage");
    return work?.version === WORK_VERSION ? work : null;
  }

  /** A change of the address's fragment starts a blank history entry, so once is not enough. */
  #pointHere() {
    if (history.state?.work === this.id) return;
    history.replaceState({ ...history.state, work: this.id, earlierWork: this.#earlierId }, "");
  }

  /** @returns {Work} */
  #work() {
    const { id, scope, drewPoints } = this;
    return {
      version: WORK_VERSION,
      id,
      scope,
      savedAt: this.#changedAt,
      continues: this.#continues,
      ownPoints: drewPoints,
      held: this.session.held(),
    };
  }

  /** @param {boolean} failed */
  #report(failed) {
    if (failed === this.failed) return;
    this.failed = failed;
    this.session.emit("connection");
  }
}
