// How soon an experiment's dots land, alone and for a whole class, and what that costs a live room.
import { setTimeout as pause } from "node:timers/promises";
import { student, teacher } from "../support/client.mjs";
import { caller } from "../support/lessons.mjs";
import { mixed } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { atLeast, atMost, percentile, report, scene } from "./report.mjs";

const STUDENTS = 30;
const POLL_MS = 200; // As often as the page asks.
const FORM = { ticks: 1800, vary: ["sheep.view-angle=20:180:20"], seeds: 10 };
const SCENE = "Lesson 1, 9 view angles by 10 seeds, a minute each";

const server = await startServer({ scenario: mixed(333, { model: 2, size: 1024 }) });
const { join_code } = await caller(server, server.teacherKey)("POST", "/rooms", {
  name: "herds",
  lesson: "herds",
});
const enter = async (_, i) =>
  caller(
    server,
    (await student(server, { room: "herds", key: join_code, name: `S${i}` })).welcome.token,
  );
const students = await Promise.all(Array.from({ length: STUDENTS }, enter));

/** Seconds to the first dot, and to the last. */
async function time(call, form) {
  const start = performance.now();
  const since = () => (performance.now() - start) / 1000;
  let { id, done, runs } = await call("POST", "/r/herds/experiments", form);
  let first = 0;
  while (done < runs) {
    await pause(POLL_MS);
    ({ done } = await call("GET", `/r/herds/experiments/${id}?skip=${done}`));
    if (done > 0) first ||= since();
  }
  return [first, since()];
}

const [first, last] = await time(students[0], FORM);
report("An experiment's first dot", SCENE, first, "s", atMost(1));
report("Its last dot", SCENE, last, "s", atMost(3));

const boss = await teacher(server);
await boss.do({ cmd: "play" });
const [before, start] = [await boss.do({ cmd: "ping" }), performance.now()];
const times = await Promise.all(
  students.map((call, i) => time(call, { ...FORM, ticks: FORM.ticks + 1 + i })),
);
const ticks = (await boss.do({ cmd: "ping" })).tick - before.tick;
const pace = Math.round((10000 * ticks) / (performance.now() - start)) / 10;
const together = `${STUDENTS} students, each with a different one of that size`;
const column = (i) => times.map((row) => row[i]);
report("The latest first dot", together, percentile(column(0), 1), "s", atMost(5));
report("The earliest last dot", together, percentile(column(1), 0), "s");
report("The latest last dot", together, percentile(column(1), 1), "s");
report("A live room meanwhile", scene(1024, 1998), pace, "ticks/s", atLeast(30));
await server.stop();
