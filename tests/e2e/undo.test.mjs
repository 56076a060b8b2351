// Two students and a teacher take back their edits through the real server.
import assert from "node:assert/strict";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { assertSees } from "../support/picture.mjs";
import { EMPTY, seek, step, tree } from "../support/scenes.mjs";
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

test("a revert takes the young too, and says the way back from the member's branch", async (t) => {
  const server = await serverFor(t, { scenario: { size: 256, ...EMPTY } });
  const [ada, ben, boss] = [await student(server), await student(server), await teacher(server)];
  await ben.do({ cmd: "scatter", species: "sheep", count: 5 });
  await boss.do({ cmd: "foraging", on: true }, step(1800));
  assert.ok((await server.state()).animals.length > 5);
  await ada.do(tree(7));
  await ben.do(seek(9), { ...tree(8), branch: true });
  await boss.sees("activity", (it) => it.entries.some(({ began }) => began));

  const revert = { cmd: "revert", member: ben.welcome.member };
  const { left } = await boss.do(revert);
  assert.deepEqual(
    left.map(({ code, branch }) => [code, branch]),
    [["branch", 1]],
  );
  await boss.do({ cmd: "checkout", branch: 1 }, revert);
  const { animals, obstacles } = await server.state();
  assert.deepEqual([animals, obstacles.map(({ x }) => x)], [[], [7]]);
});

test("undo gets round neither a share nor a tool that is switched off", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [ada, boss] = [await student(server), await teacher(server)];
  await ada.do({ cmd: "set", species: "sheep", param: "view-angle", value: 10 });
  await boss.do({ cmd: "policy", preset: "lesson" });
  assert.equal((await ada.send(UNDO)).code, "forbidden");
  for (let turn = 0; turn < 5; turn++)
    await ada.do(
      { cmd: "spawn", species: "sheep", x: 99, y: 99, radius: 9, count: 60, gesture: 1 },
      { cmd: "erase", size: 60, points: [[99, 99]], gesture: 2 },
    );
  assert.equal((await ada.do(UNDO)).left[0].count, 240);
  assert.equal((await server.state()).animals.length, 60);
});

test("activity is paged, for one member or for all", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [ada, ben] = [await student(server), await student(server)];
  for (let x = 0; x < 130; x++) await Promise.all([ada.do(tree(x, 1)), ben.do(tree(x, 2))]);
  async function pages(member) {
    const all = [await ben.do({ cmd: "activity", ...member })];
    while (all[0].before)
      all.unshift(await ben.do({ cmd: "activity", ...member, before: all[0].before }));
    return all.map(({ entries }) => entries);
  }
  assert.deepEqual(
    (await pages()).map((it) => it.length),
    [61, 100, 100],
  );
  assert.deepEqual(
    (await pages({ member: ada.welcome.member })).flat().map(({ x, y }) => [x, y]),
    Array.from({ length: 130 }, (_, x) => [x, 1]),
  );
});
