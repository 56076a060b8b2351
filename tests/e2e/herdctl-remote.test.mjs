// herdctl against a real server: send, state, watch, backup and verify.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { teacher } from "../support/client.mjs";
import { jsonLines, launch, newFolder, run, until } from "../support/programs.mjs";
import { proxyFor } from "../support/proxy.mjs";
import { serverFor } from "../support/server.mjs";

const still = { scenario: { size: 300, commands: [{ cmd: "pause" }] } };
const spawn = { cmd: "spawn", species: "sheep", x: 100, y: 100 };
const asLines = (...commands) => commands.map((each) => `${JSON.stringify(each)}\n`).join("");
const link = (server, url = server.url) => ["--url", `${url}/r/main/#key=${server.teacherKey}`];

async function send(server, input, args = link(server)) {
  const result = await run("herdctl", ["send", ...args], { input });
  return { ...result, answers: jsonLines(result.stdout) };
}

function linesFrom({ output }, count) {
  const whole = () => output.stdout.slice(0, output.stdout.lastIndexOf("\n") + 1);
  return until(`${count} lines`, () => jsonLines(whole()).length >= count && jsonLines(whole()));
}

test("send answers each line in order, with the user's own ids", async (t) => {
  const server = await serverFor(t, still);
  const input = [
    asLines({ ...spawn, id: "a" }, { ...spawn, id: "a" }, { ...spawn, id: 0.1 }, spawn),
    "// A comment.\n  \nspawn sheep\n[1]\n",
    asLines({ cmd: "fly", id: 1 }, { ...spawn, id: 2, padding: "x".repeat(70000) }),
    `${"x".repeat(2e6)}\n`,
    JSON.stringify({ ...spawn, id: 1 }),
  ].join("");
  const { status, answers } = await send(server, input);
  assert.deepEqual(
    answers.map(({ type, code, id, line }) => [code ?? type, id, line]),
    [
      ["ack", "a", undefined],
      ["ack", "a", undefined],
      ["ack", 0.1, undefined],
      ["ack", undefined, undefined],
      ["invalid", undefined, 7],
      ["invalid", undefined, 8],
      ["invalid", 1, 9],
      ["limit", 2, 10],
      ["limit", undefined, 11],
      ["ack", 1, undefined],
    ],
  );
  assert.match(answers[4].message, /^line 7: .*not JSON/);
  assert.match(answers[6].message, /^line 9: .*"fly"/);
  assert.equal(status, 1);
  assert.equal((await server.state()).animals.length, 5);
});

test("send reads text however it was saved", async (t) => {
  const server = await serverFor(t, still);
  const text = `${asLines({ cmd: "ping", id: "é" })}\noops\n${asLines({ cmd: "ping", id: "€" })}`;
  const windows = text.replaceAll("\n", "\r\n");
  for (const input of [
    text,
    `\ufeff${windows}\x1a`,
    text.replaceAll("\n", "\r"),
    Buffer.from(`\ufeff${windows}`, "utf16le"),
    Buffer.from(windows, "utf16le").swap16(),
    Buffer.from(windows.replace("€", "\x80"), "latin1"),
  ]) {
    const { answers } = await send(server, input);
    assert.deepEqual(
      answers.map(({ id, line }) => id ?? line),
      ["é", 3, "€"],
    );
  }
});

test("send says why it was not let in, even with nothing to send", async (t) => {
  const server = await serverFor(t, still);
  const url = ["--url", server.url.replace("127.0.0.1", "localhost")];
  assert.equal((await send(server, asLines(spawn), url)).answers[0].code, "forbidden");
  assert.equal((await send(server, asLines(spawn), [...url, "--key", server.joinCode])).status, 0);
  for (const [flags, words] of [
    [["--key", "WRONG1"], /key|code/],
    [["--room", "attic"], /room/],
  ]) {
    const { status, stdout, stderr } = await send(server, "", [...url, ...flags]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, words);
  }
  await server.stop();
  for (const command of ["send", "state", "watch"]) {
    const { status, stderr } = await run("herdctl", [command, ...url]);
    assert.equal(status, 1);
    assert.match(stderr, /Cannot reach localhost:\d+/);
  }
});

test("send can be driven line by line, and applies each once across a crash", async (t) => {
  const server = await serverFor(t, still);
  const sender = launch("herdctl", ["send", ...link(server), "--name", "Zoë", "--patience", 60]);
  const viewer = await teacher(server);
  sender.child.stdin.write(asLines({ cmd: "step", ticks: 5 }, { cmd: "seek", tick: 2 }));
  await linesFrom(sender, 2);
  await viewer.sees("timeline", (timeline) => timeline.moved_by?.name === "Zoë");

  sender.child.stdin.write(asLines({ ...spawn, branch: true }).repeat(600));
  await linesFrom(sender, 20);
  await server.restart("SIGKILL");
  sender.child.stdin.end(asLines(spawn));
  const { status, stdout, stderr } = await sender.ended;
  assert.deepEqual([status, jsonLines(stdout).length], [0, 603], stderr);
  assert.equal((await server.state()).animals.length, 601);
});

test("send gives up on a server that stays away, and answers what was waiting", async (t) => {
  const server = await serverFor(t, still);
  const sender = launch("herdctl", ["send", ...link(server), "--patience", 1]);
  sender.child.stdin.write(asLines(spawn));
  await linesFrom(sender, 1);
  server.process.child.kill("SIGSTOP");
  sender.child.stdin.write(asLines({ ...spawn, id: "lost" }));
  await server.stop("SIGKILL");
  const { status, stdout } = await sender.ended;
  const { id, code } = jsonLines(stdout)[1];
  assert.deepEqual([status, id, code], [1, "lost", "network"]);
});

test("state prints the server's own state, now or at a tick", async (t) => {
  const server = await serverFor(t, still);
  await send(server, asLines(spawn, { cmd: "step", ticks: 30 }));
  for (const tick of [undefined, 0, 12]) {
    const flags = tick === undefined ? [] : ["--tick", tick];
    const { stdout } = await run("herdctl", ["state", "--url", server.url, ...flags]);
    assert.deepEqual(jsonLines(stdout), [await server.state({ tick })]);
  }
  const late = await run("herdctl", ["state", "--url", server.url, "--tick", 31]);
  assert.deepEqual([late.status, late.stdout], [1, ""]);
  assert.match(late.stderr, /Tick 31/);
});

test("watch decodes the world that the server has, through edits and a rewind", async (t) => {
  const server = await serverFor(t, { scenario: { ...still.scenario, terrain: "hills" } });
  const editor = await teacher(server);
  const watcher = launch("herdctl", ["watch", "--url", server.url]);
  await linesFrom(watcher, 1);
  const rough = ({ hash, animals, ...rest }) => ({
    ...rest,
    animals: animals.map(({ id, species, herd, x, y }) => [id, species, herd, x, y]),
  });
  const eighths = (value) => Math.min(Math.floor(value * 8 + 0.5), 300 * 8 - 1) / 8;
  for (const command of [
    { ...spawn, count: 40 },
    { cmd: "step", ticks: 45 },
    {
      cmd: "paint",
      biome: "ice",
      size: 60,
      points: [
        [290, 10],
        [200, 295],
      ],
    },
    { cmd: "obstacle", kind: "bush", x: 20.5, y: 30 },
    { cmd: "waypoint", species: "fox", x: 7, y: 9 },
    { cmd: "set", species: "sheep", param: "noise", value: 0.3 },
    { cmd: "seek", tick: 20 },
  ]) {
    await editor.do(command);
    const exact = await server.state();
    for (const it of exact.animals) Object.assign(it, { x: eighths(it.x), y: eighths(it.y) });
    await until(`watch to show ${command.cmd}`, async () => {
      const seen = (await linesFrom(watcher, 1)).at(-1);
      return JSON.stringify(rough(seen)) === JSON.stringify(rough(exact));
    });
  }
  watcher.child.stdout.destroy();
  const { status, stderr } = await watcher.ended;
  assert.deepEqual([status, stderr], [0, ""]);

  await editor.do({ cmd: "play" });
  const counted = await run("herdctl", ["watch", "--url", server.url, "--count", 4]);
  assert.deepEqual([counted.status, jsonLines(counted.stdout).length], [0, 4]);
});

test("a backup verifies, opens on another server, and replaces nothing unasked", async (t) => {
  const server = await serverFor(t, still);
  await send(server, asLines({ ...spawn, count: 9 }, { cmd: "step", ticks: 90 }));
  const data = newFolder();
  const rooms = join(data, "rooms");
  mkdirSync(rooms);
  const file = join(rooms, "copy.herd");
  const backup = (...args) => run("herdctl", ["backup", file, ...args]);

  assert.equal((await backup("--url", server.url, "--key", server.joinCode)).status, 1);
  const cramped = await run("herdctl", ["backup", file, ...link(server)], {
    through: ["prlimit", "--fsize=4096"],
  });
  assert.deepEqual([cramped.status, readdirSync(rooms)], [1, []]);
  writeFileSync(file, "precious");
  assert.match((await backup(...link(server))).stderr, /--force/);
  assert.equal(readFileSync(file, "utf8"), "precious");
  assert.equal((await backup(...link(server), "--force")).status, 0);
  assert.deepEqual(readdirSync(rooms), ["copy.herd"]);

  const verified = await run("herdctl", ["verify", file]);
  assert.deepEqual([verified.status, jsonLines(verified.stdout)[0].ok], [0, true]);
  const other = await serverFor(t, { ...still, data });
  assert.equal((await other.state({ room: "copy" })).hash, (await server.state()).hash);
});

test("a proxy's prefix works, and its certificate must be trusted and name the host", async (t) => {
  const server = await serverFor(t, still);
  const proxy = await proxyFor(t, server, "/biology");
  const env = { ...process.env, SSL_CERT_FILE: proxy.certificate, http_proxy: "127.0.0.1:1" };
  const byNumber = proxy.url.replace("localhost", "127.0.0.1");
  for (const command of [["send"], ["state"], ["watch", "--count", 1]]) {
    const attempt = (url, options) => run("herdctl", [...command, ...link(server, url)], options);
    const trusted = await attempt(proxy.url, { env, input: asLines(spawn) });
    assert.deepEqual([trusted.status, jsonLines(trusted.stdout).length], [0, 1], trusted.stderr);
    for (const refused of [await attempt(proxy.url), await attempt(byNumber, { env })]) {
      assert.equal(refused.status, 1);
      assert.match(refused.stderr, /certificate of .* cannot be trusted/);
    }
  }
});
