/** The base of every element that shows the session, and the one frame loop, which sleeps while nothing changes. */

import { session } from "../state/session.js";

// What is scrolled out of sight keeps up slowly, for screen readers and for printing.
const OFF_SCREEN_MS = 400;
// Nobody can read figures that change faster than this, and each change costs the browser a layout.
const READABLE_MS = 70;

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

/** Views that training has left behind. They catch up in the same frame, and share its layout. @type {Set<View>} */
const behind = new Set();

/** @param {View} view */
function drawInTime(view) {
  if (!behind.size) {
    setTimeout(() => {
      for (const waiting of behind) waiting.invalidate();
      behind.clear();
    }, READABLE_MS);
  }
  behind.add(view);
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
  /** Whether it follows every frame of training, as a moving picture must. Others keep up at a readable pace. */
  static fluid = false;
  visible = false;
  onScreen = false;
  #resting = 0;
  #mounted = false;

  connectedCallback() {
    for (const name of this.#events) session.addEventListener(name, this.#notice);
    visibility.observe(this);
    sizes.observe(this);
    if (this.#mounted) return;
    this.#mounted = true;
    this.mount();
  }

  disconnectedCallback() {
    for (const name of this.#events) session.removeEventListener(name, this.#notice);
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

  /** @param {Event} event */
  #notice = ({ type }) => {
    const byTraining = session.playing && (type === "frame" || type === "history");
    if (byTraining && !this.#kind.fluid) drawInTime(this);
    else this.invalidate();
  };

  get #kind() {
    return /** @type {typeof View} */ (this.constructor);
  }

  get #events() {
    return ["theme", ...this.#kind.watches];
  }
}
