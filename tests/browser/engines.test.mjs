// The main jobs in Firefox, and in WebKit, which is the engine of every browser on an iPad.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { assertNear, inSteps, stateWhere } from "./browser.mjs";
import { firefox, User, webkit } from "./engines.mjs";

const MAP = "Map. The arrow keys move a crosshair, and Enter uses the tool there.";

/** These run in the page. */
function watchPage() {
  window.faults = [];
  window.addEventListener("error", ({ message }) => window.faults.push(message));
  window.addEventListener("unhandledrejection", ({ reason }) => window.faults.push(`${reason}`));
  // A download opens a dialog of the browser's own, so the file is taken just before that.
  const { createObjectURL } = URL;
  URL.createObjectURL = (file) => {
    window.file = file;
    return createObjectURL(file);
  };
  HTMLAnchorElement.prototype.click = async function () {
    window.saved = { name: this.download, text: await window.file.text() };
  };
}
function middleIsSand() {
  const map = document.querySelector("canvas.map");
  const { data } = map.getContext("2d").getImageData(map.width / 2, map.height / 2, 1, 1);
  return data[0] > data[1] && data[1] > data[2] + 20;
}
const showsFigure = (text) => document.querySelector(".chart .figures b")?.textContent === text;

for (const engine of [firefox, webkit])
  test(`a student's main jobs, in ${engine.name}`, async (t) => {
    const server = await serverFor(t, { scenario: EMPTY });
    const user = new User(await engine(t));
    const when = (passes) => stateWhere(server, passes);
    const step = inSteps(t);

    await step("join", async () => {
      await user.engine.go(server.url);
      await user.call(watchPage);
      await user.type("Nickname", "Ada");
      await user.type("Join code", server.joinCode);
      await user.click("Join", "No, thanks");
    });

    await step("edit", async () => {
      await user.click("Sheep", MAP);
      const { animals } = await when((state) => state.animals.length === 10);
      for (const animal of animals) assertNear(animal, [256, 256], 50);
      await (await teacher(server)).do({ cmd: "step", ticks: 600 });
      await user.sees("0:20");
      await user.click("Terrain", "Sand");
      await user.drag(MAP, [0.4, 0.5], [0.6, 0.5]);
      await when(({ biomes }) => biomes.sand > 3000);
      await user.waitFor(middleIsSand);
    });

    await step("rewind", async () => {
      await user.drag("Playhead", [0.5, 0.5]);
      await when(({ tick, biomes }) => Math.abs(tick - 300) < 10 && biomes.sand === 0);
      await user.sees("In the past.");
      await user.waitFor(`() => !(${middleIsSand})()`);
    });

    await step("chart", async () => {
      await user.click("Measure");
      await user.waitFor(showsFigure, "10");
      await user.waitFor(() => document.querySelector(".chart canvas")?.width > 100);
    });

    await step("export", async () => {
      await user.click("Measures");
      assert.deepEqual(await user.waitFor(() => window.saved), {
        name: "main-branch-1-measures.csv",
        text: await (await server.fetch("/r/main/export/measures")).text(),
      });
    });

    await step("a large chart is saved as a picture", async () => {
      await user.click("Open Population large");
      await user.click("Save as PNG");
      await user.waitFor(
        () => window.saved.name.endsWith(".png") && window.saved.text.length > 9000,
      );
      await user.click("Close");
    });

    await step("a dialog is as high as what is in it", async () => {
      await user.click("Add a bookmark");
      const height = await user.waitFor(() => document.querySelector("dialog[open]")?.offsetHeight);
      assert.ok(height < 300, `it is ${height} px high`);
      await user.click("Close");
    });

    await step("reconnect", async () => {
      await server.stop();
      await user.sees("Connection lost.");
      await server.start();
      await user.waitFor(() => !document.body.textContent.includes("Connection lost."));
      await (await teacher(server)).do({
        cmd: "scatter",
        species: "sheep",
        count: 5,
        branch: true,
      });
      await user.waitFor(showsFigure, "15");
      assert.deepEqual(await user.call(() => window.faults), []);
    });
  });
