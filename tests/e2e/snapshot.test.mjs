// herdctl snapshot: what the backup timer runs, and putting one back.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { addCatalogue } from "../support/languages.mjs";
import { newFolder, run } from "../support/programs.mjs";
import { EMPTY, mixed, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

async function snapshot(data, vault, ...args) {
  const { status, stdout, stderr } = await run("herdctl", ["snapshot", data, vault, ...args]);
  assert.equal(status, 0, stderr);
  const report = JSON.parse(stdout);
  return { ...report, path: join(vault, report.snapshot) };
}

test("a snapshot of a busy server is put back with its rooms, keys and uploads", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const key = server.teacherKey;
  const body = await (await server.fetch("/terrains/island/preview")).arrayBuffer();
  await server.fetch("/terrains?name=isle.png", { key, method: "POST", body });
  addCatalogue(server, "it.po", 'msgid "Fox"\nmsgstr "Volpe"');
  await server.fetch("/lessons/mine", { key, method: "PUT", json: { lesson: { title: "Mine" } } });
  await server.fetch("/rooms", { key, json: { name: "old", size: 256 } });
  await server.fetch("/rooms", { key, json: { name: "first", size: 256 } });
  await server.fetch("/rooms/old/archive", { key, json: {} });
  const renamed = await server.fetch("/rooms/first/rename", { key, json: { name: "second" } });
  const code = (await renamed.json()).join_code;
  const owner = await teacher(server);
  await owner.do(step(40), tree(1), step(1));
  const before = await server.state({ tick: 40 });

  await owner.do({ cmd: "play", speed: 4 });
  const copy = await snapshot(server.data, join(newFolder(), "backups"));
  assert.deepEqual([copy.rooms, copy.terrains, copy.lessons], [3, 1, 1]);
  assert.equal(statSync(copy.path).mode & 0o777, 0o700);
  await owner.do(tree(200));
  await server.stop();
  assert.equal((await run("herdctl", ["verify", join(copy.path, "rooms/main.herd")])).status, 0);

  const data = join(newFolder(), "herdsim");
  execFileSync("cp", ["-a", copy.path, data]);
  const restored = await serverFor(t, { data });
  assert.deepEqual([restored.teacherKey, restored.joinCode], [key, server.joinCode]);
  assert.deepEqual((await restored.state({ tick: 40 })).animals, before.animals);
  assert.equal((await restored.state()).obstacles.length, 1);
  await (await student(restored, { room: "second", key: code })).do(tree(1));
  assert.equal((await restored.fetch("/rooms/old/restore", { key, json: {} })).status, 200);
  assert.equal((await restored.fetch("/terrains/isle/preview")).status, 200);
  assert.equal((await (await restored.fetch("/lessons/mine")).json()).lesson.title, "Mine");
  assert.equal((await (await restored.fetch("/languages/it")).json()).messages.Fox, "Volpe");
});

test("what has not changed is shared, and only the oldest snapshots are removed", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await server.stop();
  const [vault, room] = [newFolder(), join(server.data, "rooms/main.herd")];
  for (const name of ["2001-01-01T000000Z.mine", ".unfinished"]) mkdirSync(join(vault, name));
  utimesSync(room, 1e9, 1e9);
  const file = ({ path }) => statSync(join(path, "rooms/main.herd")).ino;
  const next = () => snapshot(server.data, vault, "--keep", 2);
  const [first, second] = [await next(), await next()];
  assert.equal(file(first), file(second));

  await (await teacher(await server.start())).do(tree(1)); // As yet, only in the room's log.
  const third = await next();
  assert.notEqual(file(third), file(second));
  const kept = ["2001-01-01T000000Z.mine", second.snapshot, third.snapshot];
  assert.deepEqual([third.removed, readdirSync(vault)], [1, kept]);

  // The last sound copy of a damaged room must not be pruned away.
  writeFileSync(join(server.data, "rooms/bad.herd"), "Dear diary");
  const { status, stderr } = await run("herdctl", ["snapshot", server.data, vault, "--keep", 1]);
  assert.equal(status, 1);
  assert.match(stderr, /bad\.herd is left out.*\n.*No old snapshot is removed/);
  assert.deepEqual(readdirSync(vault).slice(0, -1), kept);
  assert.deepEqual(readdirSync(join(vault, readdirSync(vault).at(-1), "rooms")), ["main.herd"]);
});

test("a snapshot that fails leaves nothing", async (t) => {
  const [{ data }, vault] = [await serverFor(t, { scenario: EMPTY }), newFolder()];
  for (const [from, through, words] of [
    [newFolder(), [], /not a server's data folder/],
    [data, ["prlimit", "--fsize=20000"], /rooms\/main\.herd: /],
    [data, ["flock", vault], /Another snapshot/],
  ]) {
    const { status, stderr } = await run("herdctl", ["snapshot", from, vault], { through });
    assert.match(stderr, words);
    assert.deepEqual([status, readdirSync(vault)], [1, []]);
  }
});
