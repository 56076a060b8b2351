// 30 editors and 1,000 observers on 2,000 animals. Each editor moves its pointer 15 times a second,
// and edits every 2 s. The editors and 10 observers decode everything; for the rest, see load/guest.h.
import assert from "node:assert/strict";
import { peakMegabytes, runLoad } from "../support/load.mjs";
import { atMost, report } from "./report.mjs";
import { crowdOf, warmServer } from "./warm.mjs";

const { server, boss, label } = await warmServer(crowdOf(2002, 1024), 1800);
await boss.do({ cmd: "play" });
const load = await runLoad(server, { editors: 30, observers: 1000, mirrors: 10, seconds: 20 });
const [memory, where] = [peakMegabytes(server), await label()];
await server.stop();

console.error(load);
assert.equal(load.refusals, 0);
const what = "30 editors and 1,000 observers";
report(`${what}: skipped`, where, load.skipped, "frames", atMost(0));
report(`${what}: the server`, where, load.share, "cores", atMost(0.5));
report(`${what}: memory`, where, memory, "MB");
report(`${what}: the slowest client`, where, load.fewest_frames / load.seconds, "frames/s");
report(
  `${what}: the busiest client`,
  where,
  load.most_bits_per_second / 1000,
  "kbit/s",
  atMost(1000),
);
report(`${what}: frames that no client decoded`, where, load.undecoded, "frames");
