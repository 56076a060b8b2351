// Sweeps of small worlds on one thread: those of lessons 1 and 6, as release 1 had them.
import assert from "node:assert/strict";
import { newFile, run } from "../support/programs.mjs";
import { report, scene } from "./report.mjs";

const WRAP = { cmd: "edge", mode: "wrap" };
const set = (species, param, value) => ({ cmd: "set", species, param, value });

async function time(what, animals, commands, flags) {
  const args = ["sweep", newFile("scenario.json", { commands }), "--threads", 1, ...flags];
  const times = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const { status, stderr } = await run("herdctl", args);
    assert.equal(status, 0, stderr);
    times.push(performance.now() - start);
  }
  report(`Sweep: ${what}`, scene(512, animals), Math.min(...times), "ms");
}

await time(
  "90 runs of a herd",
  40,
  [
    WRAP,
    set("sheep", "herd-size", 40),
    { cmd: "spawn", species: "sheep", x: 256, y: 256, count: 40, radius: 90 },
  ],
  ["--ticks", 1800, "--vary", "sheep.view-angle=20:180:20", "--seeds", 10],
);
await time(
  "one long run of predators and prey",
  112,
  [
    WRAP,
    { cmd: "foraging", on: true, regrowth: 90 },
    set("fox", "hunger-threshold", 10),
    set("fox", "metabolism", 1.6),
    set("fox", "birth-rate", 3),
    set("fox", "crowd-limit", 6),
    { cmd: "scatter", species: "sheep", count: 100 },
    { cmd: "scatter", species: "fox", count: 12 },
  ],
  ["--ticks", 36000],
);
