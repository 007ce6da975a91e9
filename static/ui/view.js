/** The base of every element that shows the session, and the one frame loop, which sleeps while nothing changes. */

import { session } from "../state/session.js";

/** @type {Set<View>} */
const due = new Set();

function drawDue() {
  const views = [...due];
  due.clear();
  for (const view of views) {
    try {
      view.drawIfReady();
    } catch (error) {
      reportError(error); // One faulty view must not stop the others.
    }
  }
}

const visibility = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const view = /** @type {View} */ (target);
      view.visible = isIntersecting;
      view.invalidate();
    }
  },
  { rootMargin: "200px" },
);

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) /** @type {View} */ (target).invalidate();
});

/** Give it a `display` other than `contents`: it draws only while its box is on screen. */
export class View extends HTMLElement {
  /** The session events after which it is drawn again. A new size or theme always counts. @type {string[]} */
  static watches = [];
  /** For cheap text, which a screen reader may read while it is scrolled out of sight. */
  static whileUnseen = false;
  visible = false;
  #mounted = false;

  connectedCallback() {
    for (const name of this.#events) session.addEventListener(name, this.invalidate);
    if (/** @type {typeof View} */ (this.constructor).whileUnseen) this.visible = true;
    else visibility.observe(this);
    sizes.observe(this);
    if (this.#mounted) return;
    this.#mounted = true;
    this.mount();
  }

  disconnectedCallback() {
    for (const name of this.#events) session.removeEventListener(name, this.invalidate);
    visibility.unobserve(this);
    sizes.unobserve(this);
    this.visible = false;
  }

  /** Build children and add listeners. Runs once, perhaps before the session has an experiment. */
  mount() {}

  /** Show the session's present state. Runs at most once a frame, and never before there is an experiment. */
  draw() {}

  /** Ask for a `draw` in the next frame. */
  invalidate = () => {
    if (!this.visible) return;
    if (!due.size) requestAnimationFrame(drawDue);
    due.add(this);
  };

  drawIfReady() {
    if (session.loaded && this.visible) this.draw();
    else if (this.visible) session.ready.then(this.invalidate);
  }

  get #events() {
    return ["theme", .../** @type {typeof View} */ (this.constructor).watches];
  }
}
