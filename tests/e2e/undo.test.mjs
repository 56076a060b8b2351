// Two students and a teacher take back their edits through the real server.
import assert from "node:assert/strict";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { assertSees } from "../support/picture.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const UNDO = { cmd: "undo" };
const square = (biome, x, gesture) => {
  return { cmd: "paint", biome, shape: "square", size: 20, points: [[x, 50]], gesture };
};
const looks = ({ animals, obstacles, biomes, params }) => ({ animals, obstacles, biomes, params });

test("each student undoes only their own edits, across a restart too", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  let [ada, ben] = [await student(server, { name: "Ada" }), await student(server, { name: "Ben" })];
  const first = await server.state();
  await ada.do({ cmd: "spawn", species: "sheep", x: 200, y: 200, count: 5 });
  await ada.do(square("ice", 50, 1), square("ice", 70, 1));
  await ben.do(square("sand", 60, 1));

  const ack = await ada.do(UNDO);
  const state = await server.state();
  assert.deepEqual([state.biomes.ice, state.biomes.sand, state.animals.length], [0, 400, 5]);
  await assertSees(ben, state, (frame) => frame.seq === ack.seq);

  await server.restart("SIGKILL");
  ada = await student(server, { token: ada.welcome.token });
  ben = await student(server, { token: ben.welcome.token });
  await ben.do(UNDO);
  assert.equal((await ben.send(UNDO)).code, "not_found");
  await ada.do(UNDO);
  assert.deepEqual(looks(await server.state()), looks(first));
});

test("a teacher takes back all that one student did, and a student cannot", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [ada, ben, boss] = [await student(server), await student(server), await teacher(server)];
  await ada.do(square("ice", 50), { cmd: "obstacle", kind: "tree", x: 50, y: 50 });
  const wanted = await server.state();
  await ben.do(
    square("water", 55),
    { cmd: "erase", size: 100, points: [[50, 50]] },
    { cmd: "scatter", species: "fox", count: 40 },
    { cmd: "set", species: "sheep", param: "view-angle", value: 10 },
  );

  const revert = { cmd: "revert", member: ben.welcome.member };
  assert.equal((await ada.send(revert)).code, "forbidden");
  await boss.do(revert);
  assert.deepEqual(looks(await server.state()), looks(wanted));
  assert.equal((await ben.send(UNDO)).code, "not_found");
});
