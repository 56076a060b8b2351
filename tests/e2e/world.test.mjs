// One world, shared: what members do, and what they all see.
import assert from "node:assert/strict";
import test from "node:test";
import { join, student, teacher } from "../support/client.mjs";
import { metric } from "../support/load.mjs";
import { assertSees, byId, decodeAll } from "../support/picture.mjs";
import { jsonLines, newFile, run, until } from "../support/programs.mjs";
import {
  EMPTY,
  EVERY_EDIT,
  mixed,
  PAUSE,
  step,
  stripe,
  tree,
  worldOf,
} from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

test("with no scenario, the world has every species in it, and they move", async (t) => {
  const server = await serverFor(t);
  const before = await server.state();
  assert.equal(new Set(before.animals.map((animal) => animal.species)).size, 6);
  const watcher = await join(server);
  await watcher.sees("frame", (frame) => frame.tick >= 10);
  assert.notDeepEqual((await server.state()).animals[0], before.animals[0]);
});

test("everyone sees every edit, and the same world as the server has", async (t) => {
  const server = await serverFor(t, { scenario: mixed(30, { size: 700 }) });
  const members = [await teacher(server), await student(server), await join(server)];
  await members[0].do({ cmd: "play" });
  for (const [i, edit] of EVERY_EDIT.entries()) {
    const { seq } = await members[i % 2].do(edit);
    await members[2].sees("frame", (frame) => frame.seq >= seq);
  }
  await members[0].do(PAUSE);
  const { seq } = await members[1].do(stripe("sand", 600), {
    cmd: "obstacle",
    kind: "bush",
    x: 700,
    y: 700,
  });
  members.push(await join(server));

  const state = await server.state();
  assert.deepEqual(state.waypoints, { sheep: [40, 90.5] });
  assert.deepEqual(
    state.obstacles.map((it) => it.kind),
    ["boulder", "bush"],
  );
  assert.equal(state.params.sheep["view-angle"], 40);
  assert.ok(state.biomes.ice > 0 && state.biomes.water > 0 && state.biomes.sand > 0);
  const grounds = [];
  for (const member of members)
    grounds.push((await assertSees(member, state, (frame) => frame.seq === seq)).ground);
  assert.deepEqual(grounds[3], grounds[0]);
});

test("a late joiner sees exactly what the others see, frame for frame", async (t) => {
  const server = await serverFor(t, { scenario: mixed(40, { size: 1024 }) });
  const early = await student(server);
  await early.do({ cmd: "edge", mode: "wrap" }, { cmd: "play", speed: 4 });
  await early.sees("frame", (frame) => frame.tick > 40);
  const late = await join(server);
  await until("ten frames", () => late.messages.filter((it) => it.type === "frame").length > 10);
  const { tick } = await early.do(PAUSE);
  await Promise.all(
    [early, late].map((it) => it.sees("frame", (frame) => frame.paused && frame.tick === tick)),
  );

  const seen = new Map();
  decodeAll(early, (frame, scene) => seen.set(frame.tick, byId(scene.animals())));
  let compared = 0;
  decodeAll(late, (frame, scene) => {
    if (!seen.has(frame.tick)) return;
    assert.deepEqual(byId(scene.animals()), seen.get(frame.tick));
    compared++;
  });
  assert.ok(compared >= 8, `only ${compared} frames were common to both`);
});

test("commands from all members go into one order, and each is answered in turn", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const members = await Promise.all([0, 1, 2, 3].map(() => student(server)));
  const EACH = 300; // More than are read ahead of their answers.
  const sent = members.map((member, row) =>
    Array.from({ length: EACH }, (_, x) =>
      member.send(x % 10 === 9 ? { cmd: "nonsense" } : tree(x, row)),
    ),
  );
  const answers = await Promise.all(sent.map((list) => Promise.all(list)));
  for (const member of members) {
    const ids = member.messages.filter((it) => typeof it.id === "number").map((it) => it.id);
    assert.deepEqual(
      ids,
      Array.from({ length: EACH }, (_, i) => i + 1),
    );
  }
  const accepted = answers
    .flatMap((list, y) => list.map(({ seq }, x) => ({ seq, x, y })))
    .filter((it) => it.seq)
    .sort((a, b) => a.seq - b.seq);
  assert.equal(accepted.at(-1).seq - accepted[0].seq + 1, 4 * EACH * 0.9);
  assert.deepEqual(
    (await server.state()).obstacles.map(({ x, y }) => [x, y]),
    accepted.map(({ x, y }) => [x, y]),
  );
});

test("the server and herdctl run make the same world of a scenario", async (t) => {
  const scenario = mixed(10, { seed: 9 });
  scenario.commands.push(...EVERY_EDIT.map((edit, i) => ({ ...edit, at: 7 * i })));
  const server = await serverFor(t, { scenario });
  const ack = await (await teacher(server)).do(step(120));
  assert.equal(ack.tick, 120);
  const { stdout } = await run("herdctl", ["run", newFile("same.json", scenario), "--ticks", 120]);
  assert.deepEqual(worldOf(await server.state()), worldOf(jsonLines(stdout)[0]));
});

test("a reader that stalls harms nobody, and then catches up", async (t) => {
  const server = await serverFor(t, { scenario: mixed(300, { size: 1024 }) });
  const [editor, stalled] = [await teacher(server), await join(server)];
  await stalled.sees("frame");
  stalled.socket.pause();
  await editor.do({ cmd: "play" });
  let round = 0;
  await until("the kernel's buffers to fill", async () => {
    const y = (round++ * 97) % 1024;
    await editor.do({
      cmd: "sculpt",
      mode: round % 2 ? "raise" : "lower",
      size: 200,
      points: [
        [0, y],
        [1024, y],
      ],
    });
    return (await metric(server, "skipped_frames_total")) > 10;
  });
  const { seq } = await editor.do(PAUSE, stripe("snow"));
  const state = await server.state();
  const { ground } = await assertSees(editor, state, (frame) => frame.seq === seq);

  stalled.socket.resume();
  assert.deepEqual((await assertSees(stalled, state, (frame) => frame.seq === seq)).ground, ground);
  const frames = (client) => client.messages.filter((it) => it.type === "frame").length;
  assert.ok(frames(stalled) < frames(editor));
});

test("a world too heavy for real time says so, and still takes commands", async (t) => {
  const server = await serverFor(t, { scenario: { size: 2048, ...EMPTY } });
  const member = await teacher(server);
  const pile = (count) => ({ cmd: "spawn", species: "sheep", x: 900, y: 900, radius: 0, count });
  const widest = { cmd: "set", species: "sheep", param: "flockmate-range", value: 200 };
  await member.do(widest, pile(12000), { cmd: "play", speed: 4 });
  assert.ok((await member.sees("frame", (frame) => frame.pace !== undefined)).pace < 0.9);

  // One tick of this would outlast the test.
  await member.do(pile(230000), { cmd: "ping" });
  await member.do({ cmd: "erase", shape: "square", size: 200, points: [[900, 900]] }, PAUSE);
  assert.ok((await server.state()).animals.length < 12000);
});

test("a room stands still while it is empty, and pauses for observers alone", async (t) => {
  const server = await serverFor(t, { scenario: {}, args: ["--idle-minutes", 0.01] });
  const other = await server.fetch("/rooms", { key: server.teacherKey, json: { name: "clock" } });
  assert.equal(other.status, 201);
  const clock = await teacher(server, { room: "clock" });
  await clock.sees("frame", (frame) => frame.tick >= 30);
  assert.equal(clock.latest.frame.paused, false);
  assert.equal((await server.state()).tick, 0);

  const observer = await join(server);
  assert.equal((await observer.sees("notice")).code, "idle");
  assert.ok((await observer.sees("frame", (frame) => frame.paused)).tick > 0);
  assert.equal(await metric(server, "connections"), 2);
});

test("an erase by id takes that one alone, and nothing if it has gone", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  await boss.do({ cmd: "spawn", species: "sheep", x: 90, y: 100, count: 3, radius: 2 }, tree(90));
  const { animals, obstacles } = await server.state();
  const erase = (which) => boss.do({ cmd: "erase", size: 0, points: [[90, 100]], ...which });
  await erase({ animal: animals[1].id });
  await erase({ animal: animals[1].id });
  assert.deepEqual((await server.state()).obstacles, obstacles);
  await erase({ obstacle: obstacles[0].id });
  await server.restart();
  const after = await server.state();
  assert.deepEqual([after.animals, after.obstacles], [[animals[0], animals[2]], []]);
});

test("a reset puts back the setting that a slider had pushed along", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  const before = (await server.state()).params.sheep;
  const set = { cmd: "set", species: "sheep", param: "max-velocity" };
  await boss.do({ ...set, value: 0 });
  assert.equal((await server.state()).params.sheep["cruising-speed"], 0);
  await boss.do({ ...set, value: before["max-velocity"], reset: true });
  assert.deepEqual((await server.state()).params.sheep, before);
});
