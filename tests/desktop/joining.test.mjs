// The ways into a room, what is said when they fail, and staying in it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { encode } from "@msgpack/msgpack";
import { WebSocketServer } from "ws";
import { stateWhere } from "../browser/browser.mjs";
import { bitmap } from "../support/bitmap.mjs";
import { teacher } from "../support/client.mjs";
import { newFile, newFolder, run, until } from "../support/programs.mjs";
import { proxyFor } from "../support/proxy.mjs";
import { serverFor } from "../support/server.mjs";
import { windowFor, windowIn } from "./window.mjs";

const still = { scenario: { commands: [{ cmd: "pause" }] } };

test("the command line explains itself, and says when there is no screen", async () => {
  const env = { XDG_RUNTIME_DIR: newFolder() };
  assert.match((await run("herdsim", ["--help"], { env })).stdout, /^Usage: herdsim/);
  assert.equal((await run("herdsim", ["--scale", "huge"], { env })).status, 2);
  const { status, stderr } = await run("herdsim", [], { env });
  assert.equal(status, 1);
  assert.match(stderr, /no screen/);
});

test("the start window says what to try, joins by code, and remembers the room", async (t) => {
  const server = await serverFor(t, still);
  const made = await server.fetch("/rooms", { key: server.teacherKey, json: { name: "year-9" } });
  const code = (await made.json()).join_code;
  const future = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  future.on("connection", (socket) =>
    socket.send(encode({ type: "welcome", protocol: 2, server: "2.0.0" })),
  );
  await once(future, "listening");
  const elsewhere = `127.0.0.1:${future.address().port}`;

  const window = await windowFor(t, []);
  await window.paste("Nickname", "Zoë Ωμέγα 羊\n", "Zoë Ωμέγα 羊");
  await window.press("BackSpace", "Home", "shift+Right", "Delete", "End");
  await window.control("Nickname", { value: "oë Ωμέγα " });
  await window.fill("Address or link", elsewhere);
  await window.click("Just watch");
  await window.sees(/HerdSim 2\.0\.0.*browser/);
  await new Promise((closed) => future.close(closed));
  await window.click("Just watch");
  await window.sees(/^Cannot reach .* Check the address/);
  await window.fill("Address or link", server.url);
  await window.fill("Join code", "WRONG1");
  await window.press("Return");
  await window.sees(/code/);
  await window.fill("Join code", code.toLowerCase());
  await window.press("Return");
  await window.sees("year-9 · Student");
  await window.click("No, thanks");
  await window.click("Invite");
  await window.sees(code);
  await window.quit();

  const again = await windowFor(t, [], { home: window.home });
  await again.click("Open year-9");
  await again.click("Menu");
  await again.sees(/^Joined as oë Ωμέγα ·/);
  assert.ok(!again.shown.texts.includes("New here?"));
  await again.click("Leave, and forget me here");
  await again.click("Forget me");
  await again.control("Nickname", { value: "" });
  assert.ok(!again.has("Open year-9"));
  assert.doesNotMatch(readFileSync(join(window.home, "herdsim/desktop.json"), "utf8"), /key=/);
});

test("it stays alive while the server is away, and comes back as the same member", async (t) => {
  const server = await serverFor(t, still);
  const window = await windowIn(t, server, server.joinCode);
  await window.choose("Sheep");
  server.process.child.kill("SIGSTOP");
  await window.clickMap([100, 100]);
  await window.choose("Terrain");
  await server.stop("SIGKILL");
  await window.sees("Connection lost.");
  await window.clickMap([300, 300]);
  await window.sees(/until the connection is back/);
  await server.start();
  await window.seesNo("Connection lost.");
  // The restart moved the playhead, so the edit that was on its way may not land unseen.
  await window.sees(/moved in time/);
  await window.clickMap([300, 300]);
  assert.equal((await stateWhere(server, (state) => state.animals.length)).animals.length, 10);

  const other = await teacher(server);
  await other.do({ cmd: "step", ticks: 10 });
  await window.click("Step back");
  await window.sees("You moved the playhead.");
  await server.restart();
  await window.click("Menu");
  await window.click("Change nickname");
  await window.fill("Nickname", "Grace");
  await window.press("Return");
  await window.sees(/^Joined as Grace/);
  await window.sees("main · Student");
});

test("wss works through a proxy, but only with a certificate that is trusted", async (t) => {
  const server = await serverFor(t, still);
  const proxy = await proxyFor(t, server, "/biology");
  const link = `${proxy.url.replace("https", "wss")}/#key=${server.teacherKey}`;
  const refused = await windowFor(t, [link]);
  await refused.sees(/certificate .* cannot be trusted/);
  assert.ok(!JSON.stringify(refused.shown).includes(server.teacherKey));
  const trusted = await windowFor(t, [link], { env: { SSL_CERT_FILE: proxy.certificate } });
  await trusted.click("Menu");
  await trusted.click("Rooms");
  await trusted.sees(/ · 1 member · /);
});

test("playing alone starts a server, takes an upload, and keeps the world", async (t) => {
  const window = await windowFor(t, []);
  await window.click("Play on my own");
  const upload = async (path) => {
    await window.click("Upload Heightmap");
    await window.paste("Path", `'${path}' `);
    await window.press("Return");
  };
  await upload(newFile("notes.png", "%PDF-1.7"));
  await window.sees(/PDF/);
  await upload(
    newFile(
      "My Slope.bmp",
      bitmap(1200, 800, (x) => Array(3).fill(x >> 3)),
    ),
  );
  await window.sees(/1200.*800/);
  await window.control("Delete this upload");
  await window.choose("256");
  await window.click("Start Simulation");
  await window.sees("my-slope · Teacher");
  await window.choose("Penguin");
  await window.clickMap([128, 128]);

  const info = join(window.home, "herdsim/own/server.json");
  const state = async () => {
    const { url } = JSON.parse(readFileSync(info, "utf8"));
    assert.match(url, /^http:\/\/127\.0\.0\.1:/);
    return (await fetch(`${url}/r/my-slope/state`)).json();
  };
  await until("the penguins", async () => (await state()).animals.length === 10);
  const second = await windowFor(t, ["--alone"], { home: window.home });
  await second.sees(/Already open in another window/);
  await window.quit();
  await assert.rejects(state(), "the server has stopped");

  await second.click("Play on my own");
  await second.sees("my-slope · Teacher");
  const { size, animals } = await state();
  assert.deepEqual([size, animals.length], [256, 10]);
  await second.click("Menu");
  await second.click("Rooms");
  await second.control("Open main");
  await second.click("Close");
  await second.click("Menu");
  await second.click("New room");
  await second.sees("Rolling Hills");
  await second.click("Previous terrain");
  await second.click("Previous terrain");
  await second.click("Delete this upload");
  await second.click("Delete");
  await second.sees("Rolling Hills");

  await second.kill();
  await until("the server to follow its window", () =>
    state().then(
      () => false,
      () => true,
    ),
  );
});

test("two windows neither bring back nor lose each other's keys", async (t) => {
  const server = await serverFor(t, still);
  const first = await windowIn(t, server, server.teacherKey);
  const { home } = first;
  const stored = () => readFileSync(join(home, "herdsim/desktop.json"), "utf8");
  await until("the key to be kept", () => stored().includes(server.teacherKey));
  const second = await windowFor(t, [], { home });
  await first.clicks("Menu", "Leave, and forget me here", "Forget me");
  await first.fill("Nickname", "Bo");
  await first.fill("Address or link", server.url);
  await first.answer("Join code", server.joinCode);
  await first.sees("main · Student");
  const boss = await teacher(server);
  const { people } = await boss.sees("people");
  const { member } = people.find(({ name }) => name === "Bo");
  await first.quit();
  await second.click("Play on my own");
  await second.control("Start Simulation");
  await second.quit();
  assert.ok(!stored().includes(server.teacherKey));

  await boss.do({ cmd: "policy", locked: true });
  const third = await windowFor(t, [`${server.url}/#key=${server.joinCode}`], { home });
  await third.sees("main · Student");
  await boss.sees("people", ({ people }) => people.some((it) => it.member === member && it.here));
});
