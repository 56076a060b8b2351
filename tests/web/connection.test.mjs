// Reconnection, with the sockets and the clock in the test's hands.
import assert from "node:assert/strict";
import test from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { source, WELCOME } from "./source.mjs";

const { Connection } = await source("net/connection");

function rig(onNews = () => {}, options = {}) {
  const sockets = [];
  let time = 0;
  const connection = new Connection({
    credentials: { name: "Ada", key: "K7M2QX", token: "" },
    now: () => time,
    ...options,
    onNews,
    onStatus() {},
    dial(events) {
      const socket = {
        sent: [],
        open: true,
        events,
        hear: (message) => events.received(encode(message)),
      };
      sockets.push(socket);
      return {
        send: (bytes) => socket.sent.push(decode(bytes)),
        close: () => Object.assign(socket, { open: false }),
      };
    },
  });
  const wait = (ms) => {
    time += ms;
    connection.poll();
  };
  const admit = (answer = WELCOME) => {
    sockets.at(-1).events.opened();
    sockets.at(-1).hear(answer);
    return sockets.at(-1);
  };
  wait(0);
  return { connection, sockets, wait, admit };
}

test("it resumes as the same member and run, and resends only what was not answered", async () => {
  const { connection, wait, admit } = rig();
  const first = admit();
  const answers = [connection.send({ cmd: "pause" }), connection.send({ cmd: "step" })];
  first.hear({ type: "ack", id: 1 });
  first.events.closed();
  assert.equal(connection.status, "offline");
  answers.push(connection.send({ cmd: "play" }));
  wait(1000);
  const second = admit();
  assert.deepEqual(second.sent, [
    { ...first.sent[0], token: WELCOME.token },
    { cmd: "step", id: 2 },
    { cmd: "play", id: 3 },
  ]);
  second.hear({ type: "ack", id: 2 });
  second.hear({ type: "error", id: 3, code: "invalid", message: "No." });
  assert.deepEqual(
    (await Promise.all(answers)).map(({ type }) => type),
    ["ack", "ack", "error"],
  );
});

test("a silent link is pinged, then given up, and its late words are ignored", () => {
  const { connection, wait, admit, sockets } = rig();
  const socket = admit();
  wait(60000); // As in a hidden tab, whose timers run once a minute.
  assert.deepEqual(socket.sent.at(-1), { cmd: "ping" });
  socket.hear({ type: "ack" });
  wait(60000);
  assert.equal(connection.status, "online");
  wait(9000);
  assert.deepEqual([connection.status, socket.open], ["offline", false]);
  socket.hear(WELCOME);
  assert.equal(connection.status, "offline");
  connection.wake();
  assert.equal(sockets.length, 2);
});

test("retries slow down, but never stop", () => {
  const { wait, sockets } = rig();
  for (let ms = 0; ms < 60000; ms += 100) {
    sockets.at(-1).events.closed();
    wait(100);
  }
  assert.ok(sockets.length >= 15 && sockets.length <= 35, `${sockets.length} tries`);
});

test("a refused hello is final, unless a member is coming back to a full room", () => {
  const stranger = rig();
  stranger.admit({ type: "error", code: "forbidden", message: "No." });
  stranger.wait(60000);
  assert.deepEqual([stranger.connection.refusal.message, stranger.sockets.length], ["No.", 1]);

  const { connection, wait, admit } = rig();
  admit().events.closed();
  wait(1000);
  admit({ type: "error", code: "limit", message: "Full." }).events.closed();
  wait(1000);
  admit();
  assert.equal(connection.status, "online");
});

test("the latest view goes in every hello", () => {
  const { connection, wait, admit } = rig(undefined, { sight: { pixels: 288 } });
  const first = admit();
  const sight = { x: 1, y: 2, width: 30, height: 40, pixels: 50 };
  connection.look(sight);
  assert.deepEqual([first.sent[0].pixels, first.sent[1]], [288, { cmd: "view", ...sight }]);
  first.events.closed();
  wait(1000);
  assert.deepEqual(admit().sent, [{ ...first.sent[0], ...sight, token: WELCOME.token }]);
});

test("a type of a later release is let be, but a fault of the page's own is not hidden", () => {
  const { connection, admit } = rig(({ type }) => assert.notEqual(type, "people"));
  const socket = admit();
  socket.hear({ type: "from-a-later-release" });
  assert.equal(connection.status, "online");
  assert.throws(() => socket.hear({ type: "people", people: [], observers: 0 }));
  assert.deepEqual([connection.status, connection.garbled], ["offline", false]);
});

test("the commands that wait for an answer are bounded", async () => {
  const { connection } = rig();
  for (let i = 0; i < 512; i++) connection.send({ cmd: "step" });
  assert.equal((await connection.send({ cmd: "step" })).code, "limit");
});

test("a bye ends it for good, and a renamed room is waited for, but not for ever", () => {
  const sent = rig();
  sent.admit().hear({ type: "bye", code: "removed", message: "Out." });
  sent.wait(60000);
  assert.deepEqual([sent.connection.refusal.code, sent.sockets.length], ["removed", 1]);

  const { connection, wait, admit } = rig(undefined, { renamed: true });
  const missing = { type: "error", code: "not_found", message: "No such room." };
  admit(missing);
  assert.equal(connection.status, "connecting");
  wait(60000);
  admit(missing);
  assert.equal(connection.status, "refused");
});
