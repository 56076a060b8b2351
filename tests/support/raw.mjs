// Sockets that do what no WebSocket library would.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { decode } from "@msgpack/msgpack";
import { until } from "./programs.mjs";

// The first byte of a frame, from RFC 6455. Add FINAL to the last of a message.
export const [MORE, TEXT, BINARY, CLOSE, PING, PONG, FINAL] = [0, 1, 2, 8, 9, 10, 0x80];

export const HANDSHAKE = [
  "GET /r/main/ws HTTP/1.1",
  "Host: 127.0.0.1",
  "Connection: Upgrade",
  "Upgrade: websocket",
  "Sec-WebSocket-Version: 13",
  `Sec-WebSocket-Key: ${btoa("sixteen letters.")}`,
  "Sec-WebSocket-Protocol: herdsim.v1",
  "\r\n",
].join("\r\n");

/** Its mask is zero, which changes nothing. `length` is what it claims to have. */
export function frame(first, payload = "", length = payload.length) {
  const head = Buffer.alloc(length < 126 ? 6 : length < 65536 ? 8 : 14);
  head[0] = first;
  head[1] = 0x80 | (length < 126 ? length : length < 65536 ? 126 : 127);
  if (head.length === 8) head.writeUInt16BE(length, 2);
  if (head.length === 14) head.writeBigUInt64BE(BigInt(length), 2);
  return Buffer.concat([head, Buffer.from(payload)]);
}

/** A connection that has sent these bytes. It is `destroyed` once the server has hung up. */
export async function rawSocket(server, bytes = "") {
  const socket = connect({ host: "127.0.0.1", port: server.port, noDelay: true });
  socket.on("error", () => {}).resume();
  await once(socket, "connect");
  socket.write(bytes);
  return socket;
}

// Returns the bytes that are left over.
function readFrames(bytes, socket) {
  while (bytes.length >= 2) {
    const start = { 126: 4, 127: 10 }[bytes[1]] ?? 2;
    if (bytes.length < start) break;
    const lengthBytes = Math.min(start - 2, 6) || 1;
    const end = start + bytes.readUIntBE(start - lengthBytes, lengthBytes);
    if (bytes.length < end) break;
    const payload = bytes.subarray(start, end);
    if (bytes[0] === FINAL + BINARY) socket.messages.push(decode(payload));
    if (bytes[0] === FINAL + PONG) socket.pongs++;
    if (bytes[0] === FINAL + CLOSE) socket.end();
    bytes = bytes.subarray(end);
  }
  return bytes;
}

/** Past the handshake. It keeps `messages`, counts `pongs`, and answers no ping. */
export async function rawWebSocket(server) {
  const socket = Object.assign(await rawSocket(server, HANDSHAKE), { messages: [], pongs: 0 });
  const [answer] = await once(socket, "data");
  assert.match(String(answer), /^HTTP\/1.1 101 /);
  let unread = Buffer.alloc(0);
  socket.on("data", (piece) => {
    unread = readFrames(Buffer.concat([unread, piece]), socket);
  });
  socket.gets = (passes) => until(`a message where ${passes}`, () => socket.messages.find(passes));
  return socket;
}
