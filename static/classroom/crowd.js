/** The points that the class has placed. */

/** @import { Room } from "./room.js" */

/** Fires `change`. The server sends points only while they are watched. */
export class Crowd extends EventTarget {
  /** @type {Api.Crowd["add"]} */
  #points = [];
  #watching = false;

  /** @param {Room} room */
  constructor(room) {
    super();
    this.room = room;
    room.on("entered", () => this.#watching && this.watch(true));
    room.on("crowd", (/** @type {Api.Crowd} */ { fresh, add, remove }) => {
      if (fresh) this.#points = [];
      for (const gone of remove) this.#points.splice(this.#points.map(String).indexOf(String(gone)), 1);
      this.#points.push(...add);
      this.dispatchEvent(new Event("change"));
    });
  }

  /** Resolves once the points are up to date. @param {boolean} on */
  async watch(on) {
    this.#watching = on;
    await this.room.request("watch_crowd", { on }).catch(() => {}); // It is asked for again on joining.
  }

  /** @returns {Api.Rows} */
  get rows() {
    return { x: this.#points.map(([x1, x2]) => [x1, x2]), y: this.#points.map((point) => point[2]) };
  }
}
