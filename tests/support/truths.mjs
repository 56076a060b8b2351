// What must hold on the screen of either client. Each client's test supplies the hands, which are
// those of following.mjs and: figures(chart) for {when, values}, fill(field, text), sees(text),
// colours(points), undo(), holding(arrow, action), point(right, down) from the middle of the map,
// and perhaps compare(branch).
import assert from "node:assert/strict";
import { teacher } from "./client.mjs";
import { RACE } from "./lessons.mjs";
import { until } from "./programs.mjs";
import { EMPTY, fenceLength, mixed, seek, step, tree } from "./scenes.mjs";

const MINUTE = 1800;

export function testTruths(test, serverFor, enter) {
  async function begin(t, scenario) {
    const server = await serverFor(t, { scenario });
    const when = (passes) =>
      until(`a state where ${passes}`, async () => {
        const state = await server.state();
        return passes(state) && state;
      });
    const boss = await teacher(server);
    return { server, boss, when, hands: await enter(t, server, "main", server.teacherKey) };
  }

  test("the single eraser takes what is drawn under the pointer, and no other tool's size", async (t) => {
    const { boss, when, hands } = await begin(t, EMPTY);
    // The first one's body is drawn over the second one's feet, and the tree's crown is far above its own.
    const elephant = (y) => ({ cmd: "spawn", species: "elephant", x: 100, y, radius: 0 });
    await boss.do(elephant(206), elephant(198), tree(300, 300));
    const [, behind] = (await when(({ obstacles }) => obstacles.length === 1)).animals;
    await hands.tool("Eraser");
    await hands.press("Single");
    await hands.click([100, 197]);
    assert.deepEqual((await when(({ animals }) => animals.length === 1)).animals[0].id, behind.id);
    await hands.click([300, 280]);
    await when(({ obstacles }) => obstacles.length === 0);

    await hands.tab("Terrain");
    await hands.tool("Ice");
    await hands.drag([100, 400], [200, 400]);
    const { ice } = (await when(({ biomes }) => biomes.ice > 0)).biomes;
    assert.ok(ice < 10000, `a stroke took ${ice} pixels`);
  });

  test("a pen is drawn, opened and counted, and a colony is started in it", async (t) => {
    const { boss, when, hands } = await begin(t, { ...EMPTY, model: 2 });
    const near = (length) => when((state) => Math.abs(fenceLength(state) - length) < 8);
    const looseEnds = ({ fences }) => {
      const ends = fences.flat().map(String);
      return ends.filter((end) => ends.indexOf(end) === ends.lastIndexOf(end)).length;
    };
    await hands.tab("Terrain");
    await hands.tool("Fence");
    for (const corner of [
      [100, 100],
      [300, 100],
      [400, 400],
    ])
      await hands.click(corner);
    await hands.undo();
    for (const corner of [
      [300, 300],
      [100, 300],
      [103, 102],
    ])
      await hands.click(corner);
    assert.equal(looseEnds(await near(800)), 0);
    await until("a brown fence", async () =>
      (await hands.colours([[100, 200]])).every(
        ([red, green, blue]) => red > green && green > blue,
      ),
    );
    await hands.drag([303, 297], [509, 300]); // From a corner to the world's edge.
    const walled = await near(1012);
    assert.equal(looseEnds(walled), 1);
    assert.ok(walled.fences.flat().some(([x]) => x === 512));

    await hands.tool("Gate");
    await hands.click([206, 106]);
    await when((state) => Math.abs(fenceLength(walled) - fenceLength(state) - 40) < 0.5);
    await hands.tool("Zone");
    await hands.fill("Zone's name", "Pen <b>");
    for (const corner of [
      [100, 100],
      [300, 100],
      [300, 300],
      [100, 300],
    ])
      await hands.click(corner);
    await hands.press("Finish");
    await when(({ zones }) => zones["Pen <b>"]);

    await hands.tab("Animals");
    await hands.press("More: the food web, ants, genes or a disease");
    await hands.press("Add ants");
    await hands.click([150, 200]);
    await hands.tool("Food");
    await hands.click([250, 200]);
    await when(
      ({ nests, food, zones }) => nests.length + food.length === 2 && zones["Pen <b>"].ant === 100,
    );
    await hands.seesTick((await boss.do(step(1200))).tick);
    await hands.tab("Measure");
    await hands.choose("To home");
    const isBlue = (red, green, blue) => blue > green + 5 && blue > red + 25;
    const acrossTrail = Array.from({ length: 15 }, (_, i) => [172, 186 + 2 * i]);
    const glows = async () => (await hands.colours(acrossTrail)).some((it) => isBlue(...it));
    await until("the scent", glows);
    await hands.choose("None");
    await until("no scent", async () => !(await glows()));

    await hands.tool("Select");
    const { animals } = await when(({ nests }) => nests[0].delivered > 0);
    const carrier = animals.find(({ carrying, x }) => carrying && x > 180 && x < 220);
    await hands.click([carrier.x, carrier.y]);
    await hands.sees("It smells");
    await hands.tab("Terrain");
    await hands.press("Remove the zone Pen <b>");
    await when(({ zones }) => Object.keys(zones).length === 0);
  });

  test("a disease is added, given by a click, held off by a brush, and traced to its first case", async (t) => {
    const row = [100, 125, 150, 175, 200].map((x) => ({
      cmd: "spawn",
      species: "sheep",
      x,
      y: 100,
    }));
    const still = { cmd: "set", species: "sheep", param: "max-velocity", value: 0 };
    const { boss, when, hands } = await begin(t, { commands: [still, ...row, ...EMPTY.commands] });
    const healths = (...wanted) =>
      when(({ animals }) => `${animals.map((it) => it.health)}` === `${wanted}`);
    await hands.press("More: the food web, ants, genes or a disease");
    await hands.press("Add a disease");
    await hands.sees(/^Sheep: picked at random/);
    await hands.click([100, 96]);
    await hands.tool("Vaccinate");
    await hands.drag([200, 50], [200, 150]);
    await healths("sick", "well", "well", "well", "immune");
    const over = (x) => Array.from({ length: 9 }, (_, i) => [x, 85 + i]);
    const has = async (x, passes) => (await hands.colours(over(x))).some((it) => passes(...it));
    await until("a germ", () => has(100, (red, green) => red > 220 && green < 110));
    await until("a shield", () => has(200, (red, _, blue) => blue > 220 && red < 130));

    await hands.tab("Behaviour");
    await hands.set("Lethality", 0.02);
    await when(({ disease }) => disease.lethality === 0.02);
    await hands.seesTick(
      (await boss.do({ cmd: "disease", range: 30, transmission: 1 }, step(60))).tick,
    );
    await healths("sick", "sick", "sick", "sick", "immune");
    await hands.seesChart("Sick");
    await hands.tool("Select");
    await hands.click([175, 96]);
    for (const source of [3, 2, 1]) {
      await hands.sees(new RegExp(`from Sheep ${source}`));
      await hands.press("Go back to then");
    }
    await hands.sees(/^A first case/);
  });

  test("a trait is made heritable, and shows in coats, a histogram and the inspector", async (t) => {
    const one = { cmd: "spawn", species: "sheep", x: 200, y: 200 };
    const { boss, when, hands } = await begin(t, { commands: [one, ...EMPTY.commands] });
    const fleece = Array.from({ length: 6 }, (_, i) => [198, 190 + i]);
    const coat = (what, passes) =>
      until(what, async () => (await hands.colours(fleece)).some((it) => passes(...it)));
    await hands.press("More: the food web, ants, genes or a disease");
    await hands.press("Inherit Shade");
    await hands.press("Close");
    await hands.tab("Behaviour");
    await hands.set("Shade: spread", 0);
    await when(({ animals }) => animals[0].genes?.shade === 0.5);
    await coat("a grey coat", (red, green) => Math.abs(red - 0xae) + Math.abs(green - 0xab) < 6);
    await boss.do(
      { cmd: "inherit", species: "sheep", param: "shade", on: false },
      { cmd: "inherit", species: "sheep", param: "cohesion", spread: 0 },
    );
    await hands.tab("Measure");
    await hands.sees(/^Sheep: mean 1×, was 1×/);
    await hands.flip("Colour the animals by it");
    await coat(
      "the middle colour",
      (red, green) => Math.abs(red - 0x27) + Math.abs(green - 0xb5) < 6,
    );
    await hands.click([200, 196]);
    await hands.sees(/^Cohesion$/); // On its card.
  });

  test("one's own animals are picked out, and have a waypoint of their own", async (t) => {
    const { boss, when, hands } = await begin(t, EMPTY);
    await boss.do({ cmd: "spawn", species: "sheep", x: 400, y: 400, radius: 0 });
    await hands.tool("Sheep");
    await hands.click([100, 100]);
    const [, { owner }] = (await when(({ animals }) => animals.length > 1)).animals;
    const overIt = Array.from({ length: 8 }, (_, i) => [400, 392 + i]);
    const isWhite = async () => (await hands.colours(overIt)).some(([, , blue]) => blue > 200);
    await until("the other's sheep", isWhite);
    await hands.press("Mine");
    await until("it to fade", async () => !(await isWhite()));
    await hands.flip("Only mine");
    await hands.press("Place waypoint");
    await hands.click([300, 100]);
    const { own_waypoints, waypoints } = await when((it) => it.own_waypoints?.length);
    assert.deepEqual([own_waypoints[0].owner, waypoints], [owner, {}]);
  });

  test("an animal is taken, steered by keys and the pointer, eaten, and replaced", async (t) => {
    const sheep = (x, y) => ({ cmd: "spawn", species: "sheep", x, y, radius: 0 });
    const scenario = { model: 2, commands: [sheep(256, 256), sheep(30, 480), ...EMPTY.commands] };
    const { boss, when, hands } = await begin(t, scenario);
    await hands.tool("Select");
    await hands.click([256, 254]);
    await hands.press("Steer");
    await hands.sees("Point and hold on the map, or use the arrow keys.");
    const goes = (passes) =>
      until(`the sheep to go where ${passes}`, async () => {
        await boss.do(step(10));
        return passes((await when(() => true)).animals[0]);
      });
    await hands.holding("Up", () => goes(({ vx, vy }) => vy < -10 && Math.abs(vx) < 2));
    await hands.point(120, 0);
    await goes(({ vx, vy }) => vx > 10 && Math.abs(vy) < 5);
    await hands.press("See as it sees");

    await boss.do({ cmd: "set", species: "fox", param: "hunger-threshold", value: 0 }, step(300));
    const [{ x, y }] = (await when(() => true)).animals;
    await boss.do(
      { cmd: "spawn", species: "fox", x: x - 20, y, radius: 0, vx: 9, vy: 0 },
      step(90),
    );
    await hands.sees("You were eaten by a fox.");
    await hands.press("Take another");
    await when(({ animals }) => animals[0].id === 2 && animals[0].steered);
    await hands.press("Let go");
    await when(({ animals }) => !animals[0].steered);
  });

  test("a game is joined, counted down, won and played again", async (t) => {
    const { boss, when, hands } = await begin(t, RACE);
    await hands.team("Red");
    await when(({ players }) => players?.[0].team === 1);
    await hands.press("Start");
    await hands.sees("Point and hold on the map, or use the arrow keys.");
    await hands.holding("Right", () => hands.sees("Red wins!"));
    await hands.choose("Fenced");
    await hands.press("Again");
    await hands.sees("Round 2: Fenced");
    assert.equal(fenceLength(await when(({ tick }) => tick === 0)), 256);
    assert.equal(boss.latest.game.rounds.length, 1);

    await boss.do(step(1));
    await hands.sees("Point and hold on the map, or use the arrow keys.");
    await boss.do({ cmd: "erase", size: 200, points: [[30, 125]] });
    await hands.sees("Your animal was removed.");
    await hands.press("Close");
    await hands.press("Join in");
    await when(({ animals }) => animals.some((it) => it.steered));
  });

  test("an edit at 0:00 can be rewound past", async (t) => {
    const { when, hands } = await begin(t, mixed(2));
    const { hash } = await when(() => true);
    await hands.tool("Sheep");
    await hands.click([200, 200]);
    await when((state) => state.hash !== hash);
    await hands.press("Rewind");
    await when((state) => state.hash === hash && state.paused);
  });

  test("in long runs, the figures are the export's for that second", async (t) => {
    const commands = [{ cmd: "scatter", species: "sheep", count: 6 }, ...EMPTY.commands];
    const { server, boss, hands } = await begin(t, { commands });
    await boss.do(step(40 * MINUTE), seek(2 * MINUTE));
    await boss.do({ cmd: "scatter", species: "sheep", count: 3, branch: true }, step(50 * MINUTE));
    async function exported(branch, tick) {
      const query = `branch=${branch}&from=${tick}&to=${tick}`;
      const text = await (await server.fetch(`/r/main/export/measures?${query}`)).text();
      const [names, row] = text
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split(","));
      return row ? Number(row[names.indexOf("polarisation")]).toFixed(2) : "–";
    }
    await hands.tab("Measure");
    await hands.compare?.("Main");
    for (const second of [61, 1237, 2399, 2807]) {
      await boss.do(seek(30 * second));
      const showsExport = async () => {
        const { when, values } = await hands.figures("Polarisation");
        const [, minutes, seconds] = when?.match(/^At (\d+):(\d+)/) ?? [];
        const shown = 60 * minutes + Number(seconds);
        if (!(Math.abs(shown - second) < 8)) return false;
        const wanted = [await exported(2, 30 * shown)];
        if (hands.compare) wanted.push(shown <= 2400 ? await exported(1, 30 * shown) : "–");
        return `${values}` === `${wanted}`;
      };
      await until(`the export's figures at ${second} s`, showsExport);
    }
  });
}
