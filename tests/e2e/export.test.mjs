// Taking the data home: herdctl export and its routes, against the real server.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { newFile, newFolder, run } from "../support/programs.mjs";
import {
  briefCrowds,
  CROWD,
  EMPTY,
  EVERY_EDIT,
  mixed,
  seek,
  step,
  stripe,
  tree,
} from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const attempt = (server, ...args) => run("herdctl", ["export", ...args, "--url", server.url]);

async function succeed(running) {
  const { status, stdout, stderr } = await running;
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout;
}

const exported = (server, ...args) => succeed(attempt(server, ...args));

/** Rows as maps. Every row must have a cell for each column. */
function table(text) {
  const cells = (line) =>
    [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^",]*),/gy)].map(([, cell]) =>
      cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell,
    );
  const [names, ...rows] = text
    .replace(/^\ufeff|\n$/g, "")
    .split("\n")
    .map(cells);
  assert.equal(new Set(names).size, names.length);
  return rows.map((row) => {
    assert.equal(row.length, names.length);
    return Object.fromEntries(names.map((name, i) => [name, row[i]]));
  });
}

/** Exports the room's scenario, runs it to the room's tick, and gives its text. */
async function assertReproduced(server, room = "main", ...args) {
  const text = await exported(server, "scenario", "--room", room, ...args);
  const { tick, hash } = await server.state({ room });
  assert.deepEqual(JSON.parse(text).commands.at(-1), { at: tick, cmd: "pause" });
  const state = await succeed(run("herdctl", ["run", newFile("s.json", text), "--ticks", tick]));
  assert.equal(JSON.parse(state).hash, hash);
  return text;
}

test("the measures are those of a sweep, and the tracks those of the state", async (t) => {
  const scenario = mixed(8, { model: 2 });
  const server = await serverFor(t, { scenario });
  await (await teacher(server)).do(step(130));

  const sweep = ["sweep", newFile("s.json", scenario), "--ticks", 120, "--every", 30];
  const measures = table(await exported(server));
  assert.equal(measures.length, 5 * 6);
  assert.deepEqual(
    measures.map(({ seconds, ...row }) => ({ ...row, tick: String(seconds * 30) })),
    table(await succeed(run("herdctl", sweep))).map(({ seed, ...row }) => row),
  );
  assert.deepEqual(
    table(await exported(server, "measures", "--from", 1, "--to", 119, "--every", 60)),
    measures.filter((row) => row.tick === "60"),
  );

  const tracks = table(await exported(server, "tracks", "--every", 65));
  assert.deepEqual([...new Set(tracks.map((row) => row.seconds))], ["0", "2.167", "4.333"]);
  const { animals } = await server.state({ tick: 65 });
  const rows = tracks.filter((row) => row.tick === "65");
  assert.equal(rows.length, animals.length);
  for (const [i, { id, species, herd, x, y, z }] of animals.entries()) {
    const row = rows[i];
    assert.deepEqual([Number(row.id), row.species, Number(row.herd)], [id, species, herd]);
    assert.ok(Math.hypot(row.x - x, row.y - y, row.z - z) < 0.15);
  }
  assert.ok(rows.some((row) => row.vx < 0));
});

test("in the edits, names stay text and negative numbers stay numbers", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const names = {
    "Zoë 羊": "Zoë 羊",
    'Ada, "the first"': 'Ada, "the first"',
    "=1+1": "'=1+1",
    "+1": "'+1",
    "-2": "'-2",
    "@SUM(A1)": "'@SUM(A1)",
    "＝2": "'＝2",
    "x; =1": "x;' =1",
  };
  for (const name of Object.keys(names)) await (await student(server, { name })).do(tree(50));
  const boss = await teacher(server);
  const points = [
    [-5, 1.5],
    [20, 30],
  ];
  await boss.do(EVERY_EDIT[0], { cmd: "paint", biome: "ice", size: 9, points }, { cmd: "undo" });

  const text = await exported(server, "edits");
  assert.ok(text.startsWith("\ufefftick,"));
  const rows = table(text);
  const [spawn, paint, undo] = rows.splice(-3);
  assert.deepEqual(
    rows.map((row) => row.name),
    Object.values(names),
  );
  assert.deepEqual([spawn.cmd, spawn.species, spawn.vy], ["spawn", "sheep", "-2"]);
  assert.deepEqual([paint.points, undo.cmd], ["'-5 1.5|20 30", "undo"]);
  assert.deepEqual([spawn.member, spawn.seconds], [`m${boss.welcome.member}`, "0"]);
  assert.ok(Math.abs(Date.parse(`${undo.time_utc}Z`) - Date.now()) < 3600e3);

  const { headers } = await server.fetch("/r/main/export/edits", { method: "HEAD" });
  assert.equal(headers.get("content-type"), "text/csv; charset=utf-8");
  assert.equal(
    headers.get("content-disposition"),
    'attachment; filename="main-branch-1-edits.csv"',
  );
});

test("a scenario reproduces a branch, a group's copy and a trimmed room", async (t) => {
  const server = await serverFor(t, { scenario: mixed(6, { seed: 5, size: 256, biome: "snow" }) });
  const boss = await teacher(server);
  for (const edit of EVERY_EDIT) await boss.do(edit, step(3));
  await boss.do({ cmd: "foraging", on: true }, stripe("sand"), step(9), { cmd: "undo" }, step(60));
  await boss.do(seek(70), { ...tree(30), branch: true }, step(330), tree(60), step(20));

  const plain = await assertReproduced(server);
  assert.match(plain, /^ {2}"seed": 5, .* "terrain": "hills", "biome": "snow",$/m);
  assert.ok(plain.includes('\n    {"at":6,"cmd":"obstacle","kind":"tree","x":100.1,"y":100},\n'));
  await assertReproduced(server, "main", "--from", 400);

  const key = server.teacherKey;
  await server.fetch("/rooms/main/groups", { key, json: { count: 1 } });
  await (await teacher(server, { room: "main-1" })).do(step(10), tree(90), step(10));
  await assertReproduced(server, "main-1");

  await boss.do({ cmd: "trim", tick: 410 });
  const trimmed = await assertReproduced(server);
  const early = await run("herdctl", ["run", newFile("s.json", trimmed), "--ticks", 1]);
  assert.match(early.stderr, /starts at tick \d+, so --ticks must be at least that/);
  const cut = { ...JSON.parse(trimmed), world: JSON.parse(trimmed).world.slice(0, 400) };
  const damaged = await run("herdctl", ["run", newFile("s.json", cut), "--ticks", 500]);
  assert.match(damaged.stderr, /"world": It has been changed or cut short/);

  const flags = ["--port", 0, "--data", newFolder(), "--terrain", "flat"];
  const mixedUp = await run("herdd", [...flags, "--scenario", newFile("s.json", trimmed)]);
  assert.match(mixedUp.stderr, /leave out --terrain/);

  // It makes a room too, which plays up to where the first one is.
  const json = { ...JSON.parse(trimmed), name: "again" };
  json.commands.unshift({ cmd: "pause" });
  assert.equal((await server.fetch("/rooms", { key, json })).status, 201);
  const [first, { tick }] = [await server.state(), await server.state({ room: "again" })];
  await (await teacher(server, { room: "again" })).do(step(first.tick - tick));
  assert.equal((await server.state({ room: "again" })).hash, first.hash);
});

test("a scenario carries an uploaded terrain with it", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const body = await (await server.fetch("/terrains/hills/preview")).arrayBuffer();
  await server.fetch("/terrains?name=own.png", { key, method: "POST", body });
  const json = mixed(4, { name: "own", terrain: "own", size: 300 });
  assert.equal((await server.fetch("/rooms", { key, json })).status, 201);
  await (await teacher(server, { room: "own" })).do(step(40));
  const { terrain, commands } = JSON.parse(await assertReproduced(server, "own"));
  assert.deepEqual([terrain, commands[0].cmd], [undefined, "scatter"]);
});

test("an export that is too long is refused, and leaves no file harmed", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const boss = await teacher(server);
  await boss.do(...briefCrowds(8, 30));
  const folder = newFolder();
  const path = join(folder, "tracks.csv");
  writeFileSync(path, "old");
  const refused = await attempt(server, "tracks", "--every", 1, "--out", path);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /rows, and the limit is 4000000\. .*"every", "from" and "to"/);
  assert.equal(readFileSync(path, "utf8"), "old");

  const replaced = await attempt(server, "tracks", "--to", 0, "--out", path);
  assert.deepEqual([replaced.status, replaced.stdout], [0, ""]);
  assert.match(replaced.stderr, /Replaced .*tracks\.csv/);
  assert.equal(statSync(path).mode & 0o777, 0o666 & ~process.umask());
  assert.equal(table(readFileSync(path, "utf8")).length, CROWD);
  assert.deepEqual(readdirSync(folder), ["tracks.csv"]);
  assert.equal((await attempt(server, "photos")).status, 2);
  assert.equal((await attempt(server, "--every", 0)).status, 2);
});
