// How long the real page takes to draw a frame, and to open a large world, in headless Chromium.
// Usage: HERD_BIN=build/bin node tests/bench/draw_bench.mjs
import { LAPTOP, launchBrowser, linkWith, User } from "../browser/browser.mjs";
import { PAUSE } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { atMost, percentile, report, scene } from "./report.mjs";
import { crowdOf, warmServer } from "./warm.mjs";

const TARGET = atMost(8);
const LARGE_TARGET = atMost(16);
const FRAMES = 200;
const MIX = { sheep: 0.5, penguin: 0.2, flamingo: 0.1, swallow: 0.15, elephant: 0.04, fox: 0.01 };
const HEADLINE_CASES = [
  { animals: 2000, size: 512, biome: "grass" },
  { animals: 2000, size: 512, biome: "water" },
  { animals: 2000, size: 512, biome: "grass", density: 2 },
];
const OTHER_CASES = [
  { animals: 2000, size: 1024, biome: "grass", target: TARGET },
  { animals: 2000, size: 512, biome: "grass", zoomSteps: 4 },
  { animals: 6000, size: 2048, biome: "grass" },
];

/**
 * Runs in the page, and times its animation frames. A canvas only notes its orders down at first,
 * so a pixel is read back to make it carry them out within the time measured, unless that is the
 * GPU's work.
 */
function timeFrames({ count, gpu }) {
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
        if (!gpu) pen.getImageData(0, 0, 1, 1);
        if (!drew || times.push(performance.now() - start) < count) return;
        window.requestAnimationFrame = request;
        done(times);
      });
  });
}

/** Runs in the page. Resolves with the time from joining to the first picture, and the longest stall. */
function timeArrival() {
  return new Promise((done) => {
    const times = { first: 0, stall: 0 };
    let [start, last] = [0, 0];
    const look = () => {
      const now = performance.now();
      const busy = document.querySelector("canvas.map")?.getAttribute("aria-busy");
      if (times.first) times.stall = Math.max(times.stall, now - last);
      else if (busy) times.first = now - start;
      last = now;
      if (busy === "false") done(times);
      else requestAnimationFrame(look);
    };
    document.addEventListener("submit", () => {
      start = performance.now();
      look();
    });
  });
}

/** Runs in the page, and sweeps the camera to and fro with the wheel, at 600 pixels a second. */
function keepPanning() {
  const map = document.querySelector("canvas.map");
  setInterval(() => {
    const deltaX = performance.now() % 4000 < 2000 ? 10 : -10;
    map.dispatchEvent(new WheelEvent("wheel", { deltaX }));
  }, 1000 / 60);
}

async function reportFrames(user, what, where, { target, gpu, throttle = 1 }) {
  const count = gpu || throttle > 1 ? FRAMES / 4 : FRAMES;
  const zoom = await user.page.getByRole("status", { name: "Zoom level" }).textContent();
  // Time on the processor leaves out other programs' turns, and takes in decoding and the panels.
  const devTools = await user.page.context().newCDPSession(user.page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: throttle });
  const times = await user.page.evaluate(timeFrames, { count, gpu });
  const { metrics } = await devTools.send("Performance.getMetrics");
  await devTools.detach();
  const scriptMs = 1000 * metrics.find(({ name }) => name === "ScriptDuration").value;
  const title = `Page: a frame at ${zoom}, ${what}`;
  report(title, where, percentile(times, 0.5), "ms", target);
  const [slow, used] = [percentile(times, 0.95), scriptMs / count].map((ms) => ms.toFixed(1));
  console.error(`${title}: 95th percentile ${slow} ms; processor time ${used} ms`);
}

async function zoomIn(user, steps) {
  for (let i = 0; i < steps; i++) await user.press("Zoom in");
  await user.drawn();
}

async function measure(
  browser,
  { animals, size, biome, zoomSteps = 0, density = 1, target },
  gpu = false,
) {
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
  await zoomIn(await user.join("Bench"), zoomSteps);
  const what = `${biome}${density > 1 ? ", dense pixels" : ""}${gpu ? ", beside a GPU" : ""}`;
  const where = scene(size, animals);
  await reportFrames(user, what, where, { target, gpu });
  if (!zoomSteps && size === 512)
    await reportFrames(user, `${what}, throttled 4×`, where, { gpu, throttle: 4 });
  await user.close();
  await server.stop();
}

/** The room plays only while frames are timed, as it takes most of two cores. */
async function measureLarge(browser) {
  const { server, boss, label } = await warmServer(crowdOf(100002, 4096), 150);
  const where = await label();
  const user = await User.open(browser, linkWith(server, server.joinCode));
  const [{ first, stall }] = await Promise.all([
    user.page.evaluate(timeArrival),
    user.join("Bench"),
  ]);
  report("Page: the first picture", where, first / 1000, "s", atMost(1));
  report("Page: the longest stall while ground arrives", where, stall, "ms", atMost(100));
  const play = async (what) => {
    await boss.do({ cmd: "play" });
    await reportFrames(user, what, where, { target: LARGE_TARGET });
    await boss.do(PAUSE);
  };
  await play("the herds' sample");
  await zoomIn(user, 8);
  await play("every animal in view");
  await user.page.evaluate(keepPanning);
  await play("panning");
  await user.close();
  await server.stop();
}

const browser = await launchBrowser();
for (const each of [...HEADLINE_CASES, ...OTHER_CASES]) await measure(browser, each);
await measureLarge(browser);
await browser.close();

const withGpu = await launchBrowser({ gpu: "imitated" });
for (const each of HEADLINE_CASES) await measure(withGpu, each, true);
await withGpu.close();
