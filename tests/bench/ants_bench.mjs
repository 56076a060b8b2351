// Ten colonies of 500 ants on hills, with their trails: live, watched, and then recorded for 50 minutes.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { runLoad } from "../support/load.mjs";
import { programPath } from "../support/programs.mjs";
import { PAUSE, step } from "../support/scenes.mjs";
import { atLeast, atMost, report, scene } from "./report.mjs";
import { warmServer } from "./warm.mjs";

const MINUTE = 1800;
const LENGTH = 50 * MINUTE;
const where = scene(1024, 5000);

const colonies = Array.from({ length: 10 }, (_, i) => {
  const [x, y] = [150 + 240 * (i % 4), 180 + 330 * Math.floor(i / 4)];
  return [
    { cmd: "nest", x, y },
    { cmd: "food", x: x + 110, y: y + 120, amount: 1000000 },
    { cmd: "food", x: x - 100, y: y - 130, amount: 1000000 },
    { cmd: "spawn", species: "ant", x, y, count: 500 },
  ];
});
const scenario = { model: 2, size: 1024, terrain: "hills", commands: [...colonies.flat(), PAUSE] };
const { server, boss } = await warmServer(scenario, 3 * MINUTE);

await boss.do({ cmd: "play" });
const live = await runLoad(server, { seconds: 20 });
const { tick } = await boss.do(PAUSE);
console.error({ live, nests: (await server.state()).nests.map(({ delivered }) => delivered) });
report("Ants: a live room", where, live.ticksPerSecond, "ticks/s", atLeast(29.9));
report("Ants: the server", where, live.share, "cores", atMost(0.33));
report("Ants: one viewer", where, live.most_bits_per_second / 1000, "kbit/s", atMost(1000));

await boss.do(step(LENGTH - tick));
await server.stop();
const file = server.path("rooms", "main.herd");
report("Ants: 50 minutes on disk", where, statSync(file).size / 1e6, "MB", atMost(600));
const seeks = execFileSync(programPath("lesson_bench"), ["--seeks", file], { encoding: "utf8" });
report("Ants: a seek", where, Number.parseFloat(seeks.split("\t")[2]), "ms at worst", atMost(50));
