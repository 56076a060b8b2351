// The real herdsim, on a screen of its own, worked with real input events.
// Controls are found by name, in what `herdsim --describe` says is on show.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { launch, newFolder, until } from "../support/programs.mjs";

async function startScreen([width, height]) {
  const folder = newFolder();
  const args = `-displayfd 1 -nolisten tcp -noreset -dpi 96 -screen 0 ${width}x${height}x24 -fbdir`;
  const child = spawn("Xvfb", [...args.split(" "), folder], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const stop = () => child.kill();
  process.on("exit", stop);
  const [number] = await once(child.stdout, "data");
  return { display: `:${Number(number)}`, image: join(folder, "Xvfb_screen0"), stop };
}

class Window {
  /** The latest description: {controls, texts, map}. */
  shown = { controls: [], texts: [] };

  constructor(screen, args, { home, env }) {
    this.screen = screen;
    this.home = home;
    this.env = {
      ...process.env,
      DISPLAY: screen.display,
      LC_ALL: "C.UTF-8",
      SDL_VIDEODRIVER: "x11",
      SDL_AUDIODRIVER: "dummy",
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      XDG_DATA_HOME: home,
    };
    // From an empty folder, as it needs no files. With no PATH, it finds no zenity.
    this.process = launch("herdsim", [...args, "--describe"], {
      cwd: newFolder(),
      env: { ...this.env, PATH: "", ...env },
    });
    const { child, output } = this.process;
    child.stdout.on("data", () => {
      const lines = output.stdout.split("\n");
      output.stdout = lines.pop();
      if (lines.length > 0) this.shown = JSON.parse(lines.at(-1));
    });
  }

  xdo(...args) {
    return promisify(execFile)("xdotool", args.map(String), { env: this.env });
  }

  async waitFor(what, ask) {
    const { child, output } = this.process;
    const alive = () => assert.equal(child.exitCode ?? child.signalCode, null, output.stderr);
    return until(what, () => alive() ?? ask(this.shown)).catch((error) => {
      throw new Error(`${error.message}; on show: ${this.shown.texts.join(" | ")}`);
    });
  }

  /** Waits for a text that matches, and returns it. */
  sees(pattern) {
    const matches = (text) => (pattern.test ? pattern.test(text) : text === pattern);
    return this.waitFor(pattern, ({ texts }) => texts.find(matches));
  }

  seesNo(text) {
    return this.waitFor(`no "${text}"`, ({ texts }) => !texts.includes(text));
  }

  has(name) {
    return this.shown.controls.some((control) => control.name === name);
  }

  /** Waits for a control that has these properties, such as {on: true}, and returns it. */
  control(name, wanted = {}) {
    const fits = (it) => Object.entries({ name, ...wanted }).every(([key, is]) => it[key] === is);
    return this.waitFor(`"${name}" ${JSON.stringify(wanted)}`, ({ controls }) =>
      controls.find(fits),
    );
  }

  /** A point so far along a control. */
  async along(name, share = 0.5) {
    const [x, y, width, height] = (await this.control(name, { disabled: false })).box;
    assert.ok(height > 0, `"${name}" is scrolled out of sight`);
    return [Math.round(x + share * (width - 1)), Math.round(y + height / 2)];
  }

  async click(name, share) {
    await this.xdo("mousemove", ...(await this.along(name, share)), "click", 1);
  }

  async clicks(...names) {
    for (const name of names) await this.click(name);
  }

  /** Types the answer to the question that is open. */
  async answer(field, text) {
    await this.fill(field, text);
    await this.press("Return");
  }

  /** Clicks a tab, a tool or an option, and waits until it is the chosen one. */
  async choose(...names) {
    for (const name of names) {
      await this.click(name);
      await this.control(name, { on: true });
    }
  }

  /** Turns the wheel over a point until a control is in sight. */
  async scrollTo(name, over, button = 5) {
    await this.control(name);
    await this.waitFor(`"${name}" in sight`, async ({ controls }) => {
      if (controls.some((it) => it.name === name && it.box[3] >= 22)) return true;
      const before = this.shown;
      await this.xdo("mousemove", ...over, "click", button);
      await this.waitFor("it to scroll", (shown) => shown !== before);
    });
  }

  async fill(name, value) {
    await this.click(name);
    await this.xdo("key", "ctrl+a", "BackSpace", "type", "--delay", 2, "--", value);
    await this.control(name, { value });
  }

  /** Pastes what another program has put on the clipboard, until the field holds `value`. */
  async paste(name, text, value = text) {
    const owner = spawn("xclip", ["-quiet", "-selection", "clipboard"], { env: this.env });
    owner.stdin.end(text);
    await once(owner.stderr, "data"); // It says that it is waiting.
    await this.click(name);
    await this.press("ctrl+a", "ctrl+v");
    await this.control(name, { value }).finally(() => owner.kill());
  }

  press(...keys) {
    return this.xdo("key", ...keys);
  }

  /** The pixel of the screen that shows a point of the world. */
  place([x, y]) {
    const { left, top, scale } = this.shown.map;
    return [Math.floor(left + x * scale), Math.floor(top + y * scale)];
  }

  /** Buttons are as X numbers them: 3 is the right one, and 4 and 5 are the wheel. */
  clickMap(point, button = 1) {
    return this.xdo("mousemove", ...this.place(point), "click", button);
  }

  /** In one jump from each pixel to the next, as a very fast hand would. */
  drag(first, ...rest) {
    const moves = rest.flatMap((pixel) => ["mousemove", ...pixel]);
    return this.xdo("mousemove", ...first, "mousedown", 1, ...moves, "mouseup", 1);
  }

  dragMap(...points) {
    return this.drag(...points.map((point) => this.place(point)));
  }

  async holding(key, action) {
    await this.xdo("keydown", key);
    await action();
    await this.xdo("keyup", key);
  }

  /** The screen as it is now, as a function from [x, y] to [red, green, blue]. */
  picture() {
    const file = readFileSync(this.screen.image); // In the format of xwd.
    const start = file.readUInt32BE(0) + 12 * file.readUInt32BE(76);
    return ([x, y]) => {
      const at = start + y * file.readUInt32BE(48) + 4 * x;
      return [file[at + 2], file[at + 1], file[at]];
    };
  }

  /** Keeps a copy of the screen, if HERD_SHOTS names a folder for such things. */
  shoot(name) {
    if (process.env.HERD_SHOTS)
      copyFileSync(this.screen.image, join(process.env.HERD_SHOTS, `${name}.xwd`));
  }

  /** Waits until the colour at a point of the world passes a test. */
  seesColour(point, passes) {
    return this.waitFor(`a colour where ${passes}`, () =>
      passes(...this.picture()(this.place(point))),
    );
  }

  kill() {
    this.killed = true;
    this.process.child.kill("SIGKILL");
    return this.process.ended;
  }

  /** Fails unless it ends cleanly. */
  async quit() {
    if (this.killed) return;
    this.process.child.kill("SIGTERM");
    const { status, stderr } = await this.process.ended;
    assert.equal(status, 0, stderr);
  }
}

/** A window that fills its screen, and closes when the test ends. `home` is where it keeps things. */
export async function windowFor(test, args, { size = [1366, 768], home = newFolder(), env } = {}) {
  const screen = await startScreen(size);
  const window = new Window(screen, args, { home, env });
  test.after(() => window.quit().finally(screen.stop));
  await window.waitFor("the window", ({ controls }) => controls.length > 0);
  // With no window manager, nothing else gives it the keyboard.
  await window.xdo("search", "--onlyvisible", "--name", "HerdSim", "windowfocus", "--sync");
  return window;
}

/** The same, once it is inside a room. With no key, it is an observer's. */
export async function windowIn(test, server, key, { room = "main", args = [], ...options } = {}) {
  const link = `${server.url}/r/${room}/${key ? `#key=${key}` : ""}`;
  const window = await windowFor(test, [link, "--name", "Ada", ...args], options);
  await window.control("Map");
  return window;
}

// For seesColour().
export const GRASS = (red, green, blue) => green > red && green > blue + 20;
export const SAND = (red, green, blue) => red > green && green > blue + 20;
export const ICE = (red, green, blue) => blue > green && green > red && green > 185;
export const WATER = (red, green, blue) => blue > green + 25 && green > red + 30;
