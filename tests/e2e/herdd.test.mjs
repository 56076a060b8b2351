// The server as its administrator meets it: flags, files, and what it says when it cannot start.
import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { launch, newFile, newFolder, run, until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { assertCannotStart, serverFor } from "../support/server.mjs";

test("it has help and a version, and refuses wrong usage", async () => {
  assert.match((await run("herdd", ["--help"])).stdout, /--terrain NAME\|IMAGE/);
  assert.match((await run("herdd", ["--version"])).stdout, /^herdd \d+\.\d+\.\d+\n$/);
  await assertCannotStart(["--colour"], 2, /--colour/);
  await assertCannotStart(["--port", 70000], 2, /--port must be/);
  await assertCannotStart(["--port"], 2, /needs a value/);
  await assertCannotStart(["extra"], 2, /"extra"/);
});

test("it prints its links, keeps its keys private, and listens on loopback alone", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const { stdout, stderr } = server.process.output;
  assert.ok(stdout.includes(`${server.url}/r/main/#key=${server.teacherKey}`));
  assert.ok(stdout.includes(`${server.url}/r/main/#key=${server.joinCode}`));
  assert.equal(stderr, "");
  for (const name of ["server.json", "keys.json"])
    assert.equal(statSync(join(server.data, name)).mode & 0o777, 0o600);

  const port = server.port.toString(16).toUpperCase().padStart(4, "0");
  const sockets = ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8"));
  const listening = [...sockets.join("").matchAll(new RegExp(`(\\w+):${port} \\w+:0000 0A`, "g"))];
  assert.deepEqual(
    listening.map((match) => match[1]),
    ["0100007F"],
  );
});

test("what stops it starting is said in one line", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await assertCannotStart(["--port", server.port], 1, /in use.*another --port/);
  await assertCannotStart(["--data", server.data], 1, /Another server is using/);
  assert.equal(JSON.parse(readFileSync(join(server.data, "server.json"))).url, server.url);
  await assertCannotStart(["--data", join(newFile("plain", ""), "below")], 1, /plain/);
  await assertCannotStart(["--terrain", "hils"], 1, /hills/);
  await assertCannotStart(["--terrain", newFile("map.png", "not a picture")], 1, /map\.png/);
  await assertCannotStart(
    ["--scenario", newFile("s.json", { commands: [{ cmd: "fly" }] })],
    1,
    /s\.json: command 1/,
  );

  const data = newFolder();
  writeFileSync(join(data, "keys.json"), '{"teacher_key": "SECRETSECRETSECRET" oops');
  await assertCannotStart(["--data", data], 1, /^(?!.*SECRET).*keys\.json.*damaged/);
});

test("a start that failed leaves no room behind to spoil the next", async (t) => {
  const [busy, data] = [await serverFor(t, { scenario: EMPTY }), newFolder()];
  await assertCannotStart(["--port", busy.port, "--data", data], 1, /in use/);
  const server = await serverFor(t, { data, scenario: { size: 256 } });
  assert.equal((await server.state()).size, 256);
});

test("--terrain shapes a new world, and says so when there is one already", async (t) => {
  const first = await serverFor(t, { args: ["--terrain", "crater"] });
  const image = newFile(
    "My Map.png",
    new Uint8Array(await (await first.fetch("/terrains/island/preview")).arrayBuffer()),
  );
  const second = await serverFor(t, { args: ["--terrain", image] });
  const [one, other] = [await first.state(), await second.state()];
  assert.ok(one.animals.length > 50);
  assert.notEqual(one.hash, other.hash);

  first.args = ["--terrain", image];
  await first.restart();
  assert.match(first.process.output.stderr, /--terrain is not used/);
  assert.equal((await first.state()).hash, one.hash);
});

test("a configuration file is read as people write it, and flags win", async () => {
  const data = join(newFolder(), "my données");
  const lines = [
    "# Ours",
    "[server]",
    "  Port = 1",
    `\tdata: "${data}"  # Kept`,
    "quota_mb=50 ; enough",
    "",
    "terrain = flat",
    "hosts = a.example,\u00a0b.example",
  ];
  const config = newFile("herdd.conf", Buffer.from(`\ufeff${lines.join("\r\n")}`, "utf16le"));
  const { child, output, ended } = launch("herdd", ["--config", config, "--port", 0]);
  await until("the links", () => output.stdout || child.exitCode !== null);
  child.kill("SIGINT");
  assert.equal((await ended).status, 0, output.stderr);
  assert.ok(existsSync(join(data, "rooms/main.herd")));

  await assertCannotStart(
    ["--config", newFile("c", "port = 0\nprot = 1\n")],
    1,
    /line 2: .*"prot"/,
  );
  await assertCannotStart(
    ["--config", newFile("c", "\nport = eighty\n")],
    1,
    /line 2: port must be/,
  );
  await assertCannotStart(
    ["--config", newFile("c", "port 80\nprot = 1\n")],
    1,
    /line 1: write a setting/,
  );
  await assertCannotStart(
    ["--config", newFile("c", "port = 0\nport = 1\n")],
    1,
    /line 2: port is set twice/,
  );
});

test("a bad setting or an unwritable folder is one line, which says what to do", async () => {
  await assertCannotStart(["--hosts", "https://herd.school.example/"], 2, /bare names/);
  await assertCannotStart(["--public-url", "herd.school.example"], 2, /like https:/);
  await assertCannotStart(["--show-keys", "maybe"], 2, /yes or no/);
  await assertCannotStart(["--config", newFile("c", "threads = x")], 1, /line 1: .*"x"\.\n/);

  // Root can write anywhere, unless it gives that up.
  const through = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
  for (const part of [".", "rooms"]) {
    const data = newFolder();
    mkdirSync(join(data, "rooms"));
    chmodSync(join(data, part), 0o500);
    await assertCannotStart(["--data", data], 1, /Cannot write in .*denied.*own/, { through });
    chmodSync(join(data, part), 0o700);
  }
});

test("behind a proxy, its links are the public ones, and that name is accepted", async (t) => {
  const args = ["--public-url", "https://herd.school.example/sim/", "--show-keys", "no"];
  const server = await serverFor(t, { scenario: EMPTY, args });
  const { stdout } = server.process.output;
  assert.match(stdout, /^[^\n]* https:\/\/herd\.school\.example\/sim\/ [^\n]*server\.json\n$/);
  assert.ok(!stdout.includes(server.teacherKey) && !stdout.includes(server.joinCode));
  assert.equal(
    JSON.parse(readFileSync(join(server.data, "server.json"))).teacher_link,
    `https://herd.school.example/sim/r/main/#key=${server.teacherKey}`,
  );
  const origin = "https://herd.school.example";
  assert.equal((await server.fetch("/", { headers: { origin } })).status, 200);
});

test("a room is opened only when someone comes to it", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  await server.fetch("/rooms", { key: server.teacherKey, json: { name: "old", size: 256 } });
  await server.stop();
  const changed = () => statSync(join(server.data, "rooms/old.herd")).mtimeMs;
  const before = changed();
  await server.start();
  const metrics = async () => (await server.fetch("/metrics")).text();
  assert.match(await metrics(), /^herdsim_disk_free_bytes \d+$/m);
  assert.doesNotMatch(await metrics(), /room="old"/);
  await server.restart();
  assert.equal(changed(), before);
  assert.equal((await server.state({ room: "old" })).size, 256);
  assert.match(await metrics(), /room="old"/);
});
