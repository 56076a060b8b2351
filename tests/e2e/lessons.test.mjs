// The built-in lessons, and a room that is made from one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import test from "node:test";
import { join, teacher } from "../support/client.mjs";
import { repository } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const { lesson: plan } = JSON.parse(
  readFileSync(joinPath(repository, "assets/lessons/4-order-and-noise.json"), "utf8"),
);
const { note: _, ...shown } = plan;

test("anyone may list the lessons, and only a teacher gets their notes", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const list = async (key) => (await (await server.fetch("/lessons", { key })).json()).lessons;
  const about = { name: "order-and-noise", terrain: "flat", biome: "grass", size: 256 };
  const lessons = await list(server.teacherKey);
  assert.deepEqual(
    lessons.map((it) => it.name),
    [
      "herds",
      "ice-and-rivers",
      "hills",
      "order-and-noise",
      "informed-few",
      "predators-and-prey",
      "top-hunter",
      "two-grazers",
      "design-a-survivor",
      "double-bridge",
      "near-and-far",
      "the-gate",
      "sheepdog-trial",
      "the-commons",
      "be-the-fox",
      "the-chase",
      "camouflage",
      "drift",
      "flatten-the-curve",
      "herd-immunity",
    ],
  );
  assert.deepEqual(lessons[3], { ...about, ...plan });
  assert.deepEqual((await list())[3], { ...about, ...shown });
  assert.deepEqual((await list(server.joinCode))[3], { ...about, ...shown });
});

test("a room keeps its lesson through groups, a restart and a backup", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const key = server.teacherKey;
  const make = (json) => server.fetch("/rooms", { key, json });
  const made = await (await make({ name: "a", Lesson: "Order-and-noise", size: 300 })).json();
  const state = await server.state({ room: "a" });
  assert.deepEqual([state.size, state.edge, state.animals.length], [300, "wrap", 100]);
  assert.equal((await server.fetch("/rooms/a/groups", { key, json: { count: 1 } })).status, 201);
  const body = await (await server.fetch("/r/a/backup", { key })).arrayBuffer();
  assert.equal((await server.fetch("/rooms/b", { key, method: "PUT", body })).status, 201);
  await server.restart();

  for (const room of ["a", "a-1", "b"]) {
    assert.deepEqual((await teacher(server, { room })).welcome.lesson, plan);
    assert.deepEqual((await join(server, { room })).welcome.lesson, shown);
  }
  assert.deepEqual((await join(server, { room: "a", key: made.join_code })).welcome.lesson, shown);
  assert.equal((await teacher(server)).welcome.lesson, undefined);

  const missing = await make({ name: "c", lesson: "algebra" });
  assert.equal(missing.status, 404);
  assert.match((await missing.json()).message, /no lesson called "algebra"/);
});
