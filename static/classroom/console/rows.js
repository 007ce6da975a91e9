/** Lists of students that change while the teacher is pointing at them. */

/** @import { Student } from "./class.js" */

/**
 * Keeps one element for each student. Making them anew would swallow a click, and take the keyboard's focus.
 * @template {{element: HTMLElement, show: (student: Student) => void}} Row
 */
export class Rows {
  /** @type {Map<string, Row>} */
  byId = new Map();

  /** @param {Element} parent @param {(id: string) => Row} make */
  constructor(parent, make) {
    this.parent = parent;
    this.make = make;
  }

  /** @param {Student[]} students */
  show(students) {
    const before = this.byId;
    this.byId = new Map(students.map(({ id }) => [id, before.get(id) ?? this.make(id)]));
    for (const [id, { element }] of before) if (!this.byId.has(id)) element.remove();
    for (const [index, { element, show }] of [...this.byId.values()].entries()) {
      const there = this.parent.children[index];
      if (there !== element) this.parent.insertBefore(element, there ?? null);
      show(students[index]);
    }
  }
}
