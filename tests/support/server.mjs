// A real herdd, on a free port of the loopback address.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { launch, newFile, newFolder, run, until } from "./programs.mjs";

/** A command that runs another with a small disk on a folder, which nothing else sees. */
export function onOwnDisk(folder, mb) {
  return [
    "unshare",
    "-rm",
    "sh",
    "-c",
    `mount -t tmpfs -o size=${mb}m none "$0" && exec "$@"`,
    folder,
  ];
}

class Server {
  constructor({ scenario, data = newFolder(), port = 0, args = [], program = "herdd", ...how }) {
    Object.assign(this, { data, port, program, ...how });
    this.args = scenario ? ["--scenario", newFile("scenario.json", scenario), ...args] : args;
  }

  async start() {
    const args = ["--port", this.port, "--data", this.data, ...this.args];
    this.process = launch(this.program, args, {
      through: this.diskMb ? onOwnDisk(this.data, this.diskMb) : this.through,
      cwd: this.cwd,
      env: this.env,
    });
    const { child, output } = this.process;
    await until("herdd to print its links", () => {
      assert.equal(child.exitCode ?? child.signalCode, null, output.stderr);
      return /https?:\/\//.test(output.stdout);
    });
    const info = JSON.parse(readFileSync(this.path("server.json"), "utf8"));
    Object.assign(this, { url: info.url, teacherKey: info.teacher_key, joinCode: info.join_code });
    this.port = Number(new URL(this.url).port);
    return this;
  }

  /** Of a file in the data folder, as the running server sees it. */
  path(...parts) {
    return join(this.diskMb ? `/proc/${this.process.child.pid}/root` : "", this.data, ...parts);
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

/** Asserts that herdd refuses to start, with this status and one line that has these words. */
export async function assertCannotStart(args, status, words, options) {
  const result = await run("herdd", ["--port", 0, "--data", newFolder(), ...args], options);
  assert.deepEqual([result.status, result.stdout], [status, ""], result.stderr);
  assert.match(result.stderr, words);
  assert.equal(result.stderr.trim().split("\n").length, 1, result.stderr);
}

/** Has a mock listen on a free port of the loopback address until the test ends, and gives the port. */
export async function listening(test, mock) {
  const sockets = [];
  mock.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(mock.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    for (const socket of sockets) socket.destroy();
    mock.close();
  });
  return mock.address().port;
}

/** A port that nothing listens on, for now. */
export async function freePort() {
  const holder = createServer();
  await once(holder.listen(0, "127.0.0.1"), "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}
