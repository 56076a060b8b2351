// A world with more animals than a viewer is sent: the herds' sample from afar, and all from near.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { PAUSE, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { GRASS, SAND, windowIn } from "./window.mjs";

// About the least that needs patches, and a sample even while paused.
const SIZE = 1536;
const SHEEP = 25500;
const FOX = { x: 1020, y: 1300 }; // Four pixels short of a region's border.
const NOTE = "Showing a sample of the herds. Zoom in to see every animal.";
const flocks = [256, 768, 1280].flatMap((x) =>
  [256, 768].map((y) => ({ cmd: "spawn", species: "sheep", count: SHEEP / 6, x, y, radius: 250 })),
);
const fox = { cmd: "spawn", species: "fox", count: 1, ...FOX, radius: 0, vx: 30, vy: 0 };
const ORANGE = (red, green, blue) => red > green + 80 && green > blue;

/** Of a process, in clock ticks. */
function processorTime({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13);
  return Number(user) + Number(system);
}

test("a student looks over a large world, paints it, and follows one animal", async (t) => {
  const server = await serverFor(t, {
    scenario: { size: SIZE, commands: [...flocks, fox, PAUSE] },
  });
  const script = await teacher(server, { pixels: 1 });
  t.after(() => script.close());
  const window = await windowIn(t, server, server.joinCode);
  await window.sees(NOTE);
  await window.control("Sheep", { value: "25,500" });
  await window.seesColour([FOX.x, FOX.y], ORANGE);
  await window.seesColour([400, 1200], GRASS);
  await script.do({ cmd: "paint", biome: "sand", size: 60, points: [[400, 1200]] });
  await window.seesColour([400, 1200], SAND);

  // The inspector goes on working in a closed room whose code has changed.
  await script.do({ cmd: "policy", observers: false }, { cmd: "new_code" });
  await window.clickMap([FOX.x, FOX.y - 5]);
  await window.sees(`Fox ${SHEEP + 1}`);
  await window.control("Speed", { value: "30.0 px/s" });
  await window.click("Follow");
  await window.seesNo(NOTE);
  await script.do(step(10));
  const response = await server.fetch(`/r/main/animals/${SHEEP + 1}`, { key: server.teacherKey });
  const { animal } = await response.json();
  assert.ok(animal.x > 1024);
  await script.sees("cursors", ({ cursors }) =>
    cursors.some(([, , , x, y]) => Math.hypot(x - animal.x, y - animal.y) < 1.5),
  );

  await window.click("Show the whole world");
  await window.sees(NOTE);
  let [used, since] = [0, 0];
  await window.waitFor("the window to use no processor time", () => {
    const now = processorTime(window.process.child);
    if (now !== used) [used, since] = [now, Date.now()];
    return Date.now() - since > 400;
  });
});
