// What browsers and stock clients expect of the server: compression, caching, words, and close frames.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { connect, student } from "../support/client.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

/** With nothing unpacked or followed. */
async function ask(server, path, headers = {}, method = "GET") {
  const [response] = await once(request(server.url + path, { method, headers }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test("the page is compressed, and is not sent twice", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const GZIP = { "accept-encoding": "br, gzip" };
  for (const path of ["/", "/r/main/", "/app.js", "/r/main/app.css", "/icon.svg"]) {
    const [plain, packed] = [await ask(server, path), await ask(server, path, GZIP)];
    assert.deepEqual(
      [plain.headers["content-encoding"], packed.headers["content-encoding"]],
      [undefined, "gzip"],
    );
    assert.deepEqual(gunzipSync(packed.body), plain.body);
    assert.equal(packed.headers.vary, "accept-encoding");
    assert.notEqual(packed.headers.etag, plain.headers.etag);
    const again = await ask(server, path, {
      ...GZIP,
      "if-none-match": `"old", W/${packed.headers.etag}`,
    });
    assert.deepEqual(
      [again.status, again.body.length, again.headers.etag],
      [304, 0, packed.headers.etag],
    );
    assert.equal((await ask(server, path, { "if-none-match": packed.headers.etag })).status, 200);
  }
  const refused = await ask(server, "/app.js", { "accept-encoding": "gzip; q=0, identity" });
  assert.equal(refused.headers["content-encoding"], undefined);
  const { etag } = (await ask(server, "/")).headers;
  assert.equal((await ask(server, "/r/gone/", { "if-none-match": etag })).status, 404);
});

test("a wrong address or method says what to do", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  for (const [path, location] of [
    ["/r/main/%23key=K7M2QX", "./#key=K7M2QX"],
    ["/r/main%23key=K7M2QX", "./main/#key=K7M2QX"],
    ["/%23key=K7M2QX", "./#key=K7M2QX"],
    ["/r/main/%23key=A%0d%0aX:y", "./#key=A"], // The path ends at a line break.
    ["/r/main/%23key=A%20X:y", undefined],
  ])
    assert.equal((await ask(server, path)).headers.location, location);

  for (const path of ["/r/%3Cb%3E", "/nothing/%3Cb%3E"]) {
    const page = await ask(server, path, { accept: "text/html,*/*" });
    assert.deepEqual(
      [page.status, page.headers["content-type"]],
      [404, "text/html; charset=utf-8"],
    );
    assert.match(String(page.body), /There is no.*&#60;b&#62;/);
    assert.equal(JSON.parse((await ask(server, path)).body).code, "not_found");
  }
  const wrong = await ask(server, "/rooms", {}, "PUT");
  assert.deepEqual([wrong.status, wrong.headers.allow], [405, "GET, HEAD, POST"]);
});

test("a port that is the scheme's own may be written or left out", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  for (const [host, origin, status] of [
    ["lab.local:443", "https://lab.local", 200],
    ["lab.local:80", "http://lab.local", 200],
    ["lab.local:443", "http://lab.local", 403],
    ["lab.local:8080", "https://lab.local", 403],
  ])
    assert.equal((await ask(server, "/healthz", { host, origin })).status, status, host + origin);
});

test("a socket that the server ends gets a close frame", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [silent, wrong, ada] = [
    await connect(server),
    await connect(server),
    await student(server),
  ];
  await wrong.send({ cmd: "hello", key: "WRONG" });
  assert.equal(await wrong.closed, 1008);
  assert.equal(await silent.closed, 1008);
  const waiting = await connect(server);
  await server.stop();
  assert.deepEqual([await ada.closed, await waiting.closed], [1001, 1001]);
});

test("a limit says whether it was too big, too fast or full", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const ada = await student(server);
  const kindOf = ({ code, limit }) => `${code} ${limit}`;
  const flock = (count) => ({ cmd: "scatter", species: "swallow", count });
  assert.equal(kindOf(await ada.send(flock(1001))), "limit too_big");
  await ada.do(...Array(20).fill(flock(1000)));
  assert.equal(kindOf(await ada.send(flock(1))), "limit full");
  const reviews = Array.from({ length: 4000 }, () => ada.send({ cmd: "review", branch: 99 }));
  const kinds = new Set((await Promise.all(reviews)).map(kindOf));
  assert.deepEqual([...kinds], ["not_found undefined", "limit too_fast"]);

  const large = await (await server.fetch("/join", { json: { code: "x".repeat(2000) } })).json();
  assert.equal(kindOf(large), "limit too_big");
  assert.match(large.message, /limit is 1 KB/);
});
