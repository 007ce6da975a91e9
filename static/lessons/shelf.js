/** Lesson files that were opened, written or handed out in this browser. */

import { address, api } from "../ui/api.js";
import { readStored, writeStored } from "../ui/storage.js";

const KEY = "lesson-shelf";

/** @typedef {{id: string, title: string, text: string}} Shelved */

export const shelf = {
  /** Newest first. @returns {Shelved[]} */
  list() {
    return readStored(KEY)?.lessons ?? [];
  },

  /** Rejects with the line of a fault. A lesson of the same title is replaced, and its progress kept. @param {string} text */
  async add(text) {
    const { title } = await readLesson(text);
    const id = `file:${title.slice(0, 150)}`;
    if (!keep([{ id, title, text }, ...others(id)])) {
      throw new Error(
        "This browser has no room for the lesson. Remove one of your lesson files on the Lessons page.",
      );
    }
    return id;
  },

  /** @param {string} id */
  remove(id) {
    keep(others(id));
  },
};

/** @param {string} text @returns {Promise<Api.Lesson>} */
export function readLesson(text) {
  return api("api/lessons/read", new Blob([text]));
}

/** @param {string} id of a lesson on the shelf */
export function shelvedAddress(id) {
  return `${address("lessons/file")}?${new URLSearchParams({ id })}`;
}

/** The page of one of the server's lessons, or of a lesson file. @param {{id?: string | null, text?: string | null}} lesson */
export async function lessonAddress({ id, text }) {
  return text
    ? shelvedAddress(await shelf.add(text))
    : address(`lessons/${encodeURIComponent(id ?? "")}`).href;
}

/** @param {string} id */
function others(id) {
  return shelf.list().filter((lesson) => lesson.id !== id);
}

/** @param {Shelved[]} lessons */
function keep(lessons) {
  return writeStored(KEY, { version: 1, lessons });
}
