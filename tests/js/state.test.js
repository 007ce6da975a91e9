import assert from "node:assert/strict";
import { test } from "node:test";
import { hiddenLayersIn } from "../../static/panels/shape-text.js";
import { emptyHistory, extendHistory } from "../../static/state/history.js";
import { changeRows, diffRows } from "../../static/state/rows.js";
import { nest, neuronIndex, unpack } from "../../static/state/weights.js";
import { formatError, formatNumber, formatPercent, parseNumber } from "../../static/ui/format.js";

test("rows are removed first, and added ones end up where asked", () => {
  const rows = { x: [[0], [1], [2], [3]], y: [0, 1, 2, 3] };
  const change = { remove: [2, 0], add: { x: [[8], [9]], y: [8, 9] }, at: [3, 0] };
  assert.deepEqual(changeRows(rows, change).y, [9, 1, 3, 8]);
  assert.deepEqual(rows.y, [0, 1, 2, 3]);
});

test("the difference between any two states of the rows leads from one to the other", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const states = [{ x: [], y: [] }];
  for (let step = 0; step < 300; step++) {
    const rows = states.at(-1);
    const remove = [...rows.y.keys()].filter(() => below(12) === 0);
    const at = below(2) ? [below(rows.y.length - remove.length + 1)] : null;
    states.push(changeRows(rows, { remove, add: { x: [[below(3)]], y: [below(2)] }, at }));
    const [from, to] = [states[below(states.length)], states[below(states.length)]];
    assert.deepEqual(changeRows(from, diffRows(from, to)), to);
  }
});

test("packed weights are read layer by layer, neuron by neuron", () => {
  const packed = Buffer.from(Float32Array.of(1, 2, 3, 4, 5, 6, -0.5).buffer).toString("base64");
  assert.equal(JSON.stringify(nest(unpack(packed), [1, 2, 1])), "[[[1,2],[3,4]],[[5,6,-0.5]]]");
  assert.equal(neuronIndex([2, 4, 3, 1], 2, 0), 7);
});

test("the history stays bounded, keeps both ends, and forgets a replaced future", () => {
  const update = (at) => ({
    from_iteration: at,
    iteration: [at],
    epoch: [at],
    learn: [1],
    test: [null],
    shakes: [],
  });
  let history = emptyHistory();
  for (let at = 0; at <= 20_000; at++) history = extendHistory(history, update(at));
  assert.ok(history.iteration.length <= 2000);
  assert.deepEqual([...history.iteration.slice(0, 3), history.iteration.at(-1)], [0, 1, 2, 20_000]);
  assert.deepEqual(extendHistory(history, update(2)).iteration, [0, 1, 2]);
});

test("numbers are read as people type them", () => {
  for (const text of ["0.5", "0,5", " 1/2 ", ".5", "5e-1", "−1/−2", "+0.50"])
    assert.equal(parseNumber(text), 0.5);
  for (const text of ["", "x", "1/0", "1/2/3", "0x10", "1e999", "1,2,3", "Infinity"])
    assert.equal(parseNumber(text), null);
});

test("numbers are never shown as what they are not", () => {
  assert.deepEqual(
    [-0.001, -1.5, 1234.56, 2e7, NaN].map((value) => formatNumber(value)),
    ["0.00", "−1.50", "1235", "2.0e7", "–"],
  );
  assert.equal(formatError(0.00002), "2.0e-5");
  assert.deepEqual(
    [0, 0.0001, 0.032].map((share) => formatPercent(share)),
    ["0.0%", "<0.1%", "3.2%"],
  );
});

test("a shape is read with or without its ends", () => {
  const read = (text) => hiddenLayersIn(text, [2, 4, 1]);
  for (const text of ["[2,8,8,1]", "2 8 8 1", "8,8"]) assert.deepEqual(read(text), [8, 8]);
  for (const text of ["[2,1]", ""]) assert.deepEqual(read(text), []);
  for (const text of ["[3,4,1]", "[2,0,1]", "[2,1.5,1]", "wide"]) assert.throws(() => read(text), /shape/);
});
