// A teacher updates an old room, and changes how sheep get on with water.
import test from "node:test";
import { stateWhere } from "../browser/browser.mjs";
import { SHEEP_BY_A_LAKE } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { windowIn } from "./window.mjs";

const PANEL = [6, 400];

test("the update, a habitat and its rule, and newcomers", async (t) => {
  const server = await serverFor(t, { scenario: SHEEP_BY_A_LAKE });
  const window = await windowIn(t, server, server.teacherKey);
  const when = (passes) => stateWhere(server, passes);
  await window.click("No, thanks");
  await window.scrollTo("Update to model 2", PANEL);
  await window.click("Update to model 2");
  await when((state) => state.model === 2);
  await window.seesNo("Update to model 2");

  await window.choose("Select");
  await window.clickMap([256, 254]);
  await window.control("Habitat", { value: "1.00 / 1.00" });
  await window.click("Deselect");

  await window.choose("Behaviour");
  await window.click("Newcomers");
  await when((state) => state.newcomers);
  await window.control("Usual number");
  await window.click("Habitat");
  await window.scrollTo("Water", PANEL);
  await window.choose("Water");
  for (const [name, most] of Object.entries({ Liking: 1, Drag: 50, Grip: 3, Food: 1 })) {
    await window.scrollTo(name, PANEL);
    await window.click(name, 1);
    await when((state) => state.habitats.sheep.water[name.toLowerCase()] === most);
  }
  await window.click("Reset Food");
  await when((state) => state.habitats.sheep.water.food === 0);
});
