// The laboratory: charts, the inspector, foraging, exports and lessons, held to the server's values.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { constants, inflateSync } from "node:zlib";
import { inSteps, launchBrowser, linkWith, stateWhere, userFor } from "../browser/browser.mjs";
import { teacher } from "../support/client.mjs";
import { newFolder } from "../support/programs.mjs";
import { CROWD, EMPTY, LONG_TRACKS } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { GRASS, windowFor, windowIn } from "./window.mjs";

const PANEL = [160, 400];
const STRAW = (red, green, blue) => red > green - 10 && green > blue + 20;
const commands = [
  { cmd: "spawn", species: "sheep", x: 256, y: 256, count: 30, radius: 60 },
  { cmd: "pause" },
];

/** Waits until the inspector's card shows what a route says, and returns that. */
async function seesInspection(window, server, route) {
  const found = await (await server.fetch(route)).json();
  const { animal, neighbours, rules } = found;
  const size = (vector) => Math.hypot(...vector).toFixed(2);
  const acting = rules.filter(({ asked }) => Math.hypot(...asked) > 0);
  assert.ok(acting.length > 0);
  const wanted = [
    ["Speed", `${Math.hypot(animal.vx, animal.vy).toFixed(1)} px/s`],
    ["Herd", `no. ${animal.herd}`],
    ["Energy", `${Math.round(animal.energy)}%`],
    ...neighbours.map(({ label, count }) => [label, `${count}`]),
    ...acting.map(({ label, used, asked }) => [label, `${size(used)} / ${size(asked)}`]),
  ];
  for (const [name, value] of wanted) await window.control(name, { value });
  return found;
}

test("a teacher measures, inspects, lets the sheep graze, and takes it home", async (t) => {
  const server = await serverFor(t, { scenario: { commands } });
  const clock = await teacher(server);
  t.after(() => clock.close());
  const home = newFolder();
  const downloads = join(home, "Downloads");
  mkdirSync(downloads);
  const env = { HOME: home, XDG_CONFIG_HOME: home };
  const window = await windowIn(t, server, server.teacherKey, { env });
  const when = (passes) => stateWhere(server, passes);
  const step = inSteps(t);

  async function seesFigures(tick) {
    const { series } = await (await server.fetch(`/r/main/measures?from=${tick}`)).json();
    await window.control("Population of Sheep", { value: `${series.sheep.population[0]}` });
    const value = series.sheep.polarisation[0].toFixed(2);
    await window.control("Polarisation of Sheep", { value });
  }

  await step("the charts follow the world, a rewind and a branch", async () => {
    await window.choose("Measure");
    await seesFigures(0);
    await clock.do({ cmd: "step", ticks: 150 });
    await clock.do({ cmd: "spawn", species: "fox", x: 60, y: 60 });
    await clock.do({ cmd: "step", ticks: 150 });
    await seesFigures(300);
    await window.control("Population of Fox", { value: "1" });
    await window.control("Edits at 0:05", { value: "Animals added" });

    await clock.do({ cmd: "seek", tick: 90 });
    await seesFigures(90);
    const [left, top, width] = (await window.control("Time in the chart of Population")).box;
    const playhead = [Math.round(left + 0.3 * width), top + 40];
    await window.waitFor("the line", () => `${window.picture()(playhead)}` === "207,132,8");
    await window.click("Time in the chart of Population", 0.65);
    await when(({ tick }) => Math.abs(tick - 195) <= 2);
    await clock.do({ cmd: "seek", tick: 60 });
    await clock.do({ cmd: "scatter", species: "sheep", count: 5, branch: true });
    await window.control("Population of Sheep", { value: "35" });
    assert.ok(!window.has("Fox"));

    await window.click("Polarisation (0 to 1)");
    await window.click("Largest herd");
    await window.control("Largest herd of Sheep");
    await window.click("Remove the chart of Largest herd");
    await window.waitFor("one chart", () => !window.has("Largest herd of Sheep"));
  });

  await step("the inspector shows what the step uses", async () => {
    await window.press("n");
    await seesInspection(window, server, "/r/main/animals/1");
    await clock.do({ cmd: "step", ticks: 20 });
    await seesInspection(window, server, "/r/main/animals/1");
    await window.click("Deselect");
  });

  await step("trails and density come and go", async () => {
    const hot = (red, green) => red > green + 20;
    const count = (passes) => {
      const colourAt = window.picture();
      const points = Array.from({ length: 1e4 }, (_, i) => [156 + 2 * (i % 100), 156 + i / 50]);
      return points.filter((point) => passes(...colourAt(window.place(point)))).length;
    };
    const before = count(hot);
    await window.press("d", "t");
    await window.control("Trails", { on: true });
    await window.waitFor("a glow", () => count(hot) > before + 100);
    await window.press("d", "t");
    await window.waitFor("no glow", () => count(hot) <= before);
  });

  await step("with foraging on, the grass under a herd turns to straw", async () => {
    await window.choose("Behaviour", "Foraging and life cycle");
    await window.click("Regrowth", 1);
    await when(({ foraging, regrowth }) => foraging && regrowth === 3600);
    await window.control("Regrowth", { value: "3600 s" });
    await clock.do({ cmd: "set", species: "sheep", param: "appetite", value: 100 });
    await clock.do({ cmd: "set", species: "sheep", param: "food-value", value: 0 });
    await clock.do({ cmd: "spawn", species: "sheep", x: 440, y: 440, count: 80, radius: 30 });
    await clock.do({ cmd: "step", ticks: 150 });
    await clock.do({ cmd: "erase", shape: "square", size: 200, points: [[440, 440]] });
    await window.seesColour([440, 440], STRAW);
    await window.seesColour([30, 480], GRASS);
    await window.click("Foraging and life cycle");
    await window.seesColour([440, 440], GRASS);
  });

  await step("files are the server's own, and replace nothing", async () => {
    writeFileSync(join(downloads, "main-branch-2-measures.csv"), "mine");
    await window.choose("Measure");
    await window.scrollTo("Picture (PNG)", PANEL);
    async function save(button, file) {
      await window.click(button);
      await window.sees(`Saved as ${join(downloads, file)}`);
      return readFileSync(join(downloads, file));
    }
    for (const [button, name, file] of [
      ["Measures (CSV)", "measures", "main-branch-2-measures-2.csv"],
      ["Tracks (CSV)", "tracks", "main-branch-2-tracks.csv"],
      ["Edit log (CSV)", "edits", "main-branch-2-edits.csv"],
      ["Scenario", "scenario", "main-branch-2-scenario.json"],
    ]) {
      const response = await server.fetch(`/r/main/export/${name}`);
      assert.deepEqual(await save(button, file), Buffer.from(await response.arrayBuffer()));
    }
    assert.equal(readFileSync(join(downloads, "main-branch-2-measures.csv"), "utf8"), "mine");

    const png = await save("Picture (PNG)", "main-branch-2.png");
    const side = Math.round(512 * window.shown.map.scale);
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [side, side]);
    const at = png.indexOf("IDAT");
    const chunk = png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4));
    const first = inflateSync(chunk, { finishFlush: constants.Z_SYNC_FLUSH });
    assert.ok(GRASS(...first.subarray(1, 4)) && first[4] === 255);
    assert.equal(readdirSync(downloads).length, 6);
    const { mode } = statSync(join(downloads, "main-branch-2-edits.csv"));
    assert.equal(mode & 0o777, 0o666 & ~process.umask());

    rmSync(downloads, { recursive: true });
    await window.click("Scenario");
    await window.sees(/^Cannot write .*main-branch-2-scenario\.json: No such file/);
  });
});

test("tracks that are too long are offered thinner, here and on the page", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const clock = await teacher(server);
  t.after(() => clock.close());
  await clock.do(...LONG_TRACKS);
  const expected = await (await server.fetch("/r/main/export/tracks?every=300")).text();
  assert.equal(expected.trimEnd().split("\n").length, 1 + CROWD);
  const advice = "Those tracks are too long for one file. Try again, for fewer rows.";

  const home = newFolder();
  const env = { HOME: home, XDG_CONFIG_HOME: home };
  const window = await windowIn(t, server, server.teacherKey, { env });
  await window.choose("Measure");
  await window.sees(/^At /); // The charts push the buttons down.
  await window.scrollTo("Picture (PNG)", PANEL);
  await window.click("Tracks (CSV)");
  await window.sees(advice);
  await window.click("Tracks (CSV)");
  await window.sees(`Saved as ${join(home, "main-branch-1-tracks.csv")}`);
  assert.equal(readFileSync(join(home, "main-branch-1-tracks.csv"), "utf8"), expected);

  const browser = await launchBrowser();
  const user = await userFor(t, browser, linkWith(server, server.teacherKey));
  t.after(() => browser.close());
  await user.join("Teacher");
  await user.pick("Measure");
  await user.press("Tracks");
  await user.sees(advice);
  await user.sees("Tracks have each animal every 10 seconds.");
  assert.equal(`${(await user.download("Tracks")).bytes}`, expected);
});

test("an observer measures and inspects in a private review", async (t) => {
  const server = await serverFor(t, { scenario: { commands } });
  const clock = await teacher(server);
  t.after(() => clock.close());
  await clock.do({ cmd: "step", ticks: 300 });
  const window = await windowIn(t, server);
  await window.click("Measure and Class");
  await window.click("Time in the chart of Population", 0.25);
  await window.sees("Private review.");
  const { value: tick } = await window.control("Playhead");
  assert.ok(Math.abs(tick - 75) <= 2);
  await window.press("n");
  await seesInspection(window, server, `/r/main/animals/1?tick=${tick}`);
  assert.equal((await server.state()).tick, 300);
});

test("playing alone, a lesson starts from the loader with its words and its charts", async (t) => {
  const window = await windowFor(t, ["--alone"]);
  await window.choose("Start from a lesson");
  await window.clicks("Topic", "Topic");
  await window.control("6. Predators and prey", { on: true });
  await window.clicks("Age");
  await window.control("15. Be the fox", { on: true });
  await window.clicks("Age", "Age", "Age", "Topic", "Topic", "Topic");
  await window.choose("4. Order and noise");
  const { lesson } = JSON.parse(
    readFileSync(new URL("../../assets/lessons/4-order-and-noise.json", import.meta.url), "utf8"),
  );
  await window.sees(lesson.question);
  await window.click("Start Simulation");
  await window.sees("order-and-noise · Teacher");
  await window.sees(lesson.question);
  for (const text of lesson.steps) {
    await window.sees(text);
    if (text !== lesson.steps.at(-1)) await window.click("Next step");
  }
  assert.ok(!window.shown.texts.some((text) => text === lesson.note || text === "New here?"));
  await window.click("Teacher's note");
  await window.sees(lesson.note);
  await window.click(lesson.title);
  await window.seesNo(lesson.question);
  await window.choose("Measure");
  await window.control("Polarisation of Sheep");
  assert.ok(!window.has("Population of Sheep"));
});
