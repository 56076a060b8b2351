// What only the page has of steering and games: fingers, the editor, and what a canvas shows.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { caller, RACE } from "../support/lessons.mjs";
import { until } from "../support/programs.mjs";
import { PAUSE, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { audit, launchBrowser, linkWith, PHONE, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const enter = async (t, server, key, device) =>
  (await userFor(t, browser, linkWith(server, key), device)).join("Ada");

/** Runs in the page. Resolves to the canvas's pixel beside the pointer, one drawn frame after it next moves. */
function pixelAfterMove(right) {
  const canvas = document.querySelector("canvas.map");
  const { x, y } = canvas.getBoundingClientRect();
  window.pixel = new Promise((done) => {
    const read = ({ clientX, clientY }) =>
      done([...canvas.getContext("2d").getImageData(clientX - x + right, clientY - y, 1, 1).data]);
    addEventListener("pointermove", (event) => requestAnimationFrame(() => read(event)), {
      once: true,
    });
  });
}

test("the steering mark is in the next drawn frame, with no word from the server", async (t) => {
  const server = await serverFor(t, { scenario: RACE });
  const ada = await enter(t, server, server.joinCode);
  await (await teacher(server)).do(step(1));
  await ada.sees("Point and hold");
  await ada.drawn();
  await audit(ada, "a round");
  const { page } = ada;
  const { x, y } = await page.locator("canvas.map").boundingBox();
  server.process.child.kill("SIGSTOP");
  try {
    await page.mouse.move(x + 300, y + 100);
    await page.mouse.down();
    await page.evaluate(pixelAfterMove, 9);
    await page.mouse.move(x + 400, y + 150);
    const [red, green, blue] = await page.evaluate(() => window.pixel);
    assert.ok(red > 220 && green > 180 && blue < 150, `${[red, green, blue]}`);
  } finally {
    server.process.child.kill("SIGCONT");
  }
});

test("in a game, a zone counts only the species that is scored", async (t) => {
  const lesson = { ...RACE.lesson, game: { ...RACE.lesson.game, species: "sheep" } };
  const server = await serverFor(t, { scenario: { ...RACE, lesson } });
  const ada = await enter(t, server, server.joinCode);
  await (await teacher(server)).do(step(1));
  await ada.sees("Point and hold");
  await ada.page.keyboard.press("i");
  await ada.sees(/dog .* in the zone Start,/);
  await ada.sees(/^Start: 0,/);
});

test("on a phone, a finger picks a team and steers", async (t) => {
  const server = await serverFor(t, { scenario: RACE });
  const [ada, boss] = [await enter(t, server, server.joinCode, PHONE), await teacher(server)];
  await ada.page.getByRole("button", { name: /^Blue/ }).tap();
  await stateWhere(server, ({ players }) => players?.[0].team === 2);
  await audit(ada, "a game on a phone");
  await boss.do(step(1));
  await ada.button("Let go").waitFor();
  const { x, y, width, height } = await ada.page.locator("canvas.map").boundingBox();
  assert.ok(height > 250, `the map is ${height} high`);
  await ada.page.touchscreen.tap(x + 0.8 * width, y + height / 2);
  await until("the dog to run", async () => {
    await boss.do(step(5));
    return (await server.state()).animals[0].vx > 30;
  });
});

test("a game of senses shows no sheep beyond the fox's sight until it is over", async (t) => {
  const game = { measure: "catches", gives: "fox", senses: true, seconds: 1, start: "Start" };
  const sheep = { cmd: "spawn", species: "sheep", x: 235, y: 125, count: 9, radius: 20 };
  const short = { cmd: "set", species: "fox", param: "flockmate-range", value: 40 };
  const commands = [RACE.commands[0], short, sheep, PAUSE];
  const server = await serverFor(t, {
    scenario: { ...RACE, lesson: { ...RACE.lesson, game }, commands },
  });
  const [ada, boss] = [await enter(t, server, server.joinCode), await teacher(server)];
  await ada.drawn();
  const wool = async () => {
    const pixels = await ada.pixels(await ada.place(235, 125, 256), 80);
    return pixels.filter((blue, i) => i % 4 === 2 && blue > 200).length;
  };
  assert.equal(await wool(), 0);
  await boss.send(step(30));
  await ada.sees("The round is over.");
  await ada.press("Let go");
  if (await ada.button("Show the whole world").isEnabled()) await ada.press("Show the whole world");
  await until("the sheep", wool);
});

test("a teacher makes a game in the editor", async (t) => {
  const server = await serverFor(t, { scenario: { ...RACE, lesson: undefined } });
  const boss = await enter(t, server, server.teacherKey);
  const field = (name) => boss.page.getByRole("textbox", { name, exact: true });
  await boss.press("Menu");
  await boss.press("Save as a lesson");
  await field("Title").fill("Dash");
  await field("Step 1").fill("Run.");
  await boss.page.getByRole("switch", { name: "Make it a game" }).click();
  await boss.page.getByLabel("The score is").selectOption({ label: "In Goal" });
  await boss.page.getByLabel("Of the species").selectOption("dog");
  await boss.page.getByLabel("They start in").selectOption("Start");
  await boss.press("Add a team");
  await field("Team 1").fill("Us");
  await boss.press("Add a set-up");
  await field("Set-up 2").fill("Edges");
  await field("Commands that change the start, one to a line").fill("{");
  await audit(boss, "a game in the editor");
  await boss.press("Save the lesson");
  await boss.page
    .getByRole("alert")
    .filter({ hasText: /set-up 2/i })
    .waitFor();
  await field("Commands that change the start, one to a line").fill(
    '{"cmd": "edge", "mode": "wrap"}\n',
  );
  await boss.press("Save the lesson");
  await boss.button("Change").waitFor();
  const { game } = (await caller(server, server.teacherKey)("GET", "/lessons/dash")).lesson;
  assert.deepEqual(
    [game.measure, game.species, game.start, game.teams[0].name, game.setups[1].commands],
    ["zone:Goal", "dog", "Start", "Us", [{ cmd: "edge", mode: "wrap" }]],
  );
});
