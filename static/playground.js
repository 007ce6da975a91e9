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

if (document.documentElement.hasAttribute("data-embed")) {
  // Each embedded page keeps work of its own, apart from the playground's and from other embeds'.
  session.saver.scope = `embed:${location.pathname}`;
}
session.start();
