/** The console's panel for crowd data. */

import { confirmAction } from "../../ui/dialog.js";
import { el, find, findAll, setText } from "../../ui/dom.js";
import { Crowd } from "../crowd.js";
import { CrowdPad } from "../crowd-pad.js";
import { goToPlayground } from "../errands.js";
import { complain, onPress, plural, showRunning, showTexts } from "../parts.js";
import { Rows } from "./rows.js";

/** @param {import("../room.js").Room} room @param {import("./class.js").Class} students */
export function setUpCrowd(room, students) {
  const crowd = new Crowd(room);
  const pad = find("np-crowd-pad", CrowdPad);
  const fields = /** @type {HTMLInputElement[]} */ (findAll("#panel-crowd input"));
  const show = () => {
    pad.show(crowd.rows);
    showTexts({ "crowd-count": plural(crowd.rows.y.length, "point") });
  };
  crowd.addEventListener("change", show);
  crowd.watch(true);
  show();

  room.on("room", (state) => {
    showRunning({ collect: state.crowd_open });
    for (const field of fields) if (field !== document.activeElement) field.value = state[field.name];
  });
  for (const field of fields) {
    field.onchange = () =>
      field.reportValidity() &&
      room.request("set_room", { [field.name]: field.valueAsNumber }).catch(complain);
  }
  const contributors = new Rows(find(".contributors"), (id) => {
    const [name, count] = [el("span"), el("span", { class: "hint" })];
    const onclick = () => room.request("clear_points", { student: id }).catch(complain);
    const clear = el("button", { type: "button", class: "quiet small", onclick }, "Clear");
    return {
      element: el("li", {}, name, count, clear),
      show({ label, points }) {
        setText(name, label);
        setText(count, plural(points, "point"));
        clear.ariaLabel = `Clear the points of ${label}`;
      },
    };
  });
  students.onChange(() => contributors.show(students.list.filter(({ points }) => points)));
  onPress({
    collect: () => room.request("set_room", { crowd_open: !room.state?.crowd_open }),
    "train-crowd": () => goToPlayground({ kind: "crowd" }),
    "clear-crowd": async () =>
      (await confirmAction("Remove everyone's points?", "Clear all")) && room.request("clear_points"),
  });
}
