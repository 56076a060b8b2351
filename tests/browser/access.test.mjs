// The keyboard, screen readers, reduced motion, sound and the tour.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { repository, until, untilEqual } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import {
  assertNear,
  audit,
  LAPTOP,
  launchBrowser,
  linkWith,
  PHONE,
  stateWhere,
  userFor,
} from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

test("axe finds nothing on any screen", async (t) => {
  const server = await serverFor(t);
  const script = await teacher(server);
  t.after(() => script.close());
  await script.do(
    { cmd: "step", ticks: 200 },
    { cmd: "seek", tick: 100 },
    { cmd: "bookmark" },
    { cmd: "edge", mode: "wrap", branch: true },
    { cmd: "seek", tick: 50 },
  );
  const user = await userFor(t, browser, server.url);
  await audit(user, "the join card");
  await user.join("Teacher", server.teacherKey);
  await user.page.keyboard.press("n");
  for (const [tab, tool] of [["Animals", "Fox"], ["Terrain", "Raise"], ["Behaviour"]]) {
    await user.pick(tab, tool);
    await audit(user, tab);
  }
  for (const presses of [
    ["Help"],
    ["Invite"],
    ["Branches and bookmarks"],
    ["Add a bookmark"],
    ["Menu"],
    ["Menu", "New room"],
    ["Menu", "The map in words"],
    ["Projector view"],
  ]) {
    for (const name of presses) await user.press(name);
    await audit(user, presses.at(-1));
    await user.page.keyboard.press("Escape");
  }

  const guest = await (await userFor(t, browser, server.url, PHONE)).join("Guest", null);
  await guest.press("Step back");
  await guest.sees("Private review.");
  await audit(guest, "an observer's phone");
});

async function tabUntil(page, target) {
  for (
    let presses = 0;
    !(await target.evaluate((it) => it === document.activeElement));
    presses++
  ) {
    assert.ok(presses < 90, `Tab never reaches ${target}`);
    await page.keyboard.press("Tab");
  }
}

test("a student who cannot see does a lesson by its words, with the keyboard alone", async (t) => {
  const server = await serverFor(t, {
    scenario: JSON.parse(readFileSync(`${repository}/assets/lessons/12-the-gate.json`)),
  });
  const user = await userFor(t, browser, linkWith(server, server.joinCode));
  const { page } = user;
  const { keyboard } = page;
  const use = async (target, key = "Enter") => {
    await target.focus();
    await keyboard.press(key);
  };
  const write = async (label, text) => {
    await use(page.getByRole("textbox", { name: label }), "Control+a");
    await keyboard.type(text);
  };
  const inPen = async () => {
    await keyboard.press("i");
    const text = await page.getByRole("button", { name: /^Pen: / }).textContent();
    return Number(/\d+/.exec(text));
  };
  const runAndAnswer = async () => {
    await use(page.getByRole("tab", { name: "Measure" }));
    await write("Run until", "0:20\n");
    await user.seesTick(600);
    await use(user.map, "Shift");
    const left = 80 - (await inPen());
    await keyboard.press("Escape");
    await write("Your answer, in sheep", String(left));
    await use(user.button("Next step"));
    return left;
  };
  await page.getByLabel("Nickname").waitFor();
  await keyboard.type("Ada\n");
  await user.drawn();
  await tabUntil(page, user.button("Read the map in words"));
  await keyboard.press("Enter");
  await user.sees("80 sheep, not in herds.");
  await user.sees(/sheep in the (west|middle), on grass, in the zone Pen, /);
  await keyboard.press("Escape");
  await use(page.getByRole("radio", { name: "More than twice as many" }), "Space");
  await use(user.button("Next step"));
  const narrow = await runAndAnswer();

  await use(user.button("Open In Pen large"));
  await use(page.getByText("As a table"));
  const row = (time) => page.getByRole("row", { name: time }).getByRole("cell").textContent();
  assert.equal(await row("0:00"), "80");
  await untilEqual(() => row("0:20"), String(80 - narrow));
  await audit(user, "a chart as a table");
  await keyboard.press("Escape");

  await use(page.getByRole("slider", { name: "Playhead" }), "Home");
  await user.seesTick(0);
  await use(page.getByRole("tab", { name: "Terrain" }));
  await use(user.button("Gate"));
  await user.slide("Gate width", 30);
  await keyboard.press("i");
  await use(user.button("A gate, 15 px wide, in the middle, on grass."));
  await user.sees(/^240 across, 256 down: .* Near: .*a fence\.$/);
  await keyboard.press("Enter");
  await stateWhere(server, ({ branch }) => branch === 2);
  assert.ok((await runAndAnswer()) > 2 * narrow);
  await use(page.getByRole("radio", { name: "60 and 120 px" }), "Space");
  await use(user.button("Next step"));
  await write("Your answer", "People push, like sheep.");
  assert.equal(
    await page.getByRole("textbox", { name: "Your answer" }).inputValue(),
    "People push, like sheep.",
  );
  await user.sees("Saved");

  await use(user.button("Help"));
  await use(page.getByRole("switch", { name: "Shortcuts of one key" }));
  await keyboard.press("Escape");
  await keyboard.press("i");
  await page.emulateMedia({ forcedColors: "active" });
  await audit(user, "high contrast");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("the keyboard alone can join, spawn, paint, set and rewind", async (t) => {
  const server = await serverFor(t, { scenario: {} });
  const user = await userFor(t, browser, linkWith(server, server.joinCode));
  const { page } = user;
  const { keyboard } = page;
  const when = (passes) => stateWhere(server, passes);
  const keys = async (...names) => {
    for (const name of names) await keyboard.press(name);
  };
  const tabTo = (target) => tabUntil(page, target);

  await page.getByLabel("Nickname").waitFor();
  await keyboard.type("Pip 123\n");
  await user.drawn();
  await until("some history", async () => (await user.tick()) > 31);
  await keys("p");
  await when((state) => state.paused);

  await tabTo(user.button("Take the tour"));
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle),
    "solid",
  );
  await keys("Enter", "1", "m", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter", "w");
  await user.sees("Done!");
  const { waypoints, animals } = await when((state) => state.waypoints.sheep);
  const stride = 16 / (await user.place(0, 0)).scale;
  assert.equal(animals.length, 30);
  assertNear({ x: waypoints.sheep[0], y: waypoints.sheep[1] }, [256 + stride, 256 + stride], 0.1);

  await tabTo(page.getByRole("tab", { name: "Animals" }));
  await keys("ArrowRight");
  await tabTo(user.button("Snow"));
  await keys("Space", "[", "[", "m");
  await keyboard.down("Enter");
  await keys("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await keyboard.up("Enter");
  await when((state) => Math.abs(state.biomes.snow - (Math.PI * 100 + 60 * stride)) < 40);
  await keys("Escape", "w");
  await when((state) => !state.waypoints.sheep);

  await tabTo(page.getByRole("tab", { name: "Terrain" }));
  await keys("ArrowRight");
  await tabTo(page.getByRole("slider", { name: "Herd size" }));
  await keys("ArrowRight", "ArrowRight");
  const { tick } = await when((state) => state.params.sheep["herd-size"] === 22);

  await tabTo(page.getByRole("slider", { name: "Playhead" }));
  await keys("ArrowLeft");
  await user.seesTick(tick - 30);
  await keys(".");
  await when((state) => state.tick === tick - 29);
  await keys("?");
  await user.sees("Drop the tool");
  await keys("Escape");
  await untilEqual(() => page.evaluate(() => document.activeElement.ariaLabel), "Playhead");
  await keys("l");
  await when((state) => state.tick > tick && !state.paused);
});

test("the wheel sizes the brush, the eraser sweeps, and a refusal is plain", async (t) => {
  const server = await serverFor(t, {
    scenario: {
      commands: [
        { cmd: "scatter", species: "sheep", count: 60 },
        { cmd: "obstacle", kind: "tree", x: 256, y: 256 },
      ],
    },
  });
  const user = await (await userFor(t, browser, linkWith(server, server.joinCode))).join("Ada");
  const { page } = user;
  await user.press("Pause");
  const before = await stateWhere(server, (state) => state.paused);
  await user.press("Eraser");
  await user.map.hover();
  for (let notch = 0; notch < 20; notch++) await page.mouse.wheel(0, -100);
  await page.locator('[aria-valuetext="200 px"]').waitFor();
  await user.stroke([0, 256], [512, 256]);
  const spared = before.animals.filter(({ y }) => Math.abs(y - 256) > 115);
  const after = await stateWhere(
    server,
    ({ animals, obstacles }) =>
      obstacles.length === 0 && animals.every(({ y }) => Math.abs(y - 256) > 99),
  );
  assert.ok(
    spared.length > 10 && spared.every(({ id }) => after.animals.some((left) => left.id === id)),
  );

  const script = await teacher(server);
  t.after(() => script.close());
  await script.do({
    cmd: "scatter",
    species: "sheep",
    count: script.welcome.limits.animals - after.animals.length,
  });
  const { message } = await script.send({ cmd: "spawn", species: "fox", x: 1, y: 1, count: 10 });
  await user.pick("Animals", "Fox");
  await user.click(256, 256);
  await page.getByRole("log").getByText(message).waitFor();
});

test("water moves, but not for those who ask for less motion", async (t) => {
  const server = await serverFor(t, { scenario: { terrain: "hills", biome: "water" } });
  const script = await teacher(server);
  t.after(() => script.close());
  const user = await (await userFor(t, browser, server.url, LAPTOP)).join("Guest", null);
  const pictureLater = async () => {
    await user.seesTick((await script.do({ cmd: "step", ticks: 7 })).tick);
    await user.drawn();
    return user.picture();
  };
  assert.notEqual(await pictureLater(), await pictureLater());
  await user.page.emulateMedia({ reducedMotion: "reduce" });
  await pictureLater();
  assert.equal(await pictureLater(), await pictureLater());
});

test("sound is off until asked for, and then quiet", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const user = await userFor(t, browser, server.url);
  const { page } = user;
  // Listens in on whatever goes to the loudspeaker.
  await page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode)
        window.ear = connect.call(this, this.context.createAnalyser());
      return connect.call(this, target);
    };
  });
  await user.join("Guest", null);
  assert.equal(await page.evaluate(() => "ear" in window), false);
  await user.press("Menu");
  await user.press("Sound");
  const peak = await until("a sound", () =>
    page.evaluate(() => {
      const wave = new Float32Array(2048);
      window.ear.getFloatTimeDomainData(wave);
      return Math.max(...wave) > 0.01 && Math.max(...wave);
    }),
  );
  assert.ok(peak < 0.2);
  await user.press("Sound");
  await until("silence", () => page.evaluate(() => window.ear.context.state === "closed"));
});
