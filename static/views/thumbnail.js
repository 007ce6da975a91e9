/** `<np-thumbnail preset="xor">`: a preset's real points, painted as the plot would paint them. */

import { Boundary } from "../paint/boundary.js";
import { session } from "../state/session.js";
import { api } from "../ui/api.js";

class Thumbnail extends Boundary {}

customElements.define("np-thumbnail", Thumbnail);

async function showAll() {
  if (!session.online) return;
  session.removeEventListener("connection", showAll);
  try {
    /** @type {Record<string, Api.Data>} */
    const samples = await api("api/thumbnails");
    for (const thumbnail of document.querySelectorAll("np-thumbnail")) {
      const data = samples[thumbnail.getAttribute("preset") ?? ""];
      thumbnail.classList.toggle("blank", !data.learn?.y.length);
      /** @type {Thumbnail} */ (thumbnail).show({ experiment: /** @type {Api.Experiment} */ ({ data }) });
    }
  } catch {
    session.addEventListener("connection", showAll);
  }
}

session.addEventListener("connection", showAll);
