/** Whether a student sees the teacher's run or their own. The server decides, and says so between the two. */

import { session } from "../../state/session.js";
import { readStored, writeStored } from "../../ui/storage.js";

export class Following {
  #showing = false;
  #copy = false;
  /** @type {Promise<unknown>} */
  #back = Promise.resolve();

  /** @param {import("../room.js").Room} room */
  constructor(room) {
    this.room = room;
    room.greeting = () => {
      this.#showing = false;
      return { follow: !readStored("own-work", "sessionStorage") };
    };
    room.on("following", async ({ showing }) => {
      this.#show(showing);
      if (showing) return;
      // Own work that was loaded just as a presentation began looks to the server like stepping out.
      await this.#back;
      if (!readStored("own-work", "sessionStorage")) this.follow().catch(() => {});
    });
    room.on("entered", () => this.#show(this.#showing));
    room.on("status", () => room.link.isOpen && !room.joined && this.#show(false));
    // Stepping out holds for one presentation: the next is followed again.
    room.on("room entered", () => {
      if (!room.state?.stream && readStored("own-work", "sessionStorage")) this.follow().catch(() => {});
    });
  }

  follow() {
    writeStored("own-work", false, "sessionStorage");
    return this.room.request("follow", { on: true });
  }

  /** Resolves once the student's own work, or a copy of the teacher's, is running. */
  async stepOut({ copy = false } = {}) {
    // A page that has just opened has nothing of the teacher's to copy yet.
    while (copy && session.following && !session.frame)
      await new Promise((resolve) => session.addEventListener("frame", resolve, { once: true }));
    if (!session.following) return;
    this.#copy = copy;
    writeStored("own-work", true, "sessionStorage");
    await this.room.request("follow", { on: false });
    await this.#back;
  }

  /** @param {boolean} showing */
  #show(showing) {
    this.#showing = showing;
    if (showing) session.follow();
    else this.#back = session.unfollow({ copy: this.#copy });
    this.#copy = false;
  }
}
