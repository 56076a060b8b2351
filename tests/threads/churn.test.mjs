// For programs built with ThreadSanitizer, whose reports make them end with a failure.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { churn, churnWorld } from "../support/churn.mjs";
import { newFile, run } from "../support/programs.mjs";
import { mixed } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const ANIMALS = 1500;

test("the server's threads share nothing unguarded", async (t) => {
  const server = await serverFor(t, { scenario: churnWorld(ANIMALS), args: ["--threads", 2] });
  for await (const round of churn(server, ANIMALS)) if (round === 5) break;
  await server.stop();
  const { status, stderr } = await run("herdctl", ["verify", join(server.data, "rooms/main.herd")]);
  assert.equal(status, 0, stderr);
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
