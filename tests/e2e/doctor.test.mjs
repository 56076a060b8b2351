// herdctl doctor, on each way in which a connection fails.
import assert from "node:assert/strict";
import http from "node:http";
import net from "node:net";
import test from "node:test";
import { WebSocketServer } from "ws";
import { certify, trusting } from "../support/certificates.mjs";
import { teacher } from "../support/client.mjs";
import { run } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { freePort, listening, serverFor } from "../support/server.mjs";

const STEPS = ["name", "port", "tls", "server", "page", "room"];

/** With no `step`, all must pass. */
async function assertFinds(url, step, words, { args = [], env = trusting } = {}) {
  const { status, stdout, stderr } = await run("herdctl", ["doctor", "--url", url, ...args], {
    env,
  });
  const passed = STEPS.slice(0, step ? STEPS.indexOf(step) : undefined).map((it) => `ok ${it}`);
  assert.deepEqual(
    [...stdout.matchAll(/^(ok|FAILED) +(\w+)/gm)].map((line) => `${line[1]} ${line[2]}`),
    step ? [...passed, `FAILED ${step}`] : passed,
    stdout,
  );
  assert.deepEqual([status, stderr], [step ? 1 : 0, ""]);
  assert.match(stdout.replaceAll("\n", " "), words);
  return stdout;
}

/** It passes requests on with these headers changed, and so drops upgrades. */
function proxy(server, changes) {
  return http.createServer((near, answer) => {
    const { upgrade, connection, ...headers } = { ...near.headers, ...changes };
    http.get(server.url + near.url, { headers, agent: false }, (far) =>
      far.pipe(answer.writeHead(far.statusCode, far.headers)),
    );
  });
}

test("a sound link passes every step, and nobody sees a visitor", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: certify().args });
  await assertFinds(server.url, null, /trusted, and lasts until 2.* lets observers into "main"/);
  const said = await assertFinds(`${server.url}/#key=${server.teacherKey}`, null, /lets this key/);
  assert.ok(!said.includes(server.teacherKey));
  await assertFinds(`http://localhost:${server.port}`, "server", /another address.*Try https/);
  await assertFinds(server.url, "tls", /School.* not trusted.*SSL_CERT_FILE/, { env: {} });
  const env = { SSL_CERT_FILE: `${server.data}/gone.pem` };
  await assertFinds(server.url, "tls", /gone\.pem, which cannot be read/, { env });
});

test("a name, a port or a certificate at fault", async (t) => {
  // No name can have an empty part, so this one is refused with no look-up.
  await assertFinds("no..such", "name", /cannot be found.*spelling/);
  await assertFinds(`127.0.0.1:${await freePort()}`, "port", /Nothing is listening.*--listen/);
  for (const [pair, words] of [
    [certify(undefined, { days: 0 }), /expired.*renew/],
    [certify("DNS:other.test"), /not for 127\.0\.0\.1/],
  ]) {
    const { port } = await serverFor(t, { scenario: EMPTY, args: pair.args });
    await assertFinds(`https://127.0.0.1:${port}`, "tls", words);
  }
});

test("something else is on the port", async (t) => {
  const keys = [];
  for (const [status, words] of [
    [200, /not HerdSim/],
    [401, /asks for a password/],
    [502, /not running behind it.*Start herdd/],
  ]) {
    const other = http.createServer(({ headers }, answer) => {
      keys.push(headers.authorization);
      answer.writeHead(status).end("ok\n");
    });
    const port = await listening(t, other);
    await assertFinds(`127.0.0.1:${port}/#key=SECRET`, "server", words);
    if (status === 200) await assertFinds(`https://127.0.0.1:${port}`, "tls", /use http in place/);
  }
  assert.deepEqual(keys, [undefined, undefined, undefined]);
  const silent = await listening(t, net.createServer());
  await assertFinds(`127.0.0.1:${silent}`, "server", /no answer/, { args: ["--patience", 1] });
});

test("a proxy at fault", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const through = async (mock) => `127.0.0.1:${await listening(t, mock)}`;
  const [stranger, inner] = ["herd.school.example", `localhost:${server.port}`];
  await assertFinds(await through(proxy(server, { host: stranger })), "server", /Host.*--hosts/);
  await assertFinds(await through(proxy(server, { host: inner })), "page", /pass the Host header/);
  await assertFinds(await through(proxy(server)), "room", /WebSockets do not.*Upgrade/);

  const [filter, lost] = [proxy(server), proxy(server)];
  new WebSocketServer({ server: filter }).on("connection", (socket) => socket.close());
  await assertFinds(await through(filter), "room", /opens, but no answer/);
  lost.on("upgrade", (_, socket) => socket.end("HTTP/1.1 503 Gone\r\ncontent-length: 0\r\n\r\n"));
  await assertFinds(await through(lost), "room", /proxy has no server/);
});

test("the room will not have the visitor", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: ["--max-connections", 8] });
  const link = `${server.url}/#key=${server.joinCode}`;
  await assertFinds(`${server.url}/r/year-9/`, "room", /no room called "year-9".*renamed/);
  await assertFinds(
    `${server.url}/#key=WRONG`,
    "room",
    /not this room's join code.*Ask the teacher/,
  );
  const owner = await teacher(server);
  await owner.do({ cmd: "policy", observers: false });
  await assertFinds(server.url, "room", /closed to observers.*--key/);
  await assertFinds(link, null, /lets this key/);
  await owner.do({ cmd: "policy", locked: true });
  await assertFinds(link, "room", /is locked/);
  for (let more = 0; more < 7; more++) await teacher(server);
  await assertFinds(link, "room", /server is full.*--max-connections/);
});
