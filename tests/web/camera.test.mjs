import assert from "node:assert/strict";
import test from "node:test";
import { seeded, source } from "./source.mjs";

const { Camera, BORDER, zoomLabel, Viewport } = await source("state/camera", "state/viewport");

function cameraFor(size, width = 1038, height = 704) {
  const camera = new Camera(size);
  camera.resize(width, height);
  return camera;
}

function assertNear(actual, expected) {
  assert.ok(
    Math.hypot(actual.x - expected.x, actual.y - expected.y) < 1e-6,
    JSON.stringify({ actual, expected }),
  );
}

test("1× shows the whole of a 512 world, and larger worlds zoom further out", () => {
  assert.deepEqual(cameraFor(512).levels, [1, 1.5, 2, 3, 4]);
  assert.deepEqual(cameraFor(1024).levels.map(zoomLabel).slice(0, 3), ["½×", "¾×", "1×"]);
  for (const size of [256, 512, 700, 4096]) {
    const camera = cameraFor(size);
    assertNear(camera.toView({ x: size / 2, y: 0 }), { x: 519, y: BORDER });
    assertNear(camera.toView({ x: size / 2, y: size }), { x: 519, y: 704 - BORDER });
  }
});

test("zooming in keeps the ground under the cursor, in any view", () => {
  const random = seeded(2);
  for (let round = 0; round < 200; round++) {
    const size = Math.round(random(256, 4096));
    const camera = cameraFor(size, random(300, 2000), random(300, 1200));
    const ground = { x: random(0, size), y: random(0, size) };
    const cursor = camera.toView(ground);
    for (const level of camera.levels.slice(1)) {
      camera.zoomBy(1, cursor);
      assert.equal(camera.zoom, level);
      assertNear(camera.toWorld(cursor), ground);
    }
    camera.showAll();
    assertNear(camera.centre, { x: size / 2, y: size / 2 });
  }
});

test("panning follows the hand, and stops at the terrain's edge", () => {
  const camera = cameraFor(512);
  camera.panBy(200, 200);
  assertNear(camera.centre, { x: 256, y: 256 });
  camera.zoomTo(4);
  const ground = camera.toWorld({ x: 100, y: 100 });
  camera.panBy(30, -40);
  assertNear(camera.toView(ground), { x: 130, y: 60 });
  camera.panBy(1e5, 1e5);
  assertNear(camera.toView({ x: 0, y: 0 }), { x: BORDER, y: BORDER });
  camera.panBy(-1e5, -1e5);
  assertNear(camera.toView({ x: 512, y: 512 }), { x: 1038 - BORDER, y: 704 - BORDER });
});

test("a pinch settles on the nearest level", () => {
  const camera = cameraFor(512);
  camera.zoomTo(2.7);
  camera.zoomBy(0);
  assert.equal(camera.zoom, 3);
  camera.zoomTo(99);
  assert.equal(camera.zoom, 4);
});

test("the server is told of a moving view ten times a second, and of where it stops", () => {
  const camera = new Camera(4096);
  camera.resize(1000, 540);
  const told = [];
  let time = 0;
  const viewport = new Viewport(camera, { now: () => time, look: (sight) => told.push(sight) });
  viewport.report();
  assert.deepEqual(told, [{ x: 0, y: 0, width: 4096, height: 4096, pixels: 512 }]);
  camera.zoomTo(1);
  for (time = 10; time < 2000; time += 10) {
    if (time <= 950) camera.panBy(-4, 0);
    viewport.report();
  }
  assert.equal(told.length, 11);
  assert.deepEqual(told.at(-1), { x: 1880, y: 1730, width: 1096, height: 636, pixels: 1096 });
});
