import assert from "node:assert/strict";
import test from "node:test";
import { source } from "./source.mjs";

const { addressParse, addressSocket, addressLink, roomName } = await source("net/address");

test("a page finds its room and its socket under any prefix", () => {
  for (const [href, socket, key] of [
    ["http://10.0.0.5:8080/", "ws://10.0.0.5:8080/r/main/ws", ""],
    ["http://[::1]/r/year-9/#key=K7M2QX", "ws://[::1]/r/year-9/ws", "K7M2QX"],
    ["https://school.example/sim/?utm=1#key=a%20b", "wss://school.example/sim/r/main/ws", "a b"],
    ["https://school.example/r/sim/r/b/index.html", "wss://school.example/r/sim/r/b/ws", ""],
  ]) {
    const address = addressParse(href);
    assert.deepEqual([addressSocket(address), address.key], [socket, key]);
    assert.deepEqual(addressParse(addressLink(address)), address);
  }
});

test("a room's title becomes a name that the server takes", () => {
  const titles = [" Year 9 / Biology! ", "Léa's_class", "../..", `${"a".repeat(39)} b`];
  assert.deepEqual(titles.map(roomName), ["year-9-biology", "leas_class", "", "a".repeat(39)]);
});
