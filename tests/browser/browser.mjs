// Real Chromium on the real page, driven as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { PATIENCE, until, untilEqual } from "../support/programs.mjs";

/** A name for the loopback address that is no secure context, as a school's server is not. */
export const SCHOOL_HOST = "school.test";
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
export const PHONE = { ...TABLET, viewport: { width: 390, height: 780 }, deviceScaleFactor: 2 };
const BORDER = 14; // Round the whole world, in CSS pixels.

const IMITATED = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
/** One that is imitated in software costs several times as much as none. */
const GPU_FLAGS = {
  none: ["--disable-gpu", "--disable-3d-apis"],
  "for WebGL alone": [...IMITATED, "--disable-gpu"],
  imitated: [...IMITATED, "--enable-gpu", "--ignore-gpu-blocklist"],
};

/** It can reach nothing but this computer. */
export function launchBrowser({ gpu = "none" } = {}) {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      ...GPU_FLAGS[gpu],
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });
}

/** One person's browser window. */
export class User {
  /** Uncaught errors, and breaches of the content security policy. */
  faults = [];

  constructor(page) {
    this.page = page;
    this.map = page.locator("canvas.map");
    page.setDefaultTimeout(PATIENCE * 1000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (/Content Security Policy/i.test(message.text())) this.faults.push(message.text());
    });
  }

  /** `script` runs in the page before the page's own. */
  static async open(browser, url, device = LAPTOP, script = undefined) {
    const user = new User(await (await browser.newContext(device)).newPage());
    if (script) await user.page.addInitScript(script);
    await user.page.goto(url);
    return user;
  }

  /** Fills in the card. With `code` null, only watches. */
  async join(name, code) {
    await this.page.getByLabel("Nickname").fill(name);
    if (code) await this.page.getByLabel("Join code").fill(code);
    await this.press(code === null ? "Just watch" : "Join");
    await this.drawn();
    if (code !== null && (await this.button("No, thanks").isVisible()))
      await this.press("No, thanks");
    return this;
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  /** Presses a button, and resolves to the name and the bytes of the file that it saves. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** Opens a tab, and picks a tool in it. A species' button also shows its number. */
  async upload(button, name, buffer) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press(button),
    ]);
    await chooser.setFiles({ name, buffer, mimeType: "application/json" });
  }

  async pick(tab, tool) {
    await this.page.getByRole("tab", { name: tab }).click();
    if (tool) await this.page.locator(".tile", { hasText: tool }).click();
  }

  slide(name, value) {
    return this.page.getByRole("slider", { name, exact: true }).fill(String(value));
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  seesCount(selector, count) {
    return untilEqual(() => this.page.locator(selector).count(), count);
  }

  async tick() {
    return Number(await this.page.getByRole("slider", { name: "Playhead" }).inputValue());
  }

  seesTick(tick) {
    return until(`the page to show tick ${tick}`, async () => (await this.tick()) === tick);
  }

  /** A digest of the canvas's pixels. */
  picture() {
    return this.map.evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Int32Array(data.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0);
    });
  }

  /** How many of the canvas's pixels pass a test of red, green and blue, which runs in the page. */
  countPixels(passes) {
    const count = (passes) => {
      const map = document.querySelector("canvas.map");
      const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
      let found = 0;
      for (let i = 0; i < data.length; i += 4) found += passes(data[i], data[i + 1], data[i + 2]);
      return found;
    };
    return this.page.evaluate(`(${count})(${passes})`);
  }

  /** Waits until the ground in view is all painted. */
  async drawn() {
    await this.map.waitFor();
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    await this.page.locator('canvas[aria-busy="false"]').waitFor();
  }

  /** Where a point of the world is in the window, while the whole world is in view. */
  async place(x, y, size = 512) {
    const box = await this.map.boundingBox();
    const scale = (Math.min(box.width, box.height) - 2 * BORDER) / size;
    return {
      x: box.x + box.width / 2 + (x - size / 2) * scale,
      y: box.y + box.height / 2 + (y - size / 2) * scale,
      scale,
    };
  }

  async click(x, y, options) {
    const at = await this.place(x, y);
    await this.page.mouse.click(at.x, at.y, options);
  }

  /** In one jump, as a very fast hand would. The ends are in the window's pixels. */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y);
    await mouse.up();
  }

  async stroke([fromX, fromY], [toX, toY]) {
    await this.drag(await this.place(fromX, fromY), await this.place(toX, toY));
  }

  /** The canvas's RGBA values in a square about a point of the window. */
  pixels({ x, y }, side = 1) {
    return this.map.evaluate(
      (canvas, [x, y, side]) => {
        const box = canvas.getBoundingClientRect();
        const [left, top] = [x - box.x, y - box.y].map((at) => at * devicePixelRatio - (side >> 1));
        return [...canvas.getContext("2d").getImageData(left, top, side, side).data];
      },
      [x, y, side],
    );
  }

  /** Waits until the ground at a point of the window has a biome's hue. */
  seesGround(at, biome) {
    const looks = {
      grass: ([r, g, b]) => g > r && g > b + 20,
      sand: ([r, g, b]) => r > g && g > b + 20,
      ice: ([r, g, b]) => b > g && g > r && g > 185,
      water: ([r, g, b]) => b > g + 25 && g > r + 30,
    };
    return until(`${biome} on the screen`, async () => looks[biome](await this.pixels(at)));
  }
}

/**
 * Runs in the page. With no GPU, drawing a world in play takes over half a core at 60 frames a second,
 * so the page is given 15, once its ground is painted.
 */
function slowScreen() {
  const request = window.requestAnimationFrame;
  const waiting = new Map();
  let [lastId, lastTime] = [0, 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  request(function frame(now) {
    request(frame);
    if (now - lastTime < 60 && !document.querySelector("canvas[aria-busy=true]")) return;
    lastTime = now;
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
  });
}

/** A user on a server's page, who leaves when the test ends and must have met no fault. */
export async function userFor(test, browser, url, device) {
  const user = await User.open(browser, url, device, slowScreen);
  test.after(() => user.close());
  return user;
}

export const linkWith = (server, key) => `${server.url}/r/main/#key=${key}`;

/** Waits until the server's state passes a test, and returns that state. */
export function stateWhere(server, passes, options) {
  return until(`a state where ${passes}`, async () => {
    const state = await server.state(options);
    return passes(state) && state;
  });
}

export function assertNear(actual, [x, y], slack) {
  const gap = Math.hypot(actual.x - x, actual.y - y);
  assert.ok(gap <= slack, `(${actual.x}, ${actual.y}) is ${gap} from (${x}, ${y})`);
}

/** Runs subtests that each build on the last, so that the first failure ends the test. */
export function inSteps(test) {
  return async (name, body) => {
    let passed = false;
    await test.test(name, async () => {
      await body();
      passed = true;
    });
    assert.ok(passed, name);
  };
}

/** Fails on whatever axe finds wrong with the user's page. */
export async function audit({ page }, what) {
  if (process.env.HERD_SHOTS)
    await page.screenshot({ path: `${process.env.HERD_SHOTS}/${what}.png` });
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } }),
  );
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
  assert.deepEqual(found, [], what);
}
