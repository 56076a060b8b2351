// herdctl against things that are not a sound server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { WebSocketServer } from "ws";
import { launch, newFolder, run, until } from "../support/programs.mjs";

/** Resolves to herdctl's flags for it. `greet` is given each WebSocket that says hello. */
async function impostor(t, { respond, greet }) {
  const server = createServer(respond);
  if (greet) {
    new WebSocketServer({ server }).on("connection", (socket) => {
      socket.on("error", () => {}).once("message", () => greet(socket));
    });
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return ["--url", `127.0.0.1:${server.address().port}`];
}

async function assertFails(args, words) {
  const { status, stdout, stderr } = await run("herdctl", args);
  assert.deepEqual([status, stdout], [1, ""], stderr);
  assert.match(stderr, words);
  assert.match(stderr, /^[ -~]*\n$/, "one plain line");
}

const welcome = { type: "welcome", protocol: 1, size: 512 };

test("watch names what is wrong with a stream", async (t) => {
  const sending =
    (...messages) =>
    (socket) => {
      for (const each of messages) socket.send(each.type ? encode(each) : each);
    };
  for (const [greet, words] of [
    [sending("Hello!"), /Cannot follow the server/],
    [sending(Buffer.from("dfffffffff", "hex")), /Cannot follow the server/],
    [sending(Buffer.alloc(33 << 20)), /too large/],
    [sending({ ...welcome, protocol: 2, server: "2.0.0" }), /HerdSim 2\.0\.0.*browser/],
    [sending({ ...welcome, size: 1e9 }), /"size"/],
    [sending(welcome, { type: "frame", key: true, data: Buffer.of(3, 1, 0) }), /Section 3/],
    [sending(welcome, { type: "ground", data: Buffer.of(2, 3, 0, 99, 0) }), /Section 2/],
    [sending({ type: "error", message: "Go\n\x1b[2Jaway" }), /Go.*away/],
    [(socket) => socket.terminate(), /was lost/],
  ]) {
    await assertFails(["watch", "--patience", 0, ...(await impostor(t, { greet }))], words);
  }
});

test("another kind of web server is not taken for a room", async (t) => {
  const folder = newFolder();
  for (const [status, headers, words] of [
    [200, {}, /not/],
    [404, {}, /404|no such room/],
    [502, {}, /502|not running/],
    [301, { location: "/elsewhere" }, /another address/],
  ]) {
    const respond = (_, response) => response.writeHead(status, headers).end("<h1>Hi</h1>");
    const url = await impostor(t, { respond });
    for (const command of [["send"], ["state"], ["backup", join(folder, "a.herd")]]) {
      await assertFails([...command, ...url], words);
    }
    if (status === 200) await assertFails(["state", "--url", `https://${url[1]}`], /try http /);
  }
  assert.deepEqual(readdirSync(folder), []);
});

test("a backup that is cut short or stopped leaves no file", async (t) => {
  const folder = newFolder();
  let download;
  const respond = (_, response) => {
    download = response.writeHead(200, { "content-length": 1e6 });
    download.write("SQLite format 3\0".padEnd(5000, "\0"));
  };
  const args = ["backup", join(folder, "a.herd"), ...(await impostor(t, { respond }))];
  for (const stop of [() => download.socket.end(), (child) => child.kill("SIGINT")]) {
    download = undefined;
    const { child, ended } = launch("herdctl", args);
    await until("the download to start", () => download);
    stop(child);
    const { status, signal } = await ended;
    assert.ok(status === 1 || signal === "SIGINT");
    assert.deepEqual(readdirSync(folder), []);
  }
});
