// A lesson's game: teams, the countdown, the scoreboard, and rounds.
import assert from "node:assert/strict";
import test from "node:test";
import { join, refusal, student, teacher } from "../support/client.mjs";
import { caller, RACE } from "../support/lessons.mjs";
import { newFile, run } from "../support/programs.mjs";
import { makeGroups } from "../support/rooms.mjs";
import { EMPTY, PAUSE, seek, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const withGame = (game) => ({ ...RACE, lesson: { ...RACE.lesson, game } });
const scoresOf = ({ scores }) => scores.map(({ team, member, score }) => [team || member, score]);
const inPhase = (client, phase, number) =>
  client.sees("game", (it) => it.phase === phase && it.number === number);

test("a round counts down, ends at its target, and is played again on a new branch", async (t) => {
  const server = await serverFor(t, { scenario: RACE });
  const [boss, ada, ben, watcher] = [
    await teacher(server),
    await student(server),
    await student(server),
    await join(server),
  ];
  const { seq } = await ada.do({ cmd: "enter", team: 2 });
  assert.equal((await ada.do({ cmd: "enter" })).seq, seq, "entering again is not logged");
  assert.match(await refusal(ada, { cmd: "enter", team: 3 }), /^invalid: .*from 1 to 2/);
  await boss.do({ cmd: "policy", time: false });
  assert.match(await refusal(ada, { cmd: "start_round" }), /^forbidden/);
  await boss.do({ cmd: "start_round" });
  await watcher.sees("game", ({ countdown }) => countdown > 0);
  const { animals, paused } = await server.state();
  assert.deepEqual(
    animals.map((it) => [it.owner, it.steered, it.x < 60]).sort(),
    [ada, ben].map((it) => [it.welcome.member, true, true]).sort(),
  );
  assert.ok(paused);
  assert.match(await refusal(ada, { cmd: "enter", team: 1 }), /^conflict: The round has begun/);
  assert.match(await refusal(boss, { cmd: "start_round" }), /^conflict/);
  await ben.do({ cmd: "steer", x: 150, y: 125 });
  await watcher.sees("frame", ({ tick }) => tick > 0);
  await boss.send(step(600));
  const first = await inPhase(watcher, "over", 1);
  assert.deepEqual(scoresOf(first), [
    [1, 1],
    [2, 0],
  ]);
  const { tick, hash } = await server.state();
  assert.ok(tick < 200 && tick === first.rounds[0].ticks, `${tick}`);
  assert.match(await refusal(ada, { cmd: "enter" }), /^conflict: This round is over/);
  const scenario = newFile(
    "round.json",
    await (await server.fetch("/r/main/export/scenario")).json(),
  );
  assert.equal(
    JSON.parse((await run("herdctl", ["run", scenario, "--ticks", tick])).stdout).hash,
    hash,
  );

  await boss.do({ cmd: "again", setup: 2 });
  const ready = await inPhase(watcher, "ready", 2);
  assert.deepEqual(
    ready.scores.map(({ players }) => players),
    [1, 1],
  );
  await boss.do(step(1));
  await ben.do({ cmd: "steer", x: 150, y: 125 });
  await boss.send(step(900));
  const { rounds } = await inPhase(watcher, "over", 2);
  assert.deepEqual(
    rounds.map(({ number, setup, ticks, total }) => [number, setup, ticks, total]),
    [
      [2, 2, 600, 0],
      [1, 1, tick, 1],
    ],
  );
  assert.notEqual(rounds[0].branch, rounds[1].branch);
  assert.match(JSON.stringify(boss.messages), /Round 1: Open.*Round 2: Fenced/);
  await server.restart();
  assert.deepEqual((await inPhase(await join(server), "over", 2)).rounds, rounds);
});

test("each chooses a number of animals, and one who comes late joins in", async (t) => {
  const scenario = withGame({ measure: "mine", gives: "sheep", most: 12, seconds: 2 });
  const server = await serverFor(t, { scenario });
  const [boss, ada, ben] = [await teacher(server), await student(server), await student(server)];
  assert.match(await refusal(ada, { cmd: "enter", count: 13 }), /^invalid: .*from 1 to 12/);
  await ada.do(
    { cmd: "enter", count: 12 },
    { cmd: "enter", count: 9 },
    { cmd: "scatter", species: "sheep" },
  );
  await boss.do(step(30));
  assert.match(await refusal(ada, { cmd: "enter", count: 12 }), /^conflict/);
  const late = await student(server);
  await late.do({ cmd: "enter", count: 5 });
  await boss.send(step(60));
  assert.deepEqual(scoresOf(await inPhase(boss, "over", 1)), [
    [ada.welcome.member, 9],
    [late.welcome.member, 5],
    [ben.welcome.member, 3],
  ]);
});

test("every round, group and copy starts from the world that the teacher left", async (t) => {
  const server = await serverFor(t, { scenario: RACE });
  const [boss, ada] = [await teacher(server), await student(server)];
  const things = async (room) => {
    const { animals, obstacles, fences } = await server.state({ room });
    return [animals.length, obstacles.length, fences.length > 0];
  };
  await boss.do(tree(200, 30), step(30), { cmd: "again" }, tree(230, 30), step(30));
  await ada.do(tree(20, 30));
  await boss.do({ cmd: "again", setup: 2 }, step(60));
  assert.deepEqual(await things(), [1, 2, true]);
  await makeGroups(server, "main", 1);
  assert.deepEqual(await things("main-1"), [0, 2, false]);
  const { commands } = await caller(server, server.teacherKey)("GET", "/r/main/start?tick=0");
  assert.deepEqual(
    commands.map(({ cmd }) => cmd).filter((cmd) => cmd !== "zone"),
    ["obstacle", "obstacle", "pause"],
  );

  await boss.do(seek(30), { ...tree(200, 200), branch: true });
  await boss.send(step(600));
  const { branch, setup } = await inPhase(boss, "over", 4);
  assert.equal(setup, 2);
  await boss.do({ cmd: "again" }, { cmd: "delete_branch", branch });
  assert.deepEqual(await things(), [0, 2, false]);
  await boss.sees("game", ({ number, rounds }) => number === 5 && rounds.length === 0);
});

test("nobody gets round the deal by a pause, an undo, a wild animal or a switch", async (t) => {
  const server = await serverFor(t, { scenario: RACE });
  const [boss, ada] = [await teacher(server), await student(server)];
  const steered = async () => (await server.state()).animals.some((it) => it.steered);
  await boss.do({ cmd: "start_round" }, PAUSE, { cmd: "scatter", species: "sheep" });
  assert.match(await refusal(ada, { cmd: "enter", team: 2 }), /^conflict/);
  assert.match(await refusal(ada, { cmd: "undo" }), /^not_found/);
  await boss.do({ cmd: "undo" }, { cmd: "scatter", species: "sheep", count: 2 });
  assert.match(await refusal(ada, { cmd: "take", animal: 3 }), /^forbidden: In this game/);
  await ada.do({ cmd: "release" }, { cmd: "take", species: "dog" }, { cmd: "release" });
  await boss.do({ cmd: "policy", steering: false });
  await ada.do({ cmd: "enter" });
  assert.ok(!(await steered()));
});

test("one who is away sits a round out, and keeps their team", async (t) => {
  const server = await serverFor(t, { scenario: RACE });
  const [boss, ada, ben] = [await teacher(server), await student(server), await student(server)];
  const teams = (...wanted) =>
    boss.sees(
      "game",
      ({ scores }) => `${scores.map((it) => [it.team, it.players])}` === `${wanted}`,
    );
  for (const player of [ada, ben]) await player.do({ cmd: "enter", team: 2 });
  await ada.close();
  await boss.sees("people", ({ people }) => people.some((it) => !it.here));
  await boss.do(step(30), { cmd: "again" }, step(30));
  await teams([2, 1]);
  await (await student(server, { token: ada.welcome.token })).do({ cmd: "enter" });
  await teams([2, 2]);
});

test("a game that makes no sense is refused by its cause", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const call = caller(server, server.teacherKey);
  const sound = { measure: "mine", gives: "sheep" };
  for (const [game, words] of [
    [7, /must be a map/],
    [{ gives: "sheep" }, /"measure" is needed/],
    [{ measure: "mine" }, /"species" is needed/],
    [{ ...sound, measure: "luck" }, /measure/],
    [{ ...sound, prize: 1 }, /no "prize": use measure/],
    [{ ...sound, seconds: 3601 }, /seconds.*3600/],
    [{ ...sound, teams: Array(13).fill({ name: "A" }) }, /at most 12/],
    [
      {
        ...sound,
        setups: [{ name: "A" }, { name: "B", commands: [{ cmd: "scatter", species: "yeti" }] }],
      },
      /set-up 2: command 1: .*yeti/,
    ],
    [{ ...sound, teams: [{}] }, /item 1 of "teams".*"name" is needed/],
    [{ ...sound, setups: [{ name: "A", commands: [{ cmd: "clear_waypoint" }] }] }, /first set-up/],
    [
      { ...sound, setups: [{ name: "A" }, { name: "B", commands: [{ cmd: "undo" }] }] },
      /cannot undo/,
    ],
  ])
    assert.match(await call.refused("POST", "/rooms", { name: "odd", ...withGame(game) }), words);
  assert.match(await refusal(await teacher(server), { cmd: "again" }), /^not_found: .*no game/);
});
