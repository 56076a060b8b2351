// herdctl sweep.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { launch, newFile, programPath, run, until } from "../support/programs.mjs";

const sheep = { cmd: "spawn", species: "sheep", x: 128, y: 128, count: 12 };
const fox = { cmd: "scatter", species: "fox" };
const set = (param, value) => ({ cmd: "set", species: "sheep", param, value });
const scenarioOf = (...commands) => newFile("flock.json", { model: 2, size: 256, commands });
const scenario = scenarioOf(sheep, fox);

async function sweep(file, flags) {
  const { status, stdout, stderr } = await run("herdctl", ["sweep", file, ...flags.split(" ")]);
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout;
}

function rowsOf(csv) {
  const [names, ...lines] = csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

const grid = "--ticks 40 --seeds 2 --vary sheep.noise=0:0.3:0.1 --vary Sheep.COUNT=5,9";

test("several axes make a grid, with a row for each run and species", async () => {
  const csv = await sweep(scenario, grid);
  assert.match(csv, /^seed,species,sheep\.noise,sheep\.count,population,herds,largest_herd,/);
  const expected = [];
  for (const seed of [1, 2])
    for (const noise of [0, 0.1, 0.2, 0.3])
      for (const count of [5, 9])
        expected.push(
          `${seed},sheep,${noise},${count},${count}`,
          `${seed},fox,${noise},${count},1`,
        );
  const rows = rowsOf(csv);
  assert.deepEqual(
    rows.map((row) => Object.values(row).slice(0, 5).join()),
    expected,
  );
  assert.equal(rows[1].nearest_neighbour, "");
});

test("the rows do not depend on threads or shards", async () => {
  const whole = await sweep(scenario, `${grid} --threads 1`);
  assert.equal(await sweep(scenario, `${grid} --threads 7`), whole);
  const header = whole.slice(0, whole.indexOf("\n") + 1);
  let joined = header;
  for (const shard of [1, 2, 3])
    joined += (await sweep(scenario, `${grid} --shard ${shard}/3`)).replace(header, "");
  assert.equal(joined, whole);
  assert.equal(await sweep(scenario, `${grid} --shard 1/99`), header);
});

test("a row measures the world that run gives", async () => {
  const flags = "--ticks 90 --seed 7 --vary sheep.comfort-zone=30";
  const [row] = rowsOf(await sweep(scenarioOf(set("comfort-zone", 90), sheep), flags));
  const same = scenarioOf(set("comfort-zone", 30), sheep);
  const { stdout } = await run("herdctl", ["run", same, "--ticks", 90, "--seed", 7]);
  const { animals } = JSON.parse(stdout);
  const speed = animals.reduce((sum, it) => sum + Math.hypot(it.vx, it.vy), 0) / animals.length;
  assert.equal(row.seed, "7");
  assert.equal(Number(row.herds), new Set(animals.map((it) => it.herd)).size);
  assert.ok(Math.abs(row.mean_speed - speed) < 1e-4, `${row.mean_speed} is not ${speed}`);
});

test("--every follows a run, through later commands and past extinction", async () => {
  const erase = { at: 15, cmd: "erase", size: 200, points: [[128, 128]] };
  const file = scenarioOf(sheep, { at: 5, ...set("max-velocity", 0) }, erase);
  const rows = rowsOf(await sweep(file, "--ticks 25 --every 10 --vary sheep.max-velocity=4"));
  assert.deepEqual(
    rows.map((row) => [row.tick, row.population, row.mean_speed, row.deaths_erased].join()),
    ["0,12,2.0000,0", "10,12,0.0000,0", "20,0,,12", "25,0,,12"],
  );
});

test("regrowth can be varied, and more grass feeds more sheep", async () => {
  const file = scenarioOf({ cmd: "foraging", on: true, regrowth: 9 }, { ...sheep, count: 60 });
  const [lush, poor] = rowsOf(await sweep(file, "--ticks 3600 --vary foraging.regrowth=20,600"));
  assert.equal(poor["foraging.regrowth"], "600");
  assert.ok(Number(lush.population) > 1.5 * poor.population && poor.deaths_starved > 0);
  for (const row of [lush, poor])
    assert.equal(Number(row.population), 60 + Number(row.births) - row.deaths_starved);
});

test("values are numbers and ranges, in any mix", async () => {
  const args = ["sweep", scenarioOf(sheep), "--ticks", 0, "--vary"];
  const { stdout } = await run("herdctl", [...args, "sheep.cohesion = 3, 0:2, 0.3:0:0.1, 1:2:0.7"]);
  const values = rowsOf(stdout).map((row) => row["sheep.cohesion"]);
  assert.equal(values.join(" "), "3 0 1 2 0.3 0.2 0.1 0 1 1.7");
});

test("a mistake is refused before any run", async () => {
  for (const [flags, words] of [
    ["--vary noise=1", /like sheep\.view-angle/],
    ["--vary goat.noise=1", /no species "goat": use sheep/],
    ["--vary sheep.nose=1", /no parameter "nose".*noise/],
    ["--vary foraging.on=1", /only foraging\.regrowth/],
    ["--vary sheep.appetite=1", /has foraging off/],
    ["--vary swallow.drag-factor=1", /swallow has no drag-factor/],
    ["--vary sheep.noise=0:2:0.5", /from 0 to 1, not 1\.5/],
    ["--vary sheep.noise=0,nan", /not "nan"/],
    ["--vary sheep.noise=", /needs a number/],
    ["--vary sheep.noise=0:1:0", /must not be 0/],
    ["--vary sheep.noise=0:0.1:1", /NetLogo's \[0 0\.1 1\] write 0:1:0\.1/],
    ["--vary penguin.noise=0,1", /adds no penguin/],
    ["--vary sheep.noise=0:1:1:1", /FROM:TO:STEP/],
    ["--vary sheep.noise=0:1:1e-30", /at most 1000 values/],
    ["--vary sheep.herd-size=1.5", /whole number/],
    ["--vary penguin.count=5", /adds no penguin/],
    ["--vary sheep.noise=0 --vary SHEEP.noise=1", /varied twice/],
    ["--vary sheep.comfort-zone=50 --vary sheep.flockmate-range=60,20", /cannot be 50/],
    ["--vary sheep.herd-size=1:1000 --seeds 1001", /at most 1000000 runs/],
    [Array(9).fill("--vary sheep.noise=0").join(" "), /at most 8 times/],
    ["--every 1", /at most 100000 times/],
    ["--seed 9007199254740991 --seeds 2", /last seed/],
    ["--seeds 0", /--seeds/],
    ["--shard 0/4", /--shard/],
    ["--shard 5/4", /--shard/],
    ["--shard 2", /--shard/],
  ]) {
    const args = ["sweep", scenario, "--ticks", 1e9, ...flags.split(" ")];
    const { status, stdout, stderr } = await run("herdctl", args);
    assert.deepEqual([status, stdout], [2, ""], flags);
    assert.match(stderr, words);
  }
});

test("a run that fails ends the sweep, after the rows before it", async () => {
  const args = ["sweep", scenarioOf(sheep), "--ticks", 5, "--vary", "sheep.count=3,30000,4"];
  const { status, stdout, stderr } = await run("herdctl", args);
  assert.deepEqual([status, rowsOf(stdout).map((row) => row.population)], [1, ["3"]]);
  assert.match(stderr, /flock\.json: seed 1: spawn at tick 0: "count" is too high/);
});

test("it stops quietly when its reader has had enough", async () => {
  const args = ["sweep", scenario, "--ticks", 300, "--seeds", 1e6];
  const { child, output, ended } = launch("herdctl", args);
  await until("a row", () => output.stdout.includes("fox"));
  child.stdout.destroy();
  const { status, stderr } = await ended;
  assert.deepEqual([status, stderr], [0, ""]);
});

test("a terminal is shown a progress bar", () => {
  const command = '"$HERDCTL" sweep "$SCENARIO" --ticks 128 >/dev/null';
  const env = { ...process.env, HERDCTL: programPath("herdctl"), SCENARIO: scenario };
  const { status, stdout } = spawnSync("script", ["-qec", command, "/dev/null"], { env });
  assert.equal(status, 0);
  assert.match(String(stdout), /\[#{15} {15}\] {2}50%, \d+:\d\d left/);
});
