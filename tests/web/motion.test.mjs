import assert from "node:assert/strict";
import test from "node:test";
import { seeded, source } from "./source.mjs";

const { Motion } = await source("state/motion");
const FRAME_MS = 1000 / 15;
const playing = (tick, more) => ({ tick, epoch: 1, paused: false, speed: 1, ...more });
const sheep = (x, more) => [{ id: 1, species: 0, herd: 1, x, y: 50, z: 0, vx: 30, vy: 0, ...more }];

/** Shows a sheep that goes one pixel a tick, and returns where it is drawn in each display frame. */
function watch({ hertz, lateness, speed = 1, beats = 1, seconds = 20 }) {
  const motion = new Motion(1e5);
  const drawn = [];
  let [sent, arrival] = [0, 0];
  for (let now = 0; now < seconds * 1000; now += 1000 / hertz) {
    while (arrival <= now) {
      const tick = 5000 + 2 * beats * speed * sent;
      motion.push(playing(tick, { speed, key: sent === 0 }), sheep(tick), arrival);
      arrival = Math.max(arrival, ++sent * beats * FRAME_MS + lateness());
    }
    motion.advance(now);
    drawn.push({ now, x: motion.poses[0].x });
  }
  return drawn;
}

for (const [hertz, speed, beats = 1] of [
  [30, 1],
  [60, 1],
  [144, 1],
  [60, 4],
  [60, -1],
  [60, 1, 6],
]) {
  test(`${15 / beats} uneven frames a second move evenly at ${hertz} Hz and speed ${speed}`, () => {
    const random = seeded(hertz);
    const drawn = watch({ hertz, speed, beats, lateness: () => random(0, 120) }).slice(3 * hertz);
    const shares = drawn.slice(1).map(({ x }, i) => ((x - drawn[i].x) * hertz) / (30 * speed));
    assert.ok(Math.min(...shares) >= 0, "it never slips back");
    assert.ok(Math.max(...shares) < 1.25, "it never darts");
    assert.ok(
      shares.filter((share) => share < 0.85).length < shares.length / 100,
      "it hardly ever falters",
    );
  });
}

test("on a steady link the picture is about a tenth of a second behind", () => {
  const { now, x } = watch({ hertz: 60, lateness: () => 0 }).at(-1);
  const behindMs = now - ((x - 5000) * 1000) / 30;
  assert.ok(behindMs > 70 && behindMs < 130, `${behindMs} ms`);
});

test("the latest frame's places can be read while the picture is still behind", () => {
  const motion = new Motion(512);
  motion.push(playing(0, { key: true }), sheep(10), 0);
  motion.push(playing(8), sheep(18), FRAME_MS);
  motion.advance(FRAME_MS);
  assert.deepEqual([motion.poses[0].x, motion.latestPoses()[0].x], [10, 18]);
});

test("a sample that turns out to be elsewhere goes there by degrees", () => {
  const motion = new Motion(512);
  const places = [];
  for (let i = 0; i < 30; i++) {
    const guess = sheep(2 * i, { weight: 8, y: i < 10 ? 50 : 58 });
    motion.push(playing(2 * i), guess, i * FRAME_MS, true);
    motion.advance(i * FRAME_MS);
    places.push(motion.poses[0].y);
  }
  assert.ok(Math.max(...places.slice(1).map((y, i) => y - places[i])) < 2.5, places.join());
  assert.ok(Math.abs(places.at(-1) - 58) < 0.1);
});

test("as a region comes and goes, its sample stays, and the rest of it fades in and out", () => {
  const motion = new Motion(512);
  const sample = sheep(100, { weight: 2 });
  const region = [...sheep(100), ...sheep(120, { id: 2 }), ...sample];
  const shown = (now) => {
    motion.advance(now);
    return [...motion.poses, ...motion.ghosts].map((it) => [it.id, it.weight, it.opacity].join());
  };
  const still = playing(0, { paused: true });
  motion.push(still, sample, 0, true);
  assert.deepEqual(shown(0), ["1,2,1"]);
  motion.push(still, region, 1000, true);
  assert.deepEqual(shown(1075), ["1,1,1", "2,1,0.25"]);
  assert.deepEqual(shown(1400), ["1,1,1", "2,1,1"]);
  motion.push(still, sample, 2000, true);
  assert.deepEqual(shown(2075), ["1,2,1", "2,1,0.75"]);
  assert.deepEqual(shown(2400), ["1,2,1"]);
  assert.equal(motion.advance(2500), false);
});

test("an animal that wraps stays by the seam", () => {
  const motion = new Motion(512);
  motion.push(playing(0, { key: true }), sheep(511), 0);
  motion.push(playing(2), sheep(1), FRAME_MS);
  const places = [];
  for (let now = FRAME_MS; now < 300; now += 4) {
    motion.advance(now);
    places.push(motion.poses[0].x);
  }
  assert.ok(
    places.every((x) => (x >= 511 && x <= 512) || (x >= 0 && x <= 1)),
    places.join(),
  );
  assert.ok(new Set(places).size > 10);
});

for (const [name, jump] of Object.entries({
  "key frame": { key: true },
  "new epoch": { epoch: 2 },
  "step while paused": { paused: true },
})) {
  test(`nothing glides to a ${name}`, () => {
    const motion = new Motion(512);
    motion.push(playing(100, { key: true, paused: true }), sheep(100), 0);
    motion.push(playing(110, jump), sheep(300), 50);
    motion.advance(50);
    assert.equal(motion.poses[0].x, 300);
  });
}

test("a page that draws nothing piles nothing up, and then shows the present", () => {
  const motion = new Motion(1e5);
  for (let i = 0; i < 3000; i++)
    motion.push(playing(2 * i), sheep(2 * i), Math.floor(i / 100) * 100 * FRAME_MS);
  assert.ok(motion.queued <= 16);
  motion.advance(2900 * FRAME_MS + 1000);
  assert.equal(motion.poses[0].x, 5998);
});

test("an animal going straight down does not flicker from side to side", () => {
  const motion = new Motion(512);
  for (let i = 0; i < 50; i++) {
    motion.push(
      playing(2 * i),
      sheep(100, { y: i, vx: i === 0 ? 0 : 1.875 * (-1) ** i, vy: 6 }),
      i * FRAME_MS,
    );
    motion.advance(i * FRAME_MS);
    assert.equal(motion.poses[0].facesLeft, false);
  }
});
