// What the learner has done, kept in this browser. The server's `CourseProgress` describes its shape.
import { readStored, writeStored } from "../ui/storage.js";

const KEY = "progress";

/** @type {Api.StepProgress} */
const UNTOUCHED = {
  title: "",
  done: false,
  solved: false,
  shown: false,
  hinted: false,
  prediction: null,
  right: null,
  question: null,
  answer: null,
};

class Progress extends EventTarget {
  /** Holds the progress while the browser refuses to store it. @type {Api.CourseProgress | null} */
  unsaved = null;

  constructor() {
    super();
    addEventListener(
      "storage",
      (event) => event.key?.endsWith(KEY) && this.dispatchEvent(new Event("change")),
    );
  }

  /** Read afresh each time, so that two tabs never overwrite each other. @returns {Api.CourseProgress} */
  all() {
    return this.unsaved ?? readStored(KEY) ?? { version: 1, lessons: {} };
  }

  /** @param {Api.CourseProgress} course */
  replace(course) {
    this.unsaved = writeStored(KEY, course) ? null : course;
    this.dispatchEvent(new Event("change"));
  }

  /** One line for each lesson begun, the most recent first. */
  summary() {
    return Object.entries(this.all().lessons)
      .sort(([, a], [, b]) => b.visited - a.visited)
      .map(([id, { title, total, steps }]) => ({
        id,
        title,
        total,
        done: Math.min(total, Object.values(steps).filter((step) => step.done).length),
        shown: Object.values(steps).filter((step) => step.shown).length,
      }));
  }

  /** @param {string} lessonId @param {string} stepId @returns {Api.StepProgress} */
  step(lessonId, stepId) {
    return { ...UNTOUCHED, ...this.all().lessons[lessonId]?.steps?.[stepId] };
  }

  /**
   * @param {string} lessonId
   * @param {{title: string, steps: unknown[]}} lesson
   * @param {string} stepId
   * @param {Partial<Api.StepProgress>} changes
   */
  record(lessonId, lesson, stepId, changes) {
    const course = this.all();
    const steps = {
      ...course.lessons[lessonId]?.steps,
      [stepId]: { ...this.step(lessonId, stepId), ...changes },
    };
    course.lessons[lessonId] = {
      title: lesson.title,
      total: lesson.steps.length,
      visited: Date.now(),
      steps,
    };
    this.replace(course);
  }
}

export const progress = new Progress();
