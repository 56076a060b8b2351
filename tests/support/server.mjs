// A real herdd, on a free port of the loopback address.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, newFile, newFolder, until } from "./programs.mjs";

class Server {
  constructor({ scenario, data = newFolder(), port = 0, args = [], through }) {
    Object.assign(this, { data, port, through });
    this.args = scenario ? ["--scenario", newFile("scenario.json", scenario), ...args] : args;
  }

  async start() {
    const args = ["--port", this.port, "--data", this.data, ...this.args];
    this.process = launch("herdd", args, { through: this.through });
    const { child, output } = this.process;
    await until("herdd to print its links", () => {
      assert.equal(child.exitCode ?? child.signalCode, null, output.stderr);
      return output.stdout.includes("http://");
    });
    const info = JSON.parse(readFileSync(join(this.data, "server.json"), "utf8"));
    Object.assign(this, { url: info.url, teacherKey: info.teacher_key, joinCode: info.join_code });
    this.port = Number(new URL(this.url).port);
    return this;
  }

  /** Fails unless the server ends cleanly, so a sanitizer's report fails the test. */
  async stop(signal = "SIGTERM") {
    if (!this.process) return;
    const { child, ended } = this.process;
    this.process = undefined;
    child.kill(signal);
    const result = await ended;
    if (signal === "SIGKILL") assert.equal(result.signal, signal, result.stderr);
    else assert.equal(result.status, 0, result.stderr);
  }

  /** On the same port and folder. */
  async restart(signal) {
    await this.stop(signal);
    return this.start();
  }

  /** `json` is a body to send, and `key` goes in the Authorization header. */
  fetch(path, { key, json, ...options } = {}) {
    return fetch(this.url + path, {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      ...options,
      headers: {
        connection: "close",
        ...(key && { authorization: `Bearer ${key}` }),
        ...options.headers,
      },
    });
  }

  async state({ room = "main", tick } = {}) {
    const response = await this.fetch(
      `/r/${room}/state${tick === undefined ? "" : `?tick=${tick}`}`,
    );
    const body = await response.json();
    assert.equal(response.status, 200, body.message);
    return body;
  }
}

/** With no `scenario` (an object), `main` is the built-in starter world. */
export function startServer(options = {}) {
  return new Server(options).start();
}

/** A server that stops when the test ends. */
export async function serverFor(test, options) {
  const server = await startServer(options);
  test.after(() => server.stop());
  return server;
}
