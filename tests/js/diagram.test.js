import assert from "node:assert/strict";
import { test } from "node:test";
import { nearestIndex, timeTicks, warp } from "../../static/charts/time-axis.js";
import { along, arrange, firstShowing, nearestLink } from "../../static/views/diagram/arrange.js";

const SHAPES = [
  [2, 1],
  [2, 4, 1],
  [7, 8, 8, 1],
  [256, 190, 12],
  [2, ...Array(10).fill(64), 1],
];

test("nodes never overlap or leave the sheet, whatever the network and the room", () => {
  for (const counts of SHAPES) {
    for (const [width, height] of [
      [310, 160],
      [440, 210],
      [900, 500],
    ]) {
      for (const biasRow of [false, true]) {
        const plan = arrange(counts, { width, height, biasRow, firsts: [999, 999] });
        assert.ok(plan.radius >= 10);
        for (const [at, { x, ys, first, count, paged }] of plan.columns.entries()) {
          assert.ok(x - plan.radius > (at ? plan.columns[at - 1].x + plan.radius : 0));
          assert.ok(x + plan.radius < plan.width);
          assert.ok(ys.every((y, row) => y - (ys[row - 1] ?? 0) >= 2 * plan.radius));
          assert.ok(Math.max(...ys) + plan.radius <= (plan.biasY ?? height));
          assert.ok(first + ys.length <= count);
          assert.equal(paged, ys.length < count);
        }
      }
    }
  }
});

test("a page moves no further than it must to show a node", () => {
  const column = { x: 0, count: 20, first: 5, ys: [0, 1, 2, 3], paged: true };
  assert.deepEqual(
    [2, 5, 8, 9].map((index) => firstShowing(column, index)),
    [2, 5, 5, 6],
  );
});

test("the pointer finds the link that it is on, and none when it is far from all", () => {
  const from = { x: 0, y: 50 };
  const links = [0, 50, 100].map((y) => ({ from, to: { x: 100, y } }));
  assert.deepEqual(along(from, links[0].to, 0.5), { x: 50, y: 25 });
  assert.equal(nearestLink(links, { x: 50, y: 27 }, 7), links[0]);
  assert.equal(nearestLink(links, { x: 103, y: 100 }, 7), links[2]);
  assert.equal(nearestLink(links, { x: 10, y: 5 }, 7), null);
});

test("logarithmic time starts at 0 and its labels keep apart", () => {
  assert.deepEqual(timeTicks(1000, 300, true), [0, 1, 3, 10, 30, 100, 300, 1000]);
  for (const end of [1, 7, 60, 5e3, 1e6, 1e9]) {
    const pixels = timeTicks(end, 260, true).map((time) => (260 * warp(true).place(time)) / Math.log1p(end));
    assert.ok(pixels.length > 1 && pixels.every((pixel, at) => !at || pixel - pixels[at - 1] > 24), `${end}`);
  }
});

test("the nearest time is found on either side and beyond the ends", () => {
  assert.deepEqual(
    [-1, 0.4, 0.6, 7, 99].map((time) => nearestIndex([0, 1, 5, 10], time)),
    [0, 0, 1, 2, 3],
  );
});
