// A room in constant use, in rounds: people come and go, edit, review and download, while the teacher
// rewinds, branches and tidies up. The world stays about the same size, so the server should too.
import assert from "node:assert/strict";
import { seeded } from "../web/source.mjs";
import { join, student, teacher } from "./client.mjs";
import { anyEdit, frames } from "./lesson.mjs";
import { mixed, seek } from "./scenes.mjs";

const SIZE = 1024;
const EACH = 8; // Students in a round, and observers.
const ROUNDS_TO_A_CYCLE = 4;

/** Refusals that follow from what others do at the same moment. */
const CROSSED = ["not_found", "in_past", "interrupted"];

const PEN = [
  [300, 300],
  [600, 300],
  [600, 600],
  [300, 600],
];
const WOLF = { cmd: "species", name: "wolf", like: "fox", look: "wolf" };
const EVERY_FEATURE = [
  { cmd: "foraging", on: true },
  { cmd: "inherit", species: "sheep", param: "max-velocity", spread: 0.2, mutation: 0.1 },
  { cmd: "disease", lethality: 0.1 },
  { cmd: "fence", points: PEN },
  { cmd: "zone", name: "Pen", points: PEN },
  { cmd: "nest", x: 400, y: 400 },
  { cmd: "food", x: 500, y: 500 },
  { cmd: "spawn", species: "ant", x: 400, y: 400, count: 30 },
  { cmd: "scatter", species: "wolf", count: 3 },
  { cmd: "spawn", species: "sheep", x: 200, y: 200, count: 10 },
  { cmd: "infect", x: 200, y: 200, count: 3 },
];

export function churnWorld(animals) {
  const world = mixed(Math.round(animals / 5), { size: SIZE, model: 2 });
  return { ...world, commands: [WOLF, ...EVERY_FEATURE, ...world.commands] };
}

function check(answer) {
  assert.ok(answer.type === "ack" || CROSSED.includes(answer.code), answer.message ?? answer.type);
}

async function edit(server, random, tokens) {
  const token = random() < 0.5 ? tokens.pop() : undefined;
  const client = await student(server, { run: `${random()}`, token });
  client.messages = null;
  for (let gesture = 0; gesture < 4; gesture++) {
    check(await client.send(anyEdit(random, SIZE, gesture)));
    await frames(client, 1);
  }
  check(await client.send({ cmd: "spawn", species: "dog", x: random(0, SIZE), y: 700, count: 1 }));
  check(await client.send({ cmd: "take", species: "dog" }));
  client.tell({ cmd: "steer", x: random(0, SIZE), y: random(0, SIZE) });
  await frames(client, 1);
  client.tell(anyEdit(random, SIZE, 9)); // It leaves before the answer.
  tokens.push(client.welcome.token);
  await client.close();
}

async function observe(server, random) {
  const client = await join(server);
  client.messages = null;
  const { head } = await client.sees("frame");
  check(await client.send({ cmd: "review", tick: Math.floor(random(0, head)), speed: 4 }));
  if (random() < 0.5) check(await client.send({ cmd: "live" }));
  await client.close();
}

async function request(server, path, options) {
  const response = await server.fetch(path, { key: server.teacherKey, ...options });
  const body = Buffer.from(await response.arrayBuffer());
  assert.ok(response.ok || response.status === 404, `${path}: ${body}`);
  return body;
}

async function download(server, tick) {
  const { animals } = JSON.parse(await request(server, "/r/main/state"));
  const { chunks } = JSON.parse(await request(server, `/r/main/chunks?from=${tick}`));
  const paths = [
    `state?tick=${tick}`,
    "measures",
    `animals/${animals[0].id}`,
    `export/tracks?from=${tick}`,
    "export/edits",
    "export/cases",
    ...chunks.slice(0, 1).map((it) => `chunks/${it.hash}`),
  ];
  await Promise.all([
    ...paths.map((path) => request(server, `/r/main/${path}`)),
    ...["/metrics", "/rooms", "/lessons", "/languages/es", "/"].map((path) =>
      request(server, path),
    ),
  ]);
}

async function useGroups(server) {
  const made = await request(server, "/rooms/main/groups", { json: { count: 1 } });
  const [{ name }] = JSON.parse(made).rooms;
  const visitor = await teacher(server, { room: name });
  await visitor.do({ cmd: "step", ticks: 5 });
  await request(server, `/r/${name}/backup`);
  await request(server, `/rooms/${name}`, { method: "DELETE" });
  await visitor.closed;
}

/** Starts the world afresh on a new branch, a little way back, and drops old history. */
async function beginCycle(boss, animals) {
  const { tick, branch } = boss.latest.frame;
  const points = [100, 300, 500, 700, 900, 1000].flatMap((y, row) =>
    (row % 2 ? [SIZE, 0] : [0, SIZE]).map((x) => [x, y]),
  );
  await boss.do(
    { cmd: "play", speed: -4 },
    seek(Math.max(0, tick - 20)),
    { cmd: "erase", shape: "square", size: 200, points, branch: true },
    ...churnWorld(animals).commands.filter((it) => it !== WOLF),
    { cmd: "trim", tick: Math.max(0, tick - 9000) },
    { cmd: "play" },
  );
  if (branch > 1) check(await boss.send({ cmd: "delete_branch", branch }));
}

/** Yields each round's number when it is over, for as long as it is asked to. */
export async function* churn(server, animals) {
  const [random, tokens] = [seeded(1), []];
  const boss = await teacher(server);
  boss.messages = null;
  await boss.do({ cmd: "step", ticks: 30 }, { cmd: "play" });
  for (let round = 1; ; round++) {
    await frames(boss, 1);
    if (round % ROUNDS_TO_A_CYCLE === 0) await beginCycle(boss, animals);
    await Promise.all([
      ...Array.from({ length: EACH }, () => edit(server, random, tokens)),
      ...Array.from({ length: EACH }, () => observe(server, random)),
      download(server, Math.max(0, boss.latest.frame.tick - 60)),
      round % ROUNDS_TO_A_CYCLE === 1 && useGroups(server),
    ]);
    yield round;
  }
}
