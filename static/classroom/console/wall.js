/** Every student's boundary, errors and lesson, live. One can be enlarged for the projector. */

import { openDialog } from "../../ui/dialog.js";
import { el, find, setText } from "../../ui/dom.js";
import { formatError } from "../../ui/format.js";
import { showIf, showTexts } from "../parts.js";
import { Rows } from "./rows.js";
import { Tile } from "./tile.js";

// Tiles take turns, since painting a whole class in one frame would make the page stutter.
const TILES_PER_FRAME = 6;
const TILE_REM = { least: 5.5, most: 18, caption: 2.4 };

/** @param {import("../room.js").Room} room @param {import("./class.js").Class} students */
export function setUpWall(room, students) {
  const wall = find(".wall");
  const dialog = find("#spotlight", HTMLDialogElement);
  /** @type {Record<string, Api.Look>} */
  const looks = {};
  /** @type {Record<string, Api.Glance>} */
  const glances = {};
  /** Ids, the longest waiting first. @type {Set<string>} */
  const due = new Set();
  const spotlight = { id: "", tile: new Tile() };

  /** @param {Tile} tile @param {string} id */
  const fill = (tile, id) => {
    const student = students.withId(id);
    if (student) tile.show(student, looks[id], glances[id]);
  };
  const fillSome = () => {
    for (const id of [...due].slice(0, TILES_PER_FRAME)) {
      due.delete(id);
      const row = rows.byId.get(id);
      if (row) fill(row.tile, id);
    }
    if (due.size) requestAnimationFrame(fillSome);
  };
  /** @param {string} id */
  const fillSoon = (id) => {
    if (!due.size) requestAnimationFrame(fillSome);
    due.add(id);
  };
  const showSpotlight = () => {
    if (!dialog.open) return;
    const { learn, test } = glances[spotlight.id] ?? {};
    fill(spotlight.tile, spotlight.id);
    setText(find("#spotlight-title"), students.withId(spotlight.id)?.label ?? "Removed");
    showTexts({ "learn-error": formatError(learn?.error), "test-error": formatError(test?.error) });
  };
  /** @param {string} id */
  const enlarge = (id) => {
    Object.assign(spotlight, { id, tile: new Tile() });
    find(".tile", HTMLElement, dialog).replaceChildren(...spotlight.tile.parts);
    openDialog("spotlight");
    showSpotlight();
  };
  const rows = new Rows(wall, (id) => {
    const tile = new Tile();
    const element = el("button", { type: "button", class: "tile", onclick: () => enlarge(id) }, tile.parts);
    fill(tile, id);
    return {
      tile,
      element,
      show: ({ online }) => [element.classList.toggle("away", !online), fillSoon(id)],
    };
  });

  students.onChange(() => {
    rows.show(students.list);
    showIf({ "no-students": !students.list.length });
    fit(wall);
    showSpotlight();
  });
  room.on("wall", (/** @type {Api.Wall} */ news) => {
    room.link.post({ type: "ack", frame: news.number });
    Object.assign(looks, news.looks);
    Object.assign(glances, news.glances);
    for (const id of Object.keys({ ...news.looks, ...news.glances })) fillSoon(id);
    showSpotlight();
  });
  // A frame later, as a new number of columns is itself a new size.
  new ResizeObserver(() => requestAnimationFrame(() => fit(wall))).observe(wall);
  addEventListener("resize", () => fit(wall));
}

/** Takes the fewest columns with which the whole class is on screen, while tiles stay legible. @param {HTMLElement} wall */
function fit(wall) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const { width, top } = wall.getBoundingClientRect();
  const height = innerHeight - (top + scrollY) - 2 * rem;
  const needs = (/** @type {number} */ columns) =>
    Math.ceil(wall.children.length / columns) * (width / columns + TILE_REM.caption * rem);
  let columns = Math.ceil(width / (TILE_REM.most * rem));
  while (needs(columns) > height && width / (columns + 1) >= TILE_REM.least * rem) columns++;
  wall.style.setProperty("--columns", String(columns));
}
