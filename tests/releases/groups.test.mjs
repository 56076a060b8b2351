// Release 1 stored no links between rooms and no owners. Its data folder, from record_groups.mjs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { join, refusedHello, teacher } from "../support/client.mjs";
import { newFolder, repository } from "../support/programs.mjs";
import { listRooms } from "../support/rooms.mjs";
import { serverFor } from "../support/server.mjs";

const fixture = (name) => joinPath(repository, "tests/releases/v1-groups", name);
const tokens = JSON.parse(readFileSync(fixture("tokens.json")));

function upgraded(t) {
  const data = newFolder();
  execFileSync("tar", ["xf", fixture("data.tar.gz"), "--no-same-owner", "-C", data]);
  return serverFor(t, { data });
}

test("release 1's groups are linked, and rooms that only have such names are not", async (t) => {
  const server = await upgraded(t);
  const rooms = Object.fromEntries((await listRooms(server)).map((it) => [it.name, it]));
  const groups = Object.keys(rooms).filter((name) => rooms[name].parent);
  assert.deepEqual(groups.sort(), ["hills-1", "hills-1-1", "hills-3"]);
  assert.ok(groups.every((name) => rooms[name].parent === "hills"));

  const hello = { key: rooms["hills-1"].join_code, tokens: tokens.removed };
  assert.match((await refusedHello(server, hello, "hills-1")).message, /removed you/);
});

test("a member of release 1 keeps their place, their undo and their share", async (t) => {
  const server = await upgraded(t);
  const room = "hills-1";
  const ada = await join(server, { room, token: tokens.ada });
  assert.deepEqual([ada.welcome.name, ada.welcome.role], ["Ada", "student"]);
  const owned = async () =>
    (await server.state({ room })).animals.filter((it) => it.owner === ada.welcome.member).length;

  const { left } = await ada.do({ cmd: "undo" });
  assert.deepEqual([left[0].code, await owned()], ["afresh", 8]);
  await (await teacher(server, { room })).do({ cmd: "policy", share: 8 });
  assert.equal((await ada.send({ cmd: "spawn", species: "fox", x: 9, y: 9 })).code, "limit");
  await ada.do({ cmd: "undo" });
  assert.equal(await owned(), 0);
});
