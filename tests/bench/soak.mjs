// Usage: soak.mjs MINUTES. Keeps a real server in constant use, and compares its memory, descriptors
// and threads in the last third of the time with the middle third. The first is for caches to fill.
import { churn, churnWorld } from "../support/churn.mjs";
import { descriptors, residentMegabytes, threads } from "../support/load.mjs";
import { startServer } from "../support/server.mjs";
import { atMost, percentile, report, scene } from "./report.mjs";

const ANIMALS = 2000;
const seconds = 60 * Number(process.argv[2]);
if (!(seconds > 0)) throw new Error("Give the number of minutes.");

const server = await startServer({ scenario: churnWorld(ANIMALS) });
const gauges = [
  { what: "resident memory", unit: "MB", leeway: 0.1, read: () => residentMegabytes(server) },
  { what: "descriptors", unit: "", leeway: 0.1, read: () => descriptors(server) },
  { what: "threads", unit: "", leeway: 0, read: () => threads(server) },
];

const thirds = [[], [], []];
const start = performance.now();
let minute = 0;
for await (const round of churn(server, ANIMALS)) {
  const passed = (performance.now() - start) / 1000;
  if (passed >= seconds) break;
  const readings = gauges.map((it) => it.read());
  thirds[Math.floor((3 * passed) / seconds)].push(readings);
  if (passed >= 60 * minute)
    console.error(`minute ${minute++}, round ${round}: ${readings.map(Math.round).join(", ")}`);
}
await server.stop();

for (const [i, { what, unit, leeway }] of gauges.entries()) {
  const [, middle, last] = thirds.map((third) =>
    percentile(
      third.map((readings) => readings[i]),
      0.5,
    ),
  );
  const limit = atMost(Math.ceil(middle * (1 + leeway)));
  report(`Soak: ${what}, middle third`, scene(1024, ANIMALS), middle, unit);
  report(`Soak: ${what}, last third`, scene(1024, ANIMALS), last, unit, limit);
  if (!limit.holds(last)) process.exitCode = 1;
}
