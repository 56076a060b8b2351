// Every command and every route against every role, and the defences at the door.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join as joinPath } from "node:path";
import test from "node:test";
import WebSocket from "ws";
import { connect, join, refusedHello, student, teacher } from "../support/client.mjs";
import { caller, QUIZ } from "../support/lessons.mjs";
import { repository } from "../support/programs.mjs";
import { EMPTY, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const read = (path) => readFileSync(joinPath(repository, path), "utf8");
const ROLES = ["observer", "student", "teacher"];

/** From the reference page, which is generated from the command table. */
function everyCommand() {
  const example = (values) => {
    if (values.includes("pairs")) return [[1, 1]];
    if (values.startsWith("true")) return true;
    if (/^(text|base64)/.test(values)) return "AAAA";
    return /^(whole|-?\d)/.test(values) ? 1 : values.match(/^[\w-]+/)[0];
  };
  return read("docs/commands.md")
    .split("\n### ")
    .slice(1)
    .map((section) => {
      const required = [...section.matchAll(/^\| `(\w+)` \| (.+?) \| required \|/gm)];
      const fields = Object.fromEntries(
        required.map(([, name, values]) => [name, example(values)]),
      );
      const who = section.match(/(Anyone|Students and teachers|Teachers)\.$/m)[1];
      return {
        command: { cmd: section.match(/^`(\w+)`/)[1], ...fields },
        least: ["Anyone", "Students and teachers", "Teachers"].indexOf(who),
      };
    });
}

test("every command is forbidden to exactly the roles below its own", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const clients = [await join(server), await student(server), await teacher(server)];
  const commands = everyCommand();
  assert.ok(commands.length > 30);
  for (const [role, client] of clients.entries()) {
    for (const { command, least } of commands) {
      const answer = await client.send(command);
      assert.equal(
        answer.code === "forbidden",
        role < least,
        `${ROLES[role]} ${command.cmd}: ${answer.message}`,
      );
      if (role < least) assert.ok(answer.message.includes(command.cmd));
    }
    if (role === 0) assert.equal((await client.do({ cmd: "ping" })).seq, 1); // The scenario's pause.
  }
});

test("every route is forbidden to exactly the roles that the manual says", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const allowed = { anyone: [0, 1, 2], members: [1, 2], students: [1], teacher: [2] };
  const { token } = (await student(server)).welcome;
  await caller(server, server.teacherKey)("PUT", "/r/main/pace", { copies: "same" });
  const routes = [
    ...read("docs/http.md").matchAll(/^\| (`[A-Z]+ .+?) \| (anyone|members|students|teacher)/gm),
  ].flatMap(([, cell, who]) =>
    [...cell.matchAll(/`([A-Z]+) ([^`[]+)/g)].map(([, method, path]) => ({
      method,
      path: path.replace("ROOM", "main").replace("NAME", "hills").replace("STEP", "1"),
      who,
    })),
  );
  // No route of the server's may be missing from the manual.
  for (const [, method, pattern] of read("server/http/routes.c").matchAll(
    /\{(GET|POST|PUT|DELETE),\s*"(\/[^"]*\w)"/g,
  )) {
    const shape = new RegExp(`^${pattern.replaceAll("*", "\\w+")}(\\?|$)`);
    assert.ok(
      routes.some((it) => it.method === method && shape.test(it.path)),
      `${method} ${pattern} is not in the manual`,
    );
  }
  for (const { method, path, who } of routes) {
    const students = who === "students" ? token : server.joinCode;
    for (const [role, key] of [undefined, students, server.teacherKey].entries()) {
      const response = await server.fetch(path, {
        method,
        key,
        ...(method !== "GET" && { body: "{}" }),
      });
      await response.arrayBuffer();
      assert.equal(
        response.status === 403,
        !allowed[who].includes(role),
        `${ROLES[role]} ${method} ${path}`,
      );
      assert.ok(
        response.status < 500 && response.status !== 405,
        `${method} ${path} gave ${response.status}`,
      );
    }
  }
});

test("another site's page is refused, by its Host or its Origin", async (t) => {
  const server = await serverFor(t, {
    scenario: EMPTY,
    args: ["--hosts", "herd.school.example, other.example"],
  });
  const own = `127.0.0.1:${server.port}`;
  const cases = [
    [own, undefined, true],
    [own, `http://${own}`, true],
    ["lab-7:8080", "http://LAB-7:8080", true],
    ["[::1]:8080", "http://[::1]:8080", true],
    ["teacher.local", "https://teacher.local:8443", true],
    ["herd.school.example", "https://herd.school.example", true],
    [own, "https://other.example", true],
    ["rebound.example:8080", "http://rebound.example:8080", false],
    ["herd.school.example.evil.example", undefined, false],
    [own, "https://evil.example", false],
    [own, "http://127.0.0.1:1", false],
    [own, "null", false],
  ];
  for (const [host, origin, allowed] of cases) {
    const headers = { host, ...(origin && { origin }) };
    const [response] = await once(
      get(`${server.url}/r/main/state`, { headers, agent: false }),
      "response",
    );
    response.resume();
    assert.equal(response.statusCode, allowed ? 200 : 403, `${host} ${origin}`);
    const socket = new WebSocket(`ws://${own}/r/main/ws`, "herdsim.v1", { headers });
    assert.equal(
      await once(socket, "open").then(
        () => true,
        () => false,
      ),
      allowed,
      `${host} ${origin}`,
    );
    socket.terminate();
  }
});

test("guessing makes every try at a code wait, but locks nobody out", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const { token } = (await student(server)).welcome;
  const guesses = [
    (key) => refusedHello(server, { key }),
    async (code) => (await server.fetch("/join", { json: { code } })).json(),
    async (key) => (await server.fetch("/r/main/state", { key })).json(),
  ];
  const guess = (round) =>
    Promise.all(Array.from({ length: 30 }, (_, i) => guesses[i % 3](`NO${round}X${i}`)));
  for (let round = 0; round < 6; round++) await guess(round);

  // The right code, sent first, is let in only after those who need no code.
  const order = [];
  const [pupil, boss, regular] = [
    await connect(server),
    await connect(server),
    await connect(server),
  ];
  const welcomed = [
    [pupil, { key: server.joinCode }],
    [boss, { key: server.teacherKey }],
    [regular, { token, key: server.joinCode }],
  ].map(async ([client, hello]) =>
    order.push([client, (await client.send({ cmd: "hello", ...hello })).role]),
  );
  const early = pupil.send(tree(1));
  await Promise.all(welcomed);
  assert.deepEqual(
    [order[2][0] === pupil, order[2][1], (await early).type],
    [true, "student", "ack"],
  );

  const [, ...wholeClass] = await Promise.all([
    guess(9),
    ...Array.from({ length: 30 }, () => student(server)),
  ]);
  assert.ok(wholeClass.every((it) => it.welcome.role === "student"));
  assert.equal((await server.fetch("/join", { json: { code: server.joinCode } })).status, 200);
  assert.equal(server.process.output.stderr, "");
});

test("a member's token reads a closed room after its code has changed, and does no more", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, pupil, visitor] = [await teacher(server), await student(server), await join(server)];
  await server.fetch("/rooms", { key: server.teacherKey, json: { name: "other", size: 256 } });
  await boss.do({ cmd: "policy", observers: false }, { cmd: "new_code" });
  const status = async (path, { welcome }) =>
    (await server.fetch(path, { key: welcome.token })).status;
  assert.equal((await server.fetch("/r/main/measures", { key: server.joinCode })).status, 403);
  assert.equal(await status("/r/main/measures", pupil), 200);
  assert.equal(await status("/r/main/measures", visitor), 403);
  assert.equal(await status("/r/other/measures", pupil), 403);
  assert.equal(await status("/r/main/backup", boss), 403);
  await boss.do({ cmd: "remove", member: pupil.welcome.member });
  assert.equal(await status("/r/main/measures", pupil), 403);
});
