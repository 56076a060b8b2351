// Nothing acknowledged is lost: restarts, crashes, full disks and damaged files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { connect, join, student, teacher } from "../support/client.mjs";
import { assertSees } from "../support/picture.mjs";
import { run, until } from "../support/programs.mjs";
import { EMPTY, EVERY_EDIT, mixed, PAUSE, seek, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { seeded } from "../web/source.mjs";

const roomFile = (server, name = "main") => joinPath(server.data, "rooms", `${name}.herd`);

async function assertVerifies(server) {
  await server.stop();
  const { status, stderr } = await run("herdctl", ["verify", roomFile(server)]);
  assert.equal(status, 0, stderr);
}

/** Writes past this size then fail, as on a full disk. */
function limitFileSize(server, bytes) {
  execFileSync("prlimit", [
    "--pid",
    String(server.process.child.pid),
    `--fsize=${bytes}:unlimited`,
  ]);
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`after ${signal} the world, history, branches and keys are the same`, async (t) => {
    const server = await serverFor(t, { scenario: mixed() });
    const member = await teacher(server);
    await member.do(
      step(100),
      ...EVERY_EDIT,
      step(50),
      seek(80),
      { ...tree(5), branch: true },
      step(33),
      { cmd: "bookmark" },
    );
    const { epoch } = await member.do(seek(90));
    const before = {
      state: await server.state(),
      head: await server.state({ tick: 113 }),
      keys: [server.teacherKey, server.joinCode],
    };
    const outline = (await join(server)).sees("timeline");
    await outline;

    await server.restart(signal);
    assert.deepEqual(
      {
        state: await server.state(),
        head: await server.state({ tick: 113 }),
        keys: [server.teacherKey, server.joinCode],
      },
      before,
    );
    const back = await student(server);
    assert.deepEqual(await back.sees("timeline"), await outline);
    await assertSees(back, before.state, (frame) => frame.epoch > epoch);
    assert.equal((await back.send({ ...tree(1), epoch, branch: true })).code, "in_past");
    await assertVerifies(server);
  });
}

test("killed under load at seeded moments, it loses no acknowledged command and repeats none", async (t) => {
  const server = await serverFor(t, { scenario: mixed(10, { size: 1024 }) });
  const random = seeded(3);
  await (await teacher(server)).do({ cmd: "play", speed: 4 });
  const writers = [0, 1, 2, 3].map((row) => ({
    row,
    sent: 0,
    unanswered: new Set(),
    acks: new Map(),
  }));
  const place = (writer, id) => tree(id % 1000, writer.row * 100 + Math.floor(id / 1000));
  let answered = 0;

  async function send(writer, id) {
    writer.unanswered.add(id);
    const answer = await writer.client.send({ ...place(writer, id), id });
    if (answer.type === "closed") return false;
    assert.equal(answer.type, "ack", answer.message);
    assert.deepEqual(answer, writer.acks.get(id) ?? answer);
    writer.acks.set(id, answer);
    writer.unanswered.delete(id);
    answered++;
    return true;
  }

  async function rejoin(writer) {
    writer.client = await student(server, { token: writer.token, run: "one" });
    writer.token = writer.client.welcome.token;
    // As if some answers had been lost on the way, too.
    const again = [...[...writer.acks.keys()].slice(-3), ...writer.unanswered];
    await Promise.all(again.map((id) => send(writer, id)));
  }

  for (let round = 0; round < 8; round++) {
    await Promise.all(writers.map(rejoin));
    const killAt = answered + Math.floor(random(1, 150));
    const { child } = server.process;
    const lanes = [...writers, ...writers, ...writers].map(async (writer) => {
      while (await send(writer, ++writer.sent)) if (answered >= killAt) child.kill("SIGKILL");
    });
    await Promise.all(lanes);
    await server.restart("SIGKILL");
    const stored = new Set((await server.state()).obstacles.map(({ x, y }) => `${x},${y}`));
    for (const writer of writers)
      for (const id of writer.acks.keys())
        assert.ok(stored.has(`${place(writer, id).x},${place(writer, id).y}`));
  }
  await Promise.all(writers.map(rejoin));
  const total = writers.reduce((sum, writer) => sum + writer.sent, 0);
  assert.equal((await server.state()).obstacles.length, total);
  assert.equal(
    new Set(writers.flatMap((writer) => [...writer.acks.values()].map((ack) => ack.seq))).size,
    total,
  );
  await assertVerifies(server);
});

test("a step that a crash cuts short is finished, and not begun again", async (t) => {
  const server = await serverFor(t, { scenario: mixed(60) });
  const first = await teacher(server, { run: "one" });
  first.send({ ...step(600), id: "long" });
  const other = await student(server);
  await other.sees("frame", (frame) => frame.tick > 0);
  await other.do(tree(1));
  await server.restart("SIGKILL");
  const second = await teacher(server, { run: "one", token: first.welcome.token });
  assert.equal((await second.do({ ...step(600), id: "long" })).tick, 600);
  assert.equal((await server.state()).tick, 600);
});

test("a resent step that was interrupted meanwhile is not acknowledged", async (t) => {
  const server = await serverFor(t, { scenario: mixed(60) });
  const endless = { ...step(1000000), id: "long" };
  const first = await teacher(server, { run: "one" });
  first.send(endless);
  const other = await student(server);
  await other.sees("frame", (frame) => frame.tick > 0);
  await other.do(tree(1));
  await server.restart("SIGKILL");
  await (await student(server)).do({ cmd: "pause" });
  const second = await teacher(server, { run: "one", token: first.welcome.token });
  assert.equal((await second.send(endless)).code, "interrupted");
});

test("a failing disk pauses the room, tells its members, and promises nothing", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const [member, observer] = [await teacher(server), await join(server)];
  await member.do({ cmd: "play" });
  limitFileSize(server, statSync(`${roomFile(server)}-wal`).size + 100000);
  const kept = [];
  let answers = [];
  for (let x = 0; answers.every((it) => it.type === "ack"); x += 3) {
    answers = await Promise.all([x, x + 1, x + 2].map((at) => member.send(tree(at))));
    kept.push(...answers.flatMap((it, i) => (it.type === "ack" ? [x + i] : [])));
  }
  assert.equal(answers.at(-1).code, "storage");
  assert.equal((await observer.sees("notice")).code, "storage");
  const state = await server.state();
  assert.deepEqual([state.paused, state.obstacles.map((it) => it.x)], [true, kept]);
  await assertSees(observer, state);
  assert.equal((await member.send({ cmd: "play" })).code, "storage");
  const latecomer = await student(server);
  assert.equal((await latecomer.sees("notice")).code, "storage");
  await assertSees(latecomer, state);

  limitFileSize(server, "unlimited");
  await observer.sees("notice", (notice) => notice.code === "recovered");
  const { seq } = await member.do(step(5), tree(500));
  const after = await server.state();
  assert.deepEqual(
    after.obstacles.map((it) => it.x),
    [...kept, 500],
  );
  await assertSees(observer, after, (frame) => frame.seq === seq);
  await server.restart("SIGKILL");
  assert.deepEqual(await server.state(), after);
  await assertVerifies(server);
});

test("a room is warned before its quota, stops at it, and goes on after a trim", async (t) => {
  const server = await serverFor(t, {
    scenario: mixed(50, { terrain: "flat" }),
    args: ["--quota-mb", 0.5],
  });
  const member = await teacher(server);
  await until("the quota", async () => (await member.send(step(40))).code === "limit");
  const notices = member.messages.filter((it) => it.type === "notice");
  assert.deepEqual(
    notices.map((it) => [it.code, it.level]),
    [
      ["quota", "warning"],
      ["quota", "error"],
    ],
  );
  assert.match((await member.send(tree(1))).message, /trim/);

  const { tick } = await member.do(PAUSE);
  await member.do(seek(10), { cmd: "play", speed: -1 }, seek(tick), {
    cmd: "trim",
    tick: tick - 50,
  });
  await member.sees("notice", (notice) => notice.code === "recovered");
  await member.do(tree(1), step(10), seek(tick - 50));
  assert.equal((await server.fetch("/r/main/state?tick=1")).status, 404);
  await assertVerifies(server);
});

test("a damaged, foreign or newer file is refused by name and untouched; other rooms open", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await server.stop();
  const sound = readFileSync(roomFile(server));
  copyFileSync(roomFile(server), roomFile(server, "sound"));
  writeFileSync(roomFile(server, "main"), sound.subarray(0, 6000));
  writeFileSync(roomFile(server, "text"), "Dear diary");
  writeFileSync(roomFile(server, "empty"), "");
  writeFileSync(roomFile(server, "Copy of sound"), sound);
  execFileSync("sqlite3", [roomFile(server, "foreign"), "CREATE TABLE recipes(name)"]);
  writeFileSync(roomFile(server, "newer"), sound);
  execFileSync("sqlite3", [roomFile(server, "newer"), "PRAGMA user_version = 99"]);
  const bad = {
    main: /damaged/,
    text: /not a HerdSim room/,
    empty: /not a HerdSim room/,
    foreign: /not a HerdSim room/,
    newer: /newer/,
  };
  const contents = () => [
    readdirSync(joinPath(server.data, "rooms")),
    Object.keys(bad).map((name) => readFileSync(roomFile(server, name))),
  ];
  const before = contents();

  await server.start();
  const { output } = server.process;
  for (const [name, cause] of Object.entries(bad)) {
    await until(`the log to name ${name}`, () => output.stderr.includes(`${name}.herd`));
    const answer = await (await connect(server, name)).send({ cmd: "hello" });
    assert.equal(answer.code, "damaged");
    assert.match(answer.message, cause);
    assert.ok(
      answer.message.includes(`${name}.herd`) && !answer.message.includes(server.data),
      answer.message,
    );
    assert.equal((await server.fetch(`/r/${name}/state`)).status, 500);
  }
  assert.match(output.stderr, /Copy of sound\.herd is left out/);
  await (await teacher(server, { room: "sound" })).do(tree(1));
  await server.stop();
  assert.deepEqual(contents(), before);
});
