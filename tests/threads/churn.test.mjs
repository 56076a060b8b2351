// For programs built with ThreadSanitizer, whose reports make them end with a failure.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { churn, churnWorld } from "../support/churn.mjs";
import { student, teacher } from "../support/client.mjs";
import { caller, QUIZ } from "../support/lessons.mjs";
import { newFile, run, until } from "../support/programs.mjs";
import { mixed, PAUSE, seek, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const ANIMALS = 1500;

test("the server's threads share nothing unguarded", async (t) => {
  const server = await serverFor(t, { scenario: churnWorld(ANIMALS), args: ["--threads", 2] });
  for await (const round of churn(server, ANIMALS)) if (round === 5) break;
  await server.stop();
  const { status, stderr } = await run("herdctl", ["verify", join(server.data, "rooms/main.herd")]);
  assert.equal(status, 0, stderr);
});

test("nor do those of a class that answers, while lessons and keys change", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const admin = caller(server, server.teacherKey);
  await admin("PUT", "/r/main/pace", { copies: "different" });
  const work = async (name) => {
    const own = caller(server, (await student(server, { name })).welcome.token);
    await own("PUT", "/r/main/answers/3", { text: name });
    await own("POST", "/r/main/copy");
    const colleague = caller(server, (await admin("POST", "/colleagues", { name })).key);
    await colleague("PUT", `/lessons/${name}`, QUIZ);
    await colleague("GET", "/lessons");
    await admin("DELETE", `/colleagues/${name}`);
  };
  await Promise.all(["a", "b", "c", "d"].map(work));
  assert.equal((await admin("GET", "/r/main-1/answers")).students.length, 4);
});

test("nor do those that run experiments", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const work = async (ticks) => {
    const call = caller(server, (await student(server)).welcome.token);
    const { id } = await call("POST", "/r/main/experiments", { ticks, seeds: 4 });
    const path = `/r/main/experiments/${id}`;
    await call("GET", "/r/main/experiments");
    if (ticks < 100) await until("its runs", async () => (await call("GET", path)).done === 4);
    if (ticks > 100) await call("DELETE", path);
    else
      await until("a replay", async () => (await call("POST", `${path}/watch`, { run: 1 })).room);
    await until("its end", async () => (await call("GET", path)).seconds === undefined);
  };
  await Promise.all([10, 10, 20, 90000].map(work));
});

test("nor do those that share a large frame's regions", async (t) => {
  const scenario = mixed(2000, { size: 2048, terrain: "flat" });
  const server = await serverFor(t, { scenario, args: ["--threads", 3] });
  const boss = await teacher(server);
  await boss.do(PAUSE, step(2));
  const { epoch } = await boss.do(seek(1));
  await boss.sees("frame", (frame) => frame.epoch === epoch);
  assert.ok((await server.state()).animals.length >= 10000);
});

test("nor do the step's and the sweep's", async () => {
  const crowd = newFile("crowd.json", mixed(2000, { model: 2, size: 1024, terrain: "flat" }));
  const few = newFile("few.json", mixed(5, { model: 2, size: 256 }));
  for (const args of [
    ["run", crowd, "--ticks", 3, "--threads", 3],
    ["sweep", few, "--ticks", 10, "--seeds", 6, "--threads", 3],
  ]) {
    const { status, stderr } = await run("herdctl", args);
    assert.deepEqual([status, stderr], [0, ""]);
  }
});
