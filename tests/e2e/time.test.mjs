// The shared playhead, branches, and private review.
import assert from "node:assert/strict";
import test from "node:test";
import { join, student, teacher } from "../support/client.mjs";
import { assertSees, byId, decodeAll } from "../support/picture.mjs";
import {
  EMPTY,
  EVERY_EDIT,
  mixed,
  PAUSE,
  seek,
  step,
  stripe,
  tree,
  worldOf,
} from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const play = (speed) => ({ cmd: "play", speed });
const sameEpoch = (ack) => (frame) => frame.epoch === ack.epoch;

test("a rewind restores everything, edit by edit within one paused tick", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const [member, observer] = [await teacher(server), await join(server)];
  await member.do(step(40));
  const history = [];
  for (const edit of EVERY_EDIT)
    history.push({ ...(await member.do(edit)), state: await server.state() });
  await member.do(step(50));
  assert.deepEqual(worldOf(await server.state({ tick: 40 })), worldOf(history.at(-1).state));

  for (const { seq, state } of history.reverse()) {
    const ack = await member.do(seek(40, seq));
    assert.deepEqual(await server.state(), { ...state, head: 90 });
    await assertSees(observer, state, sameEpoch(ack));
    assert.equal(observer.latest.frame.past, true);
  }
  assert.deepEqual(observer.latest.timeline.moved_by, {
    member: member.welcome.member,
    name: "Teacher",
  });
});

test("a replay shows the frames that were seen live, at every speed, and then turns live", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const member = await student(server);
  await member.do(play(1));
  await member.sees("frame", (frame) => frame.tick >= 30);
  await member.do(play(2));
  await member.sees("frame", (frame) => frame.tick >= 70);
  const { tick: head } = await member.do(PAUSE);

  for (const speed of [-1, -4]) {
    const ack = await member.do(seek(speed === -1 ? 20 : head), play(speed));
    await member.sees(
      "frame",
      (frame) => sameEpoch(ack)(frame) && frame.paused && frame.tick === 0,
    );
  }
  await member.do(play(4));
  const live = await member.sees("frame", (frame) => frame.tick > head + 4);
  assert.deepEqual([live.past, live.speed, live.paused, live.branch], [undefined, 1, false, 1]);

  const first = new Map();
  let repeats = 0;
  decodeAll(member, (frame, scene) => {
    const places = byId(scene.animals()).map(({ vx, vy, ...place }) => place);
    if (first.has(frame.tick)) repeats++;
    else first.set(frame.tick, places);
    assert.deepEqual(places, first.get(frame.tick));
  });
  assert.ok(repeats > 5);
});

test("an edit in the past branches from the exact state, and the old future is kept", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const member = await teacher(server);
  await member.do(step(400));
  const future = await server.state();
  await member.do(seek(333));
  assert.equal((await member.send(tree(9))).code, "in_past");

  // An edit that changes nothing must lead to the same future, hidden state and all.
  const fork = await member.do({ cmd: "clear_waypoint", branch: true });
  assert.deepEqual([fork.branch, fork.tick], [2, 333]);
  await member.do(step(67));
  assert.deepEqual(await server.state(), { ...future, branch: 2 });

  const { bookmark } = await member.do(
    stripe("sand"),
    { cmd: "name_branch", branch: 2, name: "<b>Sand</b>" },
    { cmd: "bookmark", name: "Here" },
  );
  const outline = await member.sees("timeline", (it) => it.bookmarks.length === 1);
  assert.deepEqual(
    outline.branches.map((it) => [it.id, it.parent, it.tick]),
    [
      [1, undefined, 0],
      [2, 1, 333],
    ],
  );
  assert.equal(outline.branches[1].name, "<b>Sand</b>");
  assert.deepEqual([outline.bookmarks[0].id, outline.bookmarks[0].tick], [bookmark, 400]);

  const back = await member.do({ cmd: "checkout", branch: 1 });
  assert.deepEqual(await server.state(), future);
  await assertSees(member, future, sameEpoch(back));
  const early = await server.state({ tick: 100 });
  assert.equal((await member.send({ cmd: "delete_branch", branch: 1 })).code, "conflict");
  await member.do({ cmd: "checkout", branch: 2 }, { cmd: "delete_branch", branch: 1 });
  assert.deepEqual(worldOf(await server.state({ tick: 100 })), worldOf(early));
});

test("edits that race with a rewind neither fork nor land in another world", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const rewinder = await teacher(server);
  const painters = await Promise.all([0, 1, 2].map(() => student(server)));
  let { epoch } = await rewinder.do(step(60));
  for (let round = 0; round < 4; round++) {
    const strokes = painters.map(async (painter, y) => {
      const answers = [];
      while (answers.at(-1)?.type !== "error")
        answers.push(await painter.send({ ...tree(round, y), epoch, branch: true }));
      return answers;
    });
    await painters[0].do({ cmd: "ping" });
    const jump = await rewinder.do(seek(30));
    for (const answers of await Promise.all(strokes)) {
      assert.equal(answers.pop().code, "in_past");
      assert.ok(answers.every((ack) => ack.seq < jump.seq && ack.epoch === epoch));
    }
    // The rest of the rewinder's own stroke follows its start onto the new branch.
    const stroke = [1, 2, 3].map((x) => ({ ...tree(x, 400), epoch: jump.epoch, branch: true }));
    assert.equal((await rewinder.do(...stroke)).branch, round + 2);
    assert.equal(
      (await painters[0].send({ ...tree(1), epoch: jump.epoch, branch: true })).code,
      "in_past",
    );
    ({ epoch } = await rewinder.do(step(30)));
  }
  const { obstacles } = await server.state();
  assert.deepEqual(
    obstacles.map((it) => it.y),
    Array(12).fill(400),
  );
});

test("a step holds back its sender's later commands, and others may cut it short", async (t) => {
  const server = await serverFor(t, { scenario: mixed(40) });
  const [stepper, other] = [await teacher(server), await student(server)];
  assert.equal((await stepper.do(step(25), step(25), tree(1))).tick, 50);

  const [long, after] = [stepper.send(step(1000000)), stepper.send(tree(2))];
  await other.sees("frame", (frame) => frame.tick > 50);
  const meanwhile = await other.do(tree(3));
  const pause = await other.do(PAUSE);
  assert.equal((await long).code, "interrupted");
  assert.ok(meanwhile.seq < pause.seq && pause.seq < (await after).seq);
  assert.equal((await stepper.do(step(-10))).tick, pause.tick - 10);
});

test("a scenario can pause the room at a tick, which a step passes through", async (t) => {
  const server = await serverFor(t, {
    scenario: {
      commands: [
        { at: 9, ...PAUSE },
        { at: 20, ...PAUSE },
        { at: 25, cmd: "play" },
      ],
    },
  });
  const member = await student(server);
  assert.equal((await member.sees("frame", (frame) => frame.paused)).tick, 9);
  assert.equal((await member.do(step(21))).tick, 30);
  const { tick, paused } = await server.state();
  assert.deepEqual([tick, paused], [30, true]);
});

test("an observer reviews any branch without moving the room, and returns", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const [member, observer] = [await teacher(server), await join(server)];
  await member.do(step(50), stripe("ice"), step(30));
  const icy = await server.state({ tick: 60 });
  await member.do(seek(20), { ...stripe("sand"), branch: true }, step(40));
  const room = await server.state();

  await observer.do({ cmd: "review", branch: 1, tick: 60 });
  await assertSees(observer, icy, (frame) => frame.review && frame.branch === 1);
  await observer.do({ cmd: "review", speed: 4 });
  await observer.sees("frame", (frame) => frame.paused && frame.tick === 80);
  await observer.do({ cmd: "review", speed: -4 });
  await observer.sees("frame", (frame) => frame.paused && frame.tick === 0);
  assert.deepEqual(await server.state(), room);
  assert.ok(member.messages.every((it) => !it.review));

  await observer.do({ cmd: "live" });
  await assertSees(observer, room, (frame) => !frame.review);

  // A frozen view stays put while the room goes on, and playing catches it up.
  await observer.do({ cmd: "review" });
  await member.do(step(30));
  assert.equal((await observer.sees("frame", (frame) => frame.head === 90)).tick, 60);
  await observer.do({ cmd: "review", speed: 4 });
  await assertSees(observer, await server.state(), (frame) => !frame.review);

  await observer.do({ cmd: "review", branch: 1, tick: 70 });
  await observer.sees("frame", (frame) => frame.review);
  await member.do({ cmd: "delete_branch", branch: 1 });
  await assertSees(observer, await server.state(), (frame) => !frame.review);
});

test("a rewind goes back past the edits of the first tick, to the untouched start", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const start = worldOf(await server.state());
  const boss = await teacher(server);
  await boss.do(tree(50), step(8), play(-4));
  await boss.sees("frame", ({ tick, paused }) => tick === 0 && paused);
  assert.deepEqual(worldOf(await server.state()), start);
  await boss.do(seek(0));
  assert.equal((await server.state()).obstacles.length, 1);
  await boss.do(seek(0, boss.latest.timeline.branches[0].start_seq));
  assert.deepEqual(worldOf(await server.state()), start);
});

test("play stops on the tick that it was given, past a scenario's pause and a restart", async (t) => {
  const server = await serverFor(t, {
    scenario: { commands: [{ cmd: "pause" }, { at: 5, cmd: "pause" }] },
  });
  const boss = await teacher(server);
  const stopsAt = (client, end) =>
    client.sees("frame", ({ tick, paused }) => paused && tick === end);
  await boss.do({ cmd: "play", speed: 4, until: 21 });
  await stopsAt(boss, 21);
  for (const wrong of [{ until: 21 }, { until: 30, speed: -1 }])
    assert.match((await boss.send({ cmd: "play", ...wrong })).message, /"until"/);
  await boss.do({ cmd: "seek", tick: 0 }, { cmd: "play", speed: 4, until: 11 });
  await stopsAt(boss, 11);
  await boss.do({ cmd: "play", speed: 2, until: 77 });
  await server.restart();
  await stopsAt(await teacher(server), 77);
  assert.equal((await server.state()).head, 77);
});

test("an edit that waits for its branch keeps its place among its sender's commands", async (t) => {
  const server = await serverFor(t, { scenario: mixed(20, { terrain: "flat" }) });
  const boss = await teacher(server);
  await boss.do(PAUSE, step(280));
  const order = [];
  const ask = (client, command) => client.do(command).then((ack) => order.push(command.cmd) && ack);
  const [, first, second] = await Promise.all([
    ask(boss, seek(250)),
    ask(boss, { ...tree(50, 50), branch: true }),
    ask(boss, { cmd: "edge", mode: "wrap" }),
  ]);
  assert.deepEqual(order, ["seek", "obstacle", "edge"]);
  assert.deepEqual([first.tick, first.branch, second.seq], [250, 2, first.seq + 1]);
  assert.deepEqual([second.tick, second.branch], [250, 2]);
});
