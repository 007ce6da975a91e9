import assert from "node:assert/strict";
import { test } from "node:test";
import { contours } from "../../static/geometry/contour.js";
import { Detail } from "../../static/geometry/detail.js";
import { Model } from "../../static/geometry/forward.js";
import { Grid } from "../../static/geometry/grid.js";
import { Plane, Sounding } from "../../static/geometry/plane.js";
import { Plot, ticks } from "../../static/geometry/scale.js";
import { Slice } from "../../static/geometry/slice.js";
import { zeroSegment } from "../../static/geometry/vector.js";

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function close(actual, expected, tolerance = 1e-7) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** One sigmoid neuron over columns that are scaled from their bounds. */
function setUp(weights, bounds, { bias = true, view = {}, means = [] } = {}) {
  const scaling = { low: bounds.map(([low]) => low), high: bounds.map(([, high]) => high) };
  const data = { task: "classification", scale: true, scaling, bounds };
  const experiment = { data, network: { muted: [], bias }, scoring: {}, view };
  const inputs = bounds.map((_, at) => ({
    kind: "plain",
    columns: [at],
    centre: 0,
    stretch: 1,
    gain: 1,
    offset: 0,
  }));
  const layout = { sizes: [bounds.length, 1], activations: ["sigmoid"], inputs };
  const model = new Model(layout, experiment, Float64Array.from(weights));
  const slice = new Slice(experiment, means);
  const plot = new Plot({ left: 40, top: 10, width: 400, height: 200 }, slice.x, slice.y);
  return { model, slice, plot, plane: new Plane(model, slice, plot, { layer: 0, neuron: 0 }) };
}

function encloses(rings, x, y) {
  let inside = false;
  for (const ring of rings) {
    for (let at = 0; at < ring.length; at += 2) {
      const [x0, y0, x1, y1] = [0, 1, 2, 3].map((step) => ring[(at + step) % ring.length]);
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) inside = !inside;
    }
  }
  return inside;
}

test("a cone's contour is its circle", () => {
  const field = Array.from(
    { length: 41 * 41 },
    (_, at) => 1 - Math.hypot((at % 41) / 40 - 0.4, Math.floor(at / 41) / 40 - 0.5),
  );
  const rings = contours(field, 41, 0.7);
  assert.equal(rings.length, 1);
  for (let at = 0; at < rings[0].length; at += 2)
    close(Math.hypot(rings[0][at] - 0.4, rings[0][at + 1] - 0.5), 0.3, 1e-3);
});

test("contours of any field enclose exactly the nodes above the level", () => {
  const random = randomFrom(7);
  for (let trial = 0; trial < 200; trial++) {
    const size = 2 + (trial % 9);
    const field = Array.from({ length: size * size }, () => random() - 0.5);
    const rings = contours(field, size);
    for (const [node, value] of field.entries()) {
      assert.equal(
        encloses(rings, (node % size) / (size - 1), Math.floor(node / size) / (size - 1) + 1e-9),
        value > 0,
      );
    }
  }
});

test("contours of an overflowing network stay finite", () => {
  const rings = contours([Infinity, -Infinity, NaN, 1, Infinity, 0, -1, NaN, 5], 3);
  assert.ok(rings.length > 0 && rings.flat().every(Number.isFinite));
});

test("ticks are round and within the range", () => {
  assert.deepEqual(ticks([0, 1], 5), [0, 0.2, 0.4, 0.6, 0.8, 1]);
  assert.deepEqual(ticks([31.2, 60.9], 6), [35, 40, 45, 50, 55, 60]);
  assert.deepEqual(ticks([3, 3], 5), []);
});

test("a line is cut to its box, or misses it", () => {
  const box = { left: 10, top: 20, width: 100, height: 50 };
  assert.deepEqual(zeroSegment(box, -30, [1, 0]), [
    [40, 20],
    [40, 70],
  ]);
  const [[x0, y0], [x1, y1]] = zeroSegment(box, -100, [1, 1]);
  for (const [actual, expected] of [
    [x0, 110],
    [y0, 20],
    [x1, 60],
    [y1, 70],
  ])
    close(actual, expected);
  assert.equal(zeroSegment(box, -151, [1, 1]), null);
  assert.equal(zeroSegment(box, 0, [0, 0]), null);
});

test("a grid starts at the top left, and holds the columns that are not shown", () => {
  const bounds = [
    [0, 1],
    [0, 1],
    [0, 1],
  ];
  const { model, slice } = setUp([0, 1, 10, 100], bounds, { view: { axes: [2, 0] }, means: [0, 0.5, 0] });
  assert.deepEqual([...new Grid(model, slice, 2).pass.sums[0][0]], [6, 106, 5, 105]);
});

test("a plane goes through the place, with the slope, that the hand asks for", () => {
  const random = randomFrom(11);
  const bounds = [
    [30, 60],
    [-5, 5],
    [170, 230],
  ];
  const options = { view: { axes: [2, 0] }, means: [0, 2, 0] };
  for (let trial = 0; trial < 100; trial++) {
    const before = Array.from({ length: 4 }, () => 20 * random() - 10);
    const { plane, slice, plot } = setUp(before, bounds, options);
    const at = [40 + 400 * random(), 10 + 200 * random()];
    const slope = [random() - 0.5, random() - 0.5];
    const sound = (weights) => new Sounding(setUp(weights, bounds, options).model, slice, plot, at);

    close(sound(plane.through(at)).sum(0, 0), 0);
    assert.deepEqual(plane.through(at).slice(1), before.slice(1));
    const aimed = plane.aimed(at, slope);
    close(sound(aimed).sum(0, 0), 0);
    for (const axis of [0, 1]) close(sound(aimed).slope(0, 0)[axis], slope[axis]);
    assert.equal(aimed[2], before[2], "the weight of the hidden column is left alone");
  }
});

test("without a bias a line swings about the origin", () => {
  const { plane, plot } = setUp(
    [0, 3, -3],
    [
      [0, 1],
      [0, 1],
    ],
    { bias: false },
  );
  const [w0, w1, w2] = plane.through(plot.toPixel(1, 0.5));
  assert.equal(w0, 0);
  close(w1 + 0.5 * w2, 0);
  assert.ok(w1 > 0 && w2 < 0, "it keeps its side");
});

test("the moving grid settles on a size that the device can afford", () => {
  const model = { weights: { length: 4417 }, sizes: [2, 64, 64, 1] };
  const settled = (msPerNode) => {
    const detail = new Detail();
    const sizes = Array.from({ length: 200 }, () => {
      const size = detail.sizeFor(model);
      detail.note(model, size, size * size * msPerNode);
      return size;
    });
    assert.equal(new Set(sizes.slice(100)).size, 1, "it does not flicker");
    return sizes.at(-1);
  };
  assert.ok(settled(1e-5) > 60);
  assert.ok(settled(0.01) ** 2 * 0.01 < 8);
  assert.equal(settled(10), 16);
});
