/** Starts the playground. */

import "./panels/advice.js";
import "./panels/concealing.js";
import "./panels/figures.js";
import "./panels/notices.js";
import "./panels/presets.js";
import "./panels/recent.js";
import "./panels/run-bar.js";
import "./panels/settings.js";
import "./panels/shape.js";
import "./panels/shortcuts.js";
import "./panels/tabs.js";
import "./panels/timeline.js";
import { session } from "./state/session.js";
import { find, findAll } from "./ui/dom.js";

const { mostRows, mostCells } = find("main").dataset;
session.limits = { rows: Number(mostRows), cells: Number(mostCells) };
// What is done in an embedded page stays out of the playground's recent work.
if (document.documentElement.hasAttribute("data-embed")) session.saver.scope += ":embedded";
// On a phone the settings lie between the plot and the diagram, so they start out short.
if (matchMedia("(max-width: 860px)").matches) {
  for (const section of findAll(".section ~ .section")) section.removeAttribute("open");
}
session.start();
