// The client in client/python.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import test from "node:test";
import { certify, trust, trusting } from "../support/certificates.mjs";
import { teacher } from "../support/client.mjs";
import { launch, newFolder, repository, run } from "../support/programs.mjs";
import { makeRoom } from "../support/rooms.mjs";
import { EMPTY, mixed } from "../support/scenes.mjs";
import { freePort, listening, serverFor } from "../support/server.mjs";

const EXAMPLE = join(repository, "client/python/herd.py");

// The first on the PATH may not be the one that the system's packages are for.
const python = ["python3", "/usr/bin/python3"].find(
  (it) => spawnSync(it, ["-c", "import msgpack, websockets"]).status === 0,
);
assert.ok(python, "No Python has both msgpack and websockets.");

test("it leads a flock and prints its measures, over TLS in a closed room", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: certify().args });
  const boss = await teacher(Object.assign(server, { trust }));
  await boss.do({ cmd: "policy", observers: false });
  const link = `${server.url}/#key=${server.joinCode}`;
  const result = await run(EXAMPLE, [link, "--seconds", 3], { through: [python], env: trusting });
  assert.deepEqual([result.status, result.stderr], [0, ""]);

  const [heading, ...lines] = result.stdout.trim().split("\n");
  assert.equal(heading, "tick,population,polarisation,waypoint_distance");
  const rows = lines.map((line) => line.split(",").map(Number));
  assert.deepEqual(
    rows.map((row) => row.slice(0, 2)),
    [0, 30, 60, 90].map((tick) => [tick, 30]),
  );
  assert.ok(rows.at(-1)[3] < rows[0][3] - 10, result.stdout);
});

test("it says in one line what is wrong", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const other = createServer((_, response) => response.end("A web page"));
  const cases = [
    ["K7M2QX", /not a room's link/],
    ["http://127.0.0.1:port/", /No HerdSim server answers/],
    [`http://127.0.0.1:${await freePort()}`, /No HerdSim server answers/],
    [`http://127.0.0.1:${await listening(t, other)}`, /No HerdSim server answers/],
    [`${server.url}/r/year-9/#key=${server.joinCode}`, /no room called "year-9"/],
    [`${server.url}/r/main#key=WRONG`, /not this room's join code/],
    [`${server.url}/r/main/`, /join with the room's code/],
  ];
  const fails = async (ending, words) => {
    const { status, stdout, stderr } = await ending;
    assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [1, "", 1], stderr);
    assert.match(stderr, words);
  };
  const start = (...args) => launch(EXAMPLE, args, { through: [python] }).ended;
  await Promise.all(cases.map(([link, words]) => fails(start(link), words)));

  const boss = await teacher(server);
  const ending = start(`${server.url}/#key=${server.joinCode}`, "--seconds", 600);
  await boss.sees("frame", (frame) => frame.tick > 0);
  await server.stop();
  await fails(ending, /connection to the server was lost/);
});

test("its get() gives a CSV export as text", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const program = `import herd, sys
room = herd.Room(sys.argv[1], None)
room.welcome = {"token": sys.argv[2]}
print(room.get("export/measures"), end="")`;
  const args = ["-B", "-c", program, `${server.url}/r/main/`, server.teacherKey];
  const { stdout, stderr } = spawnSync(python, args, { cwd: dirname(EXAMPLE), encoding: "utf8" });
  assert.equal(stdout, await (await server.fetch("/r/main/export/measures")).text(), stderr);
});

test("installed with pip, it runs the sheepdog, which pens 40 sheep in 8 seeds of 10", async (t) => {
  const [source, installed, home] = [newFolder(), newFolder(), newFolder()];
  cpSync(dirname(EXAMPLE), source, { recursive: true });
  cpSync(join(source, "sheepdog.py"), join(home, "mine.py"));
  const offline = ["--no-index", "--no-deps", "--no-build-isolation"];
  const pip = spawnSync(python, [
    "-m",
    "pip",
    "install",
    ...offline,
    "--target",
    installed,
    source,
  ]);
  assert.equal(pip.status, 0, `${pip.stderr}`);

  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const lesson = JSON.parse(
    readFileSync(join(repository, "assets/lessons/13-sheepdog-trial.json")),
  );
  const pens = async (seed) => {
    const room = `trial-${seed}`;
    await makeRoom(server, room, { ...lesson, seed });
    const link = `${server.url}/r/${room}/#key=${key}`;
    const how = { through: [python], env: { PYTHONPATH: installed } };
    const { status, stderr } = await run(join(home, "mine.py"), [link, "--fast", 180], how);
    assert.deepEqual([status, stderr], [0, ""]);
    return (await server.state({ room })).zones["Red pen"].sheep;
  };
  const penned = await Promise.all(Array.from({ length: 10 }, (_, i) => pens(2001 + i)));
  t.diagnostic(`Penned: ${penned}`);
  assert.ok(penned.filter((count) => count === 40).length >= 8, `${penned}`);
});
