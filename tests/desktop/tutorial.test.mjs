// The nine steps of the tutorial, with real input events, each checked in the server's state.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, inSteps, stateWhere } from "../browser/browser.mjs";
import { teacher } from "../support/client.mjs";
import { serverFor } from "../support/server.mjs";
import { ICE, SAND, WATER, windowIn } from "./window.mjs";

const ROOM = { room: "lesson" };
const of = (state, name) => state.animals.filter(({ species }) => species === name);
const herdCount = (state) => new Set(of(state, "sheep").map(({ herd }) => herd)).size;
const meanX = (state) => of(state, "sheep").reduce((sum, { x }, _, all) => sum + x / all.length, 0);

test("the tutorial", async (t) => {
  const server = await serverFor(t, { scenario: {} });
  const window = await windowIn(t, server, server.teacherKey);
  const when = (passes) => stateWhere(server, passes, ROOM);
  const step = inSteps(t);
  let clock;

  /** A script runs the clock, so that minutes of the world take moments. */
  async function run(ticks) {
    const { tick } = await clock.do({ cmd: "step", ticks });
    await window.control("Playhead", { value: `${tick}` });
    return server.state(ROOM);
  }

  await step("1. pick a terrain and a biome in the loader, and start", async () => {
    await window.click("Menu");
    await window.click("New room");
    await window.sees("Rolling Hills");
    await window.click("Previous terrain");
    await window.sees("Flat");
    await window.click("Next biome");
    await window.control("Next biome", { value: "Snow" });
    await window.click("Previous biome");
    await window.fill("Room name", "Lesson");
    await window.click("Start Simulation");
    await window.sees("lesson · Teacher");
    await window.click("Play or pause");
    assert.equal((await when((state) => state.paused)).biomes.grass, 512 * 512);
    clock = await teacher(server, ROOM);
    t.after(() => clock.close());
    await run(900 - (await server.state(ROOM)).tick);
  });

  await step("2. spawn ten sheep in three places, and they form herds", async () => {
    const places = [
      [120, 120],
      [140, 380],
      [380, 250],
    ];
    await window.choose("Sheep");
    for (const place of places) await window.clickMap(place);
    const { animals } = await when((state) => state.animals.length === 30);
    for (const [i, animal] of animals.entries()) assertNear(animal, places[Math.floor(i / 10)], 50);
    assert.ok(herdCount(await run(300)) <= 9);
  });

  await step("3. put a boulder in their way, and none enters it", async () => {
    const [{ x, y, vx, vy }] = (await server.state(ROOM)).animals;
    const ahead = [x + 4 * vx, y + 4 * vy].map((at) => Math.min(Math.max(at, 30), 480));
    await window.choose("Terrain", "Boulder");
    await window.clickMap(ahead);
    const [boulder] = (await when((state) => state.obstacles.length === 1)).obstacles;
    assertNear(boulder, ahead, 1);
    for (let look = 0; look < 5; look++) {
      for (const sheep of (await run(30)).animals) {
        assert.ok(Math.hypot(sheep.x - boulder.x, sheep.y - boulder.y) >= 16);
      }
    }
  });

  await step("4. fill a band with water, and paint ice with no gaps", async () => {
    await run(900);
    await window.choose("Water", "Fill");
    await window.clickMap([20, 20]);
    await when((state) => state.biomes.water === 512 * 512); // Flat ground is all one band.
    await window.seesColour([500, 10], WATER);
    await window.choose("Grass", "Fill");
    await window.clickMap([20, 20]);
    await when((state) => state.biomes.water === 0);

    await window.choose("Ice");
    await window.choose("Square");
    await window.clickMap([256, 256], 4);
    await window.control("Size", { value: "50 px" });
    await window.dragMap([56, 40], [456, 40]);
    await when((state) => Math.abs(state.biomes.ice - 450 * 50) < 600);
    await window.seesColour([256, 40], ICE);
  });

  await step("5. add a fox, which waits and then catches a sheep", async () => {
    await window.choose("Animals", "Fox");
    await window.click("Spawn Size", 0);
    await window.clickMap([256, 256]);
    await when((state) => of(state, "fox").length === 1);
    assert.equal(of(await run(870), "sheep").length, 30);
    assert.ok(of(await run(3600), "sheep").length < 30);
    const [fox] = of(await server.state(ROOM), "fox");
    await window.choose("Eraser", "Single");
    await window.clickMap([fox.x, fox.y - 3]);
    await when((state) => of(state, "fox").length === 0);
  });

  await step("6. drop a waypoint, watch the drift, and clear it", async () => {
    const from = meanX(await server.state(ROOM));
    const place = [from < 256 ? 470 : 40, 300];
    await window.choose("Sheep");
    await window.clickMap(place, 3);
    const [x, y] = (await when((state) => state.waypoints.sheep)).waypoints.sheep;
    assertNear({ x, y }, place, 1);
    assert.ok(Math.abs(meanX(await run(900)) - x) < Math.abs(from - x) - 50);
    await window.clickMap([200, 200], 3);
    await when((state) => !state.waypoints.sheep);
  });

  await step("7. rewind to before the ice, and paint sand on a new branch", async () => {
    const view = window.shown.map;
    await window.click("Playhead", 0.2);
    await window.sees("You moved the playhead.");
    const past = await when((state) => state.biomes.ice === 0 && state.animals.length === 30);
    assert.deepEqual(window.shown.map, view);
    await window.choose("Terrain", "Sand", "Square");
    await window.dragMap([56, 40], [456, 40]);
    const { branch, tick, head } = await when((state) => state.biomes.sand > 17000);
    assert.deepEqual([branch, tick, head], [2, past.tick, past.tick]);
    await window.control("Review Main");
    await window.seesColour([256, 40], SAND);
  });

  await step("8. zoom about the pointer, pan, and paint under the pointer", async () => {
    const [point, before] = [[330, 300], await server.state(ROOM)];
    const pointer = window.place(point);
    const under = () => window.place(point).map((at, axis) => at - pointer[axis]);
    await window.xdo("mousemove", ...pointer);
    await window.holding("ctrl", () => window.xdo("click", "--repeat", 3, "--delay", 10, 4));
    await window.sees("3×");
    assertNear({ x: 0, y: 0 }, under(), 4);

    const [x, y] = under();
    await window.holding("space", () => window.drag(pointer, [pointer[0] - 120, pointer[1] + 70]));
    await window.waitFor(
      "the pan",
      () => Math.hypot(under()[0] - x + 120, under()[1] - y - 70) < 2,
    );
    await window.choose("Water");
    await window.click("Fill");
    await window.choose("Square");
    await window.clickMap(point);
    const { biomes } = await when((state) => state.biomes.water > 0);
    assert.deepEqual([biomes.water, biomes.sand], [40 * 40, before.biomes.sand]);
    await window.choose("Tree");
    await window.clickMap(point);
    assertNear(
      (await when((state) => state.obstacles.length > before.obstacles.length)).obstacles.at(-1),
      point,
      0.5,
    );
    for (const corner of [-17, 17]) await window.seesColour([330 + corner, 300 + 17], WATER);
    await window.press("Escape", "0");
    await window.sees("1×");
  });

  await step("9. narrow the view angle, see the arc, and try each edge mode", async () => {
    const yellowPixels = () => {
      const [colourAt, [left, top]] = [window.picture(), window.place([0, 0])];
      let count = 0;
      const side = Math.floor(512 * window.shown.map.scale);
      for (let at = 0; at < side * side; at++) {
        const [red, green, blue] = colourAt([left + (at % side), top + Math.floor(at / side)]);
        if (red > 240 && green > 200 && blue < 100) count++;
      }
      return count;
    };
    await window.choose("Behaviour");
    assert.equal(yellowPixels(), 0);
    await window.scrollTo("View angle", [6, 400]);
    await window.drag(
      await window.along("View angle", 0.9),
      await window.along("View angle", 0.25),
    );
    await when((state) => Math.abs(state.params.sheep["view-angle"] - 42) < 6);
    await window.waitFor("the arc", () => yellowPixels() > 50);
    await window.click("Reset View angle");
    await when((state) => state.params.sheep["view-angle"] === 180);
    await window.scrollTo("Wrap", [6, 400], 4);
    for (const mode of ["Wrap", "Follow", "Void", "Repel", "Bounce"]) {
      await window.choose(mode);
      assert.equal((await server.state(ROOM)).edge, mode.toLowerCase());
    }
  });
});
