import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { runLesson } from "../support/lesson.mjs";
import { assertSees } from "../support/picture.mjs";
import { run } from "../support/programs.mjs";
import { mixed } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

test("after a lesson of 30 editors and 100 observers, everyone has the server's world", async (t) => {
  const server = await serverFor(t, { scenario: mixed(10, { size: 256 }) });
  const { members, flood, seq } = await runLesson(server, { edits: 12 });
  assert.equal(members.length, 132);
  assert.deepEqual([...flood].sort(), ["ack", "limit"]);

  const state = await server.state();
  assert.ok(
    Object.values(state.biomes).every((pixels) => pixels > 0) && state.obstacles.length > 0,
  );
  let first;
  for (const member of members) {
    const { ground } = await assertSees(member, state, (frame) => frame.seq === seq);
    first ??= ground;
    assert.deepEqual(ground, first);
  }
  const { people, observers } = await members[0].sees("people", (it) => it.observers === 100);
  assert.deepEqual(
    [people.filter((it) => it.here).length, people.length, observers],
    [32, 32, 100],
  );

  await server.stop();
  assert.equal((await run("herdctl", ["verify", join(server.data, "rooms/main.herd")])).status, 0);
});
