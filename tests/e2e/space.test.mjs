// Disk space: a forgotten window does not use it up, and a full quota or disk has a way out.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { newFolder, until } from "../support/programs.mjs";
import { makeRoom } from "../support/rooms.mjs";
import { EMPTY, mixed, PAUSE, seek, step, tree } from "../support/scenes.mjs";
import { onOwnDisk, serverFor } from "../support/server.mjs";
import { seeded } from "../web/source.mjs";

const IDLE = { scenario: {}, args: ["--idle-minutes", 0.01] }; // 18 ticks.
const playsFor = (client, ticks, meanwhile = () => {}) => {
  const { tick } = client.latest.frame;
  return until("the ticks to pass", () => {
    meanwhile();
    assert.equal(client.latest.frame.paused, false);
    return client.latest.frame.tick >= tick + ticks;
  });
};

/** Strokes that take much space, and little time. */
function scribbler() {
  const random = seeded(1);
  const points = () => Array.from({ length: 40 }, () => [random(0, 512), random(0, 512)]);
  return () => ({
    cmd: "sculpt",
    mode: random() < 0.5 ? "raise" : "lower",
    size: 24,
    points: points(),
  });
}

test("a window that nobody uses lets the room pause, and any student can resume it", async (t) => {
  const server = await serverFor(t, IDLE);
  const boss = await teacher(server, { interactive: true });
  await boss.do({ cmd: "policy", preset: "lesson" }, { cmd: "play", speed: 2 });
  const ada = await student(server, { interactive: true });
  let x = 0;
  await until("the pause", () => {
    ada.tell({ cmd: "view" });
    ada.tell({ cmd: "cursor", x, y: 1, camera_x: ++x, camera_y: 1, camera_span: 99 });
    return ada.latest.policy?.idle && ada.latest.frame?.paused;
  });
  await server.restart();
  const back = await student(server, { interactive: true, token: ada.welcome.token });
  assert.equal((await back.sees("policy")).idle, true);
  assert.equal((await back.send({ cmd: "play", speed: 4 })).code, "forbidden");
  await back.do({ cmd: "play", speed: 2 });
  await back.sees("policy", (it) => !it.idle);

  await (await teacher(server)).do(PAUSE);
  assert.equal((await back.send({ cmd: "play", speed: 2 })).code, "forbidden");
});

test("use, a program's connection and the display switch each keep a room playing", async (t) => {
  const server = await serverFor(t, { ...IDLE, args: ["--idle-minutes", 0.02] });
  const boss = await teacher(server, { interactive: true });
  await boss.sees("frame");
  await playsFor(boss, 50, () => boss.tell({ cmd: "active" }));
  const program = await student(server);
  await playsFor(boss, 50);
  await boss.do({ cmd: "policy", display: true });
  await program.close();
  await playsFor(boss, 50);
  await boss.do({ cmd: "policy", display: false });
  await boss.sees("policy", (it) => it.idle);
});

test("a paused room that edits have filled can be reverted and trimmed, and goes on", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: ["--quota-mb", 1] });
  const [boss, ada] = [await teacher(server), await student(server)];
  const untouched = (await server.state()).hash;
  await boss.do({ cmd: "bookmark" });
  const scribble = scribbler();
  await until("the quota", async () => (await ada.send(scribble())).limit === "full");
  const { seq } = await boss.do({ cmd: "ping" });
  await boss.do(...Array(50).fill(PAUSE));

  await boss.do({ cmd: "revert", member: ada.welcome.member });
  assert.equal((await server.state()).hash, untouched);
  await boss.do({ cmd: "trim", tick: 0 });
  await ada.sees("notice", (it) => it.code === "recovered");
  assert.ok((await ada.do(tree(1), step(5))).seq > seq);
  assert.deepEqual(boss.latest.timeline.bookmarks, []);
});

test("a trim at a moment keeps just what follows it", async (t) => {
  const server = await serverFor(t, { scenario: mixed(3) });
  const boss = await teacher(server);
  await boss.do(step(100), { cmd: "bookmark", name: "Goes" }, step(24), tree(1));
  const { tick, seq } = await boss.do(tree(2));
  await boss.do({ cmd: "bookmark", name: "Stays" }, tree(3), step(50), seek(tick, seq));
  const wanted = await server.state();
  await boss.do({ cmd: "trim", tick, seq }, seek(0, 0));
  const { branches, bookmarks } = boss.latest.timeline;
  assert.deepEqual([branches[0].first, bookmarks.map((it) => it.name)], [124, ["Stays"]]);
  assert.deepEqual((await server.state()).obstacles, wanted.obstacles);
});

test("exports that overlap during edits leave the folder near its quota", async (t) => {
  const QUOTA_MB = 4;
  const server = await serverFor(t, { scenario: mixed(60), args: ["--quota-mb", QUOTA_MB] });
  const boss = await teacher(server);
  await boss.do(step(120));
  let editing = true;
  const exporters = [1, 2, 3].map(async () => {
    while (editing) {
      const response = await server.fetch("/r/main/export/tracks?every=1", {
        key: server.teacherKey,
      });
      assert.equal(response.status, 200);
      await response.body.cancel();
    }
  });
  const scribble = scribbler();
  let most = 0;
  while ((await boss.send(scribble())).type === "ack") {
    const files = readdirSync(server.path("rooms"));
    most = Math.max(
      most,
      files.reduce((sum, it) => sum + statSync(server.path("rooms", it)).size, 0),
    );
  }
  editing = false;
  await Promise.all(exporters);
  assert.ok(most > 0.5 * QUOTA_MB * 2 ** 20 && most < 1.5 * QUOTA_MB * 2 ** 20, `${most} bytes`);
});

const [mounter, ...mounting] = onOwnDisk(newFolder(), 1);
const skip =
  spawnSync(mounter, [...mounting, "true"]).status !== 0 && "this system allows no private mounts";

test("on a disk that is full, a trim frees space, and nothing acknowledged is lost", {
  skip,
}, async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, diskMb: 20 });
  await makeRoom(server, "other");
  const [boss, neighbour] = [await teacher(server), await teacher(server, { room: "other" })];
  const scribble = scribbler();
  let trees = 0;
  async function fillUntil(isFull) {
    while (!(await isFull())) {
      if ((await boss.send(scribble())).code === "storage") return;
      if ((await boss.send(tree(trees))).type === "ack") trees++;
    }
  }
  // A download that would fill the disk is all that fails.
  await fillUntil(() => statSync(server.path("rooms/main.herd")).size > 4e6);
  assert.equal((await server.fetch("/r/main/backup", { key: server.teacherKey })).status, 507);
  await neighbour.do(tree(1));

  await fillUntil(() => false);
  await boss.do({ cmd: "trim", tick: 0 });
  await until("room to edit", async () => (await boss.send(tree(500))).type === "ack");
  await until("room for the neighbour", async () => (await neighbour.send(tree(2))).type === "ack");
  assert.equal((await server.state()).obstacles.length, trees + 1);
  assert.ok(statSync(server.path("rooms/main.herd")).size < 4e6);
});
