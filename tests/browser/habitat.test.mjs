// A teacher updates an old room, and changes how sheep get on with water.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { SHEEP_BY_A_LAKE } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { audit, launchBrowser, linkWith, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

test("the update, a habitat and its arrow, and newcomers", async (t) => {
  const server = await serverFor(t, { scenario: SHEEP_BY_A_LAKE });
  const user = await (await userFor(t, browser, linkWith(server, server.teacherKey))).join(
    "Teacher",
  );
  const { page } = user;
  const when = (passes) => stateWhere(server, passes);
  await user.press("Update to model 2");
  await when((state) => state.model === 2);
  await user.button("Update to model 2").waitFor({ state: "detached" });

  await user.press("Select");
  await user.click(256, 254);
  const bar = page.locator(".rule", { hasText: "Habitat" });
  await bar.getByText("1.00 / 1.00").waitFor();
  await until(
    "the arrow",
    async () => (await user.countPixels((r, g, b) => r === 255 && g === 225 && b === 77)) > 50,
  );

  await user.pick("Behaviour");
  await page.locator("summary", { hasText: "Habitat" }).click();
  await page.getByRole("radio", { name: "Water" }).click();
  const wanted = { liking: 0.5, drag: 2, grip: 1.5, food: 0.25 };
  for (const name of ["Liking", "Drag", "Grip", "Food"])
    await user.slide(name, wanted[name.toLowerCase()]);
  assert.deepEqual(
    (await when((state) => state.habitats.sheep.water.food > 0)).habitats.sheep.water,
    wanted,
  );
  await bar.getByText("0.50 / 0.50").waitFor();
  await audit(user, "a habitat");
  await user.press("Reset Liking");
  await when((state) => state.habitats.sheep.water.liking === -1);

  await page.getByRole("switch", { name: "Newcomers" }).click();
  await user.slide("Usual number", 50);
  await when((state) => state.newcomers && state.params.sheep["usual-number"] === 50);
  const other = await teacher(server);
  t.after(() => other.close());
  await other.do({ cmd: "newcomers", on: false });
  await page.getByRole("slider", { name: "Usual number" }).waitFor({ state: "detached" });
});
