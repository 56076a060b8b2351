// The nine steps of the tutorial, with real pointer events, each checked in the server's state.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { assertNear, inSteps, launchBrowser, linkWith, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const ROOM = { room: "lesson" };
const sheepOf = (state) => state.animals.filter(({ species }) => species === "sheep");
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const middleOf = (animals) => ({
  x: mean(animals.map(({ x }) => x)),
  y: mean(animals.map(({ y }) => y)),
});
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const speed = ({ vx, vy }) => Math.hypot(vx, vy);

function herdsOf(state) {
  const sheep = sheepOf(state);
  const herds = [...new Set(sheep.map(({ herd }) => herd))].map((id) =>
    sheep.filter(({ herd }) => herd === id),
  );
  return herds.sort((a, b) => b.length - a.length);
}

function shareInHerds(state) {
  return (
    herdsOf(state)
      .filter((herd) => herd.length >= 4)
      .flat().length / sheepOf(state).length
  );
}

/** How many of the map's pixels have the yellow of a range that was just changed. */
const yellowPixels = (user) => user.countPixels((r, g, b) => r > 235 && g > 195 && b < 110);

test("the tutorial", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const user = await userFor(t, browser, linkWith(server, server.teacherKey));
  const { page } = user;
  const when = (passes) => stateWhere(server, passes, ROOM);
  const step = inSteps(t);
  let clock;
  let beforeIce;

  /** A script runs the clock, so that minutes of the world take moments and come out the same. */
  async function run(ticks) {
    const { tick } = await clock.do({ cmd: "step", ticks });
    await user.seesTick(tick);
    return server.state(ROOM);
  }
  async function runUntil(passes, { every, most }) {
    for (let ticks = 0; ticks < most; ticks += every) {
      await clock.do({ cmd: "step", ticks: every });
      if (passes(await server.state(ROOM))) return run(1);
    }
    return assert.fail(`never came to a state where ${passes}`);
  }

  await step("1. pick a terrain and a biome in the loader, and start", async () => {
    await user.join("Teacher");
    await user.press("Menu");
    await user.press("New room");
    await user.sees(/^\d+ of \d+/);
    for (let flips = 0; !(await page.getByRole("heading", { name: "Flat" }).isVisible()); flips++) {
      assert.ok(flips < 30, "the library has a flat terrain");
      await user.press("Previous terrain");
    }
    await user.press("Sand");
    await user.press("Grass");
    await page.getByLabel("Room name").fill("Lesson");
    await user.press("Start Simulation");
    await page.waitForURL(`${server.url}/r/lesson/`);
    await user.drawn();
    await user.press("Pause");
    assert.equal((await when((state) => state.paused)).biomes.grass, 512 * 512);
    assert.equal((await server.state(ROOM)).model, 2);
    clock = await teacher(server, ROOM);
    t.after(() => clock.close());
    await clock.do({ cmd: "step", ticks: 1800 - (await server.state(ROOM)).tick });
    await run(1);
  });

  await step("2. ten sheep in three places form herds", async () => {
    const places = [
      [150, 150],
      [360, 180],
      [250, 360],
    ];
    await user.pick("Animals", "Sheep");
    for (const place of places) await user.click(...place);
    const { animals } = await when((state) => state.animals.length === 30);
    for (const [i, place] of places.entries())
      assertNear(middleOf(animals.slice(10 * i, 10 * i + 10)), place, 20);
    assert.ok(shareInHerds(await run(360)) >= 0.8);
  });

  await step("3. they flow round a boulder", async () => {
    const herd = herdsOf(await server.state(ROOM))
      .sort((a, b) => gap(middleOf(a), { x: 256, y: 256 }) - gap(middleOf(b), { x: 256, y: 256 }))
      .find((each) => each.length >= 4);
    const from = middleOf(herd);
    const [vx, vy] = ["vx", "vy"].map((axis) => mean(herd.map((sheep) => sheep[axis])));
    const ahead = [
      from.x + (50 * vx) / Math.hypot(vx, vy),
      from.y + (50 * vy) / Math.hypot(vx, vy),
    ];
    await user.pick("Terrain", "Boulder");
    await user.click(...ahead);
    const [boulder] = (await when((state) => state.obstacles.length === 1)).obstacles;
    assert.equal(boulder.kind, "boulder");
    assertNear(boulder, ahead, 1.5);
    let closest = Number.POSITIVE_INFINITY;
    await runUntil(
      (state) => {
        closest = Math.min(closest, ...state.animals.map((animal) => gap(animal, boulder)));
        const own = state.animals.filter(({ id }) => herd.some((sheep) => sheep.id === id));
        return closest < 40 && gap(middleOf(own), boulder) > 60;
      },
      { every: 15, most: 1800 },
    );
    assert.ok(closest >= 15.8, `one came within ${closest}`);
  });

  await step("4. they slide on ice, and a band fills with water", async () => {
    beforeIce = (await server.state(ROOM)).tick;
    const { y } = middleOf(herdsOf(await run(60))[0]);
    const row = Math.min(Math.max(y, 60), 452);
    await user.pick("Terrain", "Ice");
    await user.slide("Size", 100);
    await user.stroke([-20, row], [532, row]);
    const painted = await when((state) => state.biomes.ice > 50000);
    assert.ok(Math.abs(painted.biomes.ice - 512 * 100) <= 512, "a fast stroke has no gaps");

    // With a tenth of the grip, no velocity changes by more than 3 px/s in a second.
    const onIce = (sheep) => Math.abs(sheep.y - row) < 45 && Math.abs(sheep.x - 256) < 250;
    const later = await run(6);
    const sliders = painted.animals.filter(onIce);
    assert.ok(sliders.length > 0);
    const changes = sliders.map((sheep) => {
      const after = later.animals.find(({ id }) => id === sheep.id);
      return speed({ vx: after.vx - sheep.vx, vy: after.vy - sheep.vy });
    });
    assert.ok(mean(changes) <= 0.61, `velocities changed by ${mean(changes)}`);

    // Flat ground is all one band, so raise a hill, and fill its top.
    const summit = [256, row < 256 ? 440 : 70];
    await user.pick("Terrain", "Raise");
    await user.slide("Size", 100);
    await user.slide("Strength", 100);
    const top = await user.place(...summit);
    const level = await user.pixels(top, 21);
    await page.mouse.move(top.x, top.y);
    await page.mouse.down();
    await until(
      "a hill",
      async () => mean((await user.pixels(top, 21)).map((value, i) => value - level[i])) > 30,
    );
    await page.mouse.up();
    await user.pick("Terrain", "Water");
    await user.press("Fill");
    await user.click(...summit);
    const { water } = (await when((state) => state.biomes.water > 0)).biomes;
    assert.ok(water < 8000, `the fill took ${water} pixels`);
  });

  await step("5. a fox waits, takes one sheep, and the herd re-forms", async () => {
    const { x, y } = middleOf(herdsOf(await server.state(ROOM))[0]);
    await user.pick("Animals", "Fox");
    await user.slide("Spawn Size", 1);
    await user.click(x + (x < 256 ? 80 : -80), y);
    await when((state) => state.animals.length === 31);
    assert.equal(sheepOf(await run(29 * 30)).length, 30);
    let fastest = 0;
    const after = await runUntil(
      (state) => {
        fastest = Math.max(fastest, ...sheepOf(state).map(speed));
        return sheepOf(state).length < 30;
      },
      { every: 20, most: 9000 },
    );
    assert.equal(sheepOf(after).length, 29);
    assert.ok(fastest > 9, "they ran");

    await user.press("Eraser");
    await user.press("Single");
    const fox = after.animals.find(({ species }) => species === "fox");
    await user.click(fox.x, fox.y);
    assert.equal(sheepOf(await when((state) => state.animals.length === 29)).length, 29);
    await runUntil((state) => shareInHerds(state) >= 0.7, { every: 150, most: 5400 });
  });

  await step("6. they drift to a waypoint, which is then cleared", async () => {
    const spread = (state) => mean(sheepOf(state).map((sheep) => gap(sheep, { x: 60, y: 256 })));
    await user.pick("Animals", "Sheep");
    await user.click(60, 256, { button: "right" });
    const placed = await when((state) => state.waypoints.sheep);
    assertNear({ x: placed.waypoints.sheep[0], y: placed.waypoints.sheep[1] }, [60, 256], 1.5);
    await runUntil((state) => spread(state) < Math.max(spread(placed) / 2, 60), {
      every: 150,
      most: 5400,
    });
    await user.click(400, 400, { button: "right" });
    await when((state) => !state.waypoints.sheep);
  });

  await step("7. painting sand before the ice begins a branch", async () => {
    const old = await server.state(ROOM);
    await user.press("Rewind ×4");
    await when((state) => state.tick < old.tick);
    await user.sees("In the past.");
    const bar = await page.getByRole("slider", { name: "Playhead" }).boundingBox();
    await page.mouse.click(
      bar.x + 9 + ((bar.width - 18) * (beforeIce - 60)) / old.head,
      bar.y + bar.height / 2,
    );
    const past = await when((state) => state.paused && state.tick <= beforeIce);
    assert.deepEqual([past.biomes.ice, past.branch, past.head], [0, old.branch, old.head]);
    await user.sees("You moved the playhead");
    await user.pick("Terrain", "Sand");
    await user.slide("Size", 20);
    await user.stroke([100, 30], [400, 30]);
    const forked = await when((state) => state.biomes.sand > 6000);
    assert.notEqual(forked.branch, old.branch);
    assert.deepEqual([forked.biomes.ice, forked.head], [0, past.tick]);
    assert.equal(clock.latest.timeline.branches.find(({ id }) => id === old.branch).head, old.head);
    await page.locator(".lane").waitFor();
  });

  await step("8. zoomed and panned, paint lands under the pointer", async () => {
    const before = await server.state(ROOM);
    const cursor = await user.place(330, 300);
    await page.mouse.move(cursor.x, cursor.y);
    await page.keyboard.down("Control");
    for (const level of ["1.5×", "2×", "3×"]) {
      await page.mouse.wheel(0, -100);
      await page.getByRole("status", { name: "Zoom level" }).getByText(level).waitFor();
    }
    await page.keyboard.up("Control");
    const panned = { x: cursor.x - 120, y: cursor.y + 60 };
    await page.keyboard.down("Space");
    await user.drag(cursor, panned);
    await page.keyboard.up("Space");

    await user.pick("Terrain", "Water");
    await user.slide("Size", 20);
    await user.drag(panned, panned);
    const { biomes } = await when((state) => state.biomes.water > 0);
    assert.equal(biomes.sand, before.biomes.sand, "the pan painted nothing");
    assert.ok(Math.abs(biomes.water - Math.PI * 10 * 10) < 12, "the size is in terrain pixels");
    await user.pick("Terrain", "Bush");
    await user.drag(panned, panned);
    assertNear((await when((state) => state.obstacles.length === 2)).obstacles[1], [330, 300], 1.5);
    await user.press("Show the whole world");
    await user.drawn();
    await clock.do({ cmd: "erase", size: 0, points: [[330, 300]] });
    await user.seesGround(cursor, "water");
  });

  await step("9. a narrower view shows its arc, and each edge mode is taken", async () => {
    assert.equal(await yellowPixels(user), 0);
    await user.pick("Behaviour");
    // The sliders of foraging show only while it is on.
    const forForaging = clock.welcome.tables.params.find(
      (row) => row.foraging && "sheep" in row.initial,
    );
    for (const on of [true, false]) {
      await clock.do({ cmd: "foraging", on });
      await page
        .getByRole("slider", { name: forForaging.label, exact: true })
        .waitFor({ state: on ? "attached" : "detached" });
    }
    const slider = page.getByRole("slider", { name: "View angle" });
    await slider.scrollIntoViewIfNeeded();
    const box = await slider.boundingBox();
    const y = box.y + box.height / 2;
    await user.drag(
      { x: box.x + box.width - 9, y },
      { x: box.x + 9 + ((box.width - 18) * 40) / 180, y },
    );
    await when((state) => Math.abs(state.params.sheep["view-angle"] - 40) <= 1);
    await until("the arc", async () => (await yellowPixels(user)) > 100);
    for (const mode of ["Wrap", "Follow", "Void", "Repel", "Bounce"]) {
      await page.getByRole("radio", { name: mode }).click();
      await when((state) => state.edge === mode.toLowerCase());
    }
    await user.press("Reset View angle");
    await when((state) => state.params.sheep["view-angle"] === 180);
  });
});
