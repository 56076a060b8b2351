// Keys, roles, and what becomes of bad messages.
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { encode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY, mixed, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

test("a key gives the role, and a token brings the member back", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const sloppy = ` ${server.joinCode.slice(0, 3)}-${server.joinCode.slice(3)} `.toLowerCase();
  const members = [
    await teacher(server),
    await student(server, { key: sloppy, name: " Ζωή 羊 " }),
    await join(server),
  ];
  const welcomes = members.map((it) => it.welcome);
  assert.deepEqual(
    welcomes.map((it) => [it.role, it.name, it.join_code]),
    [
      ["teacher", "Teacher", server.joinCode],
      ["student", "Ζωή 羊", undefined],
      ["observer", "Observer", undefined],
    ],
  );
  assert.equal(new Set(welcomes.map((it) => it.member)).size, 3);
  assert.deepEqual(
    Object.keys(welcomes[0].tables.params.find((it) => it.name === "hunger-threshold").initial),
    ["fox"],
  );

  await server.restart();
  for (const { token, member, role, name } of welcomes) {
    const { welcome } = await join(server, { token });
    assert.deepEqual([welcome.member, welcome.role, welcome.name], [member, role, name]);
  }
  const forged = welcomes[0].token.replace(/^\d+/, welcomes[1].member);
  assert.equal((await join(server, { token: forged })).welcome.role, "observer");

  await server.fetch("/rooms", { key: server.teacherKey, json: { name: "other" } });
  assert.equal(
    (await join(server, { room: "other", token: welcomes[1].token })).welcome.role,
    "observer",
  );
  assert.equal(
    (await refusedHello(server, { cmd: "hello", key: server.joinCode }, "other")).code,
    "forbidden",
  );
});

test("a bad hello is told why, and hung up on", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: ["--max-connections", 2] });
  const cases = [
    [{ cmd: "hello", key: "WRONG" }, "forbidden", /join code/],
    [{ cmd: "hello", protocol: 2 }, "invalid", /version/],
    [{ cmd: "hello", name: "x".repeat(41) }, "invalid", /"name"/],
    [{ cmd: "hello", name: "a\u001b[2J" }, "invalid", /"name"/],
    [tree(1), "forbidden", /hello/],
    [{ cmd: "hello" }, "not_found", /"nowhere"/, "nowhere"],
  ];
  for (const [hello, code, words, room] of cases) {
    const answer = await refusedHello(server, hello, room);
    assert.equal(answer.code, code);
    assert.match(answer.message, words);
  }
  await until("the server to see them go", async () =>
    /connections 0/.test(await (await server.fetch("/metrics")).text()),
  );
  await Promise.all([join(server), join(server)]);
  assert.equal((await refusedHello(server, { cmd: "hello" })).code, "limit");
  await teacher(server); // Who is never kept out by the crowd.
});

test("a handshake needs the path and the subprotocol", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  for (const [path, protocol, status] of [
    ["/r/main/ws", [], 400],
    ["/r/main/ws", ["herdsim.v2"], 400],
    ["/ws", ["herdsim.v1"], 404],
  ]) {
    const [error] = await once(
      new WebSocket(server.url.replace("http", "ws") + path, protocol),
      "error",
    );
    assert.match(error.message, new RegExp(String(status)));
  }
});

test("a student's commands have smaller limits", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const pupil = await student(server);
  const { spawn, step: ticks } = pupil.welcome.limits;
  assert.equal(
    (await pupil.send({ cmd: "scatter", species: "fox", count: spawn + 1 })).code,
    "limit",
  );
  assert.equal((await pupil.send(step(ticks + 1))).code, "limit");
  await pupil.do(step(ticks), { cmd: "scatter", species: "fox", count: spawn });
});

test("bad input gets an error that names the field, and changes nothing", async (t) => {
  const server = await serverFor(t, { scenario: mixed() });
  const member = await teacher(server);
  const before = await server.state();
  const spawn = { cmd: "spawn", species: "sheep", x: 5, y: 5 };
  const set = { cmd: "set", species: "sheep", param: "view-angle", value: 9 };
  const cases = [
    [{ cmd: "fly" }, "invalid", "fly"],
    [{ cmd: "hello" }, "invalid", "hello"],
    [{ ...spawn, colour: "red" }, "invalid", '"colour"'],
    [{ ...spawn, species: "wolf" }, "invalid", '"species"'],
    [{ ...spawn, x: Number.NaN }, "invalid", '"x"'],
    [{ ...spawn, vy: Number.POSITIVE_INFINITY }, "invalid", '"vy"'],
    [{ ...spawn, y: 513 }, "invalid", '"y"'],
    [{ ...spawn, x: new Uint8Array(3) }, "invalid", '"x"'],
    [{ ...spawn, count: -1 }, "invalid", '"count"'],
    [{ ...spawn, count: 2 ** 32 + 1 }, "limit", '"count"'],
    [{ ...set, value: 181 }, "invalid", '"value"'],
    [{ ...set, param: "hunger-threshold" }, "invalid", '"param"'],
    [{ cmd: "erase", size: 9, points: Array(1025).fill([1, 1]) }, "limit", '"points"'],
    [{ cmd: "checkout", branch: 9 }, "not_found", "9"],
    [{ cmd: "review", branch: 9 }, "not_found", "9"],
  ];
  for (const [command, code, words] of cases) {
    const answer = await member.send(command);
    assert.equal(answer.code, code, answer.message);
    assert.ok(answer.message.includes(words), answer.message);
  }

  const raw = [
    [Buffer.alloc(0), /MessagePack/],
    [Buffer.from([0xc1]), /MessagePack/],
    [Buffer.from([0xdd, 0xff, 0xff, 0xff, 0xff]), /cut short/],
    [encode([1, 2]), /map/],
    [encode({ cmd: "ping", id: { a: 1 } }), /"id"/],
    [JSON.stringify(spawn), /binary/],
    [encode({ ...spawn, species: "x".repeat(300000) }), /65536 bytes/],
  ];
  for (const [message, words] of raw) {
    const count = member.messages.length;
    member.socket.send(message);
    const answer = await until("an error", () =>
      member.messages.slice(count).find((it) => it.type === "error"),
    );
    assert.match(answer.message, words);
  }
  assert.deepEqual(await server.state(), before);

  const pieces = encode({ ...tree(7), id: "in pieces" });
  member.socket.send(pieces.subarray(0, 9), { fin: false });
  member.socket.send(pieces.subarray(9), { fin: true });
  await member.sees("ack", (ack) => ack.id === "in pieces");
  member.socket.send(Buffer.alloc(17 << 20));
  await member.closed;
  assert.equal((await server.state()).obstacles.length, 1);
});
