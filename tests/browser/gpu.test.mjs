// Drawing with a GPU, which is imitated here.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { mixed } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { launchBrowser, linkWith, User } from "./browser.mjs";

const SMALL = { viewport: { width: 900, height: 560 } };

/** Runs in the page, and counts the pictures that come from WebGL and those drawn in all. */
function watchCanvases() {
  const { drawImage, clearRect } = CanvasRenderingContext2D.prototype;
  const { getContext } = HTMLCanvasElement.prototype;
  const seen = { contexts: [], pictures: 0, byGpu: 0 };
  window.seen = seen;
  HTMLCanvasElement.prototype.getContext = function (kind, settings) {
    const context = getContext.call(this, kind, settings);
    if (kind === "webgl2") seen.contexts.push(context);
    return context;
  };
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...box) {
      seen.pictures += this.canvas.matches(".map");
      clearRect.apply(this, box);
    },
    drawImage(image, ...box) {
      seen.byGpu += image === seen.contexts.at(-1)?.canvas;
      drawImage.call(this, image, ...box);
    },
  });
}

async function watcher(t, server, gpu) {
  const browser = await launchBrowser({ gpu });
  const user = await User.open(browser, linkWith(server, server.joinCode), SMALL, watchCanvases);
  t.after(() => user.close().finally(() => browser.close()));
  return user.join("Ada");
}

test("a GPU draws the picture that the processor does, even after it has lost its memory", async (t) => {
  const server = await serverFor(t, { scenario: mixed(60, { biome: "water" }) });
  const [plain, user] = [await watcher(t, server, "none"), await watcher(t, server, "imitated")];
  const middle = await plain.place(256, 256);
  const looksTheSame = async () => {
    const [expected, actual] = [await plain.pixels(middle, 200), await user.pixels(middle, 200)];
    return actual.every((value, i) => Math.abs(value - expected[i]) < 48);
  };
  await until("the same picture", looksTheSame);
  assert.ok(await user.page.evaluate("seen.byGpu > 0"));

  await user.page.evaluate('seen.contexts[0].getExtension("WEBGL_lose_context").loseContext()');
  await (await teacher(server)).do({ cmd: "obstacle", kind: "tree", x: 20, y: 20 });
  await user.page.waitForFunction(() => window.seen.contexts.length === 2);
  await until("the same picture again", looksTheSame);
});

test("one that keeps the page waiting is given up", async (t) => {
  const server = await serverFor(t, { scenario: mixed(400) });
  const user = await watcher(t, server, "for WebGL alone");
  await (await teacher(server)).do({ cmd: "play" });
  await user.page.waitForFunction(
    () => window.seen.byGpu > 0 && window.seen.pictures > window.seen.byGpu + 20,
  );
  assert.equal(await user.page.evaluate("seen.contexts.length"), 1);
});
