// One student does their worst within the protocol, in a room of 2,000 animals with ten classmates,
// beside another such room. They do all but move the playhead, which the rules either forbid or
// mean to allow. Takes about a minute.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { join, student, teacher } from "../support/client.mjs";
import { makeRoom } from "../support/rooms.mjs";
import { mixed, tree } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { seeded } from "../web/source.mjs";
import { atLeast, atMost, percentile, report, scene } from "./report.mjs";

const SECONDS = 25;
const SIZE = 1024;
const WINDOW_SECONDS = 5; // The worst so many count.

function mischief(brush) {
  const random = seeded(1);
  const point = () => [random(0, SIZE), random(0, SIZE)];
  const stroke = () => ({
    size: brush,
    points: Array.from({ length: brush > 60 ? 1024 : 6 }, point),
  });
  const name = () => String(random()).padEnd(40, "羊");
  return [
    () => ({ cmd: "sculpt", mode: "smooth", ...stroke() }),
    () => ({ cmd: "paint", biome: "sand", ...stroke() }),
    () => ({ cmd: "fill", biome: "snow", x: random(0, SIZE), y: random(0, SIZE) }),
    () => ({
      cmd: "spawn",
      species: "sheep",
      x: 500,
      y: 500,
      radius: 0,
      count: brush > 60 ? 1000 : 60,
    }),
    () => ({ cmd: "undo" }),
    () => tree(...point()),
    () => ({ cmd: "bookmark", name: name() }),
    () => ({ cmd: "name_branch", branch: 1, name: name() }),
    () => ({ cmd: "review", tick: Math.floor(random(0, 300)), speed: 4 }),
    () => ({ cmd: "activity" }),
    () => ({ cmd: "cursor", x: 1, y: random(0, 99), camera_x: 1, camera_y: 1, camera_span: 99 }),
  ];
}

async function misbehave({ server, brush }) {
  const end = performance.now() + 1000 * SECONDS;
  const repeat = async (deed, gap = 0) => {
    while (performance.now() < end) await Promise.all([deed(), sleep(gap)]);
  };
  const { token } = (await student(server)).welcome;
  const deeds = mischief(brush);
  const tabs = Array.from({ length: 15 }, async (_, i) => {
    const tab = await join(server, { token, all: true });
    tab.messages = null;
    const command = deeds[i % deeds.length];
    await repeat(() => Promise.all(Array.from({ length: 8 }, () => tab.send(command()))), 20);
  });
  const download = async () => {
    const response = await fetch(`${server.url}/r/main/export/tracks?every=1`);
    await sleep(2000);
    await response.body.cancel();
  };
  await Promise.all([
    ...tabs,
    repeat(async () => (await join(server)).close(), 100),
    ...Array.from({ length: 8 }, () => repeat(download)),
  ]);
}

/** The lowest rate at which a figure grew in any window, from [milliseconds, figure] pairs. */
function worstRate(samples, start) {
  const at = (second) => samples.findLast(([time]) => time <= start + 1000 * second)?.[1] ?? 0;
  const starts = Array.from({ length: SECONDS - WINDOW_SECONDS + 1 }, (_, second) => second);
  return Math.min(...starts.map((it) => (at(it + WINDOW_SECONDS) - at(it)) / WINDOW_SECONDS));
}

function record(client, figure) {
  const samples = [];
  client.messages = null;
  client.listen(
    (it) => it.type === "frame" && samples.push([performance.now(), figure(it, samples)]),
  );
  return samples;
}

async function measure(preset) {
  const scenario = mixed(400, { size: SIZE, model: 2 });
  const server = await startServer({ scenario });
  await makeRoom(server, "other", scenario);
  for (let i = 0; i < 200; i++)
    await (await student(server, { name: `${i}`.padEnd(40, "羊") })).close();
  const [boss, neighbour] = [await teacher(server), await teacher(server, { room: "other" })];
  await boss.do({ cmd: "policy", preset }, { cmd: "step", ticks: 300 }, { cmd: "play" });
  await neighbour.do({ cmd: "play" });
  const classmates = await Promise.all(
    Array.from({ length: 10 }, () => student(server, { changes: true })),
  );
  const frames = [boss, ...classmates].map((it) => record(it, (_, before) => before.length + 1));
  const ticks = record(neighbour, (frame) => frame.tick);
  await sleep(2000);

  const { url, joinCode } = server;
  const workerData = { server: { url, joinCode }, brush: boss.latest.policy.brush };
  const worker = new Worker(new URL(import.meta.url), { workerData });
  const done = once(worker, "message");
  const start = performance.now();
  const waits = await Promise.all(
    [neighbour, boss].map(async (client) => {
      const times = [];
      while (performance.now() < start + 1000 * SECONDS) {
        const sent = performance.now();
        await client.do({ cmd: "waypoint", species: "fox", x: times.length, y: 9 });
        times.push(performance.now() - sent);
        await sleep(100);
      }
      return times;
    }),
  );
  await done;
  await worker.terminate();
  await server.stop();

  const where = `${scene(SIZE, 2002)}, ${preset} rules`;
  const worst = Math.min(...frames.map((it) => worstRate(it, start)));
  report("Beside a wrecker, a classmate's frames", where, worst, "a second", atLeast(12));
  report("Beside a wrecker, the teacher's slowest answer", where, percentile(waits[1], 1), "ms");
  report(
    "Beside a wrecker, another room's ticks",
    where,
    Math.round(worstRate(ticks, start)),
    "a second",
    atLeast(30),
  );
  report(
    "Beside a wrecker, another room's answers, 99th percentile",
    where,
    percentile(waits[0], 0.99),
    "ms",
    atMost(100),
  );
}

if (isMainThread) {
  for (const preset of ["lesson", "sandbox"]) await measure(preset);
} else {
  await misbehave(workerData);
  parentPort.postMessage("done");
}
