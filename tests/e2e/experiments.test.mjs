// Experiments over HTTP: their rows, their queue, and the runs that can be watched.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join as joinPath } from "node:path";
import test from "node:test";
import { join, student, teacher } from "../support/client.mjs";
import { caller } from "../support/lessons.mjs";
import { newFile, newFolder, programPath, run, until } from "../support/programs.mjs";
import { PAUSE, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const ALL = "/r/main/experiments";
const FLOCK = {
  model: 2,
  size: 256,
  seed: 7,
  commands: [
    { cmd: "set", species: "sheep", param: "noise", value: 0 },
    { cmd: "spawn", species: "sheep", x: 128, y: 128, count: 12 },
    PAUSE,
    { at: 40, cmd: "scatter", species: "sheep", count: 2 },
  ],
};
const ANGLES = { ticks: 60, vary: ["sheep.view-angle=30,180"], seeds: 3 };
/** It outlasts any test, though each of its runs is short. */
const endless = (number) => ({ ticks: 3000 + number, seeds: 2000 });

const memberOf = async (server) => caller(server, (await student(server)).welcome.token);
const textOf = async (server, path) => (await server.fetch(path)).text();

function reaches(call, { id }, passes, room = "main") {
  return until(`experiment ${id} where ${passes}`, async () => {
    const now = await call("GET", `/r/${room}/experiments/${id}`);
    return passes(now) && now;
  });
}

async function finish(call, form, query = "", room = "main") {
  const started = await call("POST", `/r/${room}/experiments${query}`, form);
  return reaches(call, started, ({ done, runs }) => done === runs, room);
}

function runners({ process: { child } }) {
  return readdirSync(`/proc/${child.pid}/task`)
    .flatMap((task) => readFileSync(`/proc/${child.pid}/task/${task}/children`, "utf8").split(" "))
    .filter(Boolean)
    .map(Number);
}

test("an experiment's rows are the sweep's, here and in shards elsewhere", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK });
  const call = caller(server, server.joinCode);
  const estimate = await call("POST", `${ALL}?estimate=true`, ANGLES);
  assert.ok(estimate.runs === 6 && estimate.seconds > 0 && !estimate.id);
  const { id, runs, results, shared_start, command } = await finish(call, ANGLES);
  assert.deepEqual([runs, shared_start], [6, false]);
  assert.equal(new Set(results.map(({ measures }) => measures.sheep.energy_spent)).size, 6);
  assert.ok(results.every(({ measures }) => measures.sheep.population === 14));
  assert.deepEqual((await call("GET", `${ALL}/${id}?skip=4`)).results, results.slice(4));

  const rows = await textOf(server, `${ALL}/${id}/csv`);
  const flags = ["--ticks", 60, "--vary", ANGLES.vary[0], "--seeds", 3];
  assert.equal(rows, (await run("herdctl", ["sweep", newFile("f.json", FLOCK), ...flags])).stdout);

  const download = await server.fetch(`${ALL}/${id}/scenario`);
  const [, name] = download.headers.get("content-disposition").match(/"(.*)"/);
  assert.equal(name, `main-branch-1-experiment-${id}.json`);
  const line = `parallel --keep-order ${command} --shard {}/2 ::: 1 2 | awk 'NR == 1 || !/^seed,/'`;
  const cwd = dirname(newFile(name, await download.text()));
  const env = { ...process.env, HOME: cwd, PATH: `${programPath("")}:${process.env.PATH}` };
  assert.equal(execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8" }), rows);
});

test("from a later moment, ticks is a duration, and runs that are the same are marked", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK });
  const [boss, call] = [await teacher(server), await memberOf(server)];
  await boss.do(step(90));
  const later = await finish(call, { ticks: 30, vary: ["sheep.noise=0,0.5"], seeds: 3 });
  assert.deepEqual([later.tick, later.shared_start], [90, true]);
  const distinct = (noise) =>
    later.results.filter((it) => it.values[0] === noise && !("same_as" in it));
  assert.deepEqual([distinct(0).length, distinct(0.5).length], [1, 3]);
  assert.match(later.command, / --ticks 120 /);

  await boss.do(step(30));
  const { series } = await call("GET", "/r/main/measures?from=120");
  const { mean_speed } = distinct(0)[0].measures.sheep;
  assert.ok(Math.abs(series.sheep.mean_speed[0] - mean_speed) < 1e-3, "the room's own future");

  assert.equal((await finish(call, ANGLES, "?tick=0")).shared_start, false);
  assert.match(
    await call.refused("POST", `${ALL}?tick=121`, ANGLES),
    /^404 .* only ticks 0 to 120/,
  );
  const counts = { ticks: 1, vary: ["sheep.count=1,2"] };
  assert.match(await call.refused("POST", ALL, counts), /^400 .*there already/);
});

test("what was undone at the start is in no run", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK });
  const [boss, call] = [await teacher(server), await memberOf(server)];
  await boss.do({ cmd: "erase", size: 30, points: [[128, 128]] }, { cmd: "undo" });
  await boss.do({ cmd: "scatter", species: "sheep", count: 10 }, { cmd: "undo" });
  const { results, shared_start } = await finish(call, {
    ticks: 1,
    vary: ["sheep.count=5,20"],
    seeds: 4,
  });
  assert.ok(
    !shared_start &&
      results.every(({ values, measures }) => measures.sheep.population === values[0]),
  );

  await caller(server, server.teacherKey)("POST", "/rooms/main/groups", { count: 1 });
  assert.equal((await server.state({ room: "main-1" })).hash, (await server.state()).hash);
});

test("a run can be watched, by those who know its name, and ends on its value", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK });
  const call = await memberOf(server);
  const form = { ticks: 60, vary: ["sheep.count=3,9", "sheep.cohesion=0,1"], seeds: 2 };
  const { id, results } = await finish(call, form);
  const { run: number, measures } = results.find((it) => it.run === 6);
  const watch = () => call("POST", `${ALL}/${id}/watch`, { run: number });
  const room = await until("the recording", async () => (await watch()).room);
  assert.equal((await watch()).room, room);

  const { series, head } = await caller(server)("GET", `/r/${room}/measures?from=60`);
  assert.deepEqual([head, series.sheep.population], [60, [18]]);
  assert.ok(Math.abs(series.sheep.nearest_neighbour[0] - measures.sheep.nearest_neighbour) < 1e-3);

  const viewer = await join(server, { room, key: server.teacherKey });
  assert.equal((await viewer.send({ cmd: "play" })).code, "forbidden");
  await viewer.do({ cmd: "review", tick: 0, speed: 4, until: 21 });
  await viewer.sees("frame", ({ tick, paused, review }) => tick === 21 && paused && review);
  const admin = caller(server, server.teacherKey);
  assert.match(await admin.refused("POST", `/rooms/${room}/rename`, { name: "kept" }), /^403/);
  assert.equal((await admin("GET", "/rooms")).rooms.length, 1);
  assert.ok(!(await textOf(server, "/metrics")).includes(room));
  assert.match(
    await call.refused("POST", `${ALL}/${id}/watch`, { run: 8 }),
    /^404 Run 8 has no result/,
  );
});

test("who may start one, and what is refused", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK });
  const [boss, pupil] = [await teacher(server), await student(server)];
  const call = caller(server, pupil.welcome.token);
  for (const [form, words] of [
    [[], /^400 An experiment is a map/],
    [{}, /^400 "ticks" is needed/],
    [{ ticks: 0 }, /^400 .*ticks/],
    [{ ticks: 1, repeats: 2 }, /^400 .*no "repeats": use vary, ticks, seeds/],
    [{ ticks: 1, vary: "sheep.noise=0" }, /^400 "vary" must be a list/],
    [{ ticks: 1, vary: ["sheep.noise=0;rm"] }, /^400 sheep.noise needs a number/],
    [{ ticks: 1, vary: ["sheep.noise=0,0"] }, /^400 sheep.noise has the value 0 twice/],
    [{ ticks: 1, vary: ["sheep.noise=0:1:0.01"] }, /^413 .*at most 50 values/],
    [{ ticks: 1, vary: ["sheep.noise=0,1"], seeds: 1001 }, /^413 That is 2002 runs/],
    [{ ticks: 108000, vary: ["sheep.count=1,9000"] }, /^413 A run would be 2.0 times/],
    [{ ticks: 108000, vary: ["sheep.count=900"], seeds: 99 }, /^413 That is 2.0 times/],
    [{ ticks: 1, measure: "joy" }, /^400 .*population/],
  ])
    assert.match(await call.refused("POST", ALL, form), words);

  assert.match(await caller(server).refused("POST", ALL, ANGLES), /^403/);
  await boss.do({ cmd: "policy", experiments: false });
  assert.match(await call.refused("POST", ALL, ANGLES), /^403 .*"Run experiments"/);
  await finish(caller(server, server.teacherKey), ANGLES);
  await boss.do({ cmd: "policy", preset: "lesson" });
  await finish(call, ANGLES);
  await boss.do({ cmd: "member", member: pupil.welcome.member, muted: true });
  assert.match(await call.refused("POST", ALL, ANGLES), /^403 .*muted/);

  const lesson = {
    title: "T",
    steps: ["Run it."],
    experiments: [{ ticks: 9, vary: ["fox.noise=0,1"] }],
  };
  const admin = caller(server, server.teacherKey);
  for (const request of [
    ["PUT", "/lessons/t", { ...FLOCK, lesson }],
    ["POST", "/rooms?name=t", { ...FLOCK, lesson }],
  ])
    assert.match(await admin.refused(...request), /^400 The experiment of step 1: .*adds no fox/);
});

test("a class's identical requests are computed once, from groups too", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK });
  const admin = caller(server, server.teacherKey);
  const { rooms } = await admin("POST", "/rooms/main/groups", { count: 1 });
  const first = await finish(await memberOf(server), ANGLES);
  const respelled = { ...ANGLES, vary: ["Sheep.View-Angle = 30:180:150"], measure: "herds" };
  const inGroup = caller(server, rooms[0].join_code);
  const again = await inGroup("POST", "/r/main-1/experiments", respelled);
  assert.deepEqual([again.id, again.state, again.results], [first.id, "done", first.results]);

  const roomsSeenBy = async (call) => (await call("GET", ALL)).experiments.map(({ room }) => room);
  assert.deepEqual(await roomsSeenBy(admin), ["main-1", "main"]);
  assert.deepEqual(await roomsSeenBy(caller(server, server.joinCode)), ["main"]);
  await admin("POST", "/rooms/main-1/rename", { name: "blue" });
  assert.deepEqual(await roomsSeenBy(admin), ["blue", "main"]);
  await admin("DELETE", "/rooms/blue");
  await admin("POST", "/rooms", { name: "blue" });
  assert.match(await admin.refused("GET", `/r/blue/experiments/${first.id}`), /^404/);
});

test("the queue is fair, has limits, and is cancelled by those who may", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK, args: ["--experiment-processes", 1] });
  const [greedy, modest] = [await memberOf(server), await memberOf(server)];
  const admin = caller(server, server.teacherKey);
  const long = [];
  for (const number of [1, 2, 3]) long.push(await greedy("POST", ALL, endless(number)));
  assert.match(await greedy.refused("POST", ALL, endless(4)), /^413 You have 3 experiments/);
  await finish(modest, ANGLES);
  const { limits, experiments } = await admin("GET", ALL);
  assert.deepEqual([limits.processes, limits.in_hand, limits.most_of_a_student], [1, 3, 3]);
  assert.ok(experiments.slice(1).every(({ state, seconds }) => state !== "done" && seconds > 0));

  assert.match(await modest.refused("DELETE", `${ALL}/${long[0].id}`), /^403 Only a teacher/);
  await modest("POST", ALL, endless(1));
  assert.equal((await greedy("DELETE", `${ALL}/${long[0].id}`)).state, "cancelled");
  assert.match((await modest("GET", `${ALL}/${long[0].id}`)).state, /running|waiting/);
  for (const { id } of long)
    assert.equal((await admin("DELETE", `${ALL}/${id}`)).state, "cancelled");
  assert.equal((await admin("GET", ALL)).limits.in_hand, 0);
  await until("its processes to end", () => runners(server).length === 0);
});

test("long runs hold nobody up", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK, args: ["--experiment-processes", 1] });
  let call, huge;
  for (const count of [4000, 4001, 4002]) {
    call = await memberOf(server);
    for (const ticks of [107999, 108000])
      huge = await call("POST", ALL, { ticks, vary: [`sheep.count=${count}`] });
    await reaches(call, huge, () => runners(server).length >= Math.min(count - 3999, 2));
  }
  await finish(await memberOf(server), ANGLES);
  assert.equal((await call("GET", `${ALL}/${huge.id}`)).done, 0);
});

test("a crash costs only its job, and a restart or a restored snapshot costs nothing", async (t) => {
  const server = await serverFor(t, { scenario: FLOCK, args: ["--experiment-processes", 1] });
  const call = await memberOf(server);
  const started = await call("POST", ALL, endless(0));
  const before = await reaches(call, started, ({ done }) => done > 0);
  const [pid] = runners(server);
  assert.equal(readFileSync(`/proc/${pid}/stat`, "utf8").split(" ")[18], "10", "its niceness");
  process.kill(pid, "SIGKILL");
  const failed = await reaches(call, started, ({ state }) => state === "failed");
  assert.match(failed.error, /process .* stopped/);
  const other = await finish(call, ANGLES);

  assert.equal((await call("POST", ALL, endless(0))).id, started.id);
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const { done } = await call("GET", `${ALL}/${started.id}`);
    await server.restart(signal);
    const { results } = await reaches(call, started, (now) => now.done > done + 1);
    assert.deepEqual(results.slice(0, before.done), before.results);
    assert.equal(new Set(results.map((it) => it.run)).size, results.length);
  }
  await call("DELETE", `${ALL}/${started.id}`);

  const backups = newFolder();
  const { stdout } = await run("herdctl", ["snapshot", server.data, backups]);
  const restored = await serverFor(t, { data: joinPath(backups, JSON.parse(stdout).snapshot) });
  assert.deepEqual((await caller(restored)("GET", `${ALL}/${other.id}`)).results, other.results);

  await restored.stop();
  writeFileSync(restored.path("experiments.db"), "nonsense");
  await restored.start();
  assert.match(await caller(restored).refused("GET", ALL), /^500 .*experiments.db is damaged/);
  assert.equal((await restored.state()).animals.length, 12);
});
