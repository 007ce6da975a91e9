/** The rooms that this browser belongs to, and which of them each tab is in. */

import { readStored, writeStored } from "../ui/storage.js";

/**
 * @typedef {object} Membership
 * @property {string} code
 * @property {string} token A student's token, or the teacher's key.
 * @property {string} title
 * @property {string | null} name Null for the teacher.
 * @property {string | null} [personalCode]
 */

/** Newest first. @returns {Membership[]} */
export function memberships() {
  return readStored("rooms")?.list ?? [];
}

/** A tab keeps the room it began in, so a teacher can try being a student in a second one. */
export function currentMembership() {
  const token = readStored("room", "sessionStorage") ?? readStored("room");
  return memberships().find((membership) => membership.token === token) ?? null;
}

/** @param {Membership} membership @returns {boolean} whether the browser kept it */
export function remember(membership) {
  return keep([membership, ...without(membership)]);
}

/** @param {Membership} membership */
export function forget(membership) {
  keep(without(membership));
}

/** Null leaves the room, which stays in the list. @param {Membership | null} membership */
export function enter(membership) {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    writeStored("room", membership?.token ?? "", area);
  }
}

/** @param {Membership} membership */
function without({ token }) {
  return memberships().filter((other) => other.token !== token);
}

/** @param {Membership[]} list */
function keep(list) {
  return writeStored("rooms", { version: 1, list });
}

export function canRemember() {
  return keep(memberships());
}
