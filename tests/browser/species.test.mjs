// A student invents an animal, and a teacher looks after the food web.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { MEADOW, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { audit, inSteps, launchBrowser, linkWith, PHONE, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const LABEL = "<b>Zoom</b> & co";
const inventedIn = ({ species }) => Object.entries(species).slice(6);
const choose = ({ page }, name) => page.getByRole("radio", { name, exact: true }).click();
const inDialog = ({ page }) => page.getByRole("dialog").first();

test("from the designer to the food web, a file, and the teacher's word", async (t) => {
  const server = await serverFor(t, { scenario: { ...MEADOW, size: 512 } });
  const enter = async (key, name) => (await userFor(t, browser, linkWith(server, key))).join(name);
  const ada = await enter(server.joinCode, "Ada");
  const when = (passes) => stateWhere(server, passes);
  const run = await teacher(server);
  const next = inSteps(t);
  let name, file;

  await next("she designs one, and it costs what the designer said", async () => {
    await ada.press("Invent an animal");
    await ada.page.getByLabel("What is it called?").fill(LABEL);
    for (const option of ["Dragon", "Purple", "Spots", "Sand"]) await choose(ada, option);
    await ada.slide("Size", 20);
    await ada.slide("Top speed", 40);
    await inDialog(ada).getByRole("button", { name: "Sheep", exact: true }).click();
    const cost = await ada.page.getByText(/^Uses .* of its energy/).textContent();
    await audit(ada, "the designer");
    await ada.press("Make it");
    const state = await when((it) => inventedIn(it)[0]?.[1].eats.length);
    const [[made, own]] = inventedIn(state);
    name = made;
    assert.match(name, /^dragon-\d{4}$/);
    assert.deepEqual(
      [own.look, own.marking, own.size, own.flies, own.eats],
      ["dragon", "spots", 20, true, ["sheep"]],
    );
    assert.ok(Math.abs(Number(cost.match(/[\d.]+/)[0]) - own.upkeep) < 0.051, cost);
    await ada.sees(LABEL);
    await ada.click(256, 256);
    await when(({ animals }) => animals.filter((it) => it.species === name).length === 10);
  });

  await next("the food web counts its kills, and is edited", async () => {
    await run.do({ cmd: "spawn", species: "sheep", x: 256, y: 256, count: 40 }, step(1200));
    const { kills } = await (await server.fetch("/r/main/measures")).json();
    await ada.press("Food web");
    await ada.page.locator(".arrow.marked text", { hasText: `${kills[0].count}` }).waitFor();
    await audit(ada, "the food web");
    await ada.press(`Do not let ${LABEL} eat Sheep`);
    await choose(ada, "Follows");
    await ada.press(`Let ${LABEL} follow Elephant`);
    const { species } = await when((it) => it.species[name].follows.includes("elephant"));
    assert.deepEqual(species[name].eats, []);
    await choose(ada, "Table");
    await ada.page.getByRole("row", { name: /Zoom.*Ada \d+ 40 s/ }).waitFor();
    await audit(ada, "the table");
    file = await ada.download("Save as a file");
    await ada.press("Close");
  });

  await next("its file opens, and one undo takes all of that back", async () => {
    await ada.press("Invent an animal");
    await ada.upload("Open a file", file.name, file.bytes);
    await when((it) => inventedIn(it)[1]?.[1].follows.includes("elephant"));
    await ada.press("Undo");
    await when((it) => inventedIn(it).length === 1);
  });

  await next("the teacher renames, hides and removes it", async () => {
    const boss = await enter(server.teacherKey, "Boss");
    await boss.press("Food web");
    await choose(boss, "Table");
    await inDialog(boss).getByRole("button", { name: LABEL }).click();
    await boss.press("Rename");
    await boss.page.getByRole("textbox").fill("Dragon");
    await boss.page.keyboard.press("Enter");
    const tile = ada.page.locator(".tile", { hasText: "Dragon" });
    await tile.waitFor();
    await boss.press("Hide");
    await tile.waitFor({ state: "detached" });
    await boss.press("Remove");
    await boss.page.getByRole("dialog").last().getByRole("button", { name: "Remove" }).click();
    await when((it) => inventedIn(it).length === 0);
  });
});

test("on a phone, each of 40 species has a tile that a finger can hit", async (t) => {
  const species = Array.from({ length: 34 }, (_, i) => ({
    cmd: "species",
    name: `kind-${i}`,
    like: "sheep",
  }));
  const server = await serverFor(t, { scenario: { ...MEADOW, commands: species } });
  const user = await (await userFor(t, browser, linkWith(server, server.joinCode), PHONE)).join(
    "Bo",
  );
  const tiles = user.page.locator(".species .tile");
  await tiles.nth(39).click();
  const widths = await tiles.evaluateAll((all) => all.map((it) => it.offsetWidth));
  assert.ok(Math.min(...widths) >= 44);
  await user.press("Food web");
  await user.page.locator(".node [aria-pressed=true]", { hasText: "Kind-33" }).waitFor();
  await audit(user, "a large food web");
});
