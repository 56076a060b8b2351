// Groups belong to their room, and a class's people are the same in all of them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import {
  DELETE,
  listRooms,
  makeGroups,
  makeRoom,
  manage,
  POST,
  renameRoom,
  roomNames,
} from "../support/rooms.mjs";
import { EMPTY, mixed, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const door = ({ name, join_code }) => ({ room: name, key: join_code });

async function parents(server) {
  const groups = (await listRooms(server)).filter((it) => it.parent);
  return Object.fromEntries(groups.map((it) => [it.name, it.parent]));
}

test("a group is one by its link, through renames and restarts, and never by its name", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await makeRoom(server, "hills");
  await makeRoom(server, "hills-2");
  assert.deepEqual(await parents(server), {});
  await makeGroups(server, "hills", 2);
  await makeGroups(server, "hills-1", 1);
  await renameRoom(server, "hills", "dales");
  await renameRoom(server, "hills-3", "owls");
  await makeRoom(server, "hills");
  const backup = await server.fetch("/r/owls/backup", { key: server.teacherKey });
  await manage(server, "/dales-1", { method: "PUT", body: await backup.arrayBuffer() });
  await server.restart("SIGKILL");
  assert.deepEqual(await parents(server), {
    "hills-1": "dales",
    "hills-1-1": "dales",
    owls: "dales",
  });

  await manage(server, "/dales", DELETE);
  await makeRoom(server, "dales");
  assert.deepEqual(await parents(server), {});
});

test("archive, restore and delete take the groups only when the request says so", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await makeRoom(server, "a");
  const [first] = await makeGroups(server, "a", 2);
  const ada = await student(server, door(first));
  await manage(server, "/a/archive", POST);
  await ada.do(tree(1));
  await manage(server, "/a/restore", POST);
  await manage(server, "/a/archive?groups=perhaps", POST, 400);

  await manage(server, "/a/archive?groups=true", POST);
  assert.equal((await ada.sees("bye")).code, "archived");
  assert.deepEqual((await roomNames(server)).sort(), ["(a)", "(a-1)", "(a-2)", "main"]);
  assert.match((await refusedHello(server, {}, "a-1")).message, /has been archived/);
  const asked = await server.fetch("/join", { json: { code: first.join_code } });
  assert.match((await asked.json()).message, /has been archived/);

  await manage(server, "/a/restore?groups=true", POST);
  await makeGroups(server, "main", 1);
  await manage(server, "/main/groups", DELETE);
  assert.deepEqual((await roomNames(server)).sort(), ["a", "a-1", "a-2", "main"]);
  await manage(server, "/a-2/archive", POST);
  await manage(server, "/a?groups=true", DELETE);
  assert.deepEqual(await roomNames(server), ["main"]);
});

test("a mute, a name and a removal hold in the whole class, at once", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada, bo] = [await teacher(server), await student(server), await student(server)];
  await boss.do({ cmd: "remove", member: bo.welcome.member });
  const [first, second] = await makeGroups(server, "main", 2);
  const refusal = await refusedHello(
    server,
    { key: first.join_code, tokens: `1.a ${bo.welcome.token}` },
    first.name,
  );
  assert.match(refusal.message, /removed you/);

  const { member, token } = ada.welcome;
  const inGroup = await student(server, { ...door(first), tokens: token });
  assert.equal(inGroup.welcome.member, member);
  await boss.do({ cmd: "member", member, muted: true, name: "Ada L" });
  assert.match((await inGroup.send(tree(1))).message, /muted/);
  assert.equal((await student(server, { ...door(second), token })).welcome.name, "Ada L");
  await (await teacher(server, { room: first.name })).do({ cmd: "remove", member });
  assert.equal((await ada.sees("bye")).code, "removed");

  const other = await makeRoom(server, "other");
  assert.notEqual(
    (await student(server, { ...door(other), tokens: token })).welcome.member,
    member,
  );
  const borrowed = await student(server, { tokens: boss.welcome.token });
  assert.equal(borrowed.welcome.role, "student");
  assert.notEqual(borrowed.welcome.member, boss.welcome.member);
});

test("a teacher messages all the groups, calls them back, and removes their names", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  const [first, second] = await makeGroups(server, "main", 2);
  const ada = await student(server, { ...door(first), name: "Adalind" });
  await (await student(server, { ...door(second), name: "Bonifacio" })).do(tree(1));

  await boss.do({ cmd: "announce", text: "Only here" });
  await boss.do({ cmd: "announce", text: "Five minutes", groups: true });
  const { announcements } = await ada.sees("policy", (it) => it.announcement === "Five minutes");
  assert.ok(!ada.messages.some((it) => it.announcement === "Only here"));
  await boss.do({ cmd: "announce", text: "Five minutes", groups: true });
  await ada.sees("policy", (it) => it.announcements !== announcements);

  await boss.do({ cmd: "policy", locked: true }, { cmd: "recall" });
  const { code, room } = await ada.sees("bye");
  assert.deepEqual([code, room], ["recalled", "main"]);
  const { welcome } = await join(server, { token: ada.welcome.token, name: "Adalind" });
  assert.deepEqual(
    [welcome.member, welcome.role, welcome.name],
    [ada.welcome.member, "student", "Adalind"],
  );

  await boss.do({ cmd: "member", member: welcome.member, name: "Adalind L" });
  await manage(server, `/${second.name}/archive`, POST);
  await boss.do({ cmd: "anonymise", groups: true });
  await server.stop();
  for (const file of readdirSync(server.data, { recursive: true, withFileTypes: true }))
    if (file.isFile())
      assert.doesNotMatch(
        readFileSync(joinPath(file.parentPath ?? file.path, file.name), "latin1"),
        /Adalind|Bonifacio/,
        file.name,
      );
});

test("groups have the same luck, or each its own", async (t) => {
  const server = await serverFor(t, { scenario: mixed(5, { size: 256 }) });
  async function outcome(more) {
    const groups = await makeGroups(server, "main", 3, more);
    const states = await Promise.all(groups.map(({ name }) => server.state({ room: name })));
    assert.deepEqual(
      states.map(({ animals }) => animals.length),
      [27, 27, 27],
    );
    const distinct = (read) => new Set(states.map(read)).size;
    return [groups[0].luck, distinct((it) => it.animals[0].x), distinct((it) => it.hash)];
  }
  assert.deepEqual(await outcome(), ["same", 1, 1]);
  assert.deepEqual(await outcome({ vary_seed: true }), ["different", 3, 3]);
  await (await teacher(server)).do(step(1));
  assert.deepEqual(await outcome({ vary_seed: true }), ["shared_start", 1, 3]);
});
