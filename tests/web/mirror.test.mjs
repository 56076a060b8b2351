// What the mirror shows of a world in which it holds only some of the animals.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { source, WELCOME, word } from "./source.mjs";

const { Mirror, Scene } = await source("state/mirror", "net/scene");
const { views, size } = JSON.parse(
  readFileSync(new URL("../fixtures/vectors.json", import.meta.url)),
);
const [HERDS] = views; // A key frame with no exact region.
const data = Buffer.from(HERDS.data, "hex");

function mirrorAt(tick) {
  const scene = new Scene();
  scene.decode(data, true);
  const rows = (count) => Array.from({ length: count }, (_, i) => word(`row ${i}`, { traits: [] }));
  const { params, edge } = scene.settings;
  const tables = { species: rows(6), params: rows(params[0].length), edges: rows(edge + 1) };
  const mirror = new Mirror({ ...WELCOME, size, tables: { ...WELCOME.tables, ...tables } });
  mirror.receive({ type: "frame", key: true, paused: true, tick, data }, 0);
  const pose = (id) => {
    mirror.motion.advance(1000);
    return mirror.motion.poses.find((each) => each.id === id);
  };
  return { mirror, pose };
}

test("samples are carried on to the frame's tick, and populations are the census's", () => {
  const { mirror, pose } = mirrorAt(HERDS.sampled_at + 6);
  const [id, , weight, x, y, vx, vy] = HERDS.samples[0];
  assert.deepEqual(mirror.populations, HERDS.population);
  assert.equal(pose(id).weight, weight);
  assert.ok(Math.hypot(pose(id).x - (x / 8 + vx / 5), pose(id).y - (y / 8 + vy / 5)) < 1e-9);
});

test("the inspector's animal is shown, though the sample does not have it", () => {
  const { mirror, pose } = mirrorAt(900);
  const animal = { id: 99999, species: "row 2", x: 10, y: 20, vx: 30, vy: 0 };
  mirror.keep({ tick: 895, animal }, 0);
  assert.deepEqual([pose(99999).species, pose(99999).x], [2, 15]);
  mirror.keep(undefined, 0);
  assert.equal(pose(99999), undefined);
});
