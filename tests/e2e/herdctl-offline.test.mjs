// herdctl with no server: its command line, run and terrain.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { bitmap } from "../support/bitmap.mjs";
import { jsonLines, launch, newFile, newFolder, run, until } from "../support/programs.mjs";

const scenario = newFile("flock.json", {
  model: 2,
  commands: [
    { cmd: "spawn", species: "sheep", x: 256, y: 256, count: 30 },
    { at: 10, cmd: "obstacle", kind: "tree", x: 100, y: 80 },
  ],
});

async function states(...args) {
  const { status, stdout, stderr } = await run("herdctl", ["run", scenario, ...args]);
  assert.deepEqual([status, stderr], [0, ""]);
  return jsonLines(stdout);
}

test("every command has help, and a version", async () => {
  const { stdout } = await run("herdctl", ["--help"]);
  const commands = [...stdout.matchAll(/^ {2}([a-z]+) /gm)].map((match) => match[1]);
  assert.ok(commands.includes("backup"));
  for (const command of commands) {
    const help = await run("herdctl", [command, "--help"]);
    assert.equal(help.status, 0);
    assert.match(help.stdout, new RegExp(`^Usage: herdctl ${command} `));
  }
  assert.match((await run("herdctl", ["--version"])).stdout, /^herdctl \d+\.\d+/);
});

test("wrong usage gives status 2, and says what is wrong", async () => {
  for (const [args, words] of [
    [[], /usage/],
    [["fly", "--high"], /no command "fly"/],
    [["run", scenario], /--ticks/],
    [["run", scenario, "--ticks", "-1"], /--ticks/],
    [["run", scenario, "--ticks", 1, "--every", 0], /--every/],
    [["run", scenario, "--ticks", 1, "--kernel", "gpu"], /"gpu"/],
    [["terrain", "a.png"], /--out/],
    [["terrain", "a.png", "--out", "b.png", "--size", 5], /256 to 4096/],
    [["terrain", "a.png", "--out", "b.png", "--encoding", "x"], /terrarium/],
    [["send"], /--url/],
    [["state", "--url", "ftp://127.0.0.1"], /"ftp"/],
    [["watch", "--url", "127.0.0.1:1", "--room", "../x"], /room's name/],
    [["watch", "--url", "127.0.0.1:1", "--count", 0], /--count/],
    [["backup", "--url", "127.0.0.1:1"], /usage/],
  ]) {
    const { status, stdout, stderr } = await run("herdctl", args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, words);
  }
});

test("run prints the last tick, and with --every those before it", async () => {
  const [last, ...rest] = await states("--ticks", 25);
  assert.deepEqual([last.tick, last.head, last.branch, last.paused], [25, 25, 1, true]);
  assert.deepEqual([last.animals.length, rest.length], [30, 0]);
  const some = await states("--ticks", 25, "--every", 10);
  const seen = some.map(({ tick, obstacles }) => `${tick}:${obstacles.length}`);
  assert.deepEqual(seen, ["0:0", "10:1", "20:1", "25:1"]);
  assert.deepEqual(some.at(-1), last);
  assert.equal((await states("--ticks", 20, "--every", 10)).length, 3);
  assert.equal((await states("--ticks", 0, "--every", 10)).length, 1);
});

test("only the seed changes the outcome of a run", async () => {
  const hash = async (...args) => (await states("--ticks", 60, ...args))[0].hash;
  const usual = await hash();
  assert.equal(await hash("--threads", 3, "--kernel", "scalar"), usual);
  assert.equal(await hash("--threads", 1, "--kernel", "portable", "--seed", 1), usual);
  assert.notEqual(await hash("--seed", 2), usual);
});

test("run names a scenario's mistake, and ends quietly when its reader has had enough", async () => {
  const bad = newFile("bad.json", {
    model: 2,
    commands: [{ cmd: "spawn", species: "fox", x: 900, y: 1 }],
  });
  for (const [file, words] of [
    [bad, /bad\.json.*"x"/],
    ["missing.json", /missing\.json/],
  ]) {
    const { status, stderr } = await run("herdctl", ["run", file, "--ticks", 1]);
    assert.equal(status, 1);
    assert.match(stderr, words);
  }
  const endless = launch("herdctl", ["run", scenario, "--ticks", 1e9, "--every", 1]);
  await until("a state", () => endless.output.stdout);
  endless.child.stdout.destroy();
  const { status, stderr } = await endless.ended;
  assert.deepEqual([status, stderr], [0, ""]);
});

/** A PNG's side and depth, and its first pixel, which no filter changes. */
function describePng(path) {
  const png = readFileSync(path);
  const parts = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const body = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") parts.push(body);
  }
  const first = inflateSync(Buffer.concat(parts)).readUInt16BE(1);
  return { side: png.readUInt32BE(16), depth: png[24], first };
}

test("terrain converts an image, and tells what it did to it", async () => {
  const image = newFile(
    "slope.bmp",
    bitmap(80, 40, (x) => [3 * x, 3 * x, 3 * x]),
  );
  const out = join(newFolder(), "out.png");
  const { status, stdout, stderr } = await run("herdctl", ["terrain", image, "--out", out]);
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(stderr, /80.*40/);
  assert.deepEqual(describePng(out), { side: 512, depth: 16, first: 0 });
  await run("herdctl", ["terrain", image, "--out", out, "--size", 300, "--invert"]);
  assert.deepEqual(describePng(out), { side: 300, depth: 16, first: 65535 });

  // Red counts for most in this encoding, but green for most in brightness.
  const coded = newFile(
    "coded.bmp",
    bitmap(40, 40, (x) => [128 + x, 240 - 6 * x, 0]),
  );
  await run("herdctl", ["terrain", coded, "--out", out, "--encoding", "terrarium"]);
  assert.equal(describePng(out).first, 0);
});

test("terrain writes nothing for a bad image, and never over its input", async () => {
  const out = join(newFolder(), "out.png");
  const refused = await run("herdctl", ["terrain", newFile("a.png", "%PDF-1.7"), "--out", out]);
  assert.deepEqual([refused.status, existsSync(out)], [1, false]);
  assert.match(refused.stderr, /PDF/);
  const image = newFile(
    "a.bmp",
    bitmap(8, 8, (x) => [x, x, x]),
  );
  assert.equal((await run("herdctl", ["terrain", image, "--out", image])).status, 1);
  assert.equal(readFileSync(image, "latin1").slice(0, 2), "BM");
});

test("verify refuses what is not a room's file", async () => {
  const { status, stderr } = await run("herdctl", ["verify", newFile("notes.herd", "Notes\n")]);
  assert.equal(status, 1);
  assert.match(stderr, /notes\.herd/);
});
