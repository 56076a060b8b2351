// Many rooms on one server: groups, and putting rooms away.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import { manage, POST, roomNames } from "../support/rooms.mjs";
import { EMPTY, EVERY_EDIT, mixed, seek, step, tree, worldOf } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

test("a room is renamed, archived, restored and deleted, with its members told", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const { join_code: key } = await manage(
    server,
    "",
    { json: { name: "old", preset: "lesson", ...mixed() } },
    201,
  );
  const ada = await student(server, { room: "old", key, name: "Ada" });
  assert.equal((await ada.sees("policy")).preset, "lesson");
  await ada.do(tree(7));
  const world = await server.state({ room: "old" });

  await manage(server, "/old/rename", { json: { name: "main" } }, 409);
  await manage(server, "/old/rename", { json: { name: "../x" } }, 400);
  await ada.do({ cmd: "ping" });
  assert.deepEqual(await manage(server, "/old/rename", { json: { name: "new" } }), {
    name: "new",
    join_code: key,
  });
  await ada.closed;
  assert.deepEqual([ada.latest.bye.code, ada.latest.bye.room], ["renamed", "new"]);
  const again = await join(server, { room: "new", token: ada.welcome.token });
  assert.equal(again.welcome.name, "Ada");
  assert.notEqual((await manage(server, "", { json: { name: "old" } }, 201)).join_code, key);

  await manage(server, "/new/archive", POST);
  await again.closed;
  assert.equal(again.latest.bye.code, "archived");
  assert.equal((await refusedHello(server, { key }, "new")).code, "not_found");
  assert.equal((await server.fetch("/join", { json: { code: key } })).status, 404);
  assert.equal((await server.fetch("/r/new/backup", { key: server.teacherKey })).status, 200);
  await manage(server, "", { json: { name: "new" } }, 409);
  await server.restart();
  assert.deepEqual(await roomNames(server), ["main", "old", "(new)"]);
  await manage(server, "/new/restore", POST);
  assert.deepEqual(await server.state({ room: "new" }), world);

  const last = await teacher(server, { room: "new" });
  last.send(step(1000000));
  await last.sees("frame", (frame) => frame.tick > 0);
  await manage(server, "/new", { method: "DELETE" });
  await last.closed;
  assert.equal(last.latest.bye.code, "deleted");
  assert.ok(readdirSync(joinPath(server.data, "rooms")).every((file) => !file.startsWith("new")));
  await manage(server, "/new", { method: "DELETE" }, 404);
  await manage(server, "/main", { method: "DELETE" }, 409);
  await manage(server, "", { json: { name: "new" } }, 201);
  assert.equal(
    (await join(server, { room: "new", token: ada.welcome.token })).welcome.role,
    "observer",
  );
});

test("a downloaded room is uploaded whole, and anything else is refused", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  await (await teacher(server)).do(step(40), ...EVERY_EDIT, step(9), { cmd: "policy", share: 7 });
  const body = Buffer.from(
    await (await server.fetch("/r/main/backup", { key: server.teacherKey })).arrayBuffer(),
  );
  assert.notEqual(
    (await manage(server, "/copy", { method: "PUT", body }, 201)).join_code,
    server.joinCode,
  );
  assert.deepEqual(
    await server.state({ room: "copy", tick: 41 }),
    await server.state({ tick: 41 }),
  );
  assert.equal((await (await join(server, { room: "copy" })).sees("policy")).share, 7);

  await manage(server, "/copy", { method: "PUT", body }, 409);
  assert.match(
    (await manage(server, "/bad", { method: "PUT", body: "Dear diary" }, 400)).message,
    /^This is not a HerdSim room/,
  );
  assert.match(
    (await manage(server, "/bad", { method: "PUT", body: body.subarray(0, 30000) }, 400)).message,
    /damaged/,
  );
  assert.deepEqual(await roomNames(server), ["copy", "main"]);
  assert.deepEqual(readdirSync(joinPath(server.data, "scratch")), []);
});

test("groups start from the world at the playhead, and a heavy one stalls no other", async (t) => {
  const server = await serverFor(t, { scenario: mixed(5, { size: 256 }) });
  const boss = await teacher(server);
  await boss.do(...EVERY_EDIT, step(50), seek(20), {
    cmd: "policy",
    preset: "lesson",
    locked: true,
  });
  const { tick, hash, ...world } = worldOf(await server.state());
  await manage(server, "/main/groups", { json: { count: 41 } }, 400);
  await manage(server, "", { json: { name: "main-2" } }, 201);
  const { rooms } = await manage(server, "/main/groups", { json: { count: 20 } }, 201);
  assert.deepEqual(
    rooms.slice(0, 2).map((it) => it.name),
    ["main-1", "main-3"],
  );
  assert.equal(new Set(rooms.map((it) => it.join_code)).size, 20);
  const { tick: start, hash: _, ...copy } = worldOf(await server.state({ room: "main-21" }));
  assert.deepEqual([start, copy], [0, world]);

  const pupils = await Promise.all(
    rooms.map((it) => student(server, { room: it.name, key: it.join_code })),
  );
  assert.equal((await pupils[0].sees("policy")).preset, "lesson");
  await boss.do(
    { cmd: "spawn", species: "sheep", x: 9, y: 9, radius: 0, count: 19000, branch: true },
    { cmd: "play" },
  );
  await Promise.all(
    rooms.map(async (it) => (await teacher(server, { room: it.name })).do({ cmd: "play" })),
  );
  await Promise.all(pupils.map((pupil) => pupil.sees("frame", (frame) => frame.tick >= 60)));
  assert.ok(boss.latest.frame.tick < 20 + 60);
});
