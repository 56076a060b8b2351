// Fingers, on a tablet and on a phone.
import assert from "node:assert/strict";
import test from "node:test";
import { serverFor } from "../support/server.mjs";
import {
  assertNear,
  launchBrowser,
  linkWith,
  PHONE,
  stateWhere,
  TABLET,
  userFor,
} from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

/** Each finger goes in a straight line between its two ends. */
async function swipe(page, ...fingers) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, share) => {
    const touchPoints = fingers.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    }));
    return device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : touchPoints,
    });
  };
  await touch("touchStart", 0);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
  await touch("touchEnd", 1);
  await device.detach();
}

const moved = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });

for (const [name, device] of Object.entries({ tablet: TABLET, phone: PHONE })) {
  test(`on a ${name}, fingers can do all that a mouse can`, async (t) => {
    const server = await serverFor(t, { scenario: {} });
    const user = await (await userFor(t, browser, linkWith(server, server.joinCode), device)).join(
      "Ada",
    );
    const { page } = user;
    const when = (passes) => stateWhere(server, passes);
    const tap = ({ x, y }) => page.touchscreen.tap(x, y);
    await user.button("Pause").tap();
    await when((state) => state.paused);

    const { width, height } = device.viewport;
    for (const control of await page.locator(".header button, .media button, .tabs button").all()) {
      const box = await control.boundingBox();
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height);
      assert.ok(Math.min(box.width, box.height) >= 32, "a finger can hit it");
    }
    assert.ok((await user.place(0, 0)).scale * 512 > 0.75 * width, "the world fills the width");

    await user.pick("Animals", "Penguin");
    await tap(await user.place(100, 100));
    await when((state) => state.animals.length === 10);
    await user.button("Place waypoint").tap();
    await tap(await user.place(400, 100));
    const [x, y] = (await when((state) => state.waypoints.penguin)).waypoints.penguin;
    assertNear({ x, y }, [400, 100], 2);
    await user.button("Clear all waypoints").tap();
    await when((state) => !state.waypoints.penguin);

    await user.pick("Terrain", "Sand");
    await user.slide("Size", 20);
    await page.getByRole("radio", { name: "Square" }).tap();
    await swipe(page, [await user.place(100, 300), await user.place(300, 300)]);
    const { sand } = (await when((state) => state.biomes.sand > 4300)).biomes;
    assert.ok(sand < 4500);

    // With the brush still in hand, pinch to 3× about one point, and then pan.
    const at = await user.place(220, 240);
    await swipe(page, [moved(at, -30, 0), moved(at, -90, 0)], [moved(at, 30, 0), moved(at, 90, 0)]);
    await page.getByRole("status", { name: "Zoom level" }).getByText("3×").waitFor();
    await swipe(page, ...[-40, 40].map((dx) => [moved(at, dx, 0), moved(at, dx + 50, -40)]));
    await user.pick("Terrain", "Tree");
    await tap(moved(at, 50, -40));
    const state = await when(({ obstacles }) => obstacles.length === 1);
    assertNear(state.obstacles[0], [220, 240], 2);
    assert.equal(state.biomes.sand, sand, "two fingers paint nothing");

    const sharp = await user.map.evaluate((canvas) => canvas.width / canvas.clientWidth);
    assert.equal(sharp, device.deviceScaleFactor ?? 1);
  });
}
