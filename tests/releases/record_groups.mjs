// Usage: record_groups.mjs FOLDER, with HERD_BIN set to release 1's programs. It made v1-groups/,
// which never changes: a data folder with groups, and with rooms that only look like groups.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { student, teacher } from "../support/client.mjs";
import { makeGroups, makeRoom, manage } from "../support/rooms.mjs";
import { mixed, step } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";

const folder = process.argv[2];
const scenario = mixed(1, { size: 256, terrain: "flat" });
const server = await startServer({ scenario });
const { join_code: key } = await makeRoom(server, "hills", scenario);
const boss = await teacher(server, { room: "hills" });
const removed = (await student(server, { room: "hills", key, name: "Bo" })).welcome;
await boss.do(step(5), { cmd: "remove", member: removed.member });
await makeRoom(server, "hills-2", scenario);
const [first] = await makeGroups(server, "hills", 2);
await makeGroups(server, first.name, 1);
await manage(server, "/hills-3/archive", { method: "POST" });
const backup = await server.fetch("/r/hills/backup", { key: server.teacherKey });
await manage(server, "/hills-4", { method: "PUT", body: await backup.arrayBuffer() });

const ada = await student(server, { room: first.name, key: first.join_code, name: "Ada" });
await ada.do({ cmd: "spawn", species: "sheep", x: 40, y: 40, count: 8, radius: 9 });
await ada.do({ cmd: "erase", size: 60, points: [[40, 40]] });
await server.stop();

mkdirSync(folder);
const tokens = { ada: ada.welcome.token, removed: removed.token };
writeFileSync(join(folder, "tokens.json"), `${JSON.stringify(tokens, null, 2)}\n`);
const contents = ["keys.json", "rooms", "archive"];
execFileSync("tar", [
  "czf",
  join(folder, "data.tar.gz"),
  "--owner=0",
  "--group=0",
  "-C",
  server.data,
  ...contents,
]);
