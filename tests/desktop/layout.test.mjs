// On small screens and at large scales, every control is in the window, and none is on the map.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { seek, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { windowIn } from "./window.mjs";

const ALWAYS = [
  "Undo",
  "Show the whole world",
  "Rewind ×4",
  "Branches and bookmarks",
  "Eraser",
  "Menu",
];
const overlap = ([x, y, width, height], [left, top, wide, high]) =>
  x < left + wide && left < x + width && y < top + high && top < y + height;

for (const [size, ...args] of [[[800, 600]], [[1024, 600]], [[1920, 1080], "--scale", 2]])
  test(`it fits ${size.join("×")} ${args.join(" ")}`, async (t) => {
    const server = await serverFor(t, { scenario: {} });
    const key = server.teacherKey;
    await server.fetch("/rooms", { key, json: { name: "herds", lesson: "herds" } });
    const boss = await teacher(server, { room: "herds" });
    await boss.do(step(60), seek(30), {
      cmd: "announce",
      text: "Pens down, and look at the herd.",
    });
    const window = await windowIn(t, server, key, { room: "herds", size, args });
    async function assertInSight(name) {
      const [x, y, width, height] = (await window.control(name)).box;
      assert.ok(height >= 24 && x >= 0 && x + width <= size[0] && y + height <= size[1], name);
    }
    await window.sees("In the past.");
    await window.press("n");
    await window.control("Deselect");
    window.shoot(`layout-${size[0]}`);
    for (const name of ALWAYS) await assertInSight(name);
    const map = await window.control("Map");
    const over = window.shown.controls.filter(
      (it) => it.name !== "Map" && overlap(it.box, map.box),
    );
    assert.deepEqual(over, []);

    await window.clicks("Menu", "New room");
    await assertInSight("Start Simulation");
    window.shoot(`loader-${size[0]}`);
  });
