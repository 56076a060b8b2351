// The routes: the page, the state, rooms and the terrain library.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { islandGrid } from "../support/bitmap.mjs";
import { student, teacher } from "../support/client.mjs";
import { assertSees } from "../support/picture.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

async function assertRefused(pending, status, words) {
  const response = await pending;
  const body = await response.json();
  assert.equal(response.status, status, body.message);
  assert.match(body.message, words);
}

/** An 8-bit BMP that rises from left to right. */
function slopeBitmap(width, height) {
  const file = Buffer.alloc(1078 + width * height);
  file.write("BM");
  for (const [at, value] of [
    [2, file.length],
    [10, 1078],
    [14, 40],
    [18, width],
    [22, height],
    [26, 0x80001],
  ])
    file.writeUInt32LE(value, at);
  for (let grey = 0; grey < 256; grey++) file.fill(grey, 54 + 4 * grey, 57 + 4 * grey);
  for (let i = 0; i < width * height; i++) file[1078 + i] = ((i % width) * 256) / width;
  return file;
}

/** Sends a request exactly as written, and returns all that comes back. */
async function rawRequest(server, text) {
  const socket = connect(server.port, "127.0.0.1");
  socket.write(text);
  let reply = "";
  for await (const piece of socket) {
    reply += piece;
    if (reply.endsWith("\n") && /\r\n\r\n./.test(reply)) break;
  }
  return reply;
}

test("the page and its files are served under both paths", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  for (const base of ["/", "/r/main/"]) {
    const page = await server.fetch(base);
    assert.match(page.headers.get("content-security-policy"), /default-src 'self'/);
    const links = [...(await page.text()).matchAll(/(?:src|href)="([^"]+)"/g)].map(
      (match) => match[1],
    );
    assert.ok(links.includes("app.js"));
    for (const link of links) {
      const file = await server.fetch(base + link);
      assert.equal(file.status, 200, link);
      assert.ok((await file.arrayBuffer()).byteLength > 100);
    }
  }
  assert.equal((await server.fetch("/r/main")).url, `${server.url}/r/main/`);
  assert.equal((await server.fetch("/r/nowhere/")).status, 404);
  assert.equal((await server.fetch("/", { method: "HEAD" })).status, 200);
  assert.equal(await (await server.fetch("/healthz")).text(), "ok\n");
  assert.match(
    await (await server.fetch("/metrics")).text(),
    /^herdsim_members\{room="main"\} 0$/m,
  );
});

test("a wrong request is told what is wrong with it", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await assertRefused(server.fetch("/keys.json"), 404, /nothing at/);
  await assertRefused(server.fetch("/r/nowhere/state"), 404, /"nowhere"/);
  await assertRefused(server.fetch(`/r/${"a".repeat(300)}/state`), 404, /no room/);
  await assertRefused(server.fetch("/r/main/state", { method: "DELETE" }), 405, /method/);
  await assertRefused(server.fetch("/r/main/state?tick=soon"), 400, /"tick"/);
  await assertRefused(server.fetch("/r/main/state?tick=1"), 404, /has not happened/);
  await assertRefused(server.fetch("/r/main/state", { key: "WRONG" }), 403, /join code/);
  await assertRefused(server.fetch("/r/main/backup", { key: server.joinCode }), 403, /teacher key/);
  await assertRefused(server.fetch("/r/main/ws"), 400, /WebSocket/);
  await assertRefused(
    server.fetch("/join", { json: { code: "x".repeat(2000) } }),
    413,
    /too large/,
  );

  const chunked = "POST /join HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n";
  assert.match(await rawRequest(server, chunked), /^HTTP\/1.1 411/);
  const offersHttp2 =
    "GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n\r\n";
  assert.match(await rawRequest(server, offersHttp2), /^HTTP\/1.1 200.*ok\n$/s);
});

test("a teacher makes a room from a terrain, a biome and a size", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const json = { name: "year-9", terrain: "canyon", biome: "sand", size: 1024 };
  await assertRefused(server.fetch("/rooms", { json, key: server.joinCode }), 403, /teacher key/);
  const made = await (await server.fetch("/rooms", { json, key })).json();
  assert.equal((await server.state({ room: "year-9" })).biomes.sand, 1024 * 1024);
  assert.deepEqual(
    await (await server.fetch("/join", { json: { code: made.join_code.toLowerCase() } })).json(),
    { room: "year-9" },
  );
  await student(server, { room: "year-9", key: made.join_code });
  assert.deepEqual(
    (await (await server.fetch("/rooms", { key })).json()).rooms.map(
      ({ bytes, archived, ...room }) => room,
    ),
    [
      { name: "main", join_code: server.joinCode, members: 0 },
      { ...made, members: 1 },
    ],
  );

  await assertRefused(server.fetch("/join", { json: { code: key } }), 404, /join code/);
  await assertRefused(server.fetch("/rooms", { json, key }), 409, /already/);
  await assertRefused(
    server.fetch("/rooms", { json: { name: "../out" }, key }),
    400,
    /small letters/,
  );
  await assertRefused(
    server.fetch("/rooms", { json: { name: "b", size: 9000 }, key }),
    400,
    /"size"/,
  );
  await assertRefused(
    server.fetch("/rooms", { json: { name: "b", terrain: "../keys.json" }, key }),
    404,
    /hills/,
  );
  await assertRefused(server.fetch("/rooms", { json: { terrain: "flat" }, key }), 400, /"name"/);
  assert.deepEqual(
    readdirSync(join(server.data, "rooms")).filter((it) => it.endsWith(".herd")),
    ["main.herd", "year-9.herd"],
  );
});

test("an upload joins the library, and a room keeps its own copy", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const upload = (query, options) =>
    server.fetch(`/terrains?${query}`, {
      method: "POST",
      body: slopeBitmap(320, 256),
      key,
      ...options,
    });
  const names = async () =>
    (await (await server.fetch("/terrains")).json()).terrains
      .filter((it) => it.uploaded)
      .map((it) => it.name);

  await assertRefused(upload("name=a", { key: undefined }), 403, /teacher key/);
  await assertRefused(upload("name=a", { key: server.joinCode }), 403, /teacher key/);
  const first = await (
    await upload(`name=${encodeURIComponent("../../My Slope.BMP")}&invert=1`)
  ).json();
  assert.equal(first.name, "my-slope");
  assert.match(first.notices[0], /cropped/);
  assert.equal((await (await upload("name=island.png")).json()).name, "island-2");
  await server.restart();
  assert.deepEqual(await names(), ["island-2", "my-slope"]);
  assert.deepEqual(readdirSync(join(server.data, "terrains")), ["island-2.png", "my-slope.png"]);

  const preview = Buffer.from(
    await (await server.fetch("/terrains/my-slope/preview?biome=snow&pixels=64")).arrayBuffer(),
  );
  assert.deepEqual([preview.toString("latin1", 1, 4), preview.readUInt32BE(16)], ["PNG", 64]);
  await assertRefused(server.fetch("/terrains/my-slope/preview?pixels=99999"), 400, /"pixels"/);
  await assertRefused(server.fetch("/terrains/my-slope/preview?biome=lava"), 400, /"lava"/);

  await server.fetch("/rooms", {
    key,
    json: { name: "slope", terrain: "my-slope", size: 256, ...EMPTY },
  });
  await assertRefused(server.fetch("/terrains/my-slope", { method: "DELETE" }), 403, /teacher key/);
  assert.equal((await server.fetch("/terrains/my-slope", { method: "DELETE", key })).status, 200);
  assert.notEqual((await server.fetch("/terrains/hills", { method: "DELETE", key })).status, 200);
  await server.restart();
  assert.deepEqual(await names(), ["island-2"]);
  const member = await teacher(server, { room: "slope" });
  const { ground } = await assertSees(member, await server.state({ room: "slope" }));
  assert.deepEqual([ground.heightAt(0, 9), ground.heightAt(255, 9)], [65535, 0]);
});

test("a bad upload is refused by its cause, and the room goes on", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const upload = (body, query = "name=a") =>
    server.fetch(`/terrains?${query}`, { method: "POST", body, key });
  const huge = slopeBitmap(4, 4);
  huge.writeUInt32LE(9000, 18);
  await assertRefused(upload("%PDF-1.7 and so on"), 400, /PDF/);
  await assertRefused(
    upload(slopeBitmap(256, 256).subarray(0, 9000)),
    400,
    /cut short|truncated|incomplete/i,
  );
  await assertRefused(upload(huge), 413, /8192/);
  await assertRefused(upload(""), 400, /empty/);
  await assertRefused(upload("x", ""), 400, /"name"/);
  await assertRefused(upload("x", "name=a&encoding=cmyk"), 400, /"cmyk"/);

  // Too large is known from the headers, with no need for the body.
  const headers = { authorization: `Bearer ${key}`, "content-length": 65 << 20 };
  const pending = request(`${server.url}/terrains?name=a`, { method: "POST", headers });
  pending.flushHeaders();
  const [response] = await once(pending, "response");
  assert.equal(response.statusCode, 413);
  pending.destroy();

  // Uploads that are given up on do not use up the places for others.
  for (let i = 0; i < 4; i++) {
    const dropped = request(`${server.url}/terrains?name=a`, {
      method: "POST",
      headers: { ...headers, "content-length": 999, expect: "100-continue" },
    });
    dropped.on("error", () => {});
    await Promise.race([once(dropped, "continue"), once(dropped, "response")]);
    dropped.destroy();
    await (await teacher(server)).do(step(1));
  }
  assert.equal((await upload(slopeBitmap(64, 64))).status, 201);
});

test("a flood of costly requests holds up neither the teacher nor those who join", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const leaving = new AbortController();
  const flood = Array.from({ length: 300 }, () =>
    server.fetch("/terrains/hills/preview?pixels=512", { signal: leaving.signal }).then(
      (response) => response.status,
      () => "left",
    ),
  );
  await Promise.any(flood.map(async (status) => assert.equal(await status, 429)));
  const others = await Promise.all([
    server.fetch("/rooms", { key: server.teacherKey }),
    server.fetch("/join", { json: { code: server.joinCode } }),
  ]);
  leaving.abort();
  assert.deepEqual(
    others.map((it) => it.status),
    [200, 200],
  );
  assert.ok((await Promise.all(flood)).filter((status) => status === "left").length > 96);
  await until("the line to clear", async () => (await server.fetch("/r/main/state")).ok);
});

test("an upload with gaps offers a level sea", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const upload = (query) =>
    server.fetch(`/terrains?name=isle.asc${query}`, {
      method: "POST",
      body: islandGrid(),
      key: server.teacherKey,
    });
  const filled = await (await upload("")).json();
  assert.equal(filled.could_be_sea, true);
  assert.match(`${filled.notices}`, /no data/);
  const sea = await (await upload("&missing=sea")).json();
  assert.deepEqual([sea.name, sea.could_be_sea], ["isle-2", false]);
  assert.match(`${sea.notices}`, /level sea/);
  await assertRefused(upload("&missing=lava"), 400, /"lava".*sea/);
});
