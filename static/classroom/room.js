/** A room as this page knows it, over a socket that may come and go. */

import { Offline } from "../state/link.js";
import { writeStored } from "../ui/storage.js";
import { enter, forget, remember } from "./memberships.js";

/** @import { Link, Message } from "../state/link.js" */
/** @import { Membership } from "./memberships.js" */

const RETRY_MS = 2000;
const FAREWELLS = {
  removed: "The teacher has removed you from the room.",
  signed_out: "This device was signed out. To come back, open Classroom and use your personal code.",
  closed: "The room has been closed.",
};

/** Events: each type of message that it gets (see `on`), `entered` after each join, and `status`. */
export class Room extends EventTarget {
  /** @type {Api.RoomState | null} */
  state = null;
  /** @type {Api.OwnState | null} */
  you = null;
  /** @type {Api.Placing[]} */
  standings = [];
  joined = false;
  /** Why the room cannot be reached just now. */
  trouble = "";
  /** Why this page is no longer in the room. */
  farewell = "";
  /** What else each `join` says. @type {() => object} */
  greeting = () => ({});
  #clockAhead = 0;
  #retry = 0;
  /** Resolves once the first try at joining has ended, either way. */
  #firstStatus = new Promise((resolve) => this.addEventListener("status", resolve, { once: true }));

  /** @param {Link} link @param {Membership} membership */
  constructor(link, membership) {
    super();
    this.link = link;
    this.membership = membership;
    writeStored("room", membership.token, "sessionStorage");
    link.addEventListener("message", (event) => this.#receive(/** @type {CustomEvent} */ (event).detail));
    link.addEventListener("close", () => this.#setStatus(false, "Reconnecting…"));
  }

  /** The server's time, in seconds. */
  get now() {
    return Date.now() / 1000 + this.#clockAhead;
  }

  /** Call on each new socket. If the server cannot reach its rooms, this tries again by itself. */
  async join() {
    clearTimeout(this.#retry);
    if (this.farewell) return;
    const { code, token } = this.membership;
    try {
      await this.link.request({ type: "join", code, token, ...this.greeting() });
      if (this.joined) this.#emit("entered");
    } catch (error) {
      if (error instanceof Offline) return;
      if (/** @type {Error} */ (error).message.startsWith("token:")) this.#part(sentence(error));
      else {
        this.#setStatus(false, sentence(error));
        this.#retry = setTimeout(() => this.join(), RETRY_MS);
      }
    }
  }

  /** Resolves to the answer's result. @param {string} type @param {object} [fields] @returns {Promise<any>} */
  async request(type, fields = {}) {
    await this.#firstStatus;
    if (!this.joined)
      throw new Error(this.farewell || "The room cannot be reached just now. Try again in a moment.");
    return (await this.link.request({ type, ...fields })).result;
  }

  /** @param {string} types separated by spaces @param {(message: any) => void} listener */
  on(types, listener) {
    for (const type of types.split(" ")) {
      this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
    }
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "joined") {
      this.#clockAhead = message.now - Date.now() / 1000;
      this.#setStatus(true, "");
    } else if (message.type === "room") {
      this.state = /** @type {Api.RoomState} */ (message);
      this.#note({ title: message.title });
    } else if (message.type === "you") {
      this.you = /** @type {Api.OwnState} */ (message);
      this.#note({ name: message.name });
    } else if (message.type === "leaderboard") {
      this.standings = message.standings;
    } else if (message.type === "left") {
      forget(this.membership);
      this.#part(FAREWELLS[/** @type {Api.Left} */ (message).reason]);
    }
    this.#emit(message.type, message);
  }

  /** @param {Partial<Membership>} changes */
  #note(changes) {
    const before = JSON.stringify(this.membership);
    if (JSON.stringify(Object.assign(this.membership, changes)) !== before) remember(this.membership);
  }

  /** @param {string} farewell */
  #part(farewell) {
    this.farewell = farewell;
    enter(null);
    this.#setStatus(false, "");
  }

  /** @param {boolean} joined @param {string} trouble */
  #setStatus(joined, trouble) {
    this.joined = joined;
    this.trouble = trouble;
    this.#emit("status");
  }

  /** @param {string} type @param {unknown} [detail] */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** A refusal without the field's name, which means nothing to someone filling in a form. @param {unknown} error */
export function sentence(error) {
  const text = /** @type {Error} */ (error).message.replace(/^[a-z_.]+: /, "");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.…]$/.test(text) ? "" : ".");
}
