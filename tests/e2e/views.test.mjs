// Views, the budget and slow links, judged by what is sent.
import assert from "node:assert/strict";
import test from "node:test";
import { join, refusedHello, teacher } from "../support/client.mjs";
import { runLoad } from "../support/load.mjs";
import { assertSees, byId } from "../support/picture.mjs";
import { jsonLines, run, until } from "../support/programs.mjs";
import { throttle } from "../support/proxy.mjs";
import { mixed, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { source } from "../web/source.mjs";

const { Reader, Scene } = await source("net/reader", "net/scene");
const [CENSUS, HERDS, TILE, PATCH] = [6, 7, 2, 3];
const CORNER = { x: 100, y: 100, width: 300, height: 200, pixels: 600 };

const ofType = (client, type) => client.messages.filter((it) => it.type === type);
const sections = (message) => [...new Reader(message.data).sections()];
const kinds = (messages) => new Set(messages.flatMap(sections).map(([kind]) => kind));
const bytesOf = (messages) => messages.reduce((sum, it) => sum + it.data.length, 0);

/** The numbers of the exact regions, and the population, in the latest frame. */
function census(client) {
  const body = client.latest.frame && new Map(sections(client.latest.frame)).get(CENSUS);
  if (!body) return {};
  const bits = Array.from({ length: 8 }, () => body.byte());
  return {
    exact: [...Array(64).keys()].filter((i) => (bits[i >> 3] >> (i % 8)) & 1).join(),
    population: Array.from({ length: body.varint() }, () => body.varint()),
  };
}

/** Waits until the client has just these regions of a 2048 world, and holds them to the state. */
async function assertHas(client, regions, state) {
  await until(
    `regions ${regions}`,
    () => census(client).exact === regions.join() && client.latest.frame.tick === state.tick,
  );
  const onGrid = (value) =>
    Math.min(Math.floor(Math.fround(Math.fround(value) * 8 + 0.5)), 16383) / 8;
  const wanted = state.animals
    .map(({ id, x, y }) => [id, onGrid(x), onGrid(y)])
    .filter(([, x, y]) => regions.includes((y >> 9) * 4 + (x >> 9)));
  const scene = new Scene();
  for (const frame of ofType(client, "frame")) scene.decode(frame.data, frame.key === true);
  const seen = byId(scene.animals());
  assert.deepEqual(
    seen.map(({ id, x, y }) => [id, x, y]),
    wanted,
  );
}

test("in a large world", async (t) => {
  const server = await serverFor(t, { scenario: mixed(6000, { size: 2048, terrain: "flat" }) });
  const boss = await teacher(server, { pixels: 160 });
  const first = await server.state();

  await t.test("a viewer gets the regions that it looks at, live and in review", async () => {
    const viewer = await join(server, CORNER);
    await assertHas(viewer, [0], first);
    assert.deepEqual(census(viewer).population, [6000, 6000, 2, 6000, 6000, 6000]);
    await viewer.sees("ground", (it) => it.left === 0);
    const tiles = ofType(viewer, "ground")
      .flatMap(sections)
      .filter(([kind]) => kind === TILE);
    assert.equal(tiles.length, 2 * 6 * 4);

    viewer.tell({ cmd: "view", ...CORNER, x: 400 });
    await boss.do(step(2));
    await assertHas(viewer, [0, 1], await server.state());
    await viewer.do({ cmd: "review", tick: 0 });
    await assertHas(viewer, [0, 1], first);
    const frames = ofType(viewer, "frame").length;
    await viewer.do({ cmd: "view", ...CORNER, x: 1700, y: 1700 });
    await assertHas(viewer, [15], first);
    assert.ok(
      ofType(viewer, "frame")
        .slice(frames)
        .every((it) => it.review && !it.key),
    );
    await viewer.do({ cmd: "live" });
    await assertHas(viewer, [15], await server.state());
  });

  await t.test("a client with no view gets the herds, and a thumbnail very little", async () => {
    const [plain, thumbnail] = [await join(server), await join(server, { pixels: 160 })];
    for (const [client, most] of [
      [plain, 30000],
      [thumbnail, 3000],
    ]) {
      await client.sees("ground", (it) => it.left === 0);
      assert.equal(census(client).exact, "");
      assert.ok(kinds(ofType(client, "frame")).has(HERDS));
      assert.ok(bytesOf(ofType(client, "frame")) < most);
      assert.deepEqual([...kinds(ofType(client, "ground").slice(1))], [PATCH]);
    }
  });

  await t.test("herdctl watch gets every animal", async () => {
    const { stdout } = await run("herdctl", ["watch", "--url", server.url, "--count", 1]);
    assert.equal(jsonLines(stdout)[0].animals.length, 30002);
  });

  await t.test("half a rectangle is refused", async () => {
    assert.match((await boss.send({ cmd: "view", x: 1, width: 9 })).message, /"height"/);
    assert.equal((await refusedHello(server, { y: 3 })).code, "invalid");
  });
});

test("a slow link gets fewer frames, and nothing piles up on the way", async (t) => {
  const server = await serverFor(t, { scenario: mixed(400, { size: 1024, terrain: "flat" }) });
  const link = await throttle(server, 1e7);
  t.after(link.close);
  const [boss, slow] = [await teacher(server), await join(link)];
  await slow.sees("ground", (it) => it.left === 0);
  link.rate = 5000;
  await boss.do({ cmd: "play" });
  let mostHeld = 0;
  await until("the herds to take the animals' place", () => {
    mostHeld = Math.max(mostHeld, link.held);
    return census(slow).exact === "";
  });
  assert.ok(mostHeld < 70000, `${mostHeld} bytes`);
  assert.ok(ofType(slow, "frame").length < ofType(boss, "frame").length);
  assert.ok(ofType(slow, "frame").filter((it) => it.key).length <= 4);
  const { seq } = await boss.do({ cmd: "pause" }, { cmd: "edge", mode: "wrap" });
  await slow.sees("frame", (it) => it.seq === seq && it.paused);
  await assertSees(boss, await server.state(), (it) => it.seq === seq);
});

test("the load generator's clients all decode what they get", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  await (await teacher(server)).do({ cmd: "play" });
  const load = await runLoad(server, { editors: 2, observers: 5, seconds: 2 });
  assert.deepEqual([load.animals > 70, load.refusals, load.fewest_frames > 0], [true, 0, true]);
  assert.ok(load.decoded < load.messages);
});
