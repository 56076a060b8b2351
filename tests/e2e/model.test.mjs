// Models, habitats and newcomers, as a program sees them.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { assertSees } from "../support/picture.mjs";
import { jsonLines, newFile, newFolder, repository, run } from "../support/programs.mjs";
import { EMPTY, mixed, seek, step, stripe } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const UPDATE = { cmd: "model", model: 2 };
const UNDO = { cmd: "undo" };
const settingsOf = ({ model, newcomers, params, habitats }) => ({
  model,
  newcomers,
  params,
  habitats,
});
const simulate = (scenario, ...args) =>
  run("herdctl", ["run", newFile("it.json", scenario), ...args]);
const text = async (server, path) => (await server.fetch(`/r/main/${path}`)).text();

test("a scenario with no model has release 1's hashes, and herdctl says so", async () => {
  const { scenario, hashes } = JSON.parse(
    readFileSync(join(repository, "tests/fixtures/first-model.json")),
  );
  const { stdout, stderr } = await simulate(scenario, "--ticks", 2400, "--every", 300);
  assert.deepEqual(
    jsonLines(stdout).map(({ hash, model }) => [hash, model]),
    hashes.map((hash) => [hash, 1]),
  );
  assert.match(stderr, /names no model.*"model": 2/);

  const named = await simulate({ ...scenario, model: 1 }, "--ticks", 0);
  assert.deepEqual([JSON.parse(named.stdout).hash, named.stderr], [hashes[0], ""]);
  const unknown = await simulate({ model: 3 }, "--ticks", 0);
  assert.equal(unknown.status, 1);
  assert.match(unknown.stderr, /"model" must be .*1 to 2/);
});

test("all that the server makes by itself is on model 2", async (t) => {
  for (const args of [[], ["--terrain", "crater"]]) {
    const { model, newcomers } = await (await serverFor(t, { args })).state();
    assert.deepEqual([model, newcomers], [2, true]);
  }
  const server = await serverFor(t, { scenario: EMPTY });
  const { lessons } = await (await server.fetch("/lessons")).json();
  for (const { name } of lessons) {
    await server.fetch("/rooms", { key: server.teacherKey, json: { name, lesson: name } });
    assert.equal((await server.state({ room: name })).model, 2);
  }
});

test("a room of release 1 stays as it is until its teacher updates it", async (t) => {
  const data = newFolder();
  const file = join(data, "rooms/main.herd");
  cpSync(join(repository, "tests/releases/v1/room.herd"), file);
  const server = await serverFor(t, { data });
  const boss = await teacher(server);
  await boss.do({ cmd: "checkout", branch: 1 }, step(5));
  await boss.do({ cmd: "habitat", species: "sheep", biome: "ice", liking: 0.5, grip: 1 });
  const old = await server.state();
  assert.deepEqual([old.model, old.params.sheep.body, old.habitats.sheep.water.liking], [1, 0, 0]);

  const { seq } = await boss.do(UPDATE);
  const now = await server.state();
  assert.deepEqual([now.model, now.params.sheep.body, now.habitats.sheep.water.liking], [2, 1, -1]);
  assert.deepEqual(now.habitats.sheep.ice, { liking: 0.5, drag: 0, grip: 1, food: 0 });
  await assertSees(boss, now, (frame) => frame.seq === seq);
  await boss.do(UNDO);
  assert.equal((await server.state()).hash, old.hash);

  await boss.do(UPDATE, step(60));
  assert.equal((await server.state({ tick: old.tick - 1 })).model, 1);
  assert.equal((await run("herdctl", ["verify", file])).status, 0);
});

test("habitats and newcomers are edits like any other", async (t) => {
  const server = await serverFor(t, { scenario: mixed(8, { model: 2 }) });
  const [boss, ada] = [await teacher(server), await student(server)];
  const first = await server.state();
  const dislike = { cmd: "habitat", species: "sheep", biome: "sand", liking: -1, drag: 20 };
  await ada.do(stripe("sand"), dislike, { cmd: "newcomers", on: true });
  await boss.do(step(400));
  const later = await server.state();
  assert.deepEqual(later.habitats.sheep.sand, { liking: -1, drag: 20, grip: 0.5, food: 0 });
  assert.equal(later.animals.filter(({ species }) => species === "sheep").length, 8 + 5);
  await assertSees(ada, later);

  await ada.do(UNDO, UNDO);
  assert.deepEqual(settingsOf(await server.state()), settingsOf(first));
  await boss.do(step(30), seek(333));
  await boss.do({ ...dislike, biome: "grass", branch: true }, step(50));
  await server.restart("SIGKILL");
  const last = await server.state();
  const scenario = await text(server, "export/scenario");
  assert.equal(JSON.parse(scenario).model, 2);
  assert.equal(JSON.parse((await simulate(scenario, "--ticks", last.tick)).stdout).hash, last.hash);
  const edits = await text(server, "export/edits");
  assert.match(
    edits,
    /,on,regrowth,animal,obstacle,keep_fences,keep_nests,mine,reset,liking,drag,grip,food,model,subject,/,
  );
  assert.match(edits, /,habitat,sheep,.*,sand,.*,-1,20,+\n/);
});

test("what cannot be set is refused, and says why", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada] = [await teacher(server), await student(server)];
  const habitat = { cmd: "habitat", species: "sheep", biome: "water" };
  for (const [who, command, words] of [
    [ada, UPDATE, /teacher/],
    [boss, { cmd: "model", model: 3 }, /1 to 2/],
    [ada, habitat, /needs "liking"/],
    [ada, { ...habitat, liking: -2 }, /-1 to 1/],
    [ada, { ...habitat, species: "swallow", liking: 1 }, /flies/],
    [ada, { cmd: "set", species: "sheep", param: "mass", value: 1 }, /usual-number/],
  ])
    assert.match((await who.send(command)).message, words);
  await boss.do({ cmd: "policy", parameters: false });
  for (const command of [
    { ...habitat, liking: 1 },
    { cmd: "newcomers", on: true },
  ])
    assert.equal((await ada.send(command)).type, "error");
});

test("a sweep varies a habitat", async () => {
  const file = newFile("it.json", mixed(8, { model: 2 }));
  const sweep = (vary) => run("herdctl", ["sweep", file, "--ticks", 90, "--vary", vary]);
  const [names, ...rows] = (await sweep("sheep.Grass.drag=1,40")).stdout
    .split("\n")
    .map((row) => row.split(","));
  assert.ok(names.includes("sheep.grass.drag"));
  const [quick, slow] = rows
    .filter((row) => row[1] === "sheep")
    .map((row) => row[names.indexOf("mean_speed")]);
  assert.ok(quick > 2 * slow, `${quick} and ${slow}`);
  assert.match((await sweep("sheep.mud.drag=1")).stderr, /no biome "mud"/);
  assert.match((await sweep("sheep.grass.liking=2")).stderr, /from -1 to 1/);
  assert.match((await sweep("sheep.usual-number=2")).stderr, /newcomers off/);
  assert.match((await sweep("sheep.mass=2")).stderr, /usual-number/);
});
