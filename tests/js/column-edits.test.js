import assert from "node:assert/strict";
import { test } from "node:test";
import { edgesOf, moveEdge, nearest, stroke } from "../../static/workshop/column-edits.js";

test("edges are equal steps unless the recipe names them", () => {
  assert.deepEqual(edgesOf({ columns: 4, edges: null }), [0, 0.25, 0.5, 0.75, 1]);
  assert.deepEqual(edgesOf({ columns: 2, edges: [0.1] }), [0, 0.1, 1]);
});

test("an edge never reaches its neighbour, however often they are pushed together", () => {
  let edges = edgesOf({ columns: 5, edges: null });
  for (let push = 0; push < 500; push++) {
    edges = moveEdge(edges, 1 + (push % 4), push % 7 < 4 ? 0 : 1);
    assert.ok(edges.every((edge, at) => at === 0 || edge > edges[at - 1]));
  }
  assert.deepEqual(moveEdge([0, 0.5, 1], 1, 0.3), [0, 0.3, 1]);
});

test("the nearest edge is found", () => {
  assert.equal(nearest([0.1, 0.5, 0.6], 0.56), 2);
});

test("a quick stroke leaves no gaps, in either direction", () => {
  const flat = [9, 9, 9, 9, 9];
  assert.deepEqual(stroke(flat, [0.25, 0], [0.75, 1]), [9, 0, 0.5, 1, 9]);
  assert.deepEqual(stroke(flat, [0.75, 1], [0.25, 0]), [9, 0, 0.5, 1, 9]);
  assert.deepEqual(stroke(flat, [1, 0], [1, 2]), [9, 9, 9, 9, 2]);
});
