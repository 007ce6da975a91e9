/** The students as the console shows them: by name, or by number for the projector. */

import { find } from "../../ui/dom.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { showTexts } from "../parts.js";

/** @typedef {Api.RosterLine & {label: string, online: boolean}} Student */

export class Class {
  /** @type {Student[]} */
  list = [];
  /** @type {Api.RosterLine[]} */
  #lines = [];
  /** @type {string[]} */
  #online = [];
  /** @type {(() => void)[]} */
  #listeners = [];
  #names = find("#show-names", HTMLInputElement);

  /** @param {import("../room.js").Room} room */
  constructor(room) {
    this.#names.checked = readStored("names") ?? true;
    this.#names.onchange = () => [writeStored("names", this.#names.checked), this.#update()];
    room.on("entered", () => room.link.post({ type: "watch_class" }));
    room.on("roster presence", (/** @type {Partial<Api.Roster & {online: string[]}>} */ message) => {
      this.#lines = message.students ?? this.#lines;
      this.#online = message.online ?? this.#online;
      this.#update();
    });
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string} id */
  withId(id) {
    return this.list.find((student) => student.id === id);
  }

  #update() {
    const named = this.#names.checked;
    // Ids are random, so their order gives no name away.
    const lines = named ? this.#lines : this.#lines.toSorted((a, b) => a.id.localeCompare(b.id));
    const online = new Set(this.#online);
    this.list = lines.map((line, index) => ({
      ...line,
      label: named ? line.name : `Student ${index + 1}`,
      online: online.has(line.id),
    }));
    showTexts({
      attendance: `${this.list.filter((student) => student.online).length} of ${lines.length} online`,
    });
    for (const listener of this.#listeners) listener();
  }
}
