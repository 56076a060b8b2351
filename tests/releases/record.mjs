// Usage: record.mjs FOLDER. Records a conversation with today's programs, and the room that it leaves,
// for every later release to be held to. Run it once for a new version of the protocol or the room
// file, and never again for that folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertSees } from "../support/picture.mjs";
import { EVERY_EDIT, mixed, PAUSE, seek, step, stripe, tree } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { Conversation, toJson } from "./conversation.mjs";
import { readRoom } from "./room.mjs";

const scenario = mixed(2, {
  terrain: "flat",
  size: 256,
  lesson: {
    title: "Herds",
    question: "Why?",
    topic: "movement",
    age: 8,
    steps: ["Play."],
    questions: [{ kind: "text" }],
    measures: ["herds"],
    note: "So.",
  },
});
scenario.commands.push({ at: 50, ...tree(30, 30) });

const says = (who, ...commands) => commands.map((command) => ({ who, says: command }));
const hears = (who, ...types) => types.map((type) => ({ who, hears: type }));
const gets = (...paths) => paths.map((path) => ({ path }));
const asTeacher = (path, more) => ({ path, key: "$TEACHER_KEY", ...more });
const herdctl = (...args) => ({ program: "herdctl", args });
const camera = { camera_x: 128, camera_y: 128, camera_span: 256 };
const PEN = [
  [150, 150],
  [220, 150],
  [220, 220],
];
const member = "$MEMBER_Zoë";

const turns = [
  ...says("Ada", { cmd: "hello", name: "Ada", key: "$TEACHER_KEY", run: "a", protocol: 1 }),
  ...says("Zoë", { cmd: "hello", name: "Zoë", key: "$JOIN_CODE" }),
  ...says("visitor", { cmd: "hello", x: 0, y: 0, width: 256, height: 256, pixels: 512 }, tree(9)),
  ...says("stranger", { cmd: "hello", key: "WRONG1" }),
  ...says("Zoë", ...EVERY_EDIT, { ...tree(50), gesture: 7 }, { cmd: "undo" }),
  ...says("Zoë", { cmd: "cursor", x: 1, y: 2, ...camera }, { cmd: "trim", tick: 0 }),
  ...hears("Ada", "cursors"),
  ...says(
    "Ada",
    { cmd: "model", model: 2 },
    { cmd: "habitat", species: "sheep", biome: "sand", liking: 0.5 },
    { cmd: "newcomers", on: true },
    { cmd: "species", name: "bat", like: "fox", label: "Bat", look: "bat", flies: true },
    { cmd: "relation", species: "bat", other: "swallow", eats: true },
    { cmd: "scatter", species: "bat", count: 2 },
    { cmd: "label", species: "bat", label: "Night bat" },
    { cmd: "fence", points: PEN },
    { cmd: "gate", x: 180, y: 150, width: 20 },
    { cmd: "zone", name: "Pen", points: PEN },
    { cmd: "nest", x: 60, y: 200 },
    { cmd: "food", x: 80, y: 200 },
    { cmd: "spawn", species: "ant", x: 60, y: 200, count: 40 },
    { cmd: "inherit", species: "sheep", param: "max-velocity" },
    { cmd: "disease" },
    { cmd: "infect", species: "sheep", count: 1 },
    { cmd: "vaccinate", species: "elephant", share: 1 },
    { cmd: "spawn", species: "dog", x: 200, y: 200, count: 1 },
    { cmd: "take", species: "dog" },
    { cmd: "steer", x: 100, y: 100 },
    { cmd: "look" },
    { cmd: "activity" },
  ),
  { path: "/r/main/answers/1", key: "$TOKEN_Zoë", method: "PUT", json: { text: "They flock." } },
  ...says(
    "Ada",
    { cmd: "spawn", species: "dodo", x: 1, y: 1 },
    { cmd: "foraging", on: true, regrowth: 60 },
    step(130),
    { cmd: "release" },
    { cmd: "bookmark", name: "Grazed" },
    { cmd: "bookmark", tick: 10 },
    { cmd: "delete_bookmark", bookmark: 2 },
    seek(40),
    tree(70),
    { ...stripe("sand", 200), branch: true },
    { cmd: "name_branch", branch: 2, name: "Sand" },
    { cmd: "release" },
    step(20),
    seek(45),
    { ...tree(80), branch: true },
    { cmd: "checkout", branch: 2 },
    { cmd: "delete_branch", branch: 3 },
    { cmd: "checkout", branch: 3 },
    { cmd: "revert", member, seq: 20 },
    { cmd: "trim", tick: 0 },
    PAUSE,
    { cmd: "policy", preset: "lesson", share: 5, locked: true },
    { cmd: "member", member, muted: true },
    { cmd: "announce", text: "Look at the sand." },
    { cmd: "gather", ...camera },
    { cmd: "ping" },
  ),
  ...says("again", { cmd: "hello", token: "$TOKEN_Zoë" }, tree(60)),
  ...says(
    "visitor",
    { cmd: "view", all: true },
    { cmd: "review", branch: 1, tick: 100, speed: 0 },
    { cmd: "live" },
  ),
  ...hears("again", "policy", "people", "timeline", "frame", "ground"), // Who came last, has the latest.
  ...hears("visitor", "gather"),
  ...gets("/healthz", "/metrics", "/terrains", "/terrains/flat/preview", "/lessons", "/nowhere"),
  ...gets("/lessons/herds", "/languages", "/r/main/species/bat", "/r/main/export/cases"),
  ...gets(
    ...["state", "state?tick=0", "measures?branch=1", "animals/1", "chunks?to=0"]
      .concat(["measures", "tracks", "edits", "scenario"].map((what) => `export/${what}`))
      .map((path) => `/r/main/${path}`),
  ),
  { path: "/join", json: { code: "$JOIN_CODE" } },
  ...["backup", "answers", "gradebook", "experiments"].map((path) => asTeacher(`/r/main/${path}`)),
  asTeacher("/r/main/experiments?estimate=true", {
    json: { vary: ["sheep.noise=0,1"], ticks: 30, seeds: 2 },
  }),
  asTeacher("/lessons/own", { method: "PUT", json: { lesson: { title: "Own" } } }),
  asTeacher("/colleagues", { json: { name: "kim" } }),
  asTeacher("/rooms", { json: { name: "year-9", lesson: "herds", preset: "lesson" } }),
  asTeacher("/rooms/year-9/groups", { json: { count: 1 } }),
  asTeacher("/rooms/year-9-1", { method: "DELETE" }),
  asTeacher("/rooms/year-9/rename", { json: { name: "year-10" } }),
  asTeacher("/rooms/year-10/archive", { json: {} }),
  asTeacher("/rooms"),
  asTeacher("/rooms/year-10/restore", { json: {} }),
  herdctl("state", "--url", "$URL"),
  herdctl("watch", "--url", "$URL", "--count", "1"),
  { ...herdctl("send", "--url", "$URL"), input: '{"cmd":"ping","id":"a"}\n' },
  herdctl("run", "$SCENARIO", "--ticks", "0"),
  herdctl("sweep", "$SCENARIO", "--ticks", "1", "--vary", "sheep.noise=0,1"),
  { program: "herdd", args: ["--help"] },
  ..."run sweep terrain verify send state watch export backup snapshot doctor"
    .split(" ")
    .map((command) => herdctl(command, "--help")),
];

/** How long these lists are is up to the rules, so a conversation keeps only so much of each. */
const KEPT = { animals: 1, chunks: 1, ids: 0 };
const shorten = (key, item) =>
  key in KEPT && Array.isArray(item) ? item.slice(0, KEPT[key]) : item;

const folder = process.argv[2];
mkdirSync(folder);
const save = (name, text) => writeFileSync(join(folder, name), text);
const lines = (items) => `${items.map(toJson).join("\n")}\n`;

const server = await startServer({ scenario });
const conversation = new Conversation(server, scenario);
const recorded = [];
for (const turn of turns)
  recorded.push({ turn, outcome: JSON.parse(toJson(await conversation.take(turn)), shorten) });
save("conversation.jsonl", lines([scenario, ...recorded]));

const [teacher, state] = [conversation.clients.Ada, await server.state()];
await assertSees(
  teacher,
  state,
  (frame) => frame.seq === conversation.clients.again.latest.frame.seq,
);
save("stream.jsonl", lines([state, ...teacher.messages]));

const backup = await server.fetch("/r/main/backup", { key: server.teacherKey });
save("room.herd", Buffer.from(await backup.arrayBuffer()));
save("room.jsonl", lines([await readRoom(server)]));
await server.stop();
