/** What every page has. */

import "./appearance.js";
import "./dialog.js";
import "./tooltip.js";
