// The page's decoders against the vectors that the C encoder made.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { seeded, source } from "./source.mjs";

const { Scene, healthOf, deviationOf, GroundCopy, Reader, readHeights, readBiomes, ProtocolError } =
  await source("net/scene", "net/ground_copy", "net/reader", "net/reader");
const vectors = JSON.parse(readFileSync(new URL("../fixtures/vectors.json", import.meta.url)));
const bytes = (hex) => Buffer.from(hex, "hex");
const byId = (a, b) => a[0] - b[0];
const floats = (value) => (Array.isArray(value) ? value.map(floats) : value && Math.fround(value));
const NOISE = 13;

function varint(value) {
  return value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];
}
const sized = (body) => [...varint(body.length), ...body];
const section = (kind, body) => Uint8Array.from([kind, ...sized(body)]);

function check(scene, frame) {
  // Adding 0 turns -0 into 0.
  const animals = scene
    .animals()
    .map(({ id, species, herd, x, y, z, vx, vy }) => [
      id,
      species,
      herd,
      8 * x,
      8 * y,
      8 * z,
      vx + 0,
      vy + 0,
    ]);
  const obstacles = [...scene.obstacles.values()].map(({ id, kind, x, y }) => [id, kind, x, y]);
  const { edge, foraging, regrowth, waypoints, params } = scene.settings;
  const expected = frame.animals.map((animal) => animal.map((value) => value + 0));
  assert.deepEqual(floats(animals.sort(byId)), floats(expected.sort(byId)));
  assert.deepEqual(obstacles.sort(byId), floats(frame.obstacles));
  assert.deepEqual(
    waypoints.map((point) => point && [point.x, point.y]),
    floats(frame.waypoints),
  );
  assert.deepEqual(
    params.map((values) => values[NOISE]),
    floats(frame.noise),
  );
  assert.deepEqual([edge, foraging, regrowth], [frame.edge, frame.foraging, frame.regrowth]);
  assert.deepEqual([...scene.grass].sort(byId), frame.grass);
  const { model, newcomers, habitats } = scene.settings;
  const [GRIP, ICE] = [2, 4];
  assert.deepEqual([model, newcomers], [frame.model, frame.newcomers]);
  assert.deepEqual(
    habitats.map((rows) => rows[GRIP][ICE]),
    floats(frame.ice_grip),
  );
}

test("every frame of the vectors decodes to its values", () => {
  const scene = new Scene();
  assert.ok(vectors.frames.length > 10);
  assert.ok(vectors.frames.some(({ grass }) => grass.length > 0));
  for (const frame of vectors.frames) {
    scene.decode(bytes(frame.data), frame.key);
    check(scene, frame);
    const { fences, zones, sites, glow, waypoints, players } = scene.features;
    assert.deepEqual(frame.features, {
      waypoints: waypoints.map(({ species, x, y, owner }) => [species, x, y, owner]),
      players: players.map((it) => [
        it.member,
        it.animal,
        it.species,
        it.loss === "starved",
        it.eatenBy,
        it.catches,
        it.team,
        it.entry,
      ]),
      fences: fences.map(({ from, to }) => [from.x, from.y, to.x, to.y]),
      zones: zones.map(({ name, owner, corners }) => [
        name,
        owner,
        corners.length,
        corners[2].x,
        corners[2].y,
      ]),
      sites: sites.map(({ id, kind, x, y, loads }) => [id, Number(kind === "food"), x, y, loads]),
      glow: glow.flatMap(({ number, levels }) =>
        [...levels].flatMap((both, cell) => (both ? [[number, cell, both]] : [])),
      ),
      carrying: scene
        .animals()
        .flatMap(({ id, carrying }) => (carrying ? [id] : []))
        .sort((a, b) => a - b),
    });
  }
  for (const list of Object.keys(vectors.frames[0].features))
    assert.ok(
      vectors.frames.some(({ features }) => features[list].length > 1),
      list,
    );
});

test("every frame of the vectors decodes to its genes and its disease", () => {
  const SHADE = 7;
  const scene = new Scene();
  const bins = ({ mean, counts }) => [mean, ...[...counts.entries()].filter(([, count]) => count)];
  for (const frame of vectors.frames) {
    scene.decode(bytes(frame.data), frame.key);
    const { features, settings } = scene;
    assert.deepEqual(frame.biology, {
      histograms: features.histograms.map((it) => [
        it.species,
        it.gene,
        bins(it.now),
        bins(it.start),
      ]),
      cases: features.cases.map((it) => Object.values(it)),
      heredity: settings.heredity.flatMap((genes, species) =>
        Object.entries(genes).map(([gene, it]) => [species, +gene, it.spread, it.mutation]),
      ),
      animals: scene
        .animals()
        .map((it) => [it.id, healthOf(it), deviationOf(it, SHADE)])
        .filter(([, health, shade]) => health || shade)
        .sort(byId),
      disease: settings.disease ?? [],
    });
  }
  for (const list of Object.keys(vectors.frames[0].biology))
    assert.ok(
      vectors.frames.some(({ biology }) => biology[list].length > 1),
      list,
    );
});

test("every view of the vectors decodes to its animals, census and herds", () => {
  const scene = new Scene({ size: vectors.size });
  for (const frame of vectors.views) {
    scene.decode(bytes(frame.data), frame.key);
    check(scene, frame);
    const samples = [...scene.herds.samples.values()]
      .flat()
      .map(({ id, species, weight, x, y, vx, vy }) => [id, species, weight, 8 * x, 8 * y, vx, vy]);
    assert.deepEqual(samples.sort(byId), frame.samples.sort(byId));
    if (samples.length > 0) assert.equal(scene.herds.tick, frame.sampled_at);
    const census = { exact: new Set(frame.exact), populations: frame.population };
    assert.deepEqual(scene.census, frame.exact.length === 4 ? null : census);
  }
});

test("every patch of the vectors is read between its samples", () => {
  for (const { data, pixels } of vectors.patches) {
    const ground = new GroundCopy(vectors.size, 128);
    ground.decode(bytes(data));
    const read = pixels.map(([x, y]) => [x, y, ground.heightAt(x, y), ground.biomeAt(x, y)]);
    assert.deepEqual(read, pixels);
  }
});

test("a late joiner can start at any key frame, and unknown sections are skipped", () => {
  const scene = new Scene();
  for (const frame of vectors.frames.slice(vectors.frames.findLastIndex(({ key }) => key))) {
    scene.decode(Buffer.concat([section(99, [1, 2, 3]), bytes(frame.data)]), frame.key);
    check(scene, frame);
  }
});

test("a section that comes twice is refused, and so is a region", () => {
  const data = bytes(vectors.frames[0].data);
  const twice = Buffer.concat([data, data]);
  assert.throws(() => new Scene().decode(twice, true), /A section comes twice/);
  const animals = new Map(new Reader(data).sections()).get(3).rest();
  const regionsTwice = section(3, [...animals, ...animals.subarray(2)]);
  new Scene().decode(section(3, animals), true);
  assert.throws(() => new Scene().decode(regionsTwice, true), /regions are out of order/);
});

test("every square of the vectors decodes to its pixels", () => {
  for (const { layer, side, data, pixels } of vectors.squares) {
    const read = layer === 0 ? readHeights : readBiomes;
    assert.deepEqual([...read(new Reader(bytes(data)), side)], pixels);
  }
});

test("coarse ground is stretched over the world", () => {
  const [heights, biomes] = [0, 1].map((layer) =>
    vectors.squares.find((square) => square.layer === layer && square.side === 24),
  );
  const ground = new GroundCopy(72, 128);
  const body = [24, ...sized(bytes(heights.data)), ...sized(bytes(biomes.data))];
  assert.deepEqual(ground.decode(section(1, body)), [{ left: 0, top: 0, right: 72, bottom: 72 }]);
  heights.pixels.forEach((height, i) => {
    const [x, y] = [3 * (i % 24) + 1, 3 * Math.floor(i / 24) + 1];
    assert.equal(ground.heightAt(x, y), height);
    assert.equal(ground.biomeAt(x + 1, y - 1), biomes.pixels[i]);
  });
});

test("a tile stops at the world's edge, and reports just what changed", () => {
  const ground = new GroundCopy(100, 128);
  const tile = section(2, [1, 1, 1, 0, ...varint(64 * 3 + 30), 4, 20, 0, ...varint(64 * 61 - 50)]);
  const grass = section(2, [1, 1, 1, 0, ...varint(64 * 64)]);
  assert.deepEqual(ground.decode(grass), [{ left: 64, top: 64, right: 100, bottom: 100 }]);
  assert.deepEqual(ground.decode(tile), [{ left: 94, top: 67, right: 100, bottom: 68 }]);
  assert.deepEqual([ground.biomeAt(93, 67), ground.biomeAt(94, 67)], [0, 4]);
  assert.deepEqual(ground.decode(tile), []);
});

test("damaged data ends promptly, and a key frame puts it right", () => {
  const random = seeded(1);
  const [first] = vectors.frames;
  const scene = new Scene();
  assert.throws(() => scene.decode(bytes(first.data).subarray(0, -1), true), /ends too soon/);
  for (let round = 0; round < 300; round++) {
    for (const frame of (round % 2 ? vectors.frames : vectors.views).slice(0, 3)) {
      const data = bytes(frame.data);
      data[Math.floor(random(0, data.length))] = random(0, 256);
      try {
        scene.decode(data, frame.key);
      } catch (error) {
        assert.ok(error instanceof ProtocolError, error.stack);
        break;
      }
    }
    scene.decode(bytes(first.data), true);
    check(scene, first);
  }
});
