/** The base of every element that shows the session, and the one frame loop, which sleeps while nothing changes. */

import { session } from "../state/session.js";

// What is scrolled out of sight keeps up slowly, for screen readers and for printing.
const OFF_SCREEN_MS = 400;

/** @type {Set<View>} */
const due = new Set();

/** @param {View} view */
function drawSoon(view) {
  if (!due.size) requestAnimationFrame(drawDue);
  due.add(view);
}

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

/** @param {View} view */
function look(view) {
  view.visible = view.getClientRects().length > 0;
  view.invalidate();
}

const visibility = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const view = /** @type {View} */ (target);
      view.onScreen = isIntersecting;
      look(view);
    }
  },
  { rootMargin: "100px" },
);

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) look(/** @type {View} */ (target));
});

/** It draws only while it has a box, so give it a `display` other than `contents`. */
export class View extends HTMLElement {
  /** The session events after which it is drawn again. A new size or theme always counts. @type {string[]} */
  static watches = [];
  visible = false;
  onScreen = false;
  #resting = 0;
  #mounted = false;

  connectedCallback() {
    for (const name of this.#events) session.addEventListener(name, this.invalidate);
    visibility.observe(this);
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
    if (this.onScreen) drawSoon(this);
    else {
      this.#resting ||= setTimeout(() => {
        this.#resting = 0;
        drawSoon(this);
      }, OFF_SCREEN_MS);
    }
  };

  drawIfReady() {
    if (session.loaded && this.visible) this.draw();
    else if (this.visible) session.ready.then(this.invalidate);
  }

  get #events() {
    return ["theme", .../** @type {typeof View} */ (this.constructor).watches];
  }
}
