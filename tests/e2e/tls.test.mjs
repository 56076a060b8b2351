// herdd with a certificate of its own, and the headers that keep browsers safe.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { certify, openssl, request, trust, trusting } from "../support/certificates.mjs";
import { teacher } from "../support/client.mjs";
import { jsonLines, newFile, newFolder, run, until } from "../support/programs.mjs";
import { EMPTY, mixed, tree } from "../support/scenes.mjs";
import { assertCannotStart, serverFor } from "../support/server.mjs";

const pair = certify("DNS:localhost,DNS:herd.school.example,IP:127.0.0.1");

test("a class, an upload and a backup all go over TLS", async (t) => {
  const server = await serverFor(t, { scenario: mixed(300), args: pair.args, trust });
  assert.equal(server.url, `https://localhost:${server.port}`);
  await (await teacher(server)).do(tree(1));

  const target = ["--url", `https://127.0.0.1:${server.port}`, "--key", server.teacherKey];
  const watched = await run("herdctl", ["watch", "--count", 1, ...target], { env: trusting });
  assert.equal(jsonLines(watched.stdout)[0]?.obstacles.length, 1, watched.stderr);
  const file = join(newFolder(), "copy.herd");
  assert.equal((await run("herdctl", ["backup", file, ...target], { env: trusting })).status, 0);
  const upload = { method: "PUT", key: server.teacherKey, body: readFileSync(file) };
  assert.equal((await request(`${server.url}/rooms/copy`, upload)).status, 201);
  assert.match((await run("herdctl", ["state", ...target])).stderr, /cannot be trusted/);

  const plain = { url: `http://localhost:${server.port}`, teacherKey: server.teacherKey };
  const led = await request(`${plain.url}/r/main/`);
  assert.deepEqual([led.status, led.headers.location], [307, `${server.url}/r/main/`]);
  assert.equal((await request(`${plain.url}/a%20b`)).headers.location, `${server.url}/`);
  await assert.rejects(teacher(plain), /400/);
  assert.equal(server.process.output.stderr, "");
});

test("a burst that fills whole TLS records, and must wait, is all answered", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: pair.args, trust });
  const member = await teacher(server);
  const burst = Array.from({ length: 1500 }, (_, at) => ({ cmd: "seek", tick: 0, id: `n${at}` }));
  member.socket._socket.cork();
  const done = member.do(...burst);
  member.socket._socket.uncork();
  await done;
});

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some((it) => it.address === "::1");

test("an IPv6 address is checked against the certificate", { skip: !hasIpv6 }, async (t) => {
  for (const [names, env, status] of [
    ["IP:::1", trusting, 0],
    ["IP:::1", {}, 1],
    ["IP:::2", trusting, 1],
  ]) {
    const args = ["--listen", "::1", ...certify(names).args];
    const { url } = await serverFor(t, { scenario: EMPTY, args });
    const result = await run("herdctl", ["state", "--url", url], { env });
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, status ? /cannot be trusted/ : /^$/);
  }
});

test("every answer has the security headers, and HSTS only on a public name's own port", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: pair.args });
  const upgrade = { connection: "upgrade", upgrade: "websocket" };
  for (const [path, status, headers] of [
    ["/", 200],
    ["/app.js", 200],
    ["/r/main/state", 200],
    ["/rooms", 403],
    ["/nothing", 404],
    ["/r/main/ws", 400, upgrade],
  ]) {
    const answer = await request(server.url + path, { headers });
    assert.equal(answer.status, status);
    assert.match(answer.headers["content-security-policy"], /frame-ancestors 'self'/);
    assert.equal(answer.headers["x-content-type-options"], "nosniff");
    assert.equal(answer.headers["referrer-policy"], "no-referrer");
  }

  const plain = await serverFor(t, { scenario: EMPTY, args: ["--hosts", "herd.school.example"] });
  for (const [{ url }, host, pinned] of [
    [server, "herd.school.example", true],
    [server, "herd.school.example:8443", false],
    [server, "localhost", false],
    [server, "127.0.0.1", false],
    [plain, "herd.school.example", false],
  ]) {
    const { status, headers } = await request(url, { headers: { host } });
    assert.deepEqual([host, status, "strict-transport-security" in headers], [host, 200, pinned]);
  }
});

test("SIGHUP takes up a renewed certificate, or keeps the old one, and the class stays", async (t) => {
  const [own, renewed] = [certify(), certify(undefined, { kind: ["rsa:2048"] })];
  const server = await serverFor(t, { scenario: EMPTY, args: own.args, trust });
  const member = await teacher(server);
  const serial = async () => (await request(server.url)).peer.serialNumber;
  const reload = (words) => {
    server.process.child.kill("SIGHUP");
    return until(words, () => words.test(server.process.output.stderr));
  };
  const first = await serial();
  copyFileSync(renewed.certificate, own.certificate);
  await reload(/old certificate stays in use: The key in .* is not that of/);
  assert.equal(await serial(), first);
  copyFileSync(renewed.key, own.key);
  await reload(/read the certificate .* again/);
  assert.notEqual(await serial(), first);
  await member.do(tree(1));
});

test("a certificate or a key that cannot be used is named, with the cause", async () => {
  const locked = join(newFolder(), "locked.pem");
  openssl("pkey", "-in", pair.key, "-aes128", "-passout", "pass:secret", "-out", locked);
  const cut = newFile("cut.pem", readFileSync(pair.certificate).subarray(0, -100));
  for (const [certificate, key, words] of [
    [join(newFolder(), "gone.pem"), pair.key, /Cannot read .*gone\.pem: No such file/],
    [pair.certificate, newFolder(), /Cannot read .*Is a directory/],
    [pair.key, pair.certificate, /key\.pem holds no certificate/],
    [pair.certificate, pair.certificate, /cert\.pem holds no private key/],
    [pair.certificate, certify().key, /is not that of the first certificate/],
    [pair.certificate, locked, /locked\.pem has a password/],
    [cut, pair.key, /Certificate 2 in .*cut\.pem is damaged/],
  ]) {
    await assertCannotStart(["--tls-cert", certificate, "--tls-key", key], 1, words);
  }
  await assertCannotStart(["--tls-cert", pair.certificate], 2, /both tls-cert and tls-key/);
});

test("one file saved on Windows may hold both, and an expired one is warned of", async (t) => {
  const old = certify(undefined, { days: 0 });
  const text = `${readFileSync(old.key)}Bag Attributes\n${readFileSync(old.certificate)}`;
  const both = newFile("both.pem", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  const args = ["--tls-cert", both, "--tls-key", both];
  const server = await serverFor(t, { scenario: EMPTY, args });
  await assert.rejects(request(server.url), /expired/);
  assert.match(server.process.output.stderr, /both\.pem has expired/);
});
