/** Any view as a high-resolution PNG: its canvases painted anew, with the labels and tables around them. */

import { el, findAll, svg } from "../ui/dom.js";
import { View } from "../ui/view.js";

const LONG_SIDE = 2400;
const MOST_PIXELS = 16_000_000; // Safari's limit for one canvas.
const MARGIN = 12;
const CONTROLS =
  "[data-control], [popover], dialog, .diagram-tools, .hidden-morph, button[data-action], button.small:not([aria-pressed])";
/** Controls that are also the key to a view. */
const KEYS = "[data-control=legend], [data-control=slice], [data-control='view.vigilance']";
/** On the page the brush names the classes. A picture has no brush, so its legend grows by a few lines. */
const CLASS_KEY = ".key-classes";
const CLASS_KEY_HEIGHT = 240;
const AS_TALL_AS_ITS_CONTENT = {
  height: "auto",
  blockSize: "auto",
  maxHeight: "none",
  maxBlockSize: "none",
  overflow: "visible",
  gridTemplateRows: "none",
  containerType: "normal",
};

/** @typedef {{name: string, element: HTMLElement}} PicturedView */

/** The views on screen. @returns {PicturedView[]} */
export function picturedViews() {
  const views = [
    ...findAll(".stage-view").map((element) => ({ name: "Feature space", element })),
    ...findAll("np-diagram").map((element) => ({ name: "Network", element })),
    ...findAll("np-tabs [role=tabpanel]").map((element) => {
      const tab = document.getElementById(element.getAttribute("aria-labelledby") ?? "");
      return { name: tab?.textContent?.trim() ?? "", element };
    }),
  ];
  return views.filter(({ element }) => element.offsetHeight > 0);
}

/** @param {HTMLElement} view @returns {Promise<Blob>} */
export async function takePicture(view) {
  const parts = [view, ...findAll("*", view)];
  const scrollers = parts.filter(
    (part) => /auto|scroll/.test(getComputedStyle(part).overflow) && overflows(part),
  );
  const width = scrollers.reduce((sum, part) => sum + part.scrollWidth - part.clientWidth, view.offsetWidth);
  const height = scrollers.reduce(
    (sum, part) => sum + part.scrollHeight - part.clientHeight,
    view.offsetHeight + (view.querySelector(CLASS_KEY) ? CLASS_KEY_HEIGHT : 0),
  );
  const wanted = Math.ceil(LONG_SIDE / Math.max(view.offsetWidth, view.offsetHeight));
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / ((width + 2 * MARGIN) * (height + 2 * MARGIN))));
  const copy = paintedAt(scale, parts, () => styledCopy(view, scrollers, null));
  const size = { width: Math.floor(width * scale), height: Math.floor(height * scale) };
  const sheet = svg(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${height}` },
    svg("foreignObject", { width, height }, copy),
  );
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(sheet))}`;
  await image.decode();
  const drawn = el("canvas", size);
  contextOf(drawn).drawImage(image, 0, 0);
  const picture = framed(
    drawn,
    Math.floor(MARGIN * scale),
    getComputedStyle(view).getPropertyValue("--surface"),
  );
  return new Promise((resolve, reject) =>
    picture.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("This view is too large for a picture.")),
    ),
  );
}

/** @param {Element} part */
function overflows(part) {
  return part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth;
}

/**
 * Views paint for the screen's pixel ratio, so for a moment they are told of a finer screen.
 * @template T @param {number} ratio @param {Element[]} parts @param {() => T} look
 */
function paintedAt(ratio, parts, look) {
  const views = parts.filter((part) => part instanceof View);
  const real = /** @type {PropertyDescriptor} */ (
    Object.getOwnPropertyDescriptor(window, "devicePixelRatio")
  );
  Object.defineProperty(window, "devicePixelRatio", { value: ratio, configurable: true });
  try {
    for (const view of views) view.draw();
    return look();
  } finally {
    Object.defineProperty(window, "devicePixelRatio", real);
    for (const view of views) view.draw();
  }
}

/**
 * A copy that looks the same without the page's style sheets, with controls left blank and nothing scrolled away.
 * @param {Node} node @param {Element[]} scrollers @param {boolean | null} blank Null for the view itself.
 * @returns {Node}
 */
function styledCopy(node, scrollers, blank) {
  if (node instanceof Text) return new Text(node.data.replace(/[^\P{Cc}\s]/gu, "")); // XML has no control codes.
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) return new Text();
  const style = getComputedStyle(node);
  if (style.display === "none" && !node.matches(CLASS_KEY)) return new Text();
  const copy = styled(shallowCopy(node), style);
  if (node.matches(CLASS_KEY)) copy.style.display = "contents";
  if (node.querySelector(CLASS_KEY) || scrollers.some((scroller) => node.contains(scroller)))
    Object.assign(copy.style, AS_TALL_AS_ITS_CONTENT);
  const isBlank = blank !== null && !node.matches(KEYS) && (blank || node.matches(CONTROLS));
  if (isBlank) copy.style.visibility = "hidden";
  // A slider's own thumb cannot be copied, so it gets the browser's.
  if (node.matches("[type=range]"))
    Object.assign(copy.style, { appearance: "auto", accentColor: style.getPropertyValue("--accent") });
  if (node instanceof HTMLOptionElement) copy.toggleAttribute("selected", node.selected);
  const [before, after] = ["::before", "::after"].map((name) => (isBlank ? [] : decoration(node, name)));
  copy.append(
    ...before,
    ...[...node.childNodes].map((child) => styledCopy(child, scrollers, isBlank)),
    ...after,
  );
  return copy;
}

/** A pseudo-element as a real one. @param {Element} node @param {string} name */
function decoration(node, name) {
  const style = getComputedStyle(node, name);
  return style.content.startsWith('"') ? [styled(el("span", {}, style.content.slice(1, -1)), style)] : [];
}

/** @param {HTMLElement | SVGElement} copy @param {CSSStyleDeclaration} style */
function styled(copy, style) {
  for (const name of style) copy.style.setProperty(name, style.getPropertyValue(name));
  Object.assign(copy.style, { flex: "none", scrollbarWidth: "none" }); // Its size is settled.
  return copy;
}

/** @param {HTMLElement | SVGElement} node @returns {HTMLElement | SVGElement} */
function shallowCopy(node) {
  if (node instanceof HTMLCanvasElement) return el("img", { src: node.toDataURL() });
  if (node instanceof HTMLInputElement)
    return el("input", {
      type: node.type,
      value: node.value,
      checked: node.checked,
      min: node.min,
      max: node.max,
      step: node.step,
    });
  // A copy of one of our own elements would come to life.
  return node.localName.includes("-") ? el("div") : /** @type {HTMLElement} */ (node.cloneNode());
}

/** Cut down to what was drawn, with an even margin of the page's colour. @param {HTMLCanvasElement} drawn @param {number} margin @param {string} colour */
function framed(drawn, margin, colour) {
  const { width, height } = drawn;
  const pixels = new Uint32Array(contextOf(drawn).getImageData(0, 0, width, height).data.buffer);
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    const first = row.findIndex(Boolean);
    if (first < 0) continue;
    [left, right] = [Math.min(left, first), Math.max(right, row.findLastIndex(Boolean) + 1)];
    [top, bottom] = [Math.min(top, y), y + 1];
  }
  if (!bottom) throw new Error("This view has nothing to show yet.");
  const picture = el("canvas", { width: right - left + 2 * margin, height: bottom - top + 2 * margin });
  const context = contextOf(picture);
  context.fillStyle = colour;
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(drawn, margin - left, margin - top);
  return picture;
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
