// The history of a room of 100,000 animals: its size, its seeks and its branches.
import { statSync } from "node:fs";
import { teacher } from "../support/client.mjs";
import { PAUSE, seek, tree } from "../support/scenes.mjs";
import { atMost, percentile, report } from "./report.mjs";
import { crowdOf, warmServer } from "./warm.mjs";

const MINUTE = 1800;
const TRIES = 12;

const { server, boss, label } = await warmServer(crowdOf(100002, 4096), MINUTE);
const where = await label();
boss.close();
await server.restart();
const bytes = statSync(server.path("rooms", "main.herd")).size;
report("A large history: disk", where, bytes / 1e6, "MB a minute");

const master = await teacher(server, { pixels: 1 });
master.messages = null;
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The longest that another member waits for the room, while some work is done. */
async function longestWait(other, work) {
  let [done, longest] = [false, 0];
  const working = work().then(() => {
    done = true;
  });
  while (!done)
    longest = Math.max(longest, await timed(() => other.do({ cmd: "announce", text: "" })));
  await working;
  return longest;
}

const colleague = await teacher(server, { pixels: 1 });
colleague.messages = null;
const ticks = Array.from({ length: TRIES }, (_, i) => 300 + ((i * 617) % (MINUTE - 300)));
const [seeks, branches, waits] = [[], [], []];
const shown = (tick) => master.sees("frame", (frame) => frame.tick === tick && frame.branch === 1);
for (const tick of ticks) {
  seeks.push(await timed(() => master.do(seek(tick)).then(() => shown(tick))));
}
for (const tick of ticks) {
  await master.do({ cmd: "checkout", branch: 1, tick }, PAUSE);
  await shown(tick);
  const branch = async () =>
    branches.push(await timed(() => master.do({ ...tree(9), branch: true })));
  waits.push(await longestWait(colleague, branch));
}
await server.stop();
report("A large history: a seek", where, percentile(seeks, 1), "ms at worst", atMost(250));
report("A large history: a branch", where, percentile(branches, 1), "ms at worst");
report(
  "A large history: a branch holds the room",
  where,
  percentile(waits, 1),
  "ms at worst",
  atMost(200),
);
