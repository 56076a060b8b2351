// The two promises: what was written for a release goes on working, and what it stored still opens.
// Each folder here was made by record.mjs, and never changes.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { assertSees } from "../support/picture.mjs";
import { newFolder, repository, run, until } from "../support/programs.mjs";
import { seek, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { Conversation, fromJson, toJson } from "./conversation.mjs";
import { readRoom } from "./room.mjs";

/** Under other keys, a conversation's values are words for people, chance, limits or the rules' work. */
const FIXED = new Set(
  `type code status id seq tick head branch parent first bookmark role protocol room name cmd kind species
   paused speed size edge columns muted locked preset announcement archived ticks every exact`.split(
    /\s+/,
  ),
);

/** How `now` fails to have all of `then`, or nothing. Maps may gain keys, and lists may grow at the end. */
function lack(now, then, mustEqual, path = "", key = "") {
  if (then === null || typeof then !== "object") {
    const kept = mustEqual(key) ? now === then : then === null || typeof now === typeof then;
    return kept ? undefined : `${path} is ${toJson(now)}, and was ${toJson(then)}`;
  }
  if (now === null || typeof now !== "object") return `${path} is missing`;
  return Object.keys(then)
    .map((at) =>
      lack(now[at], then[at], mustEqual, `${path}/${at}`, Array.isArray(then) ? key : at),
    )
    .find(Boolean);
}

const releases = join(repository, "tests/releases");
for (const version of readdirSync(releases).filter((name) => /^v\d+$/.test(name))) {
  const lines = (name) =>
    readFileSync(join(releases, version, name), "utf8")
      .trimEnd()
      .split("\n");

  test(`a client of ${version} gets the answers that it got then`, async (t) => {
    const [scenario, ...turns] = lines("conversation.jsonl").map((line) => JSON.parse(line));
    const conversation = new Conversation(await serverFor(t, { scenario }), scenario);
    for (const { turn, outcome } of turns) {
      let fault;
      const holds = async () => {
        fault = lack(JSON.parse(toJson(await conversation.take(turn))), outcome, (key) =>
          FIXED.has(key),
        );
        return !fault || !turn.hears; // News may be on its way.
      };
      await until("the news", holds).catch((error) => {
        fault ??= error.message;
      });
      assert.equal(fault, undefined, toJson(turn));
    }
  });

  test(`what a server of ${version} sent decodes to its state`, async () => {
    const [state, ...messages] = lines("stream.jsonl").map(fromJson);
    const latest = Object.fromEntries(messages.map((it) => [it.type, it]));
    const sees = (type, passes) => assert.ok(passes(latest[type]));
    await assertSees({ welcome: latest.welcome, messages, latest, sees }, state);
  });

  test(`a room of ${version} opens whole, and goes on`, async (t) => {
    const data = newFolder();
    const file = join(data, "rooms/main.herd");
    const verify = async () => assert.equal((await run("herdctl", ["verify", file])).status, 0);
    cpSync(join(releases, version, "room.herd"), file);
    await verify();
    const server = await serverFor(t, { data });
    const then = JSON.parse(lines("room.jsonl")[0]);
    assert.equal(
      lack(await readRoom(server), then, () => true),
      undefined,
    );

    const boss = await teacher(server);
    await boss.do({ cmd: "checkout", branch: 1 }, step(5), seek(35));
    await boss.do({ ...tree(222, 222), branch: true }, step(20));
    const { tick, obstacles } = await server.state();
    assert.deepEqual([tick, ...obstacles.slice(-2).map((it) => it.x)], [55, 222, 30]); // The cue too.
    await verify();
  });
}
