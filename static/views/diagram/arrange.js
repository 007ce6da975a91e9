// Where everything in the network diagram goes, in CSS pixels. No DOM and no paint.

const HEADER = 28; // Room for a column's heading and buttons.
export const PAGER = 26;
const FOOT = 6; // The lowest node's caption hangs below its row.
const LEAST_PITCH = 22; // Rows any closer are too small to read or tap, so a long layer is paged instead.
const MOST_PITCH = 84;
// Columns any closer leave no room for their buttons, so the diagram scrolls instead.
const LEAST_GAP = { plain: 70, paged: 84 };
const MOST_GAP = 240;
const MOST_RADIUS = 26;
const LEFT = 36; // Room for the inputs' names.
const RIGHT = 22;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, count: number, first: number, ys: number[], paged: boolean}} Column */
/** @typedef {{width: number, height: number, radius: number, columns: Column[], biasY: number | null}} Plan */

/**
 * @param {number[]} counts Nodes in each column, inputs first.
 * @param {{width: number, height: number, biasRow: boolean, firsts: number[], names?: number}} room `firsts` is
 *   the first node wanted on screen in each column, and `names` the width of the names beside the outputs.
 * @returns {Plan} Wider than the room when the columns do not fit.
 */
export function arrange(counts, { width, height, biasRow, firsts, names = 0 }) {
  const extra = biasRow ? 1 : 0;
  const tallest = Math.max(...counts);
  const overflows = (tallest + extra) * LEAST_PITCH > height - HEADER - FOOT;
  const tall = height - HEADER - (overflows ? PAGER : FOOT);
  const leastGap = overflows ? LEAST_GAP.paged : LEAST_GAP.plain;
  const rows = Math.min(tallest, Math.max(1, Math.floor(tall / LEAST_PITCH) - extra));
  const pitch = Math.min(MOST_PITCH, tall / (rows + extra));
  const radius = Math.floor(
    Math.min(MOST_RADIUS, pitch * 0.4 + 1.5, Math.max(leastGap, width / counts.length) * 0.22),
  );

  const margins = LEFT + Math.max(RIGHT, names) + 2 * radius;
  const gap = Math.max(leastGap, Math.min(MOST_GAP, (width - margins) / (counts.length - 1)));
  const needed = margins + gap * (counts.length - 1);
  const left = LEFT + radius + Math.max(0, width - needed) / 2;
  const middle = HEADER + (tall - extra * pitch) / 2;

  const columns = counts.map((count, column) => {
    const shown = Math.min(count, rows);
    const spread = Math.min(MOST_PITCH, (rows * pitch) / shown);
    return {
      x: left + column * gap,
      count,
      first: Math.max(0, Math.min(firsts[column] ?? 0, count - shown)),
      ys: Array.from({ length: shown }, (_, row) => middle + (row - (shown - 1) / 2) * spread),
      paged: shown < count,
    };
  });
  const biasY = biasRow ? middle + ((rows + 1) / 2) * pitch : null;
  return { width: Math.max(width, Math.round(needed)), height, radius, columns, biasY };
}

/**
 * The first node of a column's page once `index` is on it, moving as little as possible.
 * @param {Column} column
 * @param {number} index
 */
export function firstShowing({ first, ys }, index) {
  return Math.max(Math.min(first, index), index - ys.length + 1);
}

/**
 * A point of the S-curve that joins two nodes. It is the Bézier curve with controls a third of the way across.
 * @param {Point} from
 * @param {Point} to
 * @param {number} share From 0 to 1.
 */
export function along(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share ** 2 * (3 - 2 * share) };
}

/**
 * The link that passes closest to a point, if any is within reach. A link whose ends meet is a dot.
 * @template {{from: Point, to: Point}} Link
 * @param {Link[]} links
 * @param {Point} point
 * @param {number} reach
 * @returns {Link | null}
 */
export function nearestLink(links, point, reach) {
  let nearest = null;
  for (const link of links) {
    const distance = distanceTo(link.from, link.to, point);
    if (distance < reach) [nearest, reach] = [link, distance];
  }
  return nearest;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} point
 */
function distanceTo(from, to, point) {
  const share = (point.x - from.x) / (to.x - from.x);
  if (!(share >= 0 && share <= 1)) {
    return Math.min(
      Math.hypot(point.x - from.x, point.y - from.y),
      Math.hypot(point.x - to.x, point.y - to.y),
    );
  }
  const slope = ((to.y - from.y) / (to.x - from.x)) * 6 * share * (1 - share);
  return Math.abs(point.y - along(from, to, share).y) / Math.hypot(1, slope);
}
