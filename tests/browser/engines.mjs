// Firefox and WebKit, as Debian packages them. Playwright drives only its own builds of those, so
// these speak the standard protocols: WebDriver BiDi to Firefox, and plain WebDriver to WebKit.
// Each engine gives {go, evaluate, act}, and User below does the rest with those three.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { newFolder, until } from "../support/programs.mjs";
import { freePort } from "../support/server.mjs";

const [WIDTH, HEIGHT] = [1280, 860];

/** In a process group of its own, which ends with the test. Returns what it has printed so far. */
function start(test, command, args, env) {
  const child = spawn(command, args, {
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, HOME: newFolder(), DBUS_SESSION_BUS_ADDRESS: "disabled:", ...env },
  });
  let printed = "";
  child.stderr.on("data", (bytes) => {
    printed += bytes;
  });
  test.after(async () => {
    if (child.exitCode !== null) return;
    process.kill(-child.pid);
    await once(child, "exit");
  });
  return () => printed;
}

export async function firefox(test) {
  const profile = newFolder();
  // Its own requests go to a port of this computer that nothing listens on. Loopback is exempt.
  const preferences = { "network.proxy.type": 1 };
  for (const scheme of ["http", "ssl"]) {
    preferences[`network.proxy.${scheme}`] = "127.0.0.1";
    preferences[`network.proxy.${scheme}_port`] = await freePort();
  }
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((it) => JSON.stringify(it))});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const printed = start(test, "firefox-esr", args);
  const [url] = await until("Firefox to listen", () => printed().match(/ws:\S+(?=\n)/));

  const socket = new WebSocket(`${url}/session`).on("error", () => {});
  const waiting = [];
  socket.on("message", (bytes) => {
    const message = JSON.parse(bytes);
    waiting[message.id]?.(message);
  });
  await once(socket, "open");
  async function call(method, params) {
    socket.send(JSON.stringify({ id: waiting.length, method, params }));
    const { type, result, message } = await new Promise((resolve) => waiting.push(resolve));
    assert.equal(type, "success", message);
    return result;
  }
  await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });
  const viewport = { width: WIDTH, height: HEIGHT };
  await call("browsingContext.setViewport", { context, viewport });
  return {
    go: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression) {
      const target = { context };
      const outcome = await call("script.evaluate", { expression, target, awaitPromise: true });
      assert.equal(outcome.type, "success", outcome.exceptionDetails?.text);
      return outcome.result.value;
    },
    act: (actions) => call("input.performActions", { context, actions }),
  };
}

export async function webkit(test) {
  const port = await freePort();
  const screen = ["-a", "-s", `-screen 0 ${WIDTH}x${HEIGHT}x24`];
  start(test, "xvfb-run", [...screen, "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const root = `http://127.0.0.1:${port}`;
  await until("WebKit's driver", () => fetch(`${root}/status`).catch(() => false));
  async function call(path, body) {
    const response = await fetch(root + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message || value?.error);
    return value;
  }
  const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  await call(`${session}/window/rect`, { width: WIDTH, height: HEIGHT });
  return {
    go: (url) => call(`${session}/url`, { url }),
    evaluate: (script) => call(`${session}/execute/sync`, { script: `return ${script}`, args: [] }),
    act: (actions) => call(`${session}/actions`, { actions }),
  };
}

/** Runs in the page: the box of the control that has this name, once it is in sight. */
function boxOf(name) {
  const nameOf = (it) => it.getAttribute("aria-label") ?? (it.labels?.[0] ?? it).textContent.trim();
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll("button, input, select, canvas, [role=slider]")];
  const found = controls.find((it) => nameOf(it).replace(/\d+$/, "") === name && !it.disabled);
  found?.scrollIntoView({ block: "nearest" });
  return found?.getBoundingClientRect();
}

/** One person, with a mouse and a keyboard. */
export class User {
  constructor(engine) {
    this.engine = engine;
  }

  /** Calls a function in the page. What goes in and what comes out are JSON. */
  async call(task, ...args) {
    const result = `(${task})(...${JSON.stringify(args)})`;
    return JSON.parse(
      await this.engine.evaluate(
        `Promise.resolve(${result}).then(it => JSON.stringify(it ?? null))`,
      ),
    );
  }

  waitFor(task, ...args) {
    return until(`${task} of ${args}`, () => this.call(task, ...args));
  }

  sees(text) {
    return this.waitFor((text) => document.body.textContent.includes(text), text);
  }

  box(name) {
    return this.waitFor(boxOf, name);
  }

  /** Presses at the first place, and lets go at the last. Each is so far across and down a control. */
  async drag(name, ...places) {
    const { x, y, width, height } = await this.box(name);
    const [first, ...rest] = places.map(([across, down]) => ({
      type: "pointerMove",
      x: Math.round(x + across * width),
      y: Math.round(y + down * height),
    }));
    const [press, release] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await this.engine.act([
      { type: "pointer", id: "mouse", actions: [first, press, ...rest, release] },
    ]);
  }

  async click(...names) {
    for (const name of names) await this.drag(name, [0.5, 0.5]);
  }

  async type(name, text) {
    await this.click(name);
    const actions = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    await this.engine.act([{ type: "key", id: "keyboard", actions }]);
  }
}
