import { address } from "./api.js";
import { el } from "./dom.js";

/** Adds a style sheet, once. @param {string} path such as `static/styles/scores.css` */
export async function loadStyles(path) {
  const href = address(path).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  await new Promise((onload, onerror) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })),
  );
}
