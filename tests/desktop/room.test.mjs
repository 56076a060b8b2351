// Inside a room: with a browser, as an observer, by keyboard, in the history, and on other screens.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { assertNear, launchBrowser, linkWith, stateWhere, User } from "../browser/browser.mjs";
import { bitmap } from "../support/bitmap.mjs";
import { teacher } from "../support/client.mjs";
import { newFile, newFolder, until } from "../support/programs.mjs";
import { serverFor } from "../support/server.mjs";
import { GRASS, ICE, SAND, WATER, windowIn } from "./window.mjs";

/** A paused room with a past of 300 ticks, and a scripted teacher in it. */
async function roomFor(t, scenario) {
  const server = await serverFor(t, { scenario: { commands: [{ cmd: "pause" }], ...scenario } });
  const other = await teacher(server, { name: "Mr Ito" });
  t.after(() => other.close());
  await other.do({ cmd: "step", ticks: 300 });
  return { server, other, when: (passes) => stateWhere(server, passes) };
}

test("a desktop and a browser edit one room, and draw it alike", async (t) => {
  const { server, when } = await roomFor(t, { terrain: "hills" });
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const user = await (await User.open(browser, linkWith(server, server.joinCode))).join("Bo");
  const window = await windowIn(t, server, server.joinCode);

  await window.choose("Terrain", "Ice");
  await window.dragMap([60, 100], [450, 100]);
  await user.seesGround(await user.place(256, 100), "ice");
  await user.pick("Terrain", "Sand");
  await user.stroke([60, 400], [450, 400]);
  await window.seesColour([256, 400], SAND);

  await window.xdo("mousemove", 5, 300);
  await user.page.mouse.move(5, 300);
  await user.drawn();
  const middle = await user.place(256, 130);
  const [side, theirs] = [200, await user.pixels(middle, 200)];
  await window.waitFor("the two pictures to agree", () => {
    const colourAt = window.picture();
    const [left, top] = window.place([256, 130]).map((at) => at - side / 2);
    let sum = 0;
    for (let at = 0; at < side * side; at += 7) {
      const ours = colourAt([left + (at % side), top + Math.floor(at / side)]);
      sum += Math.abs(ours[1] - theirs[4 * at + 1]);
    }
    return sum / ((side * side) / 7) < 3;
  });

  await user.slide("Playhead", 100);
  await window.sees("Bo moved the playhead.");
  await window.choose("Water");
  await window.dragMap([100, 250], [400, 250]);
  await window.click("Cancel");
  await window.seesColour([256, 250], GRASS);
  await window.dragMap([100, 300], [400, 300]);
  await window.sees(/^Bo took the room into the past/);
  assert.equal((await server.state()).branch, 1);
  await window.click("Start a branch");
  await when((state) => state.branch === 2 && state.biomes.water > 0 && state.biomes.ice === 0);
  await user.seesGround(await user.place(256, 300), "water");
  await user.close();
});

test("an observer has no tools, and reviews without moving the room", async (t) => {
  const { server, other } = await roomFor(t);
  await other.do({ cmd: "fill", biome: "ice", x: 1, y: 1 });
  const window = await windowIn(t, server);
  await window.seesColour([300, 300], ICE);
  assert.deepEqual(
    ["Animals", "Eraser", "Add a bookmark"].filter((it) => window.has(it)),
    [],
  );
  await window.clickMap([300, 300]);
  await window.sees("Private review.");
  await window.click("Rewind ×4");
  await window.control("Playhead", { value: "0" });
  await window.seesColour([300, 300], GRASS);
  assert.equal((await server.state()).tick, 300);
  await window.clickMap([300, 300]);
  await window.control("Playhead", { value: "300" });
});

test("everything on the map can be done from the keyboard", async (t) => {
  const { server, when } = await roomFor(t);
  const window = await windowIn(t, server, server.joinCode);
  await window.xdo("mousemove", 5, 5);
  await window.press(..."Tab ".repeat(5).trim().split(" "), "Right");
  await window.control("Terrain", { on: true, focused: true });
  await window.press("Tab", "Tab", "Return", "m");
  await window.holding("Return", () => window.press("Right", "Right", "Right"));
  await when((state) => state.biomes.sand > 2500);
  await window.press("3", "Return", "w");
  assertNear((await when((state) => state.waypoints.fox)).animals[0], [292, 256], 50);
  await window.press("Escape", "n", "f");
  await window.control("Follow", { on: true });
  await window.sees("Fox 1");
  await window.press("comma", "comma");
  await when((state) => state.tick === 298);
  await window.press("l");
  await when((state) => !state.paused);
  await window.press("p", "question");
  await window.sees("Pause or play");
  await when((state) => state.paused);
  await window.press("Escape", "v");
  await window.sees(server.joinCode);
  await window.control("Population of Fox");
  await window.clicks("Show the join code", "Show a chart");
  await window.seesNo(server.joinCode);
  await window.seesNo("Population (animals)");

  await window.press("Escape");
  await window.choose("Behaviour");
  const boxes = ({ controls }) => controls.map(({ box }) => box).join();
  while ((await window.control("Time between meals")).box[3] <= 0) {
    const before = boxes(window.shown);
    await window.xdo("mousemove", 100, 400, "click", 5);
    await window.waitFor("the panel to scroll", (shown) => boxes(shown) !== before);
  }
  await window.click("Cohesion", 0.5);
  await window.press("Home", "Right");
  await when(({ params }) => params.fox.cohesion > 0 && params.fox.cohesion < 0.2);
});

test("branches and bookmarks can be made, named, visited and deleted", async (t) => {
  const { server, other, when } = await roomFor(t);
  const window = await windowIn(t, server, server.teacherKey);
  await window.click("Add a bookmark");
  await window.fill("Name", "The end");
  await window.press("Return");
  await window.control("Go to The end, 0:10");
  await window.click("Playhead", 0.5);
  await window.sees("In the past.");
  await window.choose("Terrain", "Raise");
  const before = await server.state();
  await window.dragMap([200, 200], [220, 200]);
  await when((state) => state.branch === 2 && state.hash !== before.hash);

  await window.click("Review Main");
  await window.sees("Private review.");
  await window.click("Back to the room");
  await window.click("Branches and bookmarks");
  await window.click("Rename Branch 2");
  await window.fill("Name", "A hill");
  await window.click("Save");
  await window.click("Take the room to The end");
  await when((state) => state.branch === 1 && state.tick === 300);
  await window.click("Branches and bookmarks");
  await window.click("Delete A hill");
  await window.click("Delete");
  await window.click("Delete The end");
  await window.click("Delete");
  await other.sees("timeline", (it) => it.branches.length === 1 && it.bookmarks.length === 0);
});

test("on a dense screen and in a resized window, paint still lands under the pointer", async (t) => {
  const { server, when } = await roomFor(t);
  const options = { size: [2200, 1300], args: ["--scale", 2] };
  const window = await windowIn(t, server, server.joinCode, options);
  assert.deepEqual((await window.control("Menu")).box.slice(2), [72, 72]);
  await window.xdo("search", "--onlyvisible", "--name", "HerdSim", "windowsize", 1800, 1120);
  await window.waitFor("the new size", ({ controls }) =>
    controls.some(({ name, box }) => name === "Undo" && box[0] + box[2] < 1800),
  );
  await window.choose("Terrain", "Water");
  await window.clickMap([400, 100]);
  await window.seesColour([390, 90], WATER);
  await window.choose("Tree");
  await window.clickMap([300, 450]);
  assertNear((await when((state) => state.obstacles.length)).obstacles[0], [300, 450], 1);
});

/** A WAV file of one constant sample. */
function flatWave(sample) {
  const file = Buffer.alloc(44 + 44100, Buffer.from(Int16Array.of(sample).buffer));
  file.write("RIFF....WAVEfmt ", "latin1");
  const fields = {
    4: file.length - 8,
    16: 16,
    20: 0x20001,
    24: 44100,
    28: 4 * 44100,
    32: 0x100004,
    40: 44100,
  };
  file.write("data", 36);
  for (const [at, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(at));
  return file;
}

test("sound is off until asked for, and the system's chooser picks music or a heightmap", async (t) => {
  const { server } = await roomFor(t);
  const music = dirname(newFile("1 broken.mp3", "Not music"));
  writeFileSync(join(music, "2 tune.WAV"), flatWave(1234));
  const image = newFile(
    "ramp.bmp",
    bitmap(40, 40, (x) => [x, x, x]),
  );
  const [tools, heard] = [newFolder(), join(newFolder(), "heard.raw")];
  const chooser = `#!/bin/sh\ncase "$*" in *--directory) echo '${music}';; *) echo '${image}';; esac\n`;
  writeFileSync(join(tools, "zenity"), chooser, { mode: 0o755 });
  const env = { PATH: tools, SDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: heard };
  const samples = () => {
    const bytes = existsSync(heard) ? readFileSync(heard) : Buffer.of();
    return new Int16Array(Uint8Array.from(bytes.subarray(0, bytes.length & ~1)).buffer);
  };

  const window = await windowIn(t, server, server.teacherKey, { env });
  await window.click("Menu");
  assert.ok(!existsSync(heard));
  await window.choose("Sound");
  await until("the soundtrack", () => samples().some((sample) => sample > 100));
  await window.choose("Play a folder of music");
  await until("the tune", () => samples().filter((sample) => sample === 1234).length > 10000);
  await window.click("New room");
  await window.click("Upload Heightmap");
  await window.control("Delete this upload");
});
