// A scripted member of a room, over a WebSocket library that shares no code with the server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { until } from "./programs.mjs";

class Client {
  messages = []; // Set this to null to keep none.
  latest = {}; // The last message of each type.
  #waiting = new Map();
  #listeners = new Set();
  #lastId = 0;

  constructor(socket) {
    this.socket = socket;
    socket.on("error", () => {}); // A close follows.
    socket.on("message", (bytes) => {
      const message = decode(bytes);
      this.messages?.push(message);
      this.latest[message.type] = message;
      for (const listener of this.#listeners) listener(message);
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    });
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    this.closed.then(() => {
      for (const answer of this.#waiting.values()) answer({ type: "closed" });
    });
  }

  /** Resolves to the command's answer, or to {type: "closed"}. */
  send(command) {
    const id = command.id ?? ++this.#lastId;
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.resolve({ type: "closed" });
    this.socket.send(encode({ ...command, id }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** Calls the listener with each message, until the function that this returns is called. */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Sends a command with no id. */
  tell(command) {
    this.socket.send(encode(command));
  }

  /** Sends commands that must all be accepted, and resolves to the last acknowledgement. */
  async do(...commands) {
    const answers = await Promise.all(commands.map((command) => this.send(command)));
    for (const answer of answers) assert.equal(answer.type, "ack", answer.message);
    return answers.at(-1);
  }

  /** Waits until the latest message of a type passes a test, and resolves to it. */
  sees(type, passes = () => true) {
    return until(
      `a ${type} where ${passes}`,
      () => this.latest[type] && passes(this.latest[type]) && this.latest[type],
    );
  }

  close() {
    this.socket.terminate();
    return this.closed;
  }
}

/** Connected, with no hello said yet. */
export async function connect(server, room = "main") {
  const socket = new WebSocket(
    `${server.url.replace("http", "ws")}/r/${room}/ws`,
    "herdsim.v1",
    server.trust,
  );
  const client = new Client(socket);
  await once(socket, "open");
  return client;
}

/** Welcomed. The options but `room` are the hello's: name, key, token and run. */
export async function join(server, { room, ...hello } = {}) {
  const client = await connect(server, room);
  client.welcome = await client.send({ cmd: "hello", id: "hello", ...hello });
  assert.equal(client.welcome.type, "welcome", client.welcome.message);
  return client;
}

/** Resolves to the error, once the server has hung up. */
export async function refusedHello(server, hello, room) {
  const client = await connect(server, room);
  const answer = await client.send({ cmd: "hello", ...hello });
  assert.equal(answer.type, "error");
  await client.closed;
  return answer;
}

/** Resolves to the answer's code and message, in one line. */
export async function refusal(client, command) {
  const { code, message } = await client.send(command);
  return `${code}: ${message}`;
}

export const teacher = (server, hello) =>
  join(server, { name: "Teacher", key: server.teacherKey, ...hello });
export const student = (server, hello) =>
  join(server, { name: "Student", key: server.joinCode, ...hello });
