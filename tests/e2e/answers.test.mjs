// A class answers a lesson's questions, and the teacher paces it and collects them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { join, refusedHello, student, teacher } from "../support/client.mjs";
import { answersByName, caller, QUIZ } from "../support/lessons.mjs";
import { seek, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

async function pupil(server, name, { room = "main", ...hello } = {}) {
  const client = await student(server, { name, room, ...hello });
  const call = caller(server, client.welcome.token);
  return Object.assign(client, {
    call,
    read: () => call("GET", `/r/${room}/answers`),
    put: (path, json) => call("PUT", `/r/${room}/${path}`, json),
    refused: (path, json) => call.refused("PUT", `/r/${room}/${path}`, json),
  });
}

async function classFor(t) {
  const server = await serverFor(t, { scenario: QUIZ });
  const [boss, ada, bo] = [
    await teacher(server),
    await pupil(server, "Ada"),
    await pupil(server, "Bo"),
  ];
  return { server, boss, ada, bo, call: caller(server, server.teacherKey) };
}

const gradebook = async (server) =>
  (await server.fetch("/r/main/gradebook", { key: server.teacherKey })).text();

test("answers of each kind are kept through a crash, and come out as one table", async (t) => {
  const { server, ada, bo } = await classFor(t);
  await ada.put("answers/1", { choice: 1 });
  await ada.put("answers/2", { text: " 7,5 " });
  await ada.put("answers/3", { text: '=1+1 "羊"\r\n\r\n<b>שלום</b>' });
  await ada.put("answers/4", {
    room: "main",
    branch: 1,
    tick: 1950,
    measure: "herds",
    text: "Here",
  });
  await ada.put("place", { step: 4, stuck: true });
  await bo.put("answers/2", { text: "-3" });
  await bo.put("answers/3", { text: "gone" });
  await bo.put("answers/3", { text: " " });
  await server.restart("SIGKILL");

  const mine = await ada.read();
  assert.deepEqual([mine.step, mine.stuck, mine.students], [4, true, undefined]);
  assert.deepEqual(mine.answers[1], { text: "7,5", number: 7.5, step: 2 });
  assert.equal(
    await gradebook(server),
    "name,room,answered,1. Who is caught first?,1. made,2. How many are left?,3. Why?,4. Show it.,4. moment,5. Was it fun?\n" +
      'Ada,main,4,One in the herd,before the run,7.5,"\'=1+1 ""羊""\n\n<b>שלום</b>",Here,herds at 1:05 on branch 1 of main,\n' +
      "Bo,main,1,,,-3,,,,\n",
  );
});

test("a number is read as people type it, and one that could be two is kept as text", async (t) => {
  const { ada } = await classFor(t);
  const numbers = {
    "0,125": 0.125,
    12.5: 12.5,
    "1e3": 1000,
    "−３．５": -3.5,
    "٧": 7,
    "1,200": undefined,
    "12 px": undefined,
    nan: undefined,
  };
  for (const [text, number] of Object.entries(numbers)) {
    const [answer] = (await ada.put("answers/2", { text })).answers;
    assert.deepEqual([answer.text, answer.number], [text, number]);
  }
});

test("a prediction locks once the world has run, even after a rewind, and a late one is marked", async (t) => {
  const { server, boss, ada, bo } = await classFor(t);
  await ada.put("answers/1", { choice: 0 });
  await ada.put("answers/1", { choice: 1 });
  await bo.put("place", { step: 1 });
  await boss.do(step(30), seek(0));
  assert.match(await ada.refused("answers/1", { choice: 0 }), /^409 .* locked/);
  assert.deepEqual((await ada.put("answers/1", { choice: 1 })).answers, [
    { choice: 1, locked: true, step: 1 },
  ]);
  await bo.put("answers/1", { choice: 0 });
  await (await pupil(server, "Cy")).put("answers/1", { choice: 0 }); // The run was before their time.
  const { Bo, Cy } = await answersByName(server);
  assert.deepEqual([Bo.answers[0].late, Cy.answers[0].late], [true, undefined]);
  await ada.put("answers/5", { choice: 0 });
  await boss.do(step(60));
  await ada.put("answers/5", { choice: 1 });
});

test("students see only their own until the teacher shows the class's", async (t) => {
  const { server, ada, bo, call } = await classFor(t);
  await bo.put("answers/3", { text: "Safety in numbers" });
  await bo.put("answers/2", { text: "4" });
  assert.doesNotMatch(JSON.stringify(await ada.read()), /Safety|Bo/);
  await call("PUT", "/r/main/pace", { shown: 3, held: 2 });
  const sheet = await ada.read();
  assert.deepEqual(
    [sheet.held, sheet.shown_answers],
    [2, [{ text: "Safety in numbers", step: 3 }]],
  );
  await call("PUT", "/r/main/pace", { named: true });
  assert.equal((await ada.read()).shown_answers[0].name, "Bo");

  assert.match(await ada.refused("pace", { shown: 2 }), /^403/);
  assert.match(await ada.call.refused("GET", "/r/main/gradebook"), /^403/);
  assert.match(await caller(server).refused("GET", "/r/main/answers"), /^403/);
  const watcher = await join(server);
  assert.match(
    await caller(server, watcher.welcome.token).refused("GET", "/r/main/answers"),
    /^403/,
  );
  assert.match(
    await caller(server, server.joinCode).refused("PUT", "/r/main/answers/3", { text: "x" }),
    /token/,
  );
});

test("what cannot be an answer is refused by its cause, and the old one stays", async (t) => {
  const { boss, ada, call } = await classFor(t);
  await ada.put("answers/3", { text: "Kept" });
  for (const [path, json, words] of [
    ["answers/3", { text: "x".repeat(2001) }, /"text".* 2000/],
    ["answers/3", { choice: 0 }, /"text"/],
    ["answers/1", { choice: 2 }, /"choice".* 0 to 1/],
    ["answers/4", { tick: 3 }, /"branch"/],
    ["answers/6", { text: "x" }, /asks no question/],
    ["answers/21", {}, /1 to 20/],
    ["answers/3", [], /map/],
    ["place", { step: 7 }, /"step".* 1 to 6/],
  ])
    assert.match(await ada.refused(path, json), words);
  assert.equal((await ada.read()).answers[0].text, "Kept");
  await call("POST", "/rooms", { name: "plain" });
  assert.match(await call.refused("GET", "/r/plain/answers"), /^404 .*no lesson/);
  await boss.do({ cmd: "remove", member: ada.welcome.member });
  assert.match(await ada.refused("answers/3", { text: "x" }), /^403 .*removed/);
});

test("the answers of groups are the class's, and outlast the groups", async (t) => {
  const { server, ada, call } = await classFor(t);
  await ada.put("answers/1", { choice: 0 });
  const { rooms } = await call("POST", "/rooms/main/groups", { count: 2, vary_seed: true });
  const [first, second] = rooms.map(({ name, join_code }) => ({ room: name, key: join_code }));
  const there = await pupil(server, "Ada", { ...first, token: ada.welcome.token });
  const cy = await pupil(server, "Cy", second);
  await cy.put("answers/1", { choice: 0 });
  await there.do(step(30));
  assert.match(await there.refused("answers/1", { choice: 1 }), /locked/);
  await cy.put("answers/1", { choice: 1 });
  await call("PUT", "/r/main-1/pace", { held: 3 });
  assert.equal((await cy.read()).held, 3);
  await call("DELETE", "/rooms/main/groups");
  const { Cy } = await answersByName(server);
  assert.deepEqual([Cy.room, Cy.answers], ["main-2", [{ choice: 1, step: 1 }]]);
});

test("forty students each get a copy of the lesson's start, with luck of its own", async (t) => {
  const { server, boss, ada, call } = await classFor(t);
  assert.match(await ada.call.refused("POST", "/r/main/copy"), /^403/);
  await ada.do({ cmd: "scatter", species: "penguin" });
  await boss.do(step(60), { cmd: "policy", preset: "lesson", frozen: true });
  await call("PUT", "/r/main/pace", { copies: "different" });
  const pupils = await Promise.all(Array.from({ length: 40 }, (_, i) => pupil(server, `S${i}`)));
  const copies = await Promise.all(pupils.map((it) => it.call("POST", "/r/main/copy")));
  assert.equal(new Set(copies.map(({ name }) => name)).size, 40);
  assert.deepEqual(await pupils[7].call("POST", "/r/main/copy"), copies[7]);
  const [one, other] = await Promise.all(
    copies.slice(0, 2).map(({ name }) => server.state({ room: name })),
  );
  assert.deepEqual([one.tick, one.animals.length, copies[0].luck], [0, 13, "different"]);
  assert.notEqual(one.animals[0].x, other.animals[0].x);
  const alone = await pupil(server, "S0", {
    room: copies[0].name,
    key: copies[0].join_code,
    token: pupils[0].welcome.token,
  });
  await alone.do(step(5));
  await boss.do({ cmd: "policy", frozen: true, groups: true });
  assert.equal((await alone.send(step(5))).code, "forbidden");
  assert.match(
    (await refusedHello(server, { key: copies[0].join_code }, copies[0].name)).message,
    /another student/,
  );
  await boss.do({ cmd: "recall" });
  assert.equal((await pupils[1].read()).copies, "off");
});

test("with no teacher there, an absent student is offered a copy", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const ada = await pupil(server, "Ada");
  assert.equal((await ada.read()).may_copy, true);
  assert.equal((await ada.call("POST", "/r/main/copy")).parent, "main");
});

test("Remove names takes them out of the answers, and out of the file", async (t) => {
  const { server, boss, bo } = await classFor(t);
  const [zelda, fox] = [await pupil(server, "Zelda"), await pupil(server, "Fox")];
  await zelda.put("answers/3", { text: `${"Long. ".repeat(300)}From Zelda` });
  await zelda.put("answers/3", { text: "The fox won. From Zelda" });
  await bo.put("answers/3", { text: "Zelda's is right" });
  await fox.put("place", { step: 2 });
  await boss.do({ cmd: "anonymise", groups: true });
  const table = await gradebook(server);
  assert.match(table, /Student \d,main,1,,,,The fox won\. From …,/);
  assert.match(table, /,…'s is right,/);
  for (const name of readdirSync(server.path("rooms")))
    assert.doesNotMatch(readFileSync(server.path("rooms", name), "latin1"), /zelda/i, name);
});

test("a lock, and a run that was seen, follow a student to a fresh copy", async (t) => {
  const { server, boss, ada, bo, call } = await classFor(t);
  await ada.put("answers/1", { choice: 0 });
  await bo.put("place", { step: 1 });
  await boss.do(step(30));
  await call("PUT", "/r/main/pace", { copies: "same" });
  const move = async ({ call, welcome: { name, token } }) => {
    const copy = await call("POST", "/r/main/copy");
    return pupil(server, name, { room: copy.name, key: copy.join_code, token });
  };
  assert.match(await (await move(ada)).refused("answers/1", { choice: 1 }), /locked/);
  assert.equal((await (await move(bo)).put("answers/1", { choice: 1 })).answers[0].late, true);
});

test("a promoted student reads no answers, a muted one's are not shown, and a removed one's are kept", async (t) => {
  const { server, boss, ada, bo, call } = await classFor(t);
  await ada.put("answers/3", { text: "One\vtwo \u2068three\u2069" });
  await boss.do(
    { cmd: "member", member: bo.welcome.member, role: "teacher" },
    { cmd: "member", member: ada.welcome.member, muted: true },
  );
  await call("PUT", "/r/main/pace", { shown: 3 });
  assert.doesNotMatch(JSON.stringify(await bo.put("answers/2", { text: "1" })), /three/);
  assert.match(await bo.call.refused("GET", "/r/main/gradebook"), /^403/);
  await boss.do({ cmd: "remove", member: ada.welcome.member });
  assert.match(await gradebook(server), /Ada,main,1,,,,"One\ntwo three"/);
});

test("evidence follows its room's new name, and never passes to another room", async (t) => {
  const { server, ada, call } = await classFor(t);
  const room = async () => (await ada.read()).answers[0].room;
  await call("POST", "/rooms/main/groups", { count: 1 });
  await ada.put("answers/4", { room: "main-1", branch: 1, tick: 0, measure: "herds" });
  await call("POST", "/rooms/main-1/rename", { name: "reds" });
  assert.equal(await room(), "reds");
  await call("DELETE", "/rooms/main/groups");
  await call("POST", "/rooms/main/groups", { count: 1 });
  assert.equal(await room(), undefined);
  assert.match(await gradebook(server), /of a deleted room/);
});

test("Remove names leaves alone the words that only look like one", async (t) => {
  const { server, boss, ada } = await classFor(t);
  for (const name of ["Яна", "林", "Will", "Zoe Smith", "太郎"]) await pupil(server, name);
  await ada.put("answers/3", { text: "Янаул Яна 森林里 will Will Zoe 山田太郎です" });
  await boss.do({ cmd: "anonymise" });
  assert.equal((await ada.read()).answers[0].text, "Янаул … 森林里 will … … 山田…です");
});
