// Members' own animals, and steering one: who may, what is recorded, and what they are told.
import assert from "node:assert/strict";
import test from "node:test";
import { refusal, student, teacher } from "../support/client.mjs";
import { newFile, run, until } from "../support/programs.mjs";
import { PAUSE, seek, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const spawn = (species, x, y, count = 1) => ({ cmd: "spawn", species, x, y, count, radius: count });
const take = (animal) => ({ cmd: "take", animal });
const steer = (x, y) => ({ cmd: "steer", x, y });

async function classFor(t, ...commands) {
  const server = await serverFor(t, { scenario: { model: 2, commands: [...commands, PAUSE] } });
  const [ada, ben] = [
    await student(server, { name: "Ada", mine: true }),
    await student(server, { name: "Ben" }),
  ];
  const steered = async () =>
    (await server.state()).animals.filter((it) => it.steered).map((it) => it.id);
  return { server, boss: await teacher(server), ada, ben, steered };
}

async function become(client, species, x, y) {
  const { first } = await client.do(spawn(species, x, y));
  await client.do(take(first));
  return first;
}

test("one can take one's own animal or a wild one, and is told why not", async (t) => {
  const { server, boss, ada, ben, steered } = await classFor(t, spawn("sheep", 50, 50));
  const { first, count } = await ada.do(spawn("sheep", 400, 400, 3));
  assert.deepEqual([first, count], [2, 3]);
  assert.match(await refusal(ben, steer(1, 1)), /^not_found: .*Take one first/);
  for (const other of [ben, boss])
    assert.match(await refusal(other, take(2)), /^forbidden: That sheep is someone else's/);
  assert.match(await refusal(ben, take(99)), /^not_found: There is no animal 99/);
  assert.match(await refusal(ben, { cmd: "take" }), /^invalid: .*"animal" or else "species"/);
  assert.match(
    await refusal(ben, { ...take(2), owner: ada.welcome.member }),
    /^(forbidden|invalid)/,
  );
  await ben.do(take(1));
  assert.match(await refusal(ada, take(1)), /^forbidden: Someone else is steering/);
  await ada.do(take(2), take(3), steer(300, 300));
  assert.deepEqual(await steered(), [1, 3]);
  assert.equal((await server.state()).animals[2].owner, ada.welcome.member);

  await boss.do({ cmd: "erase", size: 0, points: [[0, 0]], animal: 3 });
  assert.match(await refusal(ada, steer(1, 1)), /^not_found: Your animal has been removed/);
  assert.match(await refusal(ada, take(3)), /^not_found: Animal 3 has gone/);
  await ben.do({ cmd: "release" }, { cmd: "release" });
  assert.deepEqual(await steered(), []);
});

test("a freeze holds a player, and muting, the switch and a dropped link let go", async (t) => {
  const { server, boss, ada, steered } = await classFor(t);
  const dog = await become(ada, "dog", 100, 100);
  const letsGo = () => until("the dog to be let go", async () => (await steered()).length === 0);
  await boss.do({ cmd: "policy", frozen: true });
  assert.match(await refusal(ada, steer(1, 1)), /^forbidden/);
  assert.deepEqual(await steered(), [dog]);
  await boss.do({ cmd: "policy", frozen: false });
  await ada.do(steer(1, 1));

  const { member } = ada.welcome;
  for (const rule of [
    (off) => ({ cmd: "member", member, muted: off }),
    (off) => ({ cmd: "policy", steering: !off }),
  ]) {
    await boss.do(rule(true));
    await letsGo();
    assert.match(await refusal(ada, take(dog)), /^forbidden/);
    await boss.do(rule(false));
    await ada.do(take(dog));
  }
  await ada.close();
  await letsGo();
  await (await student(server, { token: ada.welcome.token })).do(take(dog));
  await server.restart("SIGKILL");
  await letsGo();
});

test("a steered history replays, branches and exports exactly, and floods nothing", async (t) => {
  const { server, boss, ada, ben } = await classFor(t, spawn("sheep", 250, 250, 30));
  await ada.do(spawn("sheep", 100, 100, 5), {
    cmd: "waypoint",
    species: "sheep",
    x: 9,
    y: 400,
    mine: true,
  });
  await become(ada, "dog", 150, 250);
  await become(ben, "fox", 350, 250);
  const play = async (from, to) => {
    for (let turn = from; turn < to; turn++) {
      await ada.do(steer((turn * 97.3) % 512, 250), steer((turn * 53.7) % 512, 200));
      await ben.do(steer(250, (turn * 41.1) % 512));
      await boss.do(step(20));
    }
    return { hash: (await server.state()).hash, seq: (await boss.do({ cmd: "ping" })).seq };
  };
  const [early, late] = [await play(0, 10), await play(10, 30)];
  const text = async (path) =>
    (await server.fetch(`/r/main/${path}`, { key: server.teacherKey })).text();
  const scenario = newFile("game.json", JSON.parse(await text("export/scenario")));
  assert.equal(
    JSON.parse((await run("herdctl", ["run", scenario, "--ticks", 600])).stdout).hash,
    late.hash,
  );
  assert.doesNotMatch(await text("export/edits"), /,steer(ing)?,/);
  assert.doesNotMatch(
    JSON.stringify(boss.messages.filter((it) => it.type === "activity")),
    /steer/,
  );

  await boss.do(seek(200, early.seq));
  assert.equal((await server.state()).hash, early.hash);
  await boss.do({ cmd: "release", branch: true });
  assert.equal((await play(10, 30)).hash, late.hash);
  await ada.do({ cmd: "undo" });
  assert.ok((await server.state()).animals.every((it) => it.species !== "dog"));
});

test("a member learns which animals are theirs, and can chart them", async (t) => {
  const { server, boss, ada, ben } = await classFor(t, { cmd: "foraging", on: true });
  await ben.do(spawn("sheep", 400, 400, 4));
  await ada.do({ cmd: "scatter", species: "sheep", count: 20 });
  await boss.do(step(3600));
  const { member } = ada.welcome;
  const own = (await server.state()).animals.filter((it) => it.owner === member);
  assert.ok(own.length > 20);
  await ada.sees("mine", ({ count }) => count === own.length);
  assert.equal(ben.latest.mine, undefined, "it goes only to those who ask");
  const { series } = await (await server.fetch(`/r/main/measures?owner=${member}`)).json();
  assert.deepEqual([series.sheep.mine[0], series.sheep.mine.at(-1)], [20, own.length]);
});

test("look gives what the animal senses, nearest first, and no more", async (t) => {
  const others = [spawn("sheep", 290, 100), spawn("sheep", 150, 100), spawn("sheep", 100, 400)];
  const { ada } = await classFor(
    t,
    { cmd: "set", species: "dog", param: "view-angle", value: 180 },
    ...others,
  );
  assert.match(await refusal(ada, { cmd: "look" }), /^not_found/);
  const dog = await become(ada, "dog", 100, 100);
  const { animal, sees } = await ada.do({ cmd: "look" });
  assert.deepEqual([animal.id, sees.map((it) => it.id)], [dog, [2, 1]]);
});
