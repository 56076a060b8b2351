// Measures for charts, and the inspector, through the real server.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY, mixed, PAUSE, seek, step, stripe, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

async function get(server, path, status = 200, key = undefined) {
  const response = await server.fetch(`/r/main/${path}`, { key });
  const body = await response.json();
  assert.equal(response.status, status, `${path}: ${body.message}`);
  return body;
}

const one = (species, x, y, more) => ({ cmd: "spawn", species, x, y, radius: 0, ...more });
const near = (a, b, within) => assert.ok(Math.abs(a - b) <= within, `${a} is not ${b}`);

test("measures follow a branch's lineage, with its edits, and outlive a crash", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  await boss.do(one("sheep", 100, 100, { vx: 3, vy: 4 }), step(40));
  await boss.do(tree(400), tree(420), one("sheep", 300, 300), step(50));
  await boss.do(seek(60), one("penguin", 9, 9, { branch: true }), step(60));

  const chart = await get(server, "measures");
  assert.deepEqual([chart.branch, chart.first, chart.head, chart.every], [2, 0, 120, 30]);
  assert.deepEqual(chart.ticks, [0, 30, 60, 90, 120]);
  assert.deepEqual(Object.keys(chart.series), ["sheep", "penguin"]);
  const { sheep, penguin } = chart.series;
  assert.deepEqual(
    Object.keys(sheep),
    chart.measures.map((it) => it.name),
  );
  assert.ok(chart.measures.every((it) => it.label && it.help && typeof it.unit === "string"));
  assert.deepEqual(sheep.population, [1, 1, 2, 2, 2]);
  assert.deepEqual([sheep.mean_speed[0], sheep.nearest_neighbour[0]], [5, null]);
  assert.deepEqual(penguin.population, [0, 0, 1, 1, 1]);
  assert.deepEqual(penguin.polarisation, [null, null, 1, 1, 1]);
  const [a, b] = (await server.state()).animals;
  near(sheep.nearest_neighbour[4], Math.hypot(a.x - b.x, a.y - b.y), 0.001);
  assert.deepEqual(chart.edits, [
    { tick: 0, kind: "spawn", count: 1 },
    { tick: 40, kind: "obstacle", count: 2 },
    { tick: 40, kind: "spawn", count: 1 },
    { tick: 60, kind: "spawn", count: 1 },
  ]);

  const trunk = await get(server, "measures?branch=1&from=&to=&every=");
  assert.deepEqual([trunk.ticks, Object.keys(trunk.series)], [[0, 30, 60, 90], ["sheep"]]);
  const part = await get(server, "measures?from=41&to=500&every=60");
  assert.deepEqual([part.ticks, part.edits.length], [[60, 120], 1]);
  assert.deepEqual((await get(server, "measures?from=121")).ticks, []);

  await server.restart("SIGKILL");
  assert.deepEqual(await get(server, "measures"), chart);
  await (await teacher(server)).do({ cmd: "delete_branch", branch: 1 }, { cmd: "play", speed: 4 });
  assert.deepEqual((await get(server, "measures?to=120")).series, chart.series);
  await until("the tail", async () => (await get(server, "measures?from=121")).ticks[0] === 150);
});

test("the inspector lists those in the cone, and nobody behind", async (t) => {
  const east = { vx: 5, vy: 0 };
  const commands = [
    { cmd: "set", species: "sheep", param: "view-angle", value: 60 },
    one("sheep", 200, 200, east),
    one("sheep", 205, 200, east),
    one("sheep", 195, 200, east),
    one("sheep", 500, 200, east),
    one("fox", 300, 210),
    one("fox", 150, 200),
    PAUSE,
  ];
  const server = await serverFor(t, { scenario: { biome: "sand", commands } });
  const boss = await teacher(server);
  const seen = ({ neighbours }) => Object.fromEntries(neighbours.map((it) => [it.name, it.ids]));
  const first = await get(server, "animals/1");
  assert.deepEqual(seen(first), { flockmates: [], strangers: [2], crowd: [2], hunters: [5] });
  assert.deepEqual([first.view.angle, first.ground.biome, first.exact], [60, "sand", true]);
  assert.ok(first.animal.energy > 0 && first.animal.hunger === 0 && first.target === 0);
  const flee = first.rules.find((it) => it.name === "flee").asked;
  near(flee[1] / flee[0], 10 / 100, 1e-5);
  assert.ok(flee[0] < 0);

  await boss.do(step(1));
  assert.deepEqual(seen(await get(server, "animals/1")).flockmates, [2]);
  assert.deepEqual(await get(server, "animals/1?tick=0"), first);
  assert.deepEqual(seen(await get(server, `animals/1?tick=0&seq=${first.seq - 2}`)).hunters, []);
  await boss.do(seek(0));
  assert.deepEqual(await get(server, "animals/1"), first);
  await boss.do({ cmd: "erase", size: 0, points: [[200, 200]], branch: true });
  assert.match((await get(server, "animals/1", 404)).message, /no animal 1 at tick 0/);
  assert.deepEqual(await get(server, "animals/1?branch=1&tick=0"), first);
});

test("the inspector's values are the ones that the next step uses", async (t) => {
  const server = await serverFor(t, { scenario: mixed(12, { size: 256 }) });
  const boss = await teacher(server);
  await boss.do({ cmd: "foraging", on: true }, stripe("ice"), step(100));
  const before = await server.state();
  const insights = [];
  for (const { id } of before.animals) insights.push(await get(server, `animals/${id}`));
  await boss.do(step(1));
  const after = new Map((await server.state()).animals.map((it) => [it.id, it]));

  const checked = { moves: 0, alignments: 0, targets: 0 };
  for (const { animal, rules, strength, terrain, acceleration, neighbours, target } of insights) {
    assert.ok(rules.length >= 10 && rules.every((it) => it.name && it.label && it.help));
    const params = before.params[animal.species];
    const next = after.get(animal.id);
    const inside = (it) => Math.min(it.x, it.y) > 4 && Math.max(it.x, it.y) < 252;
    if (!next || !inside(animal)) continue;

    // The arrows add up to the acceleration, but for mass and grip, and that gives the velocity.
    const force = terrain.map(
      (it, axis) => it + strength * rules.reduce((sum, rule) => sum + rule.used[axis], 0),
    );
    const share = Math.hypot(...acceleration) / Math.hypot(...force);
    for (const axis of [0, 1, 2]) near(force[axis] * share, acceleration[axis], 1e-3);
    const velocity = [animal.vx, animal.vy, animal.vz].map((it, i) => it + acceleration[i] / 30);
    const held = Math.min(1, params["max-velocity"] / Math.hypot(...velocity));
    near(velocity[0] * held, next.vx, 1e-4);
    near(velocity[1] * held, next.vy, 1e-4);
    checked.moves++;

    // It aligns with just the flockmates that are listed.
    const mates = before.animals.filter((it) => neighbours[0].ids.includes(it.id));
    const [x, y] = rules.find((it) => it.name === "align").asked;
    const gap = (key) => mates.reduce((sum, it) => sum + it[key] - animal[key], 0);
    if (mates.length === 0) assert.deepEqual([x, y], [0, 0]);
    else if (Math.hypot(x, y) > 0.01) {
      near(Math.atan2(x * gap("vy") - y * gap("vx"), x * gap("vx") + y * gap("vy")), 0, 0.01);
      checked.alignments++;
    }
    if (animal.species === "fox") {
      assert.equal((await get(server, `animals/${animal.id}`)).animal.target, target);
      checked.targets++;
    }
  }
  assert.ok(checked.moves > 30 && checked.alignments > 10 && checked.targets > 0);
});

test("a wrong request is told why, and a closed room refuses observers", async (t) => {
  const server = await serverFor(t, { scenario: mixed(2) });
  for (const [path, status, words] of [
    ["measures?every=45", 400, "multiple"],
    ["measures?from=9&to=3", 400, "later"],
    ["measures?from=soon", 400, "soon"],
    ["measures?branch=7", 404, "no branch 7"],
    ["animals/dolly", 400, "dolly"],
    ["animals/999", 404, "no animal 999"],
    ["animals/1?tick=5", 404, "has not happened"],
    ["animals/1/2", 404, "nothing at"],
    ["export/photos", 404, "tracks"],
    ["export/tracks?from=5", 404, "only ticks 0 to 0"],
  ])
    assert.ok((await get(server, path, status)).message.includes(words), path);

  await (await teacher(server)).do({ cmd: "policy", observers: false });
  for (const path of ["measures", "animals/1", "animals/1?tick=0", "export/scenario"]) {
    await get(server, path, 403);
    await get(server, path, 200, server.joinCode);
  }
});
