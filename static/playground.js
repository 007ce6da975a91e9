/** Starts the playground. */

import { session } from "./state/session.js";

session.start();
