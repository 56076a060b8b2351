// A room's history, played from cacheable pieces alone.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { byId } from "../support/picture.mjs";
import { EMPTY, mixed, seek, step, stripe } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { source } from "../web/source.mjs";

const { Scene, Reader, readBiomes } = await source("net/scene", "net/reader", "net/ground_copy");
const TILE_IDS = 4;

async function piece(server, path, key) {
  const response = await server.fetch(`/r/main/${path}`, { key });
  return { response, bytes: new Uint8Array(await response.arrayBuffer()) };
}

const playlist = async (server, query = "") =>
  (await server.fetch(`/r/main/chunks${query}`)).json();

function applyTileIds(frame, ids) {
  for (const [kind, body] of new Reader(frame).sections()) {
    for (let slot = 0; kind === TILE_IDS && !body.done; ) {
      slot += body.varint();
      const [shape, id] = [body.varint(), body.varint()];
      for (let i = 0; i < shape >> 1; i++) ids[slot++] = id + i * (shape & 1);
    }
  }
}

/** The animals and the tiles' ids at each tick, with that tick's edits made. */
async function play(server, { chunks }) {
  const moments = [];
  for (const chunk of chunks) {
    const { bytes } = await piece(server, `chunks/${chunk.hash}`);
    assert.equal(bytes.length, chunk.bytes);
    const [reader, scene, ids] = [new Reader(bytes), new Scene(), []];
    for (let tick = reader.varint(), seq = 0, key = true; !reader.done; key = false) {
      const gain = reader.varint();
      const frame = reader.sized().rest();
      if (gain === 0 && !key) tick++;
      seq += gain;
      if (key) assert.deepEqual([tick, seq], [chunk.tick, chunk.seq]);
      if (chunk.until && (tick > chunk.until.tick || seq > chunk.until.seq)) break;
      scene.decode(frame, key);
      applyTileIds(frame, ids);
      moments[tick] = { animals: byId(scene.animals()).map((it) => ({ ...it })), ids: [...ids] };
    }
  }
  return moments;
}

test("the listed chunks and tiles play a branch as the server has it", async (t) => {
  const server = await serverFor(t, { scenario: mixed(5, { size: 256 }) });
  const boss = await teacher(server);
  await boss.do(step(130), stripe("ice"), step(170));
  await boss.do(seek(150), { ...stripe("sand", 200), branch: true }, step(260));

  const list = await playlist(server);
  assert.deepEqual([list.branch, list.first, list.head, list.size], [2, 0, 410, 256]);
  assert.deepEqual(
    list.chunks.map((it) => it.until?.tick),
    [150, 150, 150, undefined, undefined], // The first was finished as the room was made.
  );
  const moments = await play(server, list);
  assert.ok(moments.length > 380 && moments.length <= 410, `${moments.length}`);
  for (const tick of [0, 130, 150, 151, moments.length - 1]) {
    const state = await server.state({ tick });
    const { animals, ids } = moments[tick];
    assert.equal(animals.length, state.animals.length);
    for (const [i, { id, x, y }] of state.animals.entries()) {
      const seen = animals[i];
      assert.ok(seen.id === id && Math.hypot(seen.x - x, seen.y - y) < 0.2, `${id} at ${tick}`);
    }
    const counts = Object.keys(state.biomes).map(() => 0);
    for (const id of ids.slice(16)) {
      const { bytes } = await piece(server, `tiles/${list.tiles[id]}`);
      for (const biome of readBiomes(new Reader(bytes), 64)) counts[biome]++;
    }
    assert.deepEqual(counts, Object.values(state.biomes));
  }
  const hill = await piece(server, `tiles/${list.tiles[moments[0].ids[0]]}`);
  assert.equal(hill.response.status, 200);

  const hashes = async (query) => (await playlist(server, query)).chunks.map((it) => it.hash);
  const all = await hashes();
  assert.deepEqual(await hashes("?from=160"), all.slice(3));
  assert.deepEqual(await hashes("?from=125&to=140"), [all[2]]);
  assert.deepEqual(await hashes("?from=9000"), []);
  assert.deepEqual((await hashes("?branch=1")).slice(0, 3), all.slice(0, 3));
});

test("pieces may be kept for good, but only privately in a closed room", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  const list = await playlist(server);
  const paths = [`chunks/${list.chunks[0].hash}`, `tiles/${Object.values(list.tiles)[0]}`];
  async function expect(path, key, status, caching) {
    const { response } = await piece(server, path, key);
    assert.deepEqual([response.status, response.headers.get("cache-control")], [status, caching]);
  }

  await expect("chunks", undefined, 200, "no-cache");
  for (const path of paths) {
    await expect(path, undefined, 200, "public, max-age=31536000, immutable");
    await expect(path.replace(/\w{8}$/, "00000000"), undefined, 404, "no-cache");
    for (const wrong of [path.slice(0, -2), `${path}00`, `${path.slice(0, -1)}z`])
      await expect(wrong, undefined, 400, "no-cache");
  }
  await boss.do({ cmd: "policy", observers: false });
  for (const path of paths) {
    await expect(path, undefined, 403, "no-cache");
    await expect(path, server.joinCode, 200, "private, max-age=31536000, immutable");
  }
});
