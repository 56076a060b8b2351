import assert from "node:assert/strict";
import test from "node:test";
import { source } from "./source.mjs";

const { fencesInWords } = await source("state/map_words");
const fence = (...corners) =>
  corners
    .slice(1)
    .map(([x, y], i) => ({ from: { x: corners[i][0], y: corners[i][1] }, to: { x, y } }));
const words = (lengths) => fencesInWords(lengths).map(([text]) => text);

test("a gap in a fence is a gate, and a short fence is not", () => {
  const left = fence([0, 0], [20, 0], [40, 0]);
  assert.deepEqual(words(left), ["A fence, 40 px long"]);
  assert.deepEqual(fencesInWords([...left, ...fence([100, 0], [300, 0])])[0], [
    "A gate, 60 px wide",
    { x: 70, y: 0 },
  ]);
  assert.deepEqual(words(fence([10, 0], [50, 0], [50, 50], [0, 50], [0, 0])), [
    "A gate, 10 px wide",
    "A fence, 190 px long",
  ]);
  assert.deepEqual(words(fence([0, 0], [30, 0], [30, 40], [0, 0])), ["A fence, 120 px long"]);
});
