// Presence, and the teacher's controls.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY, PAUSE, seek, step, stripe, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const CAMERA = { camera_x: 100, camera_y: 200, camera_span: 256 };
const sheep = (count) => ({ cmd: "spawn", species: "sheep", x: 100, y: 100, count });
const rowOf = (people, client) => people.people.find((it) => it.member === client.welcome.member);
const about = (client, change) => ({ cmd: "member", member: client.welcome.member, ...change });

async function classroom(t) {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  return {
    server,
    boss,
    ada: await student(server, { name: "Ada" }),
    bo: await student(server, { name: "<b>بو</b> 羊" }),
  };
}

async function assertRefused(client, command, code, words) {
  const answer = await client.send(command);
  assert.equal(answer.code, code, `${command.cmd}: ${answer.message}`);
  assert.match(answer.message, words);
}

test("everyone sees who is here, their cursors, and the teacher's call", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  const observer = await join(server);
  const { people } = await ada.sees("people", (it) => it.observers === 1);
  assert.deepEqual(
    people.map((it) => [it.name, it.role, it.here]),
    [
      ["Teacher", "teacher", true],
      ["Ada", "student", true],
      ["<b>بو</b> 羊", "student", true],
    ],
  );
  assert.equal(new Set(people.map((it) => it.colour)).size, 3);

  for (let x = 0; x <= 600; x++) ada.tell({ cmd: "cursor", x: x / 2, y: 7, ...CAMERA });
  await bo.do({ cmd: "cursor", ...CAMERA });
  const { cursors } = await observer.sees(
    "cursors",
    (it) => it.cursors.length === 2 && it.cursors[0][1] === 300,
  );
  assert.deepEqual(cursors, [
    [ada.welcome.member, 300, 7, 100, 200, 256],
    [bo.welcome.member, null, null, 100, 200, 256],
  ]);
  assert.ok(ada.messages.every((it) => it.type !== "ack"));
  assert.ok(observer.messages.filter((it) => it.type === "cursors").length < 100);

  await boss.do({ cmd: "gather", ...CAMERA }, { cmd: "announce", text: "Look <here>" });
  assert.deepEqual(await observer.sees("gather"), {
    type: "gather",
    member: boss.welcome.member,
    ...CAMERA,
  });
  assert.equal((await (await join(server)).sees("policy")).announcement, "Look <here>");

  await ada.close();
  await bo.sees("people", (it) => !rowOf(it, ada).here);
  await bo.sees("cursors", (it) => it.cursors.length === 1);
});

test("the feed tells who did what, once for each gesture, and outlasts a restart", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  const first = await ada.do({ ...stripe("ice"), gesture: 1 });
  await bo.do(tree(5), tree(6));
  await ada.do(
    { ...stripe("ice", 200), gesture: 1 },
    { ...stripe("ice", 300), gesture: 2 },
    { cmd: "undo" },
  );
  const { seq } = await boss.do({ cmd: "revert", member: bo.welcome.member });
  await boss.sees("activity", (it) => it.entries.at(-1)?.seq === seq);

  const merged = new Map(
    boss.messages.flatMap((it) => it.entries ?? []).map((entry) => [entry.seq, entry]),
  );
  const entries = [...merged.values()];
  const [a, b] = [ada.welcome.member, bo.welcome.member];
  assert.deepEqual(
    entries.map((it) => [it.member, it.cmd]),
    [
      [0, "pause"],
      [a, "paint"],
      [b, "obstacle"],
      [b, "obstacle"],
      [a, "paint"],
      [a, "undo"],
      [boss.welcome.member, "revert"],
    ],
  );
  const { time, until: end, ...paint } = entries[1];
  assert.deepEqual(paint, {
    seq: first.seq,
    branch: 1,
    tick: 0,
    member: a,
    cmd: "paint",
    biome: "ice",
    shape: "circle",
    size: 40,
    gesture: 1,
    x: 10,
    y: 100,
    edits: 2,
    box: [-10, 80, 260, 250],
  });
  assert.ok(end.seq > first.seq);
  assert.ok(Math.abs(time - Date.now() / 1000) < 600);
  assert.equal(entries.at(-1).whose, b);

  await server.restart();
  assert.deepEqual((await (await join(server)).sees("activity")).entries, entries);
});

test("a lesson keeps time and behaviour for the teacher until granted, through rewinds and restarts", async (t) => {
  const { server, boss, ada } = await classroom(t);
  assert.equal((await ada.sees("policy")).preset, "sandbox");
  await boss.do(step(30), { cmd: "policy", preset: "lesson" }, seek(0), seek(30));
  await server.restart("SIGKILL");
  const [master, pupil] = [await teacher(server), await student(server)];
  const policy = await pupil.sees("policy");
  assert.deepEqual(
    [policy.preset, policy.share, policy.brush, policy.join_code],
    ["lesson", 60, 60, undefined],
  );
  assert.equal((await master.sees("policy")).join_code, server.joinCode);

  const kept = {
    time: PAUSE,
    parameters: { cmd: "set", species: "fox", param: "noise", value: 1 },
    edges: { cmd: "edge", mode: "void" },
    fill: { cmd: "fill", biome: "ice", x: 1, y: 1 },
    clear_all: { cmd: "clear_waypoint" },
    species: { cmd: "species", name: "goat", like: "sheep", home: "rock" },
  };
  const given = {
    spawn: sheep(1),
    steering: { cmd: "take", species: "sheep" },
    ground: tree(9),
    erase: { cmd: "erase", size: 60, points: [[100, 100]] },
    waypoints: { cmd: "clear_waypoint", species: "fox" },
    fences: {
      cmd: "fence",
      points: [
        [300, 300],
        [350, 300],
      ],
    },
    zones: {
      cmd: "zone",
      name: "Pen",
      points: [
        [300, 300],
        [350, 300],
        [350, 350],
      ],
    },
    nests: { cmd: "nest", x: 400, y: 400 },
    disease: { cmd: "vaccinate", share: 0.1 },
  };
  assert.deepEqual(
    [...Object.keys({ ...given, ...kept }), "experiments"].sort(),
    pupil.welcome.tables.actions.map((it) => it.name).sort(),
  );
  await pupil.do(...Object.values(given), { cmd: "review", tick: 3 }, { cmd: "live" });
  await assertRefused(pupil, { ...stripe("ice"), size: 61 }, "limit", /at most 60/);
  await master.do(seek(5));
  await assertRefused(pupil, { ...tree(1), branch: true }, "forbidden", /Control time/);
  await master.do(seek(30));

  for (const [action, command] of Object.entries({ ...kept, ...given })) {
    await master.do({ cmd: "policy", [action]: false });
    await assertRefused(pupil, command, "forbidden", /not allowed/);
    await master.do({ cmd: "policy", [action]: true });
    await pupil.do(command);
  }
  await pupil.sees("policy", (it) => it.preset === undefined && it.time && it.waypoints);
});

test("a student's share counts their living animals", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  await boss.do({ cmd: "policy", share: 25 }, sheep(100), {
    cmd: "erase",
    size: 200,
    points: [[100, 100]],
  });
  await ada.do(sheep(20), { cmd: "scatter", species: "swallow", count: 5 });
  await assertRefused(ada, sheep(1), "limit", /25 of your 25/);
  await assertRefused(
    await student(server, { token: ada.welcome.token }),
    sheep(1),
    "limit",
    /25 of your 25/,
  );
  await bo.do(sheep(25));
  await ada.do({ cmd: "undo" }, sheep(5));
  await bo.do({ cmd: "erase", size: 200, points: [[100, 100]] });
  await ada.do(sheep(25));
});

test("freezing stops everyone, and muting one, but never their review", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  await ada.do(tree(1), { cmd: "cursor", x: 1, y: 1, ...CAMERA });
  await boss.do({ cmd: "policy", frozen: true }, tree(2));
  for (const command of [tree(3), { cmd: "play" }, { cmd: "undo" }])
    await assertRefused(ada, command, "forbidden", /frozen/);
  await boss.do({ cmd: "policy", frozen: false }, about(ada, { muted: true }));
  await assertRefused(ada, tree(3), "forbidden", /muted/);
  const again = await student(server, { token: ada.welcome.token, name: "Unfair!" });
  assert.equal(again.welcome.name, "Ada");
  await ada.do({ cmd: "review" });
  await bo.do(tree(3));
  await bo.sees("cursors", (it) => it.cursors[0][1] === null);
  await boss.do(about(ada, { muted: false }));
  await ada.do(tree(4));
});

test("a member is renamed and promoted, but never over the teacher", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  await boss.do(about(bo, { name: "Bo" }), about(ada, { role: "teacher" }));
  assert.equal(
    (await student(server, { token: bo.welcome.token, name: "Rude" })).welcome.name,
    "Bo",
  );
  await ada.sees("policy", (it) => it.join_code === server.joinCode);
  await ada.do({ cmd: "policy", preset: "lesson" }, PAUSE);
  await assertRefused(
    ada,
    { cmd: "remove", member: boss.welcome.member },
    "forbidden",
    /teacher key/,
  );
  await assertRefused(ada, about(ada, { muted: true }), "forbidden", /yourself/);
  await assertRefused(boss, { cmd: "remove", member: 5 }, "not_found", /"member" 5/);
  await assertRefused(boss, about(bo, { role: "observer" }), "invalid", /"role"/);

  await server.restart();
  const back = await join(server, { token: ada.welcome.token });
  assert.equal(back.welcome.role, "teacher");
  const master = await teacher(server);
  await master.do(about(ada, { role: "student" }));
  await master.close();
  await back.sees("people", (it) => it.people.every((row) => !row.here || row.role === "student"));
  await assertRefused(back, PAUSE, "forbidden", /not allowed/);
  const asStudent = await student(server, { token: boss.welcome.token });
  assert.deepEqual(
    [asStudent.welcome.role, asStudent.welcome.member === boss.welcome.member],
    ["student", false],
  );
});

test("a removed member stays out of a locked room, while the others come and go", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  const { token: unlisted } = (await student(server, { watch: true })).welcome;
  await boss.do({ cmd: "policy", locked: true }, { cmd: "remove", member: bo.welcome.member });
  await bo.closed;
  assert.equal(bo.latest.bye.code, "removed");
  await server.restart();
  const key = server.joinCode;
  assert.match((await refusedHello(server, { token: bo.welcome.token, key })).message, /removed/);
  assert.match((await refusedHello(server, { key })).message, /locked/);
  assert.match((await refusedHello(server, { key, token: unlisted })).message, /locked/);
  assert.match(
    (await refusedHello(server, { key, token: (await join(server)).welcome.token })).message,
    /locked/,
  );
  await (await student(server, { token: ada.welcome.token })).do(tree(1));
  await (await teacher(server)).do(about(bo, { removed: false }));
  await (await join(server, { token: bo.welcome.token })).do(tree(2));
});

test("a room is closed to observers, and its code is changed", async (t) => {
  const { server, boss, ada } = await classroom(t);
  const [observer, overview] = [await join(server), await teacher(server, { watch: true })];
  await boss.do({ cmd: "policy", observers: false }, { cmd: "new_code" });
  await observer.closed;
  assert.equal(observer.latest.bye.code, "closed");
  assert.match((await refusedHello(server, {})).message, /closed to observers/);
  await assertRefused(overview, tree(1), "forbidden", /Observers/);

  const old = server.joinCode;
  const { join_code: code } = await boss.sees("policy", (it) => it.join_code !== old);
  await ada.do(tree(1));
  await server.restart();
  assert.equal(server.joinCode, code);
  assert.equal((await refusedHello(server, { key: old })).code, "forbidden");
  assert.equal((await join(server, { token: ada.welcome.token, key: old })).welcome.name, "Ada");
  const statuses = [undefined, old, code, server.teacherKey].map(
    async (key) => (await server.fetch("/r/main/state", { key })).status,
  );
  assert.deepEqual(await Promise.all(statuses), [403, 403, 200, 200]);
});

test("one command removes the names from the room, and from its file", async (t) => {
  const { server, boss } = await classroom(t);
  const pupils = [];
  for (let i = 0; i < 120; i++)
    pupils.push(await student(server, { name: `Zebedee Quartermaine ${i}`, run: "a" }));
  await pupils[0].do(step(3), seek(1));
  await boss.do(about(pupils[1], { name: "Zebedee Renamed" }), { cmd: "anonymise" });
  await boss.sees("timeline", (it) => it.moved_by?.name === "Student 4");
  assert.deepEqual(
    boss.latest.people.people.slice(0, 2).map((it) => it.name),
    ["Teacher 1", "Student 2"],
  );
  assert.equal(
    (await student(server, { token: pupils[0].welcome.token, name: "Zebedee" })).welcome.name,
    "Student 4",
  );

  const rooms = joinPath(server.data, "rooms");
  for (const file of readdirSync(rooms)) {
    const bytes = readFileSync(joinPath(rooms, file));
    for (const secret of ["Zebedee", server.teacherKey, server.joinCode, "127.0.0.1"])
      assert.ok(!bytes.includes(secret), `${file} holds ${secret}`);
  }
  assert.equal(server.process.output.stderr, "");
});

test("a flood is refused for that member alone, over all their connections", async (t) => {
  const { server, ada, bo } = await classroom(t);
  const twin = await student(server, { token: ada.welcome.token });
  const waypoint = { cmd: "waypoint", species: "fox", x: 1, y: 1 };
  const flood = () =>
    Promise.all(Array.from({ length: 400 }, (_, i) => (i % 2 ? ada : twin).send(waypoint)));
  const answers = await until("the limit", async () => {
    const batch = await flood();
    return batch.some((it) => it.code === "limit") && batch;
  });
  assert.ok(answers.every((it) => it.type === "ack" || /too fast/.test(it.message)));
  await bo.do(...Array(50).fill(waypoint));
  await until("the limit to lift", async () => (await ada.send(waypoint)).type === "ack");
});

test("one student's slow commands wait their turn, and the teacher waits for nobody's", async (t) => {
  const { server, boss, ada, bo } = await classroom(t);
  const points = Array.from({ length: 16 }, (_, i) => [(i % 2) * 512, i * 32]);
  const slow = { cmd: "sculpt", mode: "smooth", size: 200, points };
  /** Resolves once all that they have sent is with the server. */
  async function flood(clients, each) {
    const answers = clients.flatMap((it) => Array.from({ length: each }, () => it.send(slow)));
    await Promise.race(answers);
    return answers;
  }
  const countAcks = async (answers, before = Infinity) =>
    (await Promise.all(answers)).filter((it) => it.seq < before).length;

  const adas = await flood([ada], 100);
  const { seq } = await bo.do(tree(1));
  await boss.do(about(ada, { muted: true }));
  assert.ok((await countAcks(adas, seq)) < 50);

  const gang = await Promise.all(Array.from({ length: 100 }, () => student(server)));
  const theirs = await flood(gang, 1);
  await boss.do({ cmd: "policy", frozen: true });
  assert.ok((await countAcks(theirs)) < 50);
});

test("observers cannot take every place for reviewing", async (t) => {
  const { server, boss } = await classroom(t);
  const review = { cmd: "review", tick: 0 };
  async function countPlaces(count, enter) {
    const clients = await Promise.all(Array.from({ length: count }, enter));
    const answers = await Promise.all(clients.map((it) => it.send(review)));
    return answers.filter((it) => it.type === "ack").length;
  }
  assert.equal(await countPlaces(160, () => join(server)), 150);
  assert.equal(await countPlaces(60, () => student(server)), 50);
  await boss.do(review);
});
