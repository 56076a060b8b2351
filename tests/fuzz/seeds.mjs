// Sound inputs for each fuzz target to start from. They come from a real server, so that they keep
// up with the formats.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "@msgpack/msgpack";
import { student, teacher } from "../support/client.mjs";
import { repository } from "../support/programs.mjs";
import { EVERY_EDIT, mixed, seek, step, tree } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";

const FORAGE = { cmd: "foraging", on: true, regrowth: 20 };
const EDITS = [
  ...EVERY_EDIT,
  {
    cmd: "fence",
    points: [
      [20, 20],
      [120, 30],
      [60, 90],
    ],
  },
  { cmd: "gate", x: 70, y: 25, width: 20 },
  {
    cmd: "zone",
    name: "Pen",
    points: [
      [20, 20],
      [120, 30],
      [60, 90],
    ],
  },
  { cmd: "inherit", species: "sheep", param: "shade", spread: 0.3, mutation: 0.1 },
  { cmd: "disease", range: 30, transmission: 0.9, duration: 1, lethality: 0.5 },
  { cmd: "infect", x: 50, y: 50, count: 2 },
  { cmd: "vaccinate", species: "sheep", share: 0.3 },
  { cmd: "nest", x: 60, y: 50 },
  { cmd: "food", x: 70, y: 50, amount: 5 },
  { cmd: "spawn", species: "ant", x: 60, y: 50, count: 5 },
  { cmd: "erase", size: 30, points: [[60, 40]] },
  { cmd: "remove_zone", name: "Pen" },
  { cmd: "species", name: "bat", like: "fox", label: "Bat", look: "bat", flies: true, home: "ice" },
  { cmd: "relation", species: "bat", other: "swallow", eats: true, feared: true },
  { cmd: "scatter", species: "bat", count: 2 },
  { cmd: "species", name: "yak", like: "sheep", colour: "#806040", size: 20 },
  { cmd: "remove_species", species: "bat", erase: true },
  { cmd: "waypoint", species: "sheep", x: 9, y: 9, mine: true },
];
const STEERING = [
  { cmd: "take", species: "sheep" },
  { cmd: "steer", x: 90, y: 20 },
  { cmd: "look" },
];
const OTHER_COMMANDS = [
  { cmd: "label", species: "yak", label: "Yak", hidden: true },
  { cmd: "bookmark", name: "Fox" },
  { cmd: "policy", preset: "lesson" },
  { cmd: "announce", text: "Look" },
  { cmd: "review", tick: 1, speed: 1 },
  { cmd: "live" },
];
const TYPED = [
  "https://[::1]:8443/biology/r/year-9/#key=K7M2QX",
  "lab-7:8080",
  "sheep.view-angle=20:180:20,5",
  "fox.count=1,2",
  "yak.size=4:20:4",
  "regrowth=10:30",
  "gate.width=15,30",
  "disease.range=5",
  "sheep.shade.spread=0,0.2",
];

function sized(bytes) {
  const length = [];
  let left = bytes.length;
  for (; left > 127; left >>= 7) length.push((left & 127) | 128);
  return Buffer.concat([Buffer.from([...length, left]), bytes]);
}

function filesIn(folder) {
  const path = join(repository, folder);
  return readdirSync(path).map((name) => readFileSync(join(path, name)));
}

/** A short lesson with every kind of edit, as its teacher hears it. */
async function teach(server, room) {
  const boss = await teacher(server, { room });
  await student(server, { room, key: server.teacherKey });
  for (const edit of [FORAGE, ...STEERING, ...EDITS]) await boss.do(edit, step(1));
  for (let left = EDITS.length; left > 0; left--) await boss.do({ cmd: "undo" });
  await boss.do(step(120), ...OTHER_COMMANDS);
  return boss;
}

/** What only a large world is sent, in a world small enough to be quick. */
function viewedWorld(welcome) {
  const { size, views, patches } = JSON.parse(
    readFileSync(join(repository, "tests/fixtures/vectors.json")),
  );
  const carry = (type) => (it) => ({ type, key: it.key, data: Buffer.from(it.data, "hex") });
  return [{ ...welcome, size }, ...views.map(carry("frame")), ...patches.map(carry("ground"))];
}

function runsOfFrames(messages) {
  const runs = [];
  for (const { type, key, data } of messages) {
    if (type !== "frame") continue;
    if (key) runs.push([]);
    runs.at(-1).push(Buffer.from([key ? 1 : 0]), sized(data));
  }
  return runs.map((parts) => Buffer.concat(parts));
}

/** After the welcome and a first picture, a few messages at a time. */
function conversations(messages) {
  const start = messages.findIndex((it) => it.type === "frame") + 1;
  const opening = messages.slice(0, start).filter((it) => it.type !== "ground");
  const parts = [];
  for (let at = 1; at < messages.length; at += 8) parts.push(messages.slice(at, at + 8));
  return parts.map((part) => Buffer.concat([...opening, ...part].map((it) => sized(encode(it)))));
}

/** A map from each target's name to a list of inputs. */
export async function makeSeeds() {
  const server = await startServer({ scenario: mixed(2, { size: 256, terrain: "flat" }) });
  const bytes = async (path) => Buffer.from(await (await server.fetch(path)).arrayBuffer());
  const json = async (path) => JSON.parse(await bytes(path));
  const boss = await teach(server, "main");
  const { chunks } = await json("/r/main/chunks");
  const { commands } = await json("/r/main/export/scenario");
  const worlds = [1, 9, 100].map((tick) => json(`/r/main/export/scenario?from=${tick}`));
  const wide = { name: "wide", ...mixed(4, { size: 1024, terrain: "flat" }) };
  await server.fetch("/rooms", { key: server.teacherKey, json: wide });
  const viewed = viewedWorld(boss.welcome);
  const seeds = {
    checkpoint: (await Promise.all(worlds)).map((it) => Buffer.from(it.world, "base64")),
    chunk: await Promise.all(chunks.map((it) => bytes(`/r/main/chunks/${it.hash}`))),
    frame: runsOfFrames([...(await teach(server, "wide")).messages, ...viewed]),
    grid: ["ncols 3\r\nnrows 2\nyllcorner 47\ncellsize 0,01\nNODATA_value -1\n1.5 2 3\n4 -1 6\n"],
    raw: [8, 18, 288].map((size) => Buffer.from(Array.from({ length: size }, (_, i) => 7 * i))),
    zip: filesIn("tests/fuzz/inputs/zip"),
    image: [
      await bytes("/terrains/hills/preview?pixels=32"),
      ...filesIn("tests/unit/terrain/fixtures"),
    ],
    message: [
      { cmd: "hello", name: "Ada" },
      FORAGE,
      seek(1),
      ...STEERING,
      ...EDITS,
      ...OTHER_COMMANDS,
    ].map((it) => encode(it)),
    restore: commands.filter((it) => it.effect).map((it) => Buffer.from(it.effect, "base64")),
    scenario: [
      ...filesIn("assets/lessons"),
      ...EVERY_EDIT.map((it) => JSON.stringify({ commands: [it] })),
      Buffer.from(`\uFEFF// Typed.\r\n{“seed”: 2, /* and */ "size": 300,}`, "utf16le"),
    ],
    typing: TYPED,
    catalogue: [
      '#, fuzzy\nmsgid "a"\nmsgstr "b"\n\nmsgid "No {1} in {2}."\nmsgstr ""\n"{2}: \\"{1}\\""\n',
      'msgctxt "count.group"\nmsgid "{count} group"\nmsgid_plural "x"\nmsgstr[0] "{count}"\nmsgstr[1] "y"',
    ],
  };
  await boss.do(seek(5), { ...tree(9), branch: true });
  seeds.client = [boss.messages, viewed].flatMap(conversations);
  await server.stop();
  return seeds;
}
