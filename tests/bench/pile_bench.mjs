// Pile-ups, on a real server. Each may slow its own room's clock, which its frames must then say.
// Pause and erase must still be answered, and a lesson in another room must keep its pace.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { student, teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { mixed, PAUSE } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { atLeast, atMost, report, scene } from "./report.mjs";

const SIZE = 1024;
const SPOT = { x: 500, y: 500 };
const TICKS_PER_SECOND = 30;
const WATCHED_SECONDS = 4;
const PAUSES = 3;
const PLAY = { cmd: "play", speed: 1 };
const FORAGING = { cmd: "foraging", on: true };
const ERASE = { cmd: "erase", shape: "square", size: 200, points: [[SPOT.x, SPOT.y]] };
const WIDEST = {
  "flockmate-range": 200,
  "comfort-zone": 100,
  "obstacle-range": 200,
  "food-range": 200,
};

const set = (species, params) =>
  Object.entries(params).map(([param, value]) => ({ cmd: "set", species, param, value }));

const pile = (species, count, params) => [
  ...set(species, { ...WIDEST, ...params }),
  { cmd: "waypoint", species, ...SPOT },
  { cmd: "spawn", species, ...SPOT, radius: 0, count },
];

// In a spiral, which fills a disc evenly.
const boulders = (count, radius) =>
  Array.from({ length: count }, (_, i) => ({
    cmd: "obstacle",
    kind: "boulder",
    x: SPOT.x + radius * Math.sqrt(i / count) * Math.cos(2.4 * i),
    y: SPOT.y + radius * Math.sqrt(i / count) * Math.sin(2.4 * i),
  }));

const CASES = {
  "one spot": pile("sheep", 10000),
  "5,000 foxes": [...pile("sheep", 10000), ...pile("fox", 5000, { "hunger-threshold": 1 })],
  "5,000 boulders": [...boulders(5000, 20), ...pile("sheep", 10000)],
  "all, foraging": [
    FORAGING,
    ...boulders(5000, 80),
    ...pile("sheep", 10000, { "birth-rate": 10, appetite: 100 }),
    ...pile("fox", 3000, { "hunger-threshold": 0 }),
  ],
  "the limit": pile("sheep", 65536),
};

async function openLesson(server) {
  const made = await server.fetch("/rooms", {
    key: server.teacherKey,
    json: { name: "lesson", size: SIZE },
  });
  assert.equal(made.status, 201, await made.text());
  const member = await teacher(server, { room: "lesson" });
  await member.do(...mixed(400).commands, PLAY);
  return member;
}

// As a page does with its charts and its inspector open.
async function keepAsking(server, id, signal) {
  while (!signal.aborted) {
    for (const path of ["measures", `animals/${id}`]) {
      const response = await server.fetch(`/r/main/${path}`);
      const text = await response.text();
      assert.ok(response.ok || response.status === 404, text); // The animal may have died.
    }
    await sleep(500);
  }
}

async function timeAnswer(member, command) {
  const start = performance.now();
  await member.do(command);
  return performance.now() - start;
}

/** Resolves to a function that tells how fast the member's room has gone since, in ticks a second. */
async function startWatch(member) {
  const { tick } = await member.sees("frame");
  const start = performance.now();
  return () => (1000 * (member.latest.frame.tick - tick)) / (performance.now() - start);
}

async function measure(name, commands) {
  const scenario = { terrain: "hills", size: SIZE, commands: [...commands, PAUSE] };
  const server = await startServer({ scenario });
  const animals = commands.reduce((sum, { count = 0 }) => sum + count, 0);
  const lessonRate = await startWatch(await openLesson(server));
  const member = await student(server);
  const done = new AbortController();
  const asking = keepAsking(server, animals, done.signal);

  let pace = 1; // The lowest that a frame has told of.
  member.listen((message) => {
    if (message.type === "frame") pace = Math.min(pace, message.pace ?? 1);
  });
  await member.do(PLAY);
  const ownRate = await startWatch(member);
  await sleep(1000 * WATCHED_SECONDS);
  if (ownRate() < 0.8 * TICKS_PER_SECOND) await until("a frame with a pace", () => pace < 1);

  const waits = [];
  for (let i = 0; i < PAUSES; i++) {
    waits.push(await timeAnswer(member, PAUSE));
    await member.do(PLAY);
    await sleep(300 * Math.random());
  }
  waits.push(await timeAnswer(member, ERASE));

  const say = (what, ...figure) =>
    report(`Pile-up, ${name}: ${what}`, scene(SIZE, animals), ...figure);
  say("lowest pace", 100 * pace, "%");
  say("pause, erase", Math.max(...waits), "ms at worst", atMost(1000));
  say("other room", lessonRate(), "ticks/s", atLeast(29));
  done.abort();
  await asking;
  await server.stop();
}

for (const [name, commands] of Object.entries(CASES)) await measure(name, commands);
