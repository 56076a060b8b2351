// A teacher's own heightmap, from the file to a room.
import assert from "node:assert/strict";
import test from "node:test";
import { join } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { launchBrowser, linkWith, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

/** A PNG that is wider than it is high, dark on the left and bright on the right. */
async function slopePng(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 128 });
    const pen = canvas.getContext("2d");
    for (let x = 0; x < 256; x++) {
      pen.fillStyle = `rgb(${x} ${x} ${x})`;
      pen.fillRect(x, 0, 1, 128);
    }
    return canvas.toDataURL();
  });
  return Buffer.from(url.split(",")[1], "base64");
}

test("a heightmap is uploaded with options, made into a room, and deleted", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const user = await (await userFor(t, browser, linkWith(server, server.teacherKey))).join(
    "Teacher",
  );
  const { page } = user;
  const upload = async (name, buffer) => {
    const picker = page.waitForEvent("filechooser");
    await user.press("Upload Heightmap");
    await (await picker).setFiles({ name, buffer, mimeType: "application/octet-stream" });
  };
  const openLoader = async () => {
    await user.press("Menu");
    await user.press("New room");
    await user.sees(/^\d+ of \d+/);
  };

  await openLoader();
  await upload("map.png", Buffer.from("%PDF-1.7\nnot a picture at all"));
  assert.match(await page.getByRole("alert").textContent(), /PDF/);
  await page.getByText("Options for the next upload").click();
  await page.getByLabel("Invert").check();
  await upload("Côte & Dale #2.PNG", await slopePng(page));
  await page
    .getByRole("status")
    .getByText(/square|crop/)
    .waitFor();
  await until("the previews", () =>
    page
      .locator(".preview img")
      .evaluateAll(
        (all) =>
          all.length === 3 &&
          all.every((image) => image.naturalWidth > 0 && /dale/.test(image.src)),
      ),
  );

  await user.press("Sand");
  await page.getByRole("radio", { name: "1024" }).check();
  await page.getByRole("group", { name: "Rules" }).getByLabel("Lesson").check();
  await page.getByLabel("Room name").fill("main");
  await user.press("Start Simulation");
  assert.match(await page.getByRole("alert").textContent(), /main/);
  await page.getByLabel("Room name").fill("Year 9!");
  await user.sees("It will be called year-9.");
  await user.press("Start Simulation");
  await user.sees("year-9 · Teacher");
  await user.drawn();
  const { size, biomes } = await server.state({ room: "year-9" });
  assert.deepEqual([size, biomes.sand], [1024, 1024 * 1024]);
  const script = await join(server, { room: "year-9" });
  assert.deepEqual([script.welcome.relief, (await script.sees("policy")).preset], [256, "lesson"]);
  await script.close();
  const [left, right] = await Promise.all(
    [40, 984].map(async (x) => user.pixels(await user.place(x, 512, 1024))),
  );
  assert.ok(left[2] > right[2] + 40, "inverted, the left is high and so pale");

  await openLoader();
  while (!(await user.button("Delete this upload").isVisible()))
    await user.press("Previous terrain");
  await user.press("Delete this upload");
  await user.press("Delete");
  await user.button("Delete this upload").waitFor({ state: "detached" });
  const { terrains } = await (await server.fetch("/terrains")).json();
  assert.ok(terrains.every(({ uploaded }) => !uploaded));

  await user.press("Close");
  await user.press("Menu");
  await user.press("Rooms");
  await user.press("Open main");
  await user.sees("main · Teacher");
});
