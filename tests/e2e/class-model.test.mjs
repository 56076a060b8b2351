// A seeded class: random joins, locks, codes, renames, groups, edits, undos and restarts, with every
// answer and every world checked against a simple model.
import assert from "node:assert/strict";
import test from "node:test";
import { connect, join, teacher } from "../support/client.mjs";
import { listRooms, makeGroups, makeRoom, renameRoom } from "../support/rooms.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { seeded } from "../web/source.mjs";

const DEEDS = 220;
const SHARE = 3;
const MOST_ROOMS = 4;

class Class {
  /** The first is the others' parent. `placed` has a room's own sheep, and `copied` counts the rest. */
  rooms = [];
  pupils = Array.from({ length: 5 }, () => ({ muted: false, removed: false }));
  outcomes = new Set();
  #names = 0;

  constructor(server, seed) {
    this.server = server;
    this.random = seeded(seed);
  }

  pick(list) {
    return list[Math.floor(this.random(0, list.length))];
  }

  add({ name, join_code }, copied = []) {
    this.rooms.push({
      name,
      code: join_code,
      oldCode: "ZZZZZZ",
      locked: false,
      listed: new Set(),
      placed: [],
      copied,
    });
  }

  async asTeacher(room, command, news) {
    const boss = await teacher(this.server, { room: room.name, token: this.teacherToken });
    this.teacherToken = boss.welcome.token;
    const answer = await boss.send(command);
    const policy = news && (await boss.sees("policy", news));
    await boss.close();
    return policy ?? answer;
  }

  /** Resolves to a client, or to nothing if the model too says that the pupil is kept out. */
  async enter(pupil, room) {
    const key = this.pick([room.code, room.code, room.code, room.oldCode]);
    const asNew = key === room.code && !room.locked;
    const admitted = !pupil.removed && (room.listed.has(pupil) || asNew);
    const client = await connect(this.server, room.name);
    const answer = await client.send({ cmd: "hello", name: "Sam", key, token: pupil.token });
    this.outcomes.add(
      admitted
        ? `in with ${asNew ? "a code" : "a token"}`
        : `out, ${pupil.removed ? "removed" : "unknown"}`,
    );
    assert.equal(
      answer.type === "welcome" ? answer.role : answer.code,
      admitted ? "student" : "forbidden",
    );
    if (!admitted) return;
    pupil.member ??= answer.member;
    assert.equal(answer.member, pupil.member);
    pupil.token = answer.token;
    room.listed.add(pupil);
    const { people } = await client.sees("people", (it) =>
      it.people.some(({ member }) => member === pupil.member),
    );
    assert.equal(new Set(people.map(({ name }) => name)).size, people.length);
    return client;
  }

  async edit(pupil, room, command, expected) {
    const client = await this.enter(pupil, room);
    if (!client) return false;
    const answer = await client.send(command);
    const outcome = pupil.muted ? "forbidden" : expected;
    this.outcomes.add(`${command.cmd} ${outcome}`);
    assert.equal(answer.code ?? answer.type, outcome, answer.message);
    await client.close();
    return outcome === "ack";
  }

  async rule(room, change) {
    const pupil = this.pick([...room.listed]);
    if (!pupil) return;
    const fields = change(pupil);
    const command = fields.removed ? { cmd: "remove" } : { cmd: "member", ...fields };
    assert.equal((await this.asTeacher(room, { ...command, member: pupil.member })).type, "ack");
    Object.assign(pupil, fields);
  }

  /** Each with its weight. */
  deeds(pupil, room) {
    const owned = [...room.copied, ...room.placed].filter((it) => it === pupil).length;
    const spawn = async () => {
      const command = { cmd: "spawn", species: "sheep", x: 99, y: 99 };
      if (await this.edit(pupil, room, command, owned < SHARE ? "ack" : "limit"))
        room.placed.push(pupil);
    };
    const undo = async () => {
      const last = room.placed.lastIndexOf(pupil);
      if (await this.edit(pupil, room, { cmd: "undo" }, last < 0 ? "not_found" : "ack"))
        room.placed.splice(last, 1);
    };
    const revert = async () => {
      if (!room.listed.has(pupil)) return;
      const answer = await this.asTeacher(room, { cmd: "revert", member: pupil.member });
      assert.equal(answer.code ?? answer.type, room.placed.includes(pupil) ? "ack" : "not_found");
      room.placed = room.placed.filter((it) => it !== pupil);
    };
    const lock = () => {
      room.locked = !room.locked && this.random() < 0.6;
      return this.asTeacher(room, { cmd: "policy", locked: room.locked });
    };
    const newCode = async () => {
      room.oldCode = room.code;
      room.code = (
        await this.asTeacher(room, { cmd: "new_code" }, (it) => it.join_code !== room.oldCode)
      ).join_code;
    };
    const rename = async () => {
      room.name = (await renameRoom(this.server, room.name, `room${++this.#names}`)).name;
    };
    const group = async () => {
      if (this.rooms.length < MOST_ROOMS)
        this.add((await makeGroups(this.server, room.name, 1))[0], [
          ...room.copied,
          ...room.placed,
        ]);
    };
    const recall = async () => {
      const [parent] = this.rooms;
      const client = room !== parent && (await this.enter(pupil, room));
      if (!client) return;
      await this.asTeacher(this.pick(this.rooms), { cmd: "recall" });
      const bye = await client.sees("bye");
      await (await join(this.server, { room: bye.room, token: pupil.token, name: "Sam" })).close();
      assert.equal(bye.room, parent.name);
      parent.listed.add(pupil);
    };
    const often = (it) => !it && this.random() < 0.4;
    return [
      [14, spawn],
      [4, undo],
      [1, revert],
      [2, lock],
      [1, newCode],
      [1, rename],
      [1, group],
      [1, recall],
      [2, () => this.rule(room, (it) => ({ muted: often(it.muted) }))],
      [2, () => this.rule(room, (it) => ({ removed: often(it.removed) }))],
      [1, () => this.server.restart(this.pick(["SIGKILL", "SIGTERM"]))],
    ];
  }

  async check(room) {
    const listed = (await listRooms(this.server)).filter(({ name }) => name !== "main");
    const [parent] = this.rooms;
    assert.deepEqual(
      listed.map((it) => [it.name, it.join_code, it.parent]).sort(),
      this.rooms.map((it) => [it.name, it.code, it === parent ? undefined : parent.name]).sort(),
    );
    assert.deepEqual(
      (await this.server.state({ room: room.name })).animals.map(({ owner }) => owner),
      [...room.copied, ...room.placed].map(({ member }) => member),
    );
  }
}

for (const seed of [1, 2, 3].map((it) => it + Number(process.env.HERD_SEED ?? 0)))
  test(`a random class keeps its people, its groups and its work, with seed ${seed}`, async (t) => {
    const server = await serverFor(t, { scenario: { size: 256, ...EMPTY } });
    const model = new Class(server, seed * 7919);
    model.add(await makeRoom(server, "class", { size: 256, ...EMPTY }));
    await model.asTeacher(model.rooms[0], { cmd: "policy", share: SHARE });
    for (let done = 0; done < DEEDS; done++) {
      const room = model.pick(model.rooms);
      const deeds = model.deeds(model.pick(model.pupils), room);
      await model.pick(deeds.flatMap(([weight, deed]) => Array(weight).fill(deed)))();
      await model.check(room);
    }
    for (const room of model.rooms) await model.check(room);
    assert.ok(model.outcomes.size >= 8, [...model.outcomes].join("; "));
  });
