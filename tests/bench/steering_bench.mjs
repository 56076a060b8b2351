// Thirty students, each steering an animal 15 times a second among 2,000; and the same room unsteered.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { student } from "../support/client.mjs";
import { measuring } from "../support/load.mjs";
import { PAUSE } from "../support/scenes.mjs";
import { atMost, percentile, report } from "./report.mjs";
import { crowdOf, warmServer } from "./warm.mjs";

const [STUDENTS, RATE, SECONDS, SIZE] = [30, 15, 60, 1024];

/** Notes how long each steer takes to show: the first frame of a later tick than its ack's does. */
function timeSteers(client, delays) {
  const sentAt = [];
  let applied = [];
  client.listen(({ type, id, tick }) => {
    if (type === "ack" && sentAt[id]) applied.push({ tick, at: sentAt[id] });
    if (type !== "frame") return;
    for (const it of applied) if (it.tick < tick) delays.push(performance.now() - it.at);
    applied = applied.filter((it) => it.tick >= tick);
  });
  return (x, y) => client.tell({ cmd: "steer", x, y, id: sentAt.push(performance.now()) - 1 });
}

/** The aim swings about at 200 pixels a second. The gaps vary, so as not to fall in step with frames. */
async function steerAbout(client, number, delays) {
  const steer = timeSteers(client, delays);
  const start = performance.now();
  for (let turn = 0; turn < SECONDS * RATE; turn++) {
    await sleep(start + ((turn + Math.random()) * 1000) / RATE - performance.now());
    const along = (pace) => SIZE / 2 + 400 * Math.sin(number + (pace * turn) / RATE);
    steer(along(0.4), along(0.55));
  }
}

async function lesson(steered) {
  const { server, boss, label } = await warmServer({ ...crowdOf(2000, SIZE), model: 2 });
  const file = server.path("rooms", "main.herd");
  const clients = [];
  for (let i = 0; i < STUDENTS; i++) {
    const client = Object.assign(await student(server), { messages: null });
    await client.do({ cmd: "scatter", species: "elephant" });
    if (steered) await client.do({ cmd: "take", species: "elephant" });
    clients.push(client);
  }
  const delays = [];
  await boss.do({ cmd: "play" });
  const load = await measuring(server, () =>
    Promise.all(
      clients.map((client, i) => (steered ? steerAbout(client, i, delays) : sleep(SECONDS * 1000))),
    ),
  );
  await boss.do(PAUSE);
  const where = await label();
  await server.stop();
  return { ...load, where, delays, bytes: statSync(file).size };
}

const [steered, plain] = [await lesson(true), await lesson(false)];
const { where, delays, share, skipped, bytes } = steered;
console.error({ steers: delays.length, bytes: [bytes, plain.bytes], unsteered: plain.share });
report(
  "Steering: from input to its frame",
  where,
  percentile(delays, 0.5),
  "ms, median",
  atMost(50),
);
report(
  "Steering: from input to its frame",
  where,
  percentile(delays, 0.99),
  "ms, 99th percentile",
  atMost(100),
);
report("Steering: the server", where, share, "cores", atMost(0.25));
report("Steering: frames skipped", where, skipped, "frames", atMost(0));
report("Steering: history", where, bytes / plain.bytes, "times unsteered", atMost(1.5));
