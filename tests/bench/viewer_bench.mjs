// One viewer with a 1366×768 window. Its rate is over its first 10 s on an unlimited link, or in a world
// of up to 1024, over the 10 s after the ground has come. Its first picture is through a link of 1 Mbit/s.
import { runLoad } from "../support/load.mjs";
import { throttle } from "../support/proxy.mjs";
import { PAUSE, tree } from "../support/scenes.mjs";
import { atMost, report } from "./report.mjs";
import { crowdOf, warmServer } from "./warm.mjs";

const CLOSE = { width: 512 };
const PANNING = { width: 683, pan: 500 };
const HERDS = ["sheep", "elephant", "penguin", "flamingo", "swallow"];

async function measure(scenario, ticks, cases) {
  const { server, boss, label } = await warmServer(scenario, ticks);
  const link = await throttle(server, 125000);
  const where = await label();
  for (const [name, flags, speed = 1] of cases) {
    await boss.do({ cmd: "play", speed });
    const [fast, slow] = await Promise.all([
      runLoad(server, { ...flags, seconds: 10, ...(scenario.size > 1024 && { cold: true }) }),
      runLoad(server, { ...flags, seconds: 3, cold: true }, link.url),
    ]);
    await boss.do(PAUSE);
    const { animals, samples, fewest_frames: frames, ticksPerSecond } = fast;
    console.error(name, JSON.stringify({ animals, samples, frames, ticksPerSecond }));
    report(`One viewer, ${name}`, where, fast.most_bits_per_second / 1000, "kbit/s", atMost(1000));
    report(`One viewer, ${name}: first picture`, where, slow.first_picture, "s", atMost(1));
  }
  link.close();
  await server.stop();
}

await measure(crowdOf(250000, 4096), 150, [
  ["zoomed out", {}],
  ["close", CLOSE],
]);

const forest = Array.from({ length: 20000 }, (_, i) =>
  tree(14 + (i % 142) * 28.7, 14 + Math.floor(i / 142) * 28.7),
);
const busy = crowdOf(50002, 4096);
busy.commands.unshift(...forest, { cmd: "foraging", on: true });
await measure(busy, 300, [
  ["20,000 obstacles and grass", {}],
  ["the same, panning", PANNING],
]);

await measure(crowdOf(20000, 512), 150, [["a full small world", {}]]);

const heap = HERDS.map((species) => ({
  cmd: "spawn",
  species,
  x: 3328,
  y: 2304,
  radius: 250,
  count: 4000,
}));
await measure({ size: 4096, terrain: "hills", commands: [...heap, PAUSE] }, 60, [
  ["all in one region", CLOSE],
]);

await measure(crowdOf(8002, 2048), 600, [
  ["fast-forward", {}, 4],
  ["fast-forward, panning", PANNING, 4],
]);
