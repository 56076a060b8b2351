// From a small phone to a projector, nothing lies over the map or over a control.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { EMPTY, seek, step } from "../support/scenes.mjs";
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

const screen = (width, height, more) => ({ ...more, viewport: { width, height } });
const SCREENS = {
  "small phone": screen(360, 640, PHONE),
  "phone on its side": screen(780, 360, PHONE),
  tablet: TABLET,
  laptop: screen(1280, 800),
  "laptop at 200%": screen(640, 400),
  "laptop at 300%": screen(427, 267),
  projector: screen(1920, 1080),
};

/** Runs in the page: what is in the way of what, and whatever is too cramped to use. */
function obstructions() {
  const found = [];
  const nameOf = (it) => it?.getAttribute("aria-label") ?? it?.textContent.slice(0, 30);
  function check(element, across, down) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + across * width, y + down * height);
    if ((!element.contains(top) && !top?.contains(element) && top?.type !== "range") || !top)
      found.push(`${nameOf(top)} hides ${nameOf(element)}`);
  }
  const map = document.querySelector(".map");
  map.scrollIntoView({ block: "center" });
  for (const across of [0.02, 0.5, 0.98])
    for (const down of [0.02, 0.5, 0.98]) check(map, across, down);
  if (Math.min(map.clientWidth, map.clientHeight) < 140) found.push("the map is tiny");
  for (const control of document.querySelectorAll("button, summary, .banner p, .lesson li")) {
    if (!control.checkVisibility()) continue;
    if (control.matches(".until-focused *")) control.focus();
    control.scrollIntoView({ block: "center", inline: "center" });
    check(control, 0.5, 0.5);
    control.blur();
    if (control.matches("li") && control.clientWidth < 100) found.push("a step wraps by the word");
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return found;
}

for (const [name, device] of Object.entries(SCREENS))
  test(`on a ${name}, the cards and banners leave the map and the controls free`, async (t) => {
    const server = await serverFor(t, { scenario: { terrain: "hills" } });
    const key = server.teacherKey;
    await server.fetch("/rooms", { key, json: { name: "herds", lesson: "herds" } });
    const user = await userFor(t, browser, `${server.url}/#key=${key}`, device);
    const { page } = user;
    async function assertFree(what) {
      await user.drawn();
      if (process.env.HERD_SHOTS)
        await page.screenshot({ path: `${process.env.HERD_SHOTS}/${name} ${what}.png` });
      assert.deepEqual(await page.evaluate(obstructions), [], what);
    }
    await page.getByLabel("Nickname").fill("Ada");
    await user.press("Join");
    await user.press("Take the tour");
    await assertFree("tour");

    const boss = await teacher(server, { room: "herds" });
    await boss.do(step(60), seek(30), {
      cmd: "announce",
      text: "Pens down, and look at the herd.",
    });
    await page.goto(`${server.url}/r/herds/#key=${key}`);
    await user.press("Join");
    await user.sees("In the past.");
    await user.map.press("n");
    await user.button("Deselect").waitFor();
    await assertFree("lesson");
  });

test("a click lands where it should, though the map has changed size since it was drawn", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const user = await userFor(t, browser, linkWith(server, server.teacherKey));
  await (await user.join("Ada")).pick("Animals", "Sheep");
  await user.map.evaluate((map) => {
    map.style.width = "50%";
    const { x, y, width, height } = map.getBoundingClientRect();
    const middle = { pointerId: 1, clientX: x + width / 2, clientY: y + height / 2 };
    for (const type of ["pointerdown", "pointerup"])
      map.dispatchEvent(new PointerEvent(type, middle));
  });
  const { animals } = await stateWhere(server, (state) => state.animals.length === 10);
  for (const animal of animals) assertNear(animal, [256, 256], 30);
});
