// Teachers' own lessons, colleagues' keys, and sites that may embed a room.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import { caller, QUIZ } from "../support/lessons.mjs";
import { step, stripe } from "../support/scenes.mjs";
import { assertCannotStart, serverFor } from "../support/server.mjs";

async function serverWithCall(t, options = { scenario: QUIZ }) {
  const server = await serverFor(t, options);
  return [server, caller(server, server.teacherKey)];
}

const names = ({ lessons, rooms }) => (lessons ?? rooms).map(({ name }) => name);
const places = ({ animals }) => animals.map(({ species, x, y }) => [species, x, y]);

test("a lesson stands beside the built-in ones, and rooms outlast it", async (t) => {
  const [server, call] = await serverWithCall(t);
  await call("PUT", "/lessons/fox", QUIZ);
  await server.restart();
  assert.deepEqual(await call("GET", "/lessons/fox"), QUIZ);
  assert.deepEqual(names(await call("GET", "/lessons")).slice(-2), ["herd-immunity", "fox"]);
  for (const path of ["/lessons", "/lessons/fox", "/lessons/herds"])
    assert.doesNotMatch(
      JSON.stringify(await caller(server, server.joinCode)("GET", path)),
      /"note"/,
    );
  await call("POST", "/rooms", { name: "y9", lesson: "fox" });
  await call("PUT", "/lessons/fox", { ...QUIZ, lesson: { title: "Changed" } });
  assert.equal((await call("GET", "/lessons")).lessons.at(-1).title, "Changed");
  await call("DELETE", "/lessons/fox");
  await server.restart();
  assert.deepEqual((await teacher(server, { room: "y9" })).welcome.lesson, QUIZ.lesson);
  assert.match(await call.refused("GET", "/lessons/fox"), /^404/);
});

test("what cannot be a lesson is refused by its cause, and a damaged file harms no other", async (t) => {
  const [server, call] = await serverWithCall(t);
  const asking = (...questions) => ({ lesson: { title: "T", steps: ["One"], questions } });
  for (const [name, json, words] of [
    ["herds", QUIZ, /^409 .*built in/],
    ["a.b", QUIZ, /^400 .*name/],
    ["x", {}, /no "lesson"/],
    ["x", { ...QUIZ, terrain: "moon" }, /moon/],
    ["x", asking({ kind: "essay" }), /step 1.*"kind"/],
    ["x", asking({ kind: "choice", choices: ["Only"] }), /2 to 8/],
    ["x", asking({ kind: "text", unit: "m" }), /"unit"/],
    ["x", asking(null, null), /more "questions"/],
    ["x", { lesson: { title: "T", sliders: ["wit"] } }, /"sliders"/],
  ])
    assert.match(await call.refused("PUT", `/lessons/${name}`, json), words);
  assert.match(await caller(server, server.joinCode).refused("PUT", "/lessons/x", QUIZ), /^403/);
  await call("PUT", "/lessons/good", QUIZ);
  writeFileSync(server.path("lessons", "bad.json"), "{");
  assert.deepEqual(names(await call("GET", "/lessons")).slice(-2), ["herd-immunity", "good"]);
});

test("a moment becomes a start, with its ground and no trace of a student, on another server too", async (t) => {
  const [server, call] = await serverWithCall(t);
  const ada = await student(server, { name: "Zelda" });
  const { seq } = await ada.do(
    { cmd: "scatter", species: "penguin", count: 3 },
    stripe("sand"),
    step(45),
    { cmd: "scatter", species: "swallow" },
  );
  const then = await server.state();
  await ada.do({ cmd: "scatter", species: "fox" }, step(20));
  const start = await call("GET", `/r/main/start?branch=1&tick=45&seq=${seq}`);
  await call("PUT", "/lessons/mine", { ...start, lesson: QUIZ.lesson });
  assert.doesNotMatch(readFileSync(server.path("lessons", "mine.json"), "utf8"), /Zelda/);

  const [other, there] = await serverWithCall(t, { scenario: {} });
  const text = `\ufeff${await (await server.fetch("/lessons/mine", { key: server.teacherKey })).text()}`;
  const body = Buffer.from(text.replaceAll("\n", "\r\n"), "utf16le");
  assert.equal(
    (await other.fetch("/lessons/theirs", { key: other.teacherKey, method: "PUT", body })).status,
    201,
  );
  assert.equal(
    (await other.fetch("/rooms?name=direct", { key: other.teacherKey, method: "POST", body }))
      .status,
    201,
  );
  await there("POST", "/rooms", { name: "y9", lesson: "theirs" });
  for (const room of ["y9", "direct"]) {
    const now = await other.state({ room });
    assert.deepEqual(
      [now.tick, now.paused, now.biomes, places(now)],
      [0, true, then.biomes, places(then)],
    );
    assert.ok(now.animals.every(({ owner }) => !owner));
  }
});

test("a lesson takes an uploaded terrain with it", async (t) => {
  const [server, call] = await serverWithCall(t);
  const body = await (await server.fetch("/terrains/hills/preview?pixels=64")).arrayBuffer();
  await server.fetch("/terrains?name=farm.png", { key: server.teacherKey, method: "POST", body });
  await call("PUT", "/lessons/farm", { ...QUIZ, terrain: "farm" });
  await call("POST", "/rooms", { ...QUIZ, name: "before", terrain: "farm" });
  await call("DELETE", "/terrains/farm");
  await call("POST", "/rooms", { name: "after", lesson: "farm" });
  assert.equal(
    (await server.state({ room: "after" })).hash,
    (await server.state({ room: "before" })).hash,
  );
  const { rooms } = await call("POST", "/rooms/after/groups", { count: 1, vary_seed: true });
  assert.equal(rooms[0].luck, "different");
});

test("students get only the tools and the sliders that a lesson gives them", async (t) => {
  const lesson = { title: "T", tools: ["time", "parameters"], sliders: ["noise"] };
  const server = await serverFor(t, { scenario: { ...QUIZ, lesson } });
  const ada = await student(server);
  const set = (param) => ({ cmd: "set", species: "sheep", param, value: 1 });
  await ada.do(set("noise"), step(1));
  for (const command of [set("cohesion"), { cmd: "foraging", on: true }, stripe("ice")])
    assert.equal((await ada.send(command)).code, "forbidden");
  await (await teacher(server)).do(set("cohesion"));
});

test("a colleague's key opens their own rooms and the shelf, until it is revoked", async (t) => {
  const [server, admin] = await serverWithCall(t);
  const { key } = await admin("POST", "/colleagues", { name: "maths" });
  const other = caller(server, (await admin("POST", "/colleagues", { name: "art" })).key);
  const mine = caller(server, key);
  assert.deepEqual(await caller(server)("POST", "/join", { code: key }), { room: "maths" });
  await mine("PUT", "/lessons/fox", QUIZ);
  await other("POST", "/rooms", { name: "theirs", lesson: "fox" });
  await mine("POST", "/rooms", { name: "y8", lesson: "fox" });
  await mine("POST", "/rooms/y8/groups", { count: 1 });
  await mine("POST", "/rooms/y8/rename", { name: "y9" });
  await server.restart();
  assert.deepEqual(names(await mine("GET", "/rooms")), ["maths", "y8-1", "y9"]);
  assert.equal(names(await admin("GET", "/rooms")).length, 5);
  assert.equal((await other("GET", "/lessons/fox")).lesson.note, QUIZ.lesson.note);
  for (const request of [
    ...["state", "backup", "answers", "gradebook", "start"].map((it) => ["GET", `/r/y9/${it}`]),
    ...["groups", "rename", "archive", "restore"].map((it) => ["POST", `/rooms/y9/${it}`, {}]),
    ...[
      "rooms/y9",
      "rooms/y8-1",
      "rooms/y9/groups",
      "lessons/fox",
      "colleagues/maths",
      "terrains/x",
    ].map((it) => ["DELETE", `/${it}`]),
    ["PUT", "/lessons/fox", QUIZ],
    ["GET", "/colleagues"],
    ["POST", "/colleagues", { name: "more" }],
  ])
    assert.match(await other.refused(...request), /^403/);
  assert.match((await refusedHello(server, { key })).message, /only your own rooms/);
  assert.equal((await teacher(server, { room: "y9" })).welcome.role, "teacher");

  const inside = await join(server, { room: "y8-1", key });
  assert.equal(inside.welcome.role, "teacher");
  await admin("DELETE", "/colleagues/maths");
  assert.equal((await inside.sees("bye")).code, "revoked");
  assert.match(await mine.refused("GET", "/rooms"), /^403/);
  assert.equal(
    (await join(server, { room: "y9", token: inside.welcome.token })).welcome.role,
    "observer",
  );
  const again = await admin("POST", "/colleagues", { name: "maths" });
  assert.equal(names(await caller(server, again.key)("GET", "/rooms")).length, 3);
});

test("only the sites that are listed may embed a room", async (t) => {
  const ancestors = async (args) => {
    const response = await (await serverFor(t, { scenario: {}, args })).fetch("/r/main/");
    return response.headers.get("content-security-policy").split("frame-ancestors ")[1];
  };
  assert.equal(await ancestors([]), "'self'");
  assert.equal(
    await ancestors(["--embed-sites", "https://moodle.school.example/, http://*.lab.example:81"]),
    "'self' https://moodle.school.example http://*.lab.example:81",
  );
  for (const sites of ["*", "moodle.school.example", "https://a.example;script-src"])
    await assertCannotStart(["--embed-sites", sites], 2, /embed-sites must be like/);
});
