// An animal is invented, related, saved, renamed and removed.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { stateWhere } from "../browser/browser.mjs";
import { teacher } from "../support/client.mjs";
import { newFolder } from "../support/programs.mjs";
import { MEADOW } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { windowIn } from "./window.mjs";

const inventedIn = ({ species }) => Object.entries(species).slice(6);
const PURPLE = (red, green, blue) => blue > red && red > green + 40;

test("from the designer to the food web, a file, and the teacher's word", async (t) => {
  const server = await serverFor(t, { scenario: { ...MEADOW, size: 512 } });
  const home = newFolder();
  const window = await windowIn(t, server, server.teacherKey, { home, env: { HOME: home } });
  const other = await teacher(server);
  const when = (passes) => stateWhere(server, passes);
  await window.clicks("No, thanks", "Invent an animal");
  await window.fill("What is it called?", "100%s Zoom");
  await window.choose("Body: Pig", "Purple", "Plain", "Flies", "It eats: Sheep");
  await window.click("Size", 1);
  await window.sees("Uses 1.5% of its energy each second");
  await window.shoot("designer");
  await window.click("Make it");
  const [[name, own]] = inventedIn(await when((it) => inventedIn(it)[0]?.[1].eats.length));
  assert.match(name, /^pig-\d{4}$/);
  assert.deepEqual([own.size, own.flies, own.eats], [30, true, ["sheep"]]);
  assert.ok(Math.abs(own.upkeep - 1.497) < 0.001);
  await window.control("100%s Zoom");
  await other.do(
    { cmd: "species", name, flies: false },
    { cmd: "spawn", species: name, x: 100, y: 100 },
  );
  await window.seesColour([100, 90], PURPLE);
  await window.clickMap([300, 300]);
  await when(({ animals }) => animals.length === 11);

  await window.click("Food web");
  await window.click("Do not let 100%s Zoom eat Sheep");
  await window.choose("Flees");
  await window.click("Let 100%s Zoom flee Elephant");
  const { species } = await when((it) => it.species[name].flees.includes("elephant"));
  assert.deepEqual(species[name].eats, []);
  await window.shoot("food-web");
  await window.click("Save as a file");
  const file = (await window.sees(/^Saved as /)).slice("Saved as ".length);
  assert.equal(file, join(home, `main-${name}.json`));

  await window.click("Rename");
  await window.answer("Name", "Hog");
  await other.sees("labels", ({ labels }) => labels[name].label === "Hog");
  await window.click("Remove");
  await window.sees("Remove Hog?");
  await window.click("Remove");
  await when((it) => inventedIn(it).length === 0);

  await window.clicks("Close", "Invent an animal", "Open a file");
  await window.answer("Path", file);
  await when((it) => inventedIn(it)[0]?.[1].flees.includes("elephant"));
});
