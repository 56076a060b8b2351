// A live room of 200,000 animals, recorded, and watched by one viewer of the whole and four who pan.
// Usage: node tests/bench/room_bench.mjs [ANIMALS [MODEL]]
import { peakMegabytes, runLoad } from "../support/load.mjs";
import { atLeast, atMost, report } from "./report.mjs";
import { crowdOf, warmServer } from "./warm.mjs";

const [animals = 200000, model] = process.argv.slice(2).map(Number);
const seconds = 30;
const { server, boss, label } = await warmServer({ ...crowdOf(animals + 2, 4096), model });
await boss.do({ cmd: "play" });
const [whole, close] = await Promise.all([
  runLoad(server, { seconds, cold: true }),
  runLoad(server, { seconds, cold: true, observers: 4, mirrors: 4, width: 683, pan: 100 }),
]);
const [memory, where] = [peakMegabytes(server), await label()];
await server.stop();

console.error({ whole, close });
// The count of ticks is read at any point of a beat, so it is good only to a tenth.
report("A live room", where, whole.ticksPerSecond, "ticks/s", atLeast(29.9));
report("A live room: peak memory", where, memory, "MB", atMost(400));
report("A live room: the server", where, whole.share, "cores");
