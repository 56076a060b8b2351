// Fences, zones and ants in a class: shares and switches, measures, exports and experiments.
import assert from "node:assert/strict";
import test from "node:test";
import { refusal, student, teacher } from "../support/client.mjs";
import { caller } from "../support/lessons.mjs";
import { newFile, run, until } from "../support/programs.mjs";
import { EMPTY, fenceLength, PAUSE, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const CORNERS = [
  [100, 100],
  [200, 100],
  [200, 200],
  [100, 200],
];
const fence = (y, length) => ({
  cmd: "fence",
  points: [
    [0, y],
    [length, y],
  ],
});
const zone = (name) => ({ cmd: "zone", name, points: CORNERS });
const COLONY = [
  { cmd: "fence", points: [...CORNERS, CORNERS[0]] },
  { cmd: "gate", x: 200, y: 150, width: 30 },
  { cmd: "nest", x: 130, y: 150 },
  { cmd: "food", x: 170, y: 150, amount: 300 },
  { cmd: "spawn", species: "ant", x: 130, y: 150, count: 30 },
];

test("a student has a share of fence, zones, nests and food, and each has its switch", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada, ben] = [await teacher(server), await student(server), await student(server)];
  await boss.do({ cmd: "policy", preset: "lesson", fence_share: 300, place_share: 1 });
  await ada.do(
    fence(10, 200),
    zone("Ada's"),
    { cmd: "nest", x: 50, y: 50 },
    { cmd: "food", x: 70, y: 50 },
  );
  assert.match(await refusal(ada, fence(20, 101)), /^limit: .*300/);
  assert.match(await refusal(ada, zone("More")), /^limit: .*zones/);
  assert.match(await refusal(ada, { cmd: "nest", x: 9, y: 9 }), /^limit: .*nests/);
  assert.match(await refusal(ada, { cmd: "food", x: 9, y: 9 }), /^limit: .*piles/);
  for (const edit of [zone("ADA'S"), { cmd: "remove_zone", name: "Ada's" }])
    assert.match(await refusal(ben, edit), /^forbidden: .*someone else's/);
  assert.match(await refusal(ben, { cmd: "gate", x: 100, y: 10, width: 61 }), /^limit: .*60/);
  await ben.do(fence(30, 300), { cmd: "gate", x: 100, y: 10, width: 10 });
  await ada.do(fence(20, 101), zone("Ada's"));

  await boss.do({ cmd: "policy", fences: false, zones: false, nests: false });
  for (const edit of [...COLONY.slice(0, 4), zone("Ben's")])
    assert.match(await refusal(ben, edit), /^forbidden/);
  const before = await server.state();
  await ben.do({
    cmd: "erase",
    size: 60,
    points: [
      [50, 30],
      [70, 30],
    ],
  });
  assert.equal(
    (await server.state()).hash,
    before.hash,
    "nor does the eraser get round the switches",
  );
  await boss.do({ cmd: "revert", member: ada.welcome.member });
  const { zones, nests, food, ...left } = await server.state();
  assert.deepEqual([zones, nests, food, Math.round(fenceLength(left))], [{}, [], [], 300]);
});

test("an undo keeps to the shares and the switches", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada, ben] = [await teacher(server), await student(server), await student(server)];
  const [ERASE, UNDO] = [{ cmd: "erase", size: 200, points: [[50, 50]] }, { cmd: "undo" }];
  await boss.do({ cmd: "policy", fence_share: 100, place_share: 1 });
  for (const [action, edit] of [
    ["fences", (y) => fence(y, 100)],
    ["nests", (y) => ({ cmd: "food", x: 50, y })],
  ]) {
    for (const y of [40, 60]) await ada.do(edit(y)).then(() => ben.do(ERASE));
    await boss.do({ cmd: "policy", [action]: false });
    assert.match(await refusal(ben, UNDO), /^forbidden/);
    await boss.do({ cmd: "policy", [action]: true });
    await ben.do(UNDO);
    assert.match(await refusal(ben, UNDO), /^limit: .*share/);
  }
});

test("a zone's counts and the deliveries are in the state, charts, exports and experiments", async (t) => {
  const server = await serverFor(t, {
    scenario: { model: 2, size: 256, commands: [...COLONY, PAUSE] },
  });
  const text = async (path) => (await server.fetch(`/r/main/${path}`)).text();
  const name = '=Pré, "A"';
  const undone = [fence(150, 140), zone("Gone"), { cmd: "gate", x: 100, y: 150, width: 30 }];
  await (await teacher(server)).do(
    ...undone,
    ...undone.map(() => ({ cmd: "undo" })),
    zone(name),
    step(600),
  );
  const { zones, nests, hash } = await server.state();
  const [inside, { delivered }] = [zones[name].ant, nests[0]];
  assert.ok(inside > 0 && delivered > 0);

  const { series, measures } = JSON.parse(await text("measures"));
  assert.deepEqual(
    [series.ant[`zone:${name}`].at(-1), series.ant.deliveries.at(-1)],
    [inside, delivered],
  );
  assert.deepEqual(
    measures.slice(-2).map(({ label }) => label),
    [`In ${name}`, `Entries to ${name}`],
  );
  const rows = (await text("export/measures")).trim().split(/\r?\n/);
  assert.ok(rows[0].endsWith(',deliveries,"zone:=Pré, ""A""","entries:=Pré, ""A"""'), rows[0]);
  assert.match(rows.at(-1), new RegExp(`,${delivered},${inside},\\d+$`));
  const scenario = newFile("colony.json", JSON.parse(await text("export/scenario")));
  assert.equal(
    JSON.parse((await run("herdctl", ["run", scenario, "--ticks", 600])).stdout).hash,
    hash,
  );

  const call = caller(server, server.teacherKey);
  const form = { ticks: 600, vary: ["gate.width=1,30"], seeds: 1, measure: `zone:${name}` };
  const { id } = await call("POST", "/r/main/experiments?tick=0", form);
  const { results } = await until("the runs", async () => {
    const now = await call("GET", `/r/main/experiments/${id}`);
    return now.done === 2 && now;
  });
  const wide = results.find((it) => it.run === 1).measures.ant;
  assert.deepEqual([wide[`zone:${name}`], wide.deliveries], [inside, delivered]);
});
