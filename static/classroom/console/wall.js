/** Every student's boundary, errors and lesson, live. One can be enlarged for the projector. */

import { Boundary } from "../../paint/boundary.js";
import { unpack } from "../../state/weights.js";
import { openDialog } from "../../ui/dialog.js";
import { el, find, setText } from "../../ui/dom.js";
import { formatCount, formatError, formatPercent } from "../../ui/format.js";
import { showIf, showTexts } from "../parts.js";

/** @import { Student } from "./class.js" */

/** One student's picture and figures. */
class Tile {
  boundary = new Boundary();
  name = el("strong");
  shape = el("span", { class: "hint" });
  errors = el("span", { class: "number" });
  lesson = el("span", { class: "hint" });
  parts = [
    this.boundary,
    el("span", { class: "tile-head" }, this.name, this.shape),
    this.errors,
    this.lesson,
  ];

  /** @param {Student} student @param {Api.Look | undefined} look @param {Api.Glance | undefined} glance */
  show({ label, lesson, online }, look, glance) {
    setText(this.name, label);
    setText(this.lesson, lesson ? `${lesson.done} of ${lesson.total} · ${lesson.title}` : "");
    setText(this.shape, look ? `[${look.layout.sizes}]` : "");
    setText(this.errors, !online ? "Not connected" : glance ? figures(glance) : "No run of their own yet");
    if (!look || !glance || glance === this.#drawn) return;
    const weights = unpack(glance.weights);
    const { sizes } = look.layout;
    // After a change of shape, the weights can arrive a moment before the look that fits them.
    if (weights.length !== sizes.slice(1).reduce((sum, size, layer) => sum + size * (sizes[layer] + 1), 0))
      return;
    this.#drawn = glance;
    this.boundary.show({ ...look, weights });
  }

  /** @type {Api.Glance | null} */
  #drawn = null;
}

/** @param {Api.Glance} glance */
function figures({ epoch, learn, test }) {
  const score = test ?? learn;
  const figure =
    score?.miss == null ? `error ${formatError(score?.error)}` : `${formatPercent(score.miss)} wrong`;
  return score ? `${figure} · epoch ${formatCount(epoch)}` : "No points";
}

/** @param {import("../room.js").Room} room @param {import("./class.js").Class} students */
export function setUpWall(room, students) {
  const wall = find(".wall");
  /** @type {Map<string, {tile: Tile, button: HTMLElement}>} */
  const tiles = new Map();
  /** @type {Record<string, Api.Look>} */
  const looks = {};
  /** @type {Record<string, Api.Glance>} */
  const glances = {};
  const spotlight = { id: "", tile: new Tile() };

  const show = () => {
    for (const student of students.list) {
      const picture = /** @type {const} */ ([student, looks[student.id], glances[student.id]]);
      tiles.get(student.id)?.tile.show(...picture);
      if (student.id !== spotlight.id) continue;
      spotlight.tile.show(...picture);
      const { learn, test } = glances[student.id] ?? {};
      setText(find("#spotlight-title"), student.label);
      showTexts({
        "spotlight-errors": `Training error ${formatError(learn?.error)} · test error ${formatError(test?.error)}`,
      });
    }
  };
  /** @param {string} id */
  const enlarge = (id) => {
    Object.assign(spotlight, { id, tile: new Tile() });
    find("#spotlight .tile").replaceChildren(...spotlight.tile.parts);
    show();
    openDialog("spotlight");
  };
  /** @param {Student} student */
  const buttonFor = ({ id, online }) => {
    let entry = tiles.get(id);
    if (!entry) {
      const tile = new Tile();
      entry = {
        tile,
        button: el("button", { type: "button", class: "tile", onclick: () => enlarge(id) }, tile.parts),
      };
      tiles.set(id, entry);
    }
    entry.button.classList.toggle("away", !online);
    return entry.button;
  };

  students.onChange(() => {
    const buttons = students.list.map(buttonFor);
    // Moving a tile would take the keyboard's focus from it.
    const same =
      buttons.length === wall.children.length && buttons.every((button, at) => wall.children[at] === button);
    if (!same) wall.replaceChildren(...buttons);
    showIf({ "no-students": !buttons.length });
    show();
  });
  room.on("wall", (/** @type {Api.Wall} */ news) => {
    room.link.post({ type: "ack", frame: news.number });
    Object.assign(looks, news.looks);
    Object.assign(glances, news.glances);
    show();
  });
}
