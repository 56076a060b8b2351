// The laboratory: charts, the inspector, foraging, exports and lessons, against the server's values.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { source } from "../web/source.mjs";
import {
  audit,
  inSteps,
  launchBrowser,
  linkWith,
  SCHOOL_HOST,
  stateWhere,
  userFor,
} from "./browser.mjs";

const { ruleColour, arrowsOf } = await source("state/palette", "state/arrows");
const browser = await launchBrowser();
test.after(() => browser.close());

const HOSTILE = `<img src=x onerror="document.title='run'"> & </li><b>`;
const SCENARIO = {
  lesson: {
    title: HOSTILE,
    question: HOSTILE,
    steps: [HOSTILE, "Then this."],
    note: "The answer.",
  },
  commands: [
    { cmd: "spawn", species: "sheep", x: 300, y: 256, count: 12 },
    { cmd: "spawn", species: "elephant", x: 420, y: 80, count: 3 },
    { cmd: "pause" },
  ],
};

const chartOf = (user, name) => user.page.getByRole("region", { name, exact: true });

async function seesFigures(user, chart, expected) {
  const figures = chartOf(user, chart).locator(".figures b");
  await until(
    `${chart} to show ${expected}`,
    async () => `${await figures.allTextContents()}` === `${expected}`,
  );
}

/** Waits until a line is within two pixels of a share of the way along the time axis. */
function seesLine(user, kind, share) {
  const chart = chartOf(user, "Population");
  return until(`the ${kind} line at ${share}`, async () => {
    const [area, line] = await Promise.all(
      [".area", `.${kind}`].map((part) => chart.locator(part).boundingBox()),
    );
    return Math.abs(line.x - area.x - share * area.width) <= 2;
  });
}

async function clickChart(user, share) {
  const slider = chartOf(user, "Population").getByRole("slider");
  await slider.click({ position: { x: share * (await slider.boundingBox()).width, y: 20 } });
  await user.page.mouse.move(0, 0);
}

test("a student measures, inspects and takes it home, on plain HTTP", async (t) => {
  const server = await serverFor(t, { scenario: SCENARIO });
  const script = await teacher(server);
  t.after(() => script.close());
  await script.do(
    { cmd: "step", ticks: 300 },
    { cmd: "spawn", species: "sheep", x: 100, y: 420, count: 5 },
    { cmd: "step", ticks: 300 },
    { cmd: "policy", observers: false },
  );
  const get = (path) => server.fetch(`/r/main/${path}`, { key: server.teacherKey });
  const read = async (path) => (await get(path)).json();
  const link = linkWith(server, server.joinCode).replace("127.0.0.1", SCHOOL_HOST);
  const user = await (await userFor(t, browser, link)).join("Ada");
  const { page } = user;
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  const step = inSteps(t);

  await step("a lesson's text stays text, and its note is not a student's", async () => {
    const card = chartOf(user, "Lesson");
    const words = () => card.locator("summary, .question, .step-text").allTextContents();
    assert.deepEqual(await words(), [HOSTILE, HOSTILE, HOSTILE]);
    assert.equal(await card.locator("img, :is(summary, p) b").count(), 0);
    await user.press("Next step");
    assert.deepEqual(await words(), [HOSTILE, HOSTILE, "Then this."]);
    await card.locator("summary").click();
  });

  await step("the charts have the server's figures, and follow the playhead", async () => {
    await user.pick("Measure");
    const { series } = await read("measures");
    const order = (index) =>
      [series.sheep, series.elephant].map((each) => each.polarisation[index].toFixed(2));
    await seesFigures(user, "Population", [17, 3]);
    await seesFigures(user, "Polarisation", order(20));
    await seesLine(user, "future", 1);
    await chartOf(user, "Population").getByTitle("0:10 Animals added").waitFor();

    await script.do({ cmd: "seek", tick: 150 });
    await seesLine(user, "future", 0.25);
    await seesFigures(user, "Population", [12, 3]);
    await seesFigures(user, "Polarisation", order(5));
    await chartOf(user, "Population").getByRole("slider").press("ArrowRight");
    await user.seesTick(180);
    await clickChart(user, 0.75);
    await until("the room to move", async () => Math.abs((await read("state")).tick - 450) <= 3);
    assert.equal(asked.filter((url) => url.includes("/measures")).length, 1, "nothing had changed");
  });

  await step("species and charts can be chosen", async () => {
    await user.press("Elephant");
    await seesFigures(user, "Population", [17]);
    await user.press("Add a chart");
    await chartOf(user, "Herds").getByRole("combobox").selectOption("largest_herd");
    await seesFigures(user, "Largest herd", [12]);
    await user.press("Remove the chart of Polarisation");
    await user.seesCount(".chart", 2);
  });

  await step("in a private review, the inspector has the route's values and arrows", async () => {
    await script.do({ cmd: "seek", tick: 600 }, { cmd: "policy", time: false });
    await user.sees("Your view only");
    await clickChart(user, 0.02);
    await user.sees("Private review.");
    await user.slide("Playhead", 10);
    await user.seesTick(10);
    assert.equal((await read("state")).tick, 600);
    const { animals } = await read("state?tick=10");
    const sheep = animals.sort((a, b) => b.y - a.y)[0];
    await user.drawn();
    await user.click(sheep.x, sheep.y - 4);
    await user.sees(`Sheep ${sheep.id}`);
    const { animal, rules, neighbours } = await read(`animals/${sheep.id}?tick=10`);
    const fact = (name) =>
      page.locator(".facts > div", { hasText: name }).locator("dd").textContent();
    assert.equal(await fact("Speed"), `${Math.hypot(animal.vx, animal.vy).toFixed(1)} px/s`);
    for (const { label, count } of neighbours) assert.equal(await fact(label), String(count));

    await user.drawn();
    const at = await user.place(animal.x, animal.y);
    const arrows = arrowsOf(rules, () => 0, {});
    assert.ok(arrows.length >= 3);
    for (const { rule, tip } of arrows) {
      const [used, wanted] = [rule.used, rule.asked].map((pull) => Math.hypot(...pull).toFixed(2));
      assert.equal(await fact(rule.label), `${used} / ${wanted}`);
      const back = 1 - 6 / Math.hypot(tip.x, tip.y);
      const head = await user.pixels({ x: at.x + back * tip.x, y: at.y + back * tip.y }, 3);
      const hex = Buffer.from(head).toString("hex");
      assert.ok(hex.includes(ruleColour(rule.name).slice(1)), `${rule.label} points its way`);
    }
    await audit(user, "the Measure tab and the inspector");
    await user.press("Deselect");
  });

  await step("two branches are compared, with their fork marked", async () => {
    await user.press("Go live");
    await script.do(
      { cmd: "seek", tick: 150 },
      { cmd: "foraging", on: true, regrowth: 3600, branch: true },
      { cmd: "set", species: "sheep", param: "birth-rate", value: 0 },
      { cmd: "step", ticks: 300 },
    );
    await chartOf(user, "Population").getByTitle("Foraging changed").waitFor();
    await page.getByLabel("Compare with").selectOption({ label: "Main" });
    await seesFigures(user, "Population", [12, 17]);
    await seesLine(user, "fork", 0.25);
    await seesLine(user, "future", 0.75);
  });

  await step("the files are the server's, in a room closed to observers", async () => {
    const files = {
      Measures: "measures.csv",
      Tracks: "tracks.csv",
      "Edit log": "edits.csv",
      Scenario: "scenario.json",
    };
    for (const [label, name] of Object.entries(files)) {
      const expected = await get(`export/${name.split(".")[0]}`);
      assert.equal(expected.status, 200);
      const bytes = Buffer.from(await expected.arrayBuffer());
      assert.deepEqual(await user.download(label), { name: `main-branch-2-${name}`, bytes });
    }
    const { bytes } = await user.download("Picture (PNG)");
    const { width, height } = await user.map.boundingBox();
    const header = [bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
    assert.deepEqual(header, ["PNG", Math.round(width), Math.round(height)]);
    assert.ok(asked.every((url) => !url.includes(server.joinCode)));
  });

  await step("a changed join code is not passed on, and the charts and files go on", async () => {
    await script.do({ cmd: "new_code" }, { cmd: "scatter", species: "sheep", count: 2 });
    assert.equal((await user.download("Scenario")).name, "main-branch-2-scenario.json");
    await seesFigures(user, "Population", [14, 17]);
    await user.press("Invite");
    await user.sees("The join code has changed.");
    assert.equal(await page.getByText(server.joinCode).count(), 0);
  });
});

test("a teacher starts a lesson, and compares its groups", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const user = await (await userFor(t, browser, linkWith(server, key))).join("Teacher");
  const { page } = user;
  const room = "herds";
  const step = inSteps(t);
  const scriptIn = async (name, ...commands) => {
    const script = await teacher(server, { room: name });
    await script.do(...commands);
    await script.close();
  };

  await step("the loader starts it, with its card and its charts", async () => {
    await user.pick("Measure");
    await user.sees("Nothing to measure yet.");
    const [lesson] = (await (await server.fetch("/lessons", { key })).json()).lessons;
    await user.press("Menu");
    await user.press("New room");
    await page.getByRole("group", { name: "Start from" }).getByLabel("Lesson").check();
    await user.sees(lesson.question);
    await audit(user, "the lessons");
    const find = async (filter, label) => {
      await page.getByRole("combobox", { name: filter }).selectOption({ label });
      return page.locator(".lessons bdi").allTextContents();
    };
    assert.equal((await find("Topic", "Disease")).length, 2);
    assert.deepEqual(await find("Age", "10"), ["19. Flattening the curve"]);
    assert.deepEqual(await find("Length", "30 min"), []);
    assert.equal((await find("Topic", "Herds and movement"))[0], "1. What makes a herd?");
    await user.press("Start Simulation");
    await page.waitForURL(`**/r/${room}/`);
    const card = chartOf(user, "Lesson");
    await card.waitFor();
    for (const text of lesson.steps) {
      await card.getByText(text).waitFor();
      if (text !== lesson.steps.at(-1)) await user.press("Next step");
    }
    assert.equal(await card.getByText(lesson.note).isVisible(), false);
    await card.getByText("Teacher's note").click();
    await user.sees(lesson.note);
    await card.getByText(lesson.title).click();
    await user.pick("Measure");
    await chartOf(user, "Nearest neighbour").waitFor();
  });

  await step("grazing shows on the ground, and goes with foraging", async () => {
    const browned = () => user.countPixels((r, g, b) => r > g && g > b + 28);
    await user.drawn();
    const lush = await browned();
    await user.pick("Behaviour");
    const foraging = page.getByRole("switch", { name: "Foraging and life cycle" });
    await foraging.click();
    await page.getByRole("slider", { name: "Regrowth" }).press("End");
    await stateWhere(server, (state) => state.foraging && state.regrowth === 3600, { room });
    await scriptIn(room, { cmd: "step", ticks: 600 });
    await until("straw and earth", async () => (await browned()) > lush + 5000);
    await foraging.click();
    await until("lush grass", async () => (await browned()) < lush + 500);
    await user.pick("Class");
    await page.getByRole("radio", { name: "Activity" }).check();
    await user.sees("turned foraging off");
  });

  await step("trails and density come and go by their keys", async () => {
    const plain = await user.picture();
    await page.keyboard.press("d");
    await until("the density map", async () => (await user.picture()) !== plain);
    await page.keyboard.press("d");
    await until("the plain map", async () => (await user.picture()) === plain);
    await page.keyboard.press("t");
    await user.drawn();
    await scriptIn(room, { cmd: "step", ticks: 90 });
    await user.seesTick(690);
    await user.drawn();
    const trailed = await user.picture();
    await page.keyboard.press("t");
    await until("the trails to go", async () => (await user.picture()) !== trailed);
  });

  await step("each group has its own line", async () => {
    const { animals } = await server.state({ room });
    await server.fetch(`/rooms/${room}/groups`, { key, json: { count: 2 } });
    await scriptIn(
      "herds-2",
      { cmd: "scatter", species: "sheep", count: 7 },
      { cmd: "step", ticks: 60 },
    );
    await user.pick("Measure");
    await chartOf(user, "Herds").getByRole("combobox").selectOption("population");
    await page.getByLabel("Compare with").selectOption("groups");
    await seesFigures(user, "Population", [
      `${animals.length} at 0:00`,
      `${animals.length + 7} at 0:02`,
    ]);
    const legend = chartOf(user, "Population").locator(".figures bdi");
    assert.deepEqual(await legend.allTextContents(), ["herds-1", "herds-2"]);
    await audit(user, "the groups' charts");
  });
});
