import assert from "node:assert/strict";
import test from "node:test";
import { seeded, source } from "./source.mjs";

const { over } = await source("draw/crowd");
const pack = (rgba) => new Int32Array(Uint8Array.from(rgba).buffer)[0];
const unpack = (pixel) => [...new Uint8Array(Int32Array.of(pixel).buffer)];

test("a crowd's pixels blend as a canvas's do", () => {
  const random = seeded(4);
  const colour = (alpha) => [random(0, 256), random(0, 256), random(0, 256), alpha].map(Math.floor);
  for (let round = 0; round < 3000; round++) {
    const upper = colour(random(1, 255));
    const lower = colour([0, 255, random(0, 256)][round % 3]);
    const through = (lower[3] * (255 - upper[3])) / 255;
    const blend = unpack(over(pack(upper), pack(lower)));
    assert.ok(Math.abs(blend[3] - upper[3] - through) <= 1);
    if (lower[3] === 255) assert.equal(blend[3], 255);
    for (const i of [0, 1, 2]) {
      const exact = (upper[i] * upper[3] + lower[i] * through) / 255;
      assert.ok(
        Math.abs((blend[i] * blend[3]) / 255 - exact) <= 3,
        `${upper} over ${lower} gave ${blend}`,
      );
    }
  }
});
