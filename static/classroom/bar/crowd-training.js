/** Keeps the teacher's experiment on the crowd's points while they come in, without losing what it has learned. */

import { pointsOf } from "../../state/rows.js";
import { session } from "../../state/session.js";
import { gathered } from "../parts.js";

// Each change sends the rows to every follower again, so changes are gathered.
const GATHER_MS = 1000;
const UNIT_SQUARE = {
  bounds: [
    [0, 1],
    [0, 1],
  ],
  scaling: { low: [0, 0], high: [1, 1] },
};

export class CrowdTraining {
  on = false;

  /** @param {import("../room.js").Room} room @param {import("../crowd.js").Crowd} crowd */
  constructor(room, crowd) {
    this.room = room;
    this.crowd = crowd;
    crowd.addEventListener(
      "change",
      gathered(() => this.#update(), GATHER_MS),
    );
    // Other data, however it came, must not be overwritten by the crowd's.
    session.on("opened", () => this.stop());
    session.on("setup", () => session.experiment.data.preset && this.stop());
  }

  async start() {
    await this.crowd.watch(true);
    const { seed, network, training, view } = session.experiment;
    const { hidden, activation } = network;
    const data = { learn: this.crowd.rows, ...UNIT_SQUARE };
    const look = { ...view, axes: [0, 1], slice: null };
    this.#set(await session.open({ seed, data, network: { hidden, activation }, training, view: look }));
  }

  stop() {
    if (!this.on) return;
    this.crowd.watch(false);
    this.#set(false);
  }

  #update() {
    if (!this.on) return;
    const [had, wanted] = [pointsOf(session.experiment).learn, this.crowd.rows];
    session.editPoints({ learn: { remove: had.y.map((_, index) => index), add: wanted } }, this);
  }

  /** @param {boolean} on */
  #set(on) {
    this.on = on;
    this.room.dispatchEvent(new Event("changed"));
  }
}
