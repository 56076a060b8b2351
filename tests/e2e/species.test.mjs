// Invented species: whose they are, their labels, their files, and every place where a name serves.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { join, student, teacher } from "../support/client.mjs";
import { caller } from "../support/lessons.mjs";
import { assertSees } from "../support/picture.mjs";
import { newFile, run, until } from "../support/programs.mjs";
import { makeGroups, makeRoom } from "../support/rooms.mjs";
import { MEADOW, seek, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const invent = (name, more) => ({ cmd: "species", name, like: "sheep", home: "grass", ...more });
const spawn = (species, count) => ({ cmd: "spawn", species, count, x: 128, y: 128 });
const label = (species, more) => ({ cmd: "label", species, ...more });
const remove = (species, more) => ({ cmd: "remove_species", species, ...more });
const WOLVES = [
  { cmd: "species", name: "wolf", like: "fox", label: "=Grey, <b>wolf", look: "wolf", size: 18 },
  { cmd: "relation", species: "wolf", other: "elephant", eats: true },
  { cmd: "set", species: "wolf", param: "hunger-threshold", value: 5 },
  { cmd: "set", species: "wolf", param: "appetite", value: 100 },
  spawn("sheep", 20),
  spawn("wolf", 4),
];

async function classroom(t) {
  const server = await serverFor(t, { scenario: MEADOW });
  const [ada, bo] = [await student(server, { name: "Ada" }), await student(server, { name: "Bo" })];
  return { server, boss: await teacher(server), ada, bo };
}

async function assertRefused(client, command, code, words) {
  const answer = await client.send(command);
  assert.equal(answer.code, code, `${JSON.stringify(command)}: ${answer.message}`);
  assert.match(answer.message, words);
}

const textOf = async (server, path, key) => (await server.fetch(path, { key })).text();
const seesLabel = (client, name, text) =>
  client.sees("labels", ({ labels }) => labels[name]?.label === text);

test("a student changes only their own species, within a share", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  await boss.do({ cmd: "policy", preset: "lesson" });
  await assertRefused(ada, invent("goat"), "forbidden", /not allowed/);
  await boss.do({ cmd: "policy", species: true });
  await assertRefused(ada, invent("goat", { mass: 20 }), "forbidden", /not allowed/);
  await ada.do(invent("goat", { label: "Gertie" }), { cmd: "species", name: "goat", size: 9 });
  assert.equal((await server.state()).species.goat.owner, ada.welcome.member);
  await assertRefused(ada, invent("yak"), "limit", /1/);
  for (const command of [
    { cmd: "species", name: "goat", size: 30 },
    { cmd: "relation", species: "goat", other: "sheep", follows: true },
    { cmd: "set", species: "goat", param: "cohesion", value: 0 },
    label("goat", { label: "Mine" }),
    remove("goat"),
  ])
    await assertRefused(bo, command, "forbidden", /own|not allowed/);
  const boost = { cmd: "set", species: "goat", param: "max-acceleration", value: 300 };
  await assertRefused(ada, boost, "forbidden", /not allowed/);
  await ada.do({ ...remove("goat"), gesture: 1 });
  await assertRefused(bo, invent("goat", { label: "Mine" }), "conflict", /already had/);
  await ada.do(invent("ibex", { gesture: 2 }), { ...spawn("sheep", 1), gesture: 1 });
  await assertRefused(ada, { cmd: "undo" }, "limit", /only 1/);
  await boss.do({ cmd: "species", name: "ibex", size: 20 }, remove("ibex"));
});

test("nobody's design adds to another's diet, or takes away another's fear", async (t) => {
  const { server, ada, bo } = await classroom(t);
  const relate = (species, other, more) => ({ cmd: "relation", species, other, ...more });
  await bo.do(invent("wolf", { like: "fox" }));
  const before = (await server.state()).species.wolf;
  await ada.do(invent("goat"), relate("goat", "wolf", { flees: true }));
  await bo.do(relate("wolf", "goat", { eats: false, feared: true }));
  await assertRefused(bo, relate("wolf", "goat", { eats: true }), "forbidden", /feared/);
  const { wolf, goat, fox } = (await server.state()).species;
  assert.deepEqual(wolf, before);
  assert.deepEqual([goat.flees, fox.eats.at(-1)], [["fox", "wolf"], "goat"]);
});

test("a lesson's start has no label but a teacher's, of a species that is on show", async (t) => {
  const { server, boss, ada } = await classroom(t);
  await ada.do(invent("goat", { label: "Ada's" }), invent("yak", { label: "Rudeword" }));
  await boss.do(invent("ibex", { label: "Ibex" }), label("yak", { hidden: true }));
  assert.deepEqual((await caller(server, server.teacherKey)("GET", "/r/main/start")).labels, {
    ibex: { label: "Ibex", fixed: true },
    yak: { hidden: true },
  });
});

test("a clash, the 65th species and living animals each get a clear answer", async (t) => {
  const { boss } = await classroom(t);
  await boss.do(invent("goat"), spawn("goat", 3));
  await assertRefused(boss, invent("goat"), "conflict", /already.*goat|goat.*already/);
  await assertRefused(boss, remove("goat"), "conflict", /3/);
  await assertRefused(boss, remove("sheep"), "invalid", /sheep/);
  await boss.do(...Array.from({ length: 57 }, (_, i) => invent(`kind-${i}`)));
  await assertRefused(boss, invent("yak"), "limit", /64/);
  await boss.do(remove("goat", { erase: true }), invent("yak"));
});

test("no rewind, undo or restart brings back a label that the teacher changed", async (t) => {
  const { server, boss, ada } = await classroom(t);
  await ada.do(invent("goat", { label: "Rudeword" }), spawn("goat", 3));
  await seesLabel(boss, "goat", "Rudeword");
  await boss.do(step(30), label("goat", { label: "Goat" }), seek(10));
  await assertRefused(ada, label("goat", { label: "Rudeword" }), "forbidden", /teacher has named/);
  await boss.do({ ...remove("goat", { erase: true }), branch: true }, { cmd: "undo" });
  await server.restart("SIGKILL");
  await seesLabel(await join(server), "goat", "Goat");
  for (const path of ["state?tick=0", "export/edits", "export/scenario", "export/measures"])
    assert.doesNotMatch(await textOf(server, `/r/main/${path}`, server.teacherKey), /Rudeword/);
});

test("a hidden species is out of students' reach, and only teachers are told its label", async (t) => {
  const { server, boss, ada } = await classroom(t);
  await ada.do(invent("goat", { label: "Rudeword" }));
  await boss.do(label("goat", { hidden: true }));
  const { labels } = await ada.sees("labels", (it) => it.labels.goat?.hidden);
  assert.equal(labels.goat.label, undefined);
  await seesLabel(boss, "goat", "Rudeword");
  await assertRefused(ada, spawn("goat", 1), "forbidden", /hidden/);
  await assertRefused(ada, invent("yak", { like: "goat" }), "forbidden", /hidden/);
  await assertRefused(ada, label("goat", { hidden: false }), "forbidden", /hidden/);
  for (const path of ["state", "export/scenario", "export/edits", "species/goat"])
    assert.doesNotMatch(await textOf(server, `/r/main/${path}`, server.joinCode), /Rudeword/);
  await boss.do(label("goat", { hidden: false }));
  await seesLabel(ada, "goat", "Rudeword");
});

test("groups get the species and its label, and Remove names leaves none on the disk", async (t) => {
  const { server, boss, ada } = await classroom(t);
  await ada.do(invent("goat", { label: "Adalind's goat" }), spawn("goat", 3));
  await boss.do(step(30));
  const [{ name: room }] = await makeGroups(server, "main", 1);
  const watcher = await join(server, { room });
  await seesLabel(watcher, "goat", "Adalind's goat");
  assert.equal((await server.state({ room })).animals.length, 3);
  await boss.do(label("goat", { label: "Adalind's kid", groups: true }));
  await seesLabel(watcher, "goat", "Adalind's kid");
  const call = caller(server, server.teacherKey);
  await call("POST", "/r/main/experiments", { ticks: 30, seeds: 1 });
  await boss.do({ cmd: "anonymise", groups: true });
  await seesLabel(watcher, "goat", undefined);
  await server.stop();
  for (const file of readdirSync(server.data, { recursive: true, withFileTypes: true }))
    if (file.isFile())
      assert.doesNotMatch(
        readFileSync(joinPath(file.parentPath ?? file.path, file.name), "latin1"),
        /Adalind/,
        file.name,
      );
});

test("its name serves in frames, measures, the inspector and exports, which replay it", async (t) => {
  const { server, boss } = await classroom(t);
  await boss.do(...WOLVES, step(870), { cmd: "waypoint", species: "wolf", x: 9, y: 9 }, step(30));
  const state = await server.state();
  await assertSees(boss, state);
  assert.deepEqual(state.species.wolf.eats, ["sheep", "elephant", "penguin"]);
  const call = caller(server);
  const { series, kills } = await until("the measures", async () => {
    const measures = await call("GET", "/r/main/measures");
    return measures.ticks.at(-1) === 900 && measures;
  });
  const eaten = series.sheep.deaths_eaten.at(-1);
  assert.ok(eaten > 0);
  assert.deepEqual(kills, [{ hunter: "wolf", prey: "sheep", count: eaten }]);
  assert.equal(series.wolf.survival.at(-1), 30);
  const { id } = state.animals.find(({ species }) => species === "wolf");
  assert.equal((await call("GET", `/r/main/animals/${id}`)).animal.species, "wolf");
  for (const table of ["measures", "tracks", "edits"])
    assert.match(await textOf(server, `/r/main/export/${table}`), /,wolf,/, table);
  const scenario = await textOf(server, "/r/main/export/scenario");
  assert.equal(JSON.parse(scenario).labels.wolf.label, "=Grey, <b>wolf");
  const replay = await run("herdctl", ["run", newFile("wolves.json", scenario), "--ticks", "900"]);
  assert.equal(JSON.parse(replay.stdout).hash, state.hash);
});

test("a sweep and an experiment vary it, and agree", async (t) => {
  const scenario = { ...MEADOW, commands: [...WOLVES, ...MEADOW.commands] };
  const vary = ["wolf.size=10,30", "wolf.count=1,2"];
  const flags = ["--ticks", "60", "--seeds", "1", ...vary.flatMap((axis) => ["--vary", axis])];
  const { stdout } = await run("herdctl", ["sweep", newFile("wolves.json", scenario), ...flags]);
  const [names, ...rows] = stdout.split("\n").map((line) => line.split(","));
  const spent = rows
    .filter((row) => row.includes("wolf"))
    .map((row) => Number(row[names.indexOf("energy_spent")]));
  assert.equal(spent.length, 4);
  assert.ok(spent[1] > spent[0] && spent[2] > spent[0], spent.join());

  const server = await serverFor(t, { scenario });
  const call = caller(server, server.teacherKey);
  const { id } = await call("POST", "/r/main/experiments", { ticks: 60, seeds: 1, vary });
  const path = `/r/main/experiments/${id}`;
  await until("the runs", async () => (await call("GET", path)).done === 4);
  assert.equal(await textOf(server, `${path}/csv`), stdout);
});

test("a species' file opens in another room, however it was saved", async (t) => {
  const { server, boss } = await classroom(t);
  await boss.do(...WOLVES, { cmd: "habitat", species: "wolf", biome: "ice", liking: 1 });
  const file = await textOf(server, "/r/main/species/wolf");
  assert.ok(file.length < 8000);
  const { join_code } = await makeRoom(server, "other", MEADOW);
  const open = async (body, key = server.teacherKey) =>
    (await server.fetch("/r/other/species", { key, method: "POST", body })).json();
  const master = await teacher(server, { room: "other" });
  await master.do(invent("goat"));
  const opened = await open(file);
  assert.deepEqual(await open(`\ufeff${file.replaceAll("\n", "\r\n")}`), opened);
  assert.deepEqual(await open(Buffer.from(`\ufeff${file}`, "utf16le")), opened);
  await master.do(...opened.commands);
  const [here, there] = [await server.state(), await server.state({ room: "other" })];
  const wolfOf = ({ species, params, habitats }) => [
    { ...species.wolf, owner: 0 },
    params.wolf,
    habitats.wolf,
  ];
  assert.deepEqual(wolfOf(there), wolfOf(here));
  assert.match((await open(file)).name, /^wolf-\d{4}$/);

  await master.do({ cmd: "policy", preset: "lesson" }, { cmd: "policy", species: true });
  const pupil = await student(server, { room: "other", key: join_code });
  const fitted = await open(file, pupil.welcome.token);
  assert.ok(fitted.left_out > 0);
  await pupil.do(...fitted.commands);
  await seesLabel(pupil, fitted.name, "=Grey, <b>wolf");

  assert.match((await open(JSON.stringify(MEADOW))).message, /not a species' file/);
  assert.match((await open("{")).message, /JSON|line/);
  assert.equal((await server.fetch("/r/main/species/sheep")).status, 404);
});
