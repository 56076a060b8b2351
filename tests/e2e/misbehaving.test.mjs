// Connections that break the rules, or come in crowds, while a class carries on.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { encode } from "@msgpack/msgpack";
import { certify, trust } from "../support/certificates.mjs";
import { connect, join, refusedHello, student, teacher } from "../support/client.mjs";
import { descriptors, metric, residentMegabytes, threads } from "../support/load.mjs";
import { until } from "../support/programs.mjs";
import {
  BINARY,
  FINAL,
  frame,
  HANDSHAKE,
  MORE,
  PING,
  rawSocket,
  rawWebSocket,
  TEXT,
} from "../support/raw.mjs";
import { EMPTY, mixed, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

// The sanitizer would otherwise keep what has been freed.
const env = { ...process.env, ASAN_OPTIONS: "quarantine_size_mb=1" };

const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const message = (command) => frame(FINAL + BINARY, encode(command));
const hungUpOn = (sockets) => until("a hang-up", () => sockets.every((it) => it.destroyed));

/** A server with two students in it. */
async function classFor(t, options) {
  const server = Object.assign(await serverFor(t, { scenario: EMPTY, env, ...options }), { trust });
  const [ada, ben] = [await student(server), await student(server)];
  ada.messages = ben.messages = null;
  const carriesOn = async () => {
    const { seq } = await ada.do(tree(50));
    await ben.sees("frame", (frame) => frame.seq >= seq);
  };
  await carriesOn();
  const [open, resident] = [descriptors(server), residentMegabytes(server)];
  const isWell = async (megabytes = 16) => {
    await carriesOn();
    const grown = residentMegabytes(server) - resident;
    assert.ok(grown < megabytes, `It has grown by ${grown} MB.`);
  };
  const recovers = async (megabytes) => {
    await until("descriptors to be closed", () => descriptors(server) <= open);
    await isWell(megabytes);
  };
  return { server, isWell, recovers };
}

async function rawMember(server, hello) {
  const socket = await rawWebSocket(server);
  socket.write(message({ cmd: "hello", key: server.joinCode, ...hello }));
  await socket.gets((it) => it.type === "welcome");
  return socket;
}

function drip(t, socket, bytes) {
  const dripping = setInterval(() => socket.write(bytes), 200);
  t.after(() => clearInterval(dripping));
  return socket;
}

/** Writes until the server has stopped taking it, or has taken so many megabytes. */
async function flood(socket, bytes, megabytes) {
  const batch = Buffer.concat(Array(Math.ceil(2 ** 18 / bytes.length)).fill(bytes));
  for (let left = 4 * megabytes; left > 0; left--) {
    const taken = await new Promise((resolve) => {
      socket.write(batch, (error) => resolve(!error));
      setTimeout(resolve, 1000, false).unref();
    });
    if (!taken) return;
  }
}

// Side by side, as some wait for the server's time-outs.
describe("a class carries on", { concurrency: true }, () => {
  it("through messages in pieces", async (t) => {
    const { server, isWell, recovers } = await classFor(t);
    const socket = await rawMember(server);
    const bytes = [...encode({ ...tree(7), id: "slow" })];
    const pieces = bytes.map((byte, i) => frame(i ? MORE : BINARY, [byte]));
    for (const [i, piece] of pieces.entries()) {
      for (const byte of Buffer.concat([piece, frame(FINAL + PING, "hi")]))
        await new Promise((sent) => socket.write(Buffer.of(byte), sent));
      await until("a pong", () => socket.pongs > i);
    }
    socket.write(frame(FINAL + MORE));
    assert.equal((await socket.gets((it) => it.id === "slow")).type, "ack");

    const unfinished = await times(20, () => rawMember(server));
    await Promise.all(
      unfinished.map(
        (it) => new Promise((sent) => it.write(frame(BINARY, Buffer.alloc(3e6)), sent)),
      ),
    );
    await isWell();
    socket.write(frame(BINARY, "a"));
    await flood(socket, frame(MORE, Buffer.alloc(60000)), 20);
    await hungUpOn([socket]);
    for (const it of unfinished) it.destroy();
    await recovers();
  });

  it("through messages that it cannot read, which get an error", async (t) => {
    const { server, recovers } = await classFor(t);
    const socket = await rawMember(server);
    const badName = Buffer.from(encode({ cmd: "bookmark", name: "ab" }));
    badName.set([0xc3, 0x28], badName.length - 2);
    const cases = [
      [frame(FINAL + TEXT, JSON.stringify(tree(1))), /not text/],
      [frame(FINAL + TEXT, [0xff, 0xc0]), /not text/],
      [Buffer.concat([frame(TEXT, "{"), frame(FINAL + MORE, "}")]), /not text/],
      [frame(FINAL + BINARY, badName), /"name" must be text/],
      [frame(FINAL + BINARY, Buffer.alloc(65537)), /65536 bytes, not 65537/],
    ];
    for (const [bytes, words] of cases) {
      socket.messages.length = 0;
      socket.write(bytes);
      assert.match((await socket.gets((it) => it.type === "error")).message, words);
    }
    socket.write(message({ ...tree(9), id: 1 }));
    assert.equal((await socket.gets((it) => it.id === 1)).type, "ack");
    socket.destroy();
    await recovers();
  });

  it("through frames that are not WebSocket, which end their connection", async (t) => {
    const { server, recovers } = await classFor(t);
    const edit = encode(tree(333));
    const cases = {
      "reserved bit 1": frame(FINAL + 0x40 + BINARY, edit),
      "reserved bit 3": frame(FINAL + 0x10 + BINARY, edit),
      "an unknown kind": frame(FINAL + 3, edit),
      "an end with no start": frame(FINAL + MORE, edit),
      "two starts": Buffer.concat([frame(BINARY, "a"), frame(FINAL + BINARY, edit)]),
      "a long ping": frame(FINAL + PING, Buffer.alloc(200)),
      "a ping in pieces": frame(PING, "a"),
      "no possible length": frame(FINAL + BINARY, edit, 2 ** 63),
    };
    for (const [name, bytes] of Object.entries(cases)) {
      const socket = await rawMember(server);
      socket.write(bytes);
      await until(`a hang-up after ${name}`, () => socket.destroyed, 20);
    }
    await recovers();
    assert.ok((await server.state()).obstacles.every((it) => it.x !== 333));
  });

  it("through requests and hellos that never finish", async (t) => {
    const { server, isWell, recovers } = await classFor(t);
    const starts = [
      "",
      HANDSHAKE.slice(0, -2),
      HANDSHAKE,
      `${HANDSHAKE}\x02`,
      "GET /healthz HT",
      "POST /join HTTP/1.1\r\nContent-Length: 900\r\n\r\n{",
      "POST /rooms HTTP/1.1\r\nContent-Length: 900\r\n\r\n{",
      `GET / HTTP/1.1\r\nCookie: ${"x".repeat(40000)}`,
    ];
    const sockets = await times(80, (_, i) => rawSocket(server, starts[i % starts.length]));
    sockets.push(
      drip(t, await rawSocket(server, "GET / HTTP/1.1\r\nCookie: "), "x"),
      drip(t, await rawWebSocket(server), frame(FINAL + PING)),
    );
    await isWell();
    await hungUpOn(sockets);
    await recovers();
  });

  it("through TLS handshakes that never finish", async (t) => {
    const { server, isWell, recovers } = await classFor(t, { args: certify().args });
    const starts = [[], [22], [22, 3, 1, 2, 0, 1, 0, 1, 252, 3, 3], [22, 3, 1, 0, 2, 9, 9]];
    const sockets = await times(40, (_, i) => rawSocket(server, Buffer.from(starts[i % 4])));
    await isWell();
    await (await student(server)).close();
    await hungUpOn(sockets);
    await recovers();
  });

  it("through readers that stall, whatever they go on sending", async (t) => {
    const { server, isWell, recovers } = await classFor(t, { scenario: mixed(100) });
    const sent = [
      message({ cmd: "ping", id: "x".repeat(60) }),
      message({ cmd: "live", id: "x".repeat(60) }),
      message({ cmd: "x".repeat(60) }),
      frame(FINAL + PING, Buffer.alloc(125)),
    ];
    const stalled = await times(sent.length + 4, () => rawMember(server, { all: true }));
    for (const socket of stalled) socket.pause();
    const boss = await teacher(server);
    await boss.do({ cmd: "play", speed: 4 });
    await Promise.all(sent.map((bytes, i) => flood(stalled[i], bytes, 32)));
    await until("frames to be skipped", () => metric(server, "skipped_frames_total"));
    await isWell(24);
    await boss.close();
    for (const socket of stalled) socket.destroy();
    await recovers(24);
  });

  it("when the server is full: observers make way for students", async (t) => {
    const { server, isWell, recovers } = await classFor(t, { args: ["--max-connections", 4] });
    const silent = await times(100, () => connect(server));
    const [projector, latest] = [await join(server), await join(server)];
    assert.equal((await refusedHello(server, {})).code, "limit");
    assert.equal((await refusedHello(server, { token: latest.welcome.token })).code, "limit");

    const first = await student(server);
    await latest.closed;
    assert.equal(latest.latest.bye.code, "full");
    await projector.do({ cmd: "ping" });
    const second = await join(server, { token: first.welcome.token });
    await projector.closed;
    assert.equal((await refusedHello(server, { key: server.joinCode })).code, "limit");
    const boss = await teacher(server);
    await isWell();
    for (const it of [...silent, first, second, boss]) it.close();
    await recovers();
  });

  it("when sockets run out: those with no key make way", async (t) => {
    const through = ["prlimit", "--nofile=200:200"];
    const { server, isWell, recovers } = await classFor(t, { through });
    const starts = ["", HANDSHAKE, "GET / HT", "POST /join HTTP/1.1\r\nContent-Length: 9\r\n\r\n"];
    const crowd = [await rawSocket(server, "POST /join HTTP/1.1\r\nContent-Length: 999\r\n\r\n")];
    drip(t, crowd[0], " "); // So that no time-out ends it.
    while (crowd.length < 400) crowd.push(await rawSocket(server, starts[crowd.length % 4]));
    const late = await student(server);
    assert.equal((await server.fetch("/healthz")).status, 200);
    await hungUpOn(crowd.slice(0, 1));
    await isWell();
    for (const socket of crowd) socket.destroy();
    await late.close();
    await recovers();
  });

  it("after its room has been empty, and given back its thread and its file", async (t) => {
    const server = await serverFor(t, { scenario: EMPTY, args: ["--idle-minutes", 0] });
    const key = server.teacherKey;
    const rooms = ["a", "b", "c"];
    for (const name of rooms) await server.fetch("/rooms", { key, json: { name, ...EMPTY } });
    const allClosed = () =>
      until("the rooms to close", async () => {
        return !(await (await server.fetch("/metrics")).text()).includes("room=");
      });
    await allClosed();
    const [threadsAtRest, descriptorsAtRest] = [threads(server), descriptors(server)];
    const tokens = {};
    for (const visit of [1, 2]) {
      for (const room of rooms) {
        const member = await join(server, { room, ...(tokens[room] ?? { key, name: room }) });
        tokens[room] = { token: member.welcome.token };
        assert.equal(member.welcome.name, room);
        await member.do(tree(100 * visit));
        assert.equal((await server.state({ room })).obstacles.length, visit);
        assert.ok(threads(server) > threadsAtRest);
        await member.close();
      }
      await allClosed();
      await until(
        "threads and descriptors to go",
        () => threads(server) <= threadsAtRest && descriptors(server) <= descriptorsAtRest,
      );
    }
  });
});
