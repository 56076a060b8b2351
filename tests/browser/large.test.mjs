// A world with more animals than a viewer is sent: the herds' sample from afar, and all from near.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { PAUSE } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { inSteps, launchBrowser, linkWith, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

// Enough for patches, and for a sample even while paused.
const SIZE = 1536;
const SHEEP = 25500;
const FOX = { x: 1020, y: 1300 }; // Four pixels short of a region's border.
const SMALL = { viewport: { width: 1000, height: 600 } };
const scenario = {
  size: SIZE,
  commands: [
    ...[0, 1, 2, 3, 4, 5].map((i) => ({
      cmd: "spawn",
      species: "sheep",
      count: SHEEP / 6,
      x: 256 + 512 * (i % 3),
      y: 256 + 512 * Math.floor(i / 3),
      radius: 250,
    })),
    { cmd: "spawn", species: "fox", count: 1, ...FOX, radius: 0, vx: 30, vy: 0 },
    PAUSE,
  ],
};

test("a student looks over a large world, paints it, and follows one animal", async (t) => {
  const server = await serverFor(t, { scenario });
  const script = await teacher(server, { pixels: 1 });
  t.after(() => script.close());
  const user = await (await userFor(t, browser, linkWith(server, server.joinCode), SMALL)).join(
    "Ada",
  );
  const { page } = user;
  const note = page.getByText("Zoom in to see every animal.");
  const place = (x, y) => user.place(x, y, SIZE);
  const click = async ({ x, y }) => page.mouse.click(x, y);
  const step = inSteps(t);

  await step("from afar there are dots, a note, and the whole population", async () => {
    await note.waitFor();
    assert.deepEqual(await page.locator(".tile .count").allTextContents(), ["25,500", "1"]);
    const dot = await user.pixels(await place(FOX.x, FOX.y), 5);
    const orange = (red, i) => i % 4 === 0 && red > 200 && red > dot[i + 1] + 80;
    assert.ok(dot.some(orange), "the one fox is in the sample");
  });

  await step("paint shows, and the eraser takes one of the sample", async () => {
    await user.pick("Terrain", "Water");
    await user.drag(await place(200, 1400), await place(600, 1400));
    await page.mouse.move(0, 0);
    await script.sees("activity", ({ entries }) => entries.some(({ cmd }) => cmd === "paint"));
    await script.do({ cmd: "paint", biome: "sand", size: 60, points: [[400, 1200]] });
    await user.seesGround(await place(400, 1200), "sand");
    await user.seesGround(await place(400, 1400), "water");
    await user.pick("Animals", "Eraser");
    await user.slide("Size", 0);
    await click(await place(256, 256));
    await user.sees("25,499");
  });

  await step("following brings every animal, and goes on over a region's border", async () => {
    await user.pick("Animals", "Select");
    await click(await place(FOX.x, FOX.y - 5));
    await user.sees(`Fox ${SHEEP + 1}`);
    await user.press("Follow");
    await note.waitFor({ state: "detached" });
    await script.do({ cmd: "step", ticks: 10 });
    const { animal } = await (await server.fetch(`/r/main/animals/${SHEEP + 1}`)).json();
    assert.ok(animal.x > 1024);
    await until("the camera to be on the fox", () => {
      const [, , , x, y] = script.latest.cursors?.cursors[0] ?? [];
      return Math.hypot(x - animal.x, y - animal.y) < 1.5;
    });
    await user.press("Follow");
    await user.press("Show the whole world");
    await note.waitFor();
  });
});
