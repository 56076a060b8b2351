// A server with many rooms, and a room with many branches. Takes about a minute.
import assert from "node:assert/strict";
import { teacher } from "../support/client.mjs";
import { makeRoom } from "../support/rooms.mjs";
import { EMPTY, mixed, seek, step, tree } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { atMost, report, scene } from "./report.mjs";

// Each has a busy thread, and hundreds of those can stall a small machine.
const ROOMS = Number(process.argv[2] ?? 50);
const BRANCHES = 990;
const GOING_AWAY = 1001;

async function stopBusyRooms() {
  const scenario = mixed(20, { size: 256 });
  const server = await startServer({ scenario });
  const members = [await teacher(server)];
  while (members.length < ROOMS) {
    const room = `room${members.length}`;
    await makeRoom(server, room, scenario);
    members.push(await teacher(server, { room }));
  }
  await Promise.all(members.map((it) => it.do({ cmd: "play" })));
  for (const member of members) await member.sees("frame", (it) => it.tick >= 30);
  const start = performance.now();
  await server.stop();
  const seconds = (performance.now() - start) / 1000;
  for (const member of members) assert.equal(await member.closed, GOING_AWAY);
  report(`Stopping ${ROOMS} playing rooms`, scene(256, 102), seconds, "s", atMost(8));
}

async function chainBranches() {
  const server = await startServer({ scenario: EMPTY });
  const boss = await teacher(server, { changes: true });
  const start = performance.now();
  const elapsed = [];
  for (let tick = 1; tick <= BRANCHES; tick++) {
    await boss.do(step(2), seek(tick), { ...tree(100), branch: true });
    elapsed.push(performance.now() - start);
  }
  await server.stop();
  const ratio = elapsed.at(-1) / elapsed[BRANCHES / 10 - 1];
  report("Ten times the branches", `${BRANCHES}, each from the last`, ratio, "× the time");
}

await chainBranches();
await stopBusyRooms();
