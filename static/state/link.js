/** The one websocket: it pairs replies with requests, notices a dead line and reconnects. */

import { address } from "../ui/api.js";

const QUIET_MS = 3000;
const DEAD_MS = 6000;
const DEAD_ON_WAKING_MS = 2000;
const ACK_GAP_MS = 100;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
// A large message holds up the answer to a ping; allow for a 64 kbit/s line.
const SLOWEST_BYTES_PER_MS = 8;

/** @typedef {{type: string} & Record<string, any>} Message */

export class Offline extends Error {
  constructor() {
    super("That needs the server, which cannot be reached just now.");
  }
}

/** Events: `open`, `close`, and `message` (a CustomEvent whose detail is the parsed message). */
export class Link extends EventTarget {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (answer: Api.Answer) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #failures = 0;
  #heardAt = 0;
  #graceUntil = 0;
  #watch = 0;
  #ackTimer = 0;
  /** @type {number | null} */
  #unacknowledged = null;
  /** The id of the latest request. */
  lastId = 0;

  constructor() {
    super();
    const wake = () => this.isOpen && !document.hidden && this.#ping(DEAD_ON_WAKING_MS);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    const url = address("ws");
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    socket.onopen = () => {
      this.#unacknowledged = null;
      this.post({ type: "ack", frame: 0 });
      this.#listen();
      this.dispatchEvent(new Event("open"));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.drop();
    this.#awaitSignOfLife(Date.now(), DEAD_MS);
  }

  /** Give this socket up and try a new one. */
  drop() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearTimeout(this.#watch);
    for (const request of this.#waiting.values()) request.reject(new Offline());
    this.#waiting.clear();
    this.dispatchEvent(new Event("close"));
    // The jitter keeps a whole class from knocking at the same instant.
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    setTimeout(() => this.connect(), delay * (0.5 + Math.random() / 2));
  }

  /** Send without expecting a reply. Offline, the message is dropped. @param {Message} message */
  post(message) {
    if (!this.isOpen) return;
    const text = JSON.stringify(message);
    this.#graceUntil = Math.max(this.#graceUntil, Date.now() + text.length / SLOWEST_BYTES_PER_MS);
    this.#socket?.send(text);
  }

  /** Rejects with the server's reason, or with `Offline`. @param {Message} message @returns {Promise<Api.Answer>} */
  request(message) {
    if (!this.isOpen) return Promise.reject(new Offline());
    const id = ++this.lastId;
    this.post({ ...message, id });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** @param {Message} message */
  #receive(message) {
    this.#heardAt = Date.now();
    if (message.type !== "error") this.#failures = 0;
    if (message.type === "frame") this.#acknowledge(message.number);
    const request = ["answer", "error"].includes(message.type) && this.#waiting.get(message.id);
    if (!request) {
      this.dispatchEvent(new CustomEvent("message", { detail: message }));
      return;
    }
    this.#waiting.delete(message.id);
    if (message.type === "error") request.reject(new Error(message.detail));
    else request.resolve(/** @type {Api.Answer} */ (message));
  }

  /** An ack confirms all earlier frames too, so a few a second are enough. @param {number | null} frame */
  #acknowledge(frame) {
    this.#unacknowledged = frame;
    if (this.#ackTimer || frame === null) return;
    this.post({ type: "ack", frame });
    this.#unacknowledged = null;
    this.#ackTimer = setTimeout(() => {
      this.#ackTimer = 0;
      this.#acknowledge(this.#unacknowledged);
    }, ACK_GAP_MS);
  }

  /** A phone that slept can hold a dead socket that never closes, so a quiet line is asked for a sign of life. */
  #listen() {
    clearTimeout(this.#watch);
    this.#watch = setTimeout(() => {
      if (Date.now() - this.#heardAt < QUIET_MS) return this.#listen();
      this.#ping(DEAD_MS);
    }, QUIET_MS);
  }

  /** @param {number} patience in milliseconds */
  #ping(patience) {
    this.#awaitSignOfLife(Date.now(), patience);
    this.request({ type: "ping" }).catch(() => {});
  }

  /** @param {number} since @param {number} patience */
  #awaitSignOfLife(since, patience) {
    clearTimeout(this.#watch);
    this.#watch = setTimeout(() => {
      if (this.#heardAt >= since) this.#listen();
      else if (Date.now() < this.#graceUntil + patience / 2) this.#awaitSignOfLife(since, patience);
      else this.drop();
    }, patience);
  }
}
