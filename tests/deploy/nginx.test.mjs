// The nginx file that is shipped, in a real nginx. Only its ports and its paths are changed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { bitmap } from "../support/bitmap.mjs";
import { certify, request, trust, trusting } from "../support/certificates.mjs";
import { student, teacher } from "../support/client.mjs";
import { launch, newFolder, repository, run, until } from "../support/programs.mjs";
import { EMPTY, mixed, step, tree } from "../support/scenes.mjs";
import { freePort, serverFor } from "../support/server.mjs";

const nginx = execFileSync("sh", ["-c", "command -v nginx"], { encoding: "utf8" }).trim();
const pair = certify();

/** Resolves to what the test's clients take for a server. With two, the ## marks are removed. */
async function nginxFor(t, first, second) {
  const folder = mkdtempSync(join(tmpdir(), "herdsim-nginx-"));
  chmodSync(folder, 0o755); // Root's nginx works as another user.
  const [plain, secure] = [await freePort(), await freePort()];
  const site = readFileSync(join(repository, "deploy/nginx.conf"), "utf8")
    .replace(/^( *)## /gm, second ? "$1" : "$&")
    .replace(/^ *listen \[::\].*/gm, "")
    .replace(":8080;", `:${first.port};`)
    .replace(":8081;", `:${second?.port};`)
    .replace("listen 80", `listen 127.0.0.1:${plain}`)
    .replace("listen 443", `listen 127.0.0.1:${secure}`)
    .replace("/var/lib/nginx", folder)
    .replace("/etc/herdsim/fullchain.pem", pair.certificate)
    .replace("/etc/herdsim/privkey.pem", pair.key);
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (it) => `${it}_temp_path ${it};`,
  );
  const path = join(folder, "nginx.conf");
  writeFileSync(path, `daemon off; pid pid; events {} http { ${spools.join(" ")}\n${site} }`);

  const { child, output, ended } = launch(nginx, ["-p", folder, "-c", path, "-e", "errors"]);
  t.after(async () => {
    child.kill();
    await ended;
    rmSync(folder, { recursive: true });
  });
  const url = `https://127.0.0.1:${secure}`;
  await until("nginx", () => {
    assert.equal(child.exitCode, null, output.stderr);
    return request(`${url}/healthz`).catch(() => false);
  });
  assert.equal(
    (await request(`http://127.0.0.1:${plain}/r/a/`)).headers.location,
    "https://127.0.0.1/r/a/",
  );
  const ask = (route, options) => request(url + route, options);
  return { url, trust, ask, teacherKey: first.teacherKey, joinCode: first.joinCode };
}

async function assertWell(link) {
  const { status, stdout } = await run("herdctl", ["doctor", "--url", link], { env: trusting });
  assert.equal(status, 0, stdout);
}

test("one server: the page, WebSockets, a large upload, and cached chunks", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const front = await nginxFor(t, server);
  const key = server.teacherKey;
  await assertWell(front.url);
  const { headers } = await front.ask("/r/main/");
  assert.ok(headers["strict-transport-security"] && headers["content-security-policy"]);
  assert.equal((await front.ask("/metrics")).status, 403);
  assert.equal((await front.ask("/", { headers: { host: "other.example" } })).status, 403);
  await (await student(front)).do(tree(1));

  const body = bitmap(1200, 1200, (x) => [x >> 3, x >> 3, x >> 3]); // Several times nginx's own limit of 1 MB.
  const upload = await front.ask("/terrains?name=wide.bmp", { key, body });
  assert.equal(upload.status, 201, String(upload.body));

  const owner = await teacher(front);
  await owner.do(step(400));
  const { chunks, tiles } = (await front.ask("/r/main/chunks")).json;
  const [open, closed] = chunks.map(({ hash }) => `/r/main/chunks/${hash}`);
  const twice = async (route, options) => {
    const answers = [await front.ask(route, options), await front.ask(route, options)];
    assert.deepEqual(answers[0].body, answers[1].body);
    return answers.map((it) => `${it.status} ${it.headers["x-cache"]}`);
  };
  for (const route of [open, `/r/main/tiles/${Object.values(tiles)[0]}`])
    assert.deepEqual(await twice(route), ["200 MISS", "200 HIT"]);
  await owner.do({ cmd: "policy", observers: false });
  assert.deepEqual(await twice(closed, { key }), ["200 MISS", "200 MISS"]);
  for (const route of [closed, "/r/main/chunks"])
    assert.equal((await front.ask(route)).status, 403);
});

test("two servers with the same keys are one site, routed by room", async (t) => {
  const [first, data] = [await serverFor(t, { scenario: EMPTY }), newFolder()];
  copyFileSync(join(first.data, "keys.json"), join(data, "keys.json"));
  const second = await serverFor(t, { scenario: EMPTY, data });
  const front = await nginxFor(t, first, second);
  const key = first.teacherKey;

  for (const [route, name] of [
    ["/rooms", "year-9"],
    ["/b/rooms", "b-year-10"],
  ]) {
    const code = (await front.ask(route, { key, json: { name, ...EMPTY } })).json.join_code;
    assert.deepEqual((await front.ask("/join", { json: { code } })).json, { room: name });
    await (await student(front, { room: name, key: code })).do(tree(1));
    await assertWell(`${front.url}/r/${name}/#key=${key}`);
    assert.equal((await front.ask(`/r/${name}/app.js`)).status, 200);
  }
  assert.equal((await second.state({ room: "b-year-10" })).obstacles.length, 1);
  assert.equal((await front.ask("/join", { json: { code: "WRONG" } })).json.code, "not_found");
  assert.equal(
    (await front.ask("/rooms/b-year-10/groups", { key, json: { count: 1 } })).status,
    201,
  );
  const names = async (route) =>
    (await front.ask(route, { key })).json.rooms.map(({ name }) => name);
  assert.deepEqual(await names("/a/rooms"), ["main", "year-9"]);
  assert.deepEqual((await names("/b/rooms")).sort(), ["b-year-10", "b-year-10-1", "main"]);
  await assertWell(`${front.url}/b/#key=${key}`);
  assert.equal((await front.ask("/b/metrics")).status, 403);

  const { join_code: code } = (
    await front.ask("/b/rooms", { key, json: { name: "b-2", ...EMPTY } })
  ).json;
  await first.stop();
  assert.deepEqual((await front.ask("/join", { json: { code } })).json, { room: "b-2" });
  await (await teacher(front, { room: "b-2" })).do(tree(1));
});
