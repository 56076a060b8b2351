// How long the real page takes to draw a frame, in headless Chromium with no GPU.
// Usage: HERD_BIN=build/bin node tests/bench/draw_bench.mjs
import { LAPTOP, launchBrowser, linkWith, User } from "../browser/browser.mjs";
import { startServer } from "../support/server.mjs";
import { atMost, percentile, report, scene } from "./report.mjs";

const TARGET = atMost(8);
const FRAMES = 200;
const MIX = { sheep: 0.5, penguin: 0.2, flamingo: 0.1, swallow: 0.15, elephant: 0.04, fox: 0.01 };
const CASES = [
  { animals: 2000, size: 512, biome: "grass", target: TARGET },
  { animals: 2000, size: 1024, biome: "grass", target: TARGET },
  { animals: 2000, size: 512, biome: "water" },
  { animals: 2000, size: 512, biome: "grass", zoomSteps: 4 },
  { animals: 2000, size: 512, biome: "grass", density: 2 },
  { animals: 20000, size: 2048, biome: "grass" },
];

/**
 * Runs in the page, and times its animation frames. A canvas only notes its orders down at first,
 * so a pixel is read back to make it carry them out within the time measured.
 */
function timeFrames(count) {
  const pen = document.querySelector("canvas").getContext("2d");
  const request = window.requestAnimationFrame;
  const times = [];
  return new Promise((done) => {
    let drew = false;
    pen.clearRect = (...box) => {
      drew = true;
      CanvasRenderingContext2D.prototype.clearRect.apply(pen, box);
    };
    window.requestAnimationFrame = (frame) =>
      request((now) => {
        const start = performance.now();
        drew = false;
        frame(now);
        pen.getImageData(0, 0, 1, 1);
        if (drew && times.push(performance.now() - start) === count) done(times);
      });
  });
}

async function measure(browser, { animals, size, biome, zoomSteps = 0, density = 1, target }) {
  const commands = Object.entries(MIX).map(([species, share]) => ({
    cmd: "scatter",
    species,
    count: share * animals,
  }));
  const server = await startServer({ scenario: { terrain: "hills", size, biome, commands } });
  const user = await User.open(browser, linkWith(server, server.joinCode), {
    ...LAPTOP,
    deviceScaleFactor: density,
  });
  await user.join("Bench");
  for (let i = 0; i < zoomSteps; i++) await user.press("Zoom in");
  await user.drawn();
  const zoom = await user.page.getByRole("status", { name: "Zoom level" }).textContent();
  // Time on the processor leaves out other programs' turns, and takes in decoding and the panels.
  const devTools = await user.page.context().newCDPSession(user.page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const times = await user.page.evaluate(timeFrames, FRAMES);
  const { metrics } = await devTools.send("Performance.getMetrics");
  const scriptMs = 1000 * metrics.find(({ name }) => name === "ScriptDuration").value;
  await user.close();
  await server.stop();
  const what = `Page: a frame of ${biome} at ${zoom}${density > 1 ? ", dense pixels" : ""}`;
  report(what, scene(size, animals), percentile(times, 0.5), "ms", target);
  const [slow, used] = [percentile(times, 0.95), scriptMs / times.length].map((ms) =>
    ms.toFixed(1),
  );
  console.error(`${what}: 95th percentile ${slow} ms; processor time ${used} ms`);
}

const browser = await launchBrowser();
for (const each of CASES) await measure(browser, each);
await browser.close();
