// No member and no room can take what the others need, and no credential outlives the teacher's reach.
import assert from "node:assert/strict";
import { linkSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { DELETE, listRooms, makeRoom, manage, POST, renameRoom } from "../support/rooms.mjs";
import { EMPTY, seek, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { seeded } from "../web/source.mjs";

async function inTurn(count, make) {
  const made = [];
  while (made.length < count) made.push(await make());
  return made;
}

test("on a full server, watchers make way, and then the largest room's newest", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: ["--max-connections", 8] });
  const other = { room: "other", key: (await makeRoom(server, "other")).join_code };
  const crowd = await inTurn(6, () => student(server));
  const watchers = await inTurn(2, () => student(server, { watch: true }));
  assert.equal((await listRooms(server))[0].members, 6);
  assert.equal((await refusedHello(server, { key: server.joinCode, watch: true })).limit, "full");

  await inTurn(4, () => join(server, other));
  for (const gone of [...watchers, ...crowd.slice(4)])
    assert.equal((await gone.sees("bye")).code, "full");
  assert.equal((await refusedHello(server, { key: other.key }, "other")).limit, "full");
  for (const kept of crowd.slice(0, 4)) await kept.do({ cmd: "ping" });
  await teacher(server);
});

test("a student has a share of the connections and of the reviews", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const ada = await student(server);
  const { token } = ada.welcome;
  const tabs = await inTurn(15, () => join(server, { token }));
  assert.match((await refusedHello(server, { token })).message, /open 16 times/);

  const REVIEW = { cmd: "review", tick: 0 };
  for (const tab of tabs.slice(0, 3)) await tab.do(REVIEW);
  assert.equal((await ada.send(REVIEW)).limit, "full");
  await (await student(server)).do(REVIEW);
  await tabs[0].do({ cmd: "live" });
  await ada.do(REVIEW);
});

test("those whom the room has forgotten, or never listed, can be kept out", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  const watcher = await student(server, { watch: true });
  const welcomes = await inTurn(210, async () => {
    const it = await student(server);
    await it.close();
    return it.welcome;
  });
  const { people } = await boss.sees(
    "people",
    (it) => it.people.at(-1).member === welcomes.at(-1).member,
  );
  const [first, second] = welcomes;
  assert.ok(!people.some(({ member }) => member === second.member));
  assert.equal((await student(server, { token: second.token })).welcome.member, second.member);

  await boss.do({ cmd: "policy", observers: false });
  await watcher.do({ cmd: "ping" });
  await boss.do({ cmd: "new_code" });
  assert.equal((await watcher.sees("bye")).code, "closed");
  assert.match((await refusedHello(server, { token: first.token })).message, /does not know you/);
  assert.equal((await server.fetch("/r/main/state", { key: first.token })).status, 403);
  await boss.do({ cmd: "policy", locked: true });
  const { join_code: key } = await boss.sees("policy", (it) => it.locked);
  assert.match((await refusedHello(server, { token: first.token, key })).message, /locked/);
  await join(server, { token: welcomes.at(-1).token });
});

test("a room is renamed, archived and deleted while another is exported", async (t) => {
  const commands = [{ cmd: "scatter", species: "swallow", count: 2000 }, { cmd: "pause" }];
  const server = await serverFor(t, { scenario: { size: 4096, commands } });
  await makeRoom(server, "other");
  await (await teacher(server)).do(step(150));
  let exported = 0;
  const exports = Array.from({ length: 6 }, async () => {
    const response = await server.fetch("/r/main/export/tracks?every=1", {
      key: server.teacherKey,
    });
    exported++;
    assert.equal(response.status, 200);
    await response.body.cancel();
  });
  await server.state(); // The exports have begun.
  await renameRoom(server, "other", "renamed");
  await manage(server, "/renamed/archive", POST);
  await manage(server, "/renamed", DELETE);
  assert.equal(exported, 0);
  await Promise.all(exports);
});

// A rename writes the keys, moves the file, and writes the keys again.
for (const [name, where] of [
  ["before", "old"],
  ["after", "new"],
])
  test(`a crash ${name} a renamed room's file moves leaves it its code and its tokens`, async (t) => {
    const server = await serverFor(t, { scenario: EMPTY });
    const { join_code: key } = await makeRoom(server, "old");
    const { token, member } = (await join(server, { room: "old", key })).welcome;
    await server.stop();
    const path = (...parts) => joinPath(server.data, ...parts);
    const moving = { id: "old", edition: 0, moving: true };
    const keys = {
      ...JSON.parse(readFileSync(path("keys.json"))),
      rooms: { old: moving, new: moving },
    };
    writeFileSync(path("keys.json"), JSON.stringify(keys));
    renameSync(path("rooms/old.herd"), path(`rooms/${where}.herd`));

    await server.start();
    assert.equal((await listRooms(server)).find((it) => it.name === where).join_code, key);
    assert.equal((await join(server, { room: where, token })).welcome.member, member);
    assert.notEqual((await makeRoom(server, where === "old" ? "new" : "old")).join_code, key);
  });

test("a room can be renamed on a server that has all the rooms it can hold", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await makeRoom(server, "old");
  const file = (name) => joinPath(server.data, `rooms/${name}.herd`);
  for (let i = 0; i < 498; i++) linkSync(file("old"), file(`filler-${i}`));
  const refused = await server.fetch("/rooms", { key: server.teacherKey, json: { name: "more" } });
  assert.equal((await refused.json()).limit, "full");
  await renameRoom(server, "old", "new");
});

test("a student has a share of the bookmarks and the branches, and a teacher has the last", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada, bo] = [await teacher(server), await student(server), await student(server)];
  await boss.do(step(2));
  const BOOKMARK = { cmd: "bookmark" };
  async function fork(client) {
    await boss.do({ cmd: "checkout", branch: 1, tick: 1 });
    return client.send({ cmd: "spawn", species: "sheep", x: 99, y: 99, branch: true });
  }
  for (const make of [(client) => client.send(BOOKMARK), fork]) {
    const answers = await inTurn(63, () => make(ada));
    assert.equal(answers[59].type, "ack");
    assert.equal(answers.at(-1).limit, "too_fast");
    assert.equal((await make(bo)).type, "ack");
  }
  await Promise.all(Array.from({ length: 850 }, () => boss.do(BOOKMARK)));
  assert.equal((await bo.send(BOOKMARK)).limit, "full");
  await boss.do(BOOKMARK);
});

test("a list that keeps changing is gathered up for classmates, and ends right", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  await Promise.all(Array.from({ length: 150 }, () => boss.do({ cmd: "bookmark" })));
  const ada = await student(server);
  const started = performance.now();
  for (let i = 1; i <= 60; i++) await boss.do({ cmd: "name_branch", branch: 1, name: `Take ${i}` });
  await ada.sees("timeline", (it) => it.branches[0].name === "Take 60");
  const lists = ada.messages.filter(({ type }) => type === "timeline");
  // Each is over 6 KB, of a share of 10 KB a second and 32 KB at once.
  assert.ok(
    lists.length <= 8 + (2 * (performance.now() - started)) / 1000,
    `${lists.length} lists`,
  );
});

test("lists that travel as changes add up to the whole lists", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, thrifty] = [await teacher(server), await join(server, { changes: true })];
  await boss.do(step(9));
  const random = seeded(5);
  const some = (most) => Math.floor(random(1, most));
  const deeds = [
    () => boss.send({ cmd: "bookmark" }),
    () => boss.send({ cmd: "delete_bookmark", bookmark: some(20) }),
    () => boss.send({ cmd: "name_branch", branch: some(9), name: `Take ${some(99)}` }),
    () => boss.send({ cmd: "delete_branch", branch: some(9) }),
    () => boss.do(seek(some(9) - 1), { ...tree(9), branch: true }, step(9)),
    async () => (await student(server)).close(),
    () => boss.do({ cmd: "policy", frozen: random() < 0.5 }), // The people follow at once.
  ];
  for (let i = 0; i < 150; i++) await deeds[some(deeds.length + 1) - 1]();
  await boss.do({ cmd: "bookmark", name: "Last" }, { cmd: "anonymise" });

  const idOf = (row) => row.id ?? row.member;
  const addUp = (type, list) =>
    thrifty.messages
      .filter((it) => it.type === type)
      .reduce((rows, { gone, [list]: fresh }) => {
        const kept = gone ? rows.filter((row) => !gone[list].includes(idOf(row))) : [];
        return [...new Map([...kept, ...fresh].map((row) => [idOf(row), row])).values()];
      }, []);
  for (const [type, list] of [
    ["timeline", "branches"],
    ["timeline", "bookmarks"],
    ["people", "people"],
  ]) {
    await until(list, () => isDeepStrictEqual(addUp(type, list), boss.latest[type][list]));
    assert.ok(thrifty.messages.some((it) => it.type === type && it.gone));
  }
  assert.ok(!boss.messages.some((it) => it.gone));
});

test("under a limited brush, one gesture sweeps at most a quarter of the world", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada] = [await teacher(server), await student(server)];
  await boss.do({ cmd: "policy", preset: "lesson" });
  const across = (y, gesture) => {
    return { cmd: "erase", size: 60, points: [0, 500].map((x) => [x, y]), gesture };
  };
  await ada.do(across(0, 1), across(60, 1));
  assert.match((await ada.send(across(120, 1))).message, /quarter of the world/);
  await ada.do(across(120, 2));
  await boss.do(across(0, 1), across(60, 1), across(120, 1));
});

test("students' names can be told apart, and stay as they were given", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const long = "羊".repeat(40);
  const names = ["Sam", "sam", "Sam", "Sam 2", "teacher", long, long];
  const welcomes = [];
  for (const name of names) welcomes.push((await student(server, { name })).welcome);
  assert.deepEqual(
    welcomes.map(({ name }) => name),
    ["Sam", "sam 2", "Sam 3", "Sam 2 2", "Student", long, `${"羊".repeat(38)} 2`],
  );
  for (const [i, { token, name }] of welcomes.entries())
    assert.equal((await join(server, { token, name: names[i] })).welcome.name, name);
});
