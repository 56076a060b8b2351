// Mocks that send spoiled copies of what a real server said: to the page's modules, and to the page.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import test from "node:test";
import { encode } from "@msgpack/msgpack";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EVERY_EDIT, mixed, step } from "../support/scenes.mjs";
import { listening, startServer } from "../support/server.mjs";
import { seeded, source } from "../web/source.mjs";
import { spoiled, warped } from "../web/spoil.mjs";
import { launchBrowser, linkWith, userFor } from "./browser.mjs";

const { Session, Routes, messageRead, MEASURES, INSPECTION } = await source(
  "state/session",
  "net/http",
  "net/messages",
  "net/lab",
);
const SEED = Number(process.env.SEED ?? 1); // Set it to try other damage.
const lesson = { title: "Herds", steps: ["Look."], measures: ["population"] };
const server = await startServer({ scenario: mixed(3, { size: 256, lesson }) });
test.after(() => server.stop());

/** One message or more of each type, as a teacher joins a room that has been used. */
async function conversation() {
  const ada = await teacher(server, { name: "Ada" });
  await ada.do(...EVERY_EDIT, { cmd: "foraging", on: true }, step(60), { cmd: "bookmark" });
  await ada.do({ cmd: "announce", text: "Hello" });
  const boss = await teacher(server);
  await boss.sees("ground", ({ left }) => left === 0);
  await boss.do(step(2));
  await boss.sees("frame", ({ tick }) => tick === 62);
  const outlook = { camera_x: 128, camera_y: 128, camera_span: 512 };
  await ada.do({ cmd: "cursor", x: 9, y: 9, ...outlook });
  await boss.sees("cursors");
  await Promise.all([ada.close(), boss.close()]);
  const first = (type) => boss.messages.find((message) => message.type === type);
  return [
    ...["welcome", "timeline", "policy", "people", "activity", "cursors"].map(first),
    ...boss.messages.filter(({ data }) => data),
    { type: "gather", member: ada.welcome.member, ...outlook },
    { type: "notice", level: "warning", code: "quota", message: "Nearly full." },
    { type: "error", id: 1, code: "invalid", message: "No." },
  ];
}
const MESSAGES = await conversation();
const pack = (message) => encode(message, { ignoreUndefined: true });
const ask = async (path) => (await server.fetch(path, { key: server.teacherKey })).json();
const HTML = { headers: { "content-type": "text/html" }, body: "<h1>Sign in to the network</h1>" };

test("nonsense over the socket drops the link and says why, and the next link works", (t) => {
  t.mock.method(console, "warn", () => {});
  const random = seeded(SEED);
  let [events, time, drops] = [null, 0, 0];
  const session = new Session({
    credentials: { name: "Ada", key: "", token: "" },
    now: () => time,
    dial(given) {
      events = given;
      return { send() {}, close() {} };
    },
  });
  const hear = (all) => {
    events?.closed();
    time += 5000;
    session.poll();
    for (const bytes of all) events.received(bytes);
    session.room?.advance(time + 50);
  };
  const sound = MESSAGES.map(pack);
  for (let round = 0; round < 240; round++) {
    const at = round % sound.length;
    const bytes = round % 7 ? pack(spoiled(MESSAGES[at], random)) : spoiled(sound[at], random);
    hear(sound.map((it, i) => (i === at && bytes instanceof Uint8Array ? bytes : it)));
    assert.ok(session.online || session.connection.garbled || at === 0, `round ${round}`);
    drops += session.connection.garbled;
  }
  assert.ok(drops > 80, `${drops} drops`);
  hear(sound);
  assert.deepEqual([session.online, session.room.mirror.playhead.tick], [true, 62]);
});

test("nonsense from any route is an error in plain words", async (t) => {
  let answer;
  const mock = createServer((_, response) =>
    response.writeHead(answer.status ?? 200, answer.headers).end(answer.body),
  );
  const routes = new Routes(`http://127.0.0.1:${await listening(t, mock)}/`, "key");
  const file = Object.assign(new Blob(["x"]), { name: "x.png" });
  const readers = [
    () => routes.roomOfCode("K7M2QX"),
    () => routes.rooms(),
    () => routes.createRoom({}),
    () => routes.measures("main", {}),
    () => routes.inspection("main", 1, {}),
    () => routes.lessons(),
    () => routes.terrains(),
    () => routes.upload(file, {}),
  ];
  const others = [
    () => routes.makeGroups("main", 2),
    () => routes.renameRoom("a", "b"),
    () => routes.shelveRoom("a", "archive"),
    () => routes.deleteRoom("a"),
    () => routes.downloadRoom("a"),
    () => routes.uploadRoom("a", file),
    () => routes.exported("main", "tracks", {}),
    () => routes.deleteTerrain("a"),
  ];
  const wrong = { room: "../a", name: 7, rooms: [null], lessons: {}, terrains: [{}], ticks: "" };
  for (const body of ["", "null", "[]", '{"rooms":', JSON.stringify(wrong)]) {
    answer = { body };
    for (const call of readers) await assert.rejects(call, /answer made no sense/);
  }
  for (const call of [...readers, ...others]) {
    answer = HTML;
    await assert.rejects(call, /answer made no sense/);
    for (const body of [HTML.body, "null", '{"code":7,"message":{}}']) {
      answer = { status: 502, body };
      await assert.rejects(call, /refused that, with status 502/);
    }
  }
});

test("the page shows the oddest values that it accepts, and says so of the rest", async (t) => {
  const browser = await launchBrowser();
  const user = await userFor(t, browser, "about:blank", { viewport: { width: 1000, height: 480 } });
  t.after(() => browser.close());
  const { page } = user;
  const answers = [
    [/\/measures/, await ask("/r/main/measures"), MEASURES],
    [/\/animals\//, await ask("/r/main/animals/1"), INSPECTION],
  ];
  let signIn = false;
  for (const [path, json, fits] of answers) {
    const random = seeded(SEED);
    const odd = () => JSON.stringify(warped(json, random, 40, fits));
    await page.route(path, (route) => route.fulfill(signIn ? HTML : { body: odd() }));
  }
  const sockets = [];
  await page.routeWebSocket(/\/ws$/, (socket) => sockets.push(socket));
  const say = (all) => {
    for (const message of all) sockets.at(-1).send(Buffer.from(pack(message)));
  };
  const redial = async () => {
    const count = sockets.length;
    await sockets.at(-1).close();
    await until("the page to dial", async () => {
      await page.evaluate(() => window.dispatchEvent(new Event("online")));
      return sockets.length > count;
    });
  };

  await page.goto(linkWith(server, server.teacherKey));
  await page.getByLabel("Nickname").fill("Teacher");
  await user.press("Join");
  await until("the page to dial", () => sockets.length > 0);
  sockets[0].send("999999999999");
  await user.sees("The server sent something that made no sense. Still trying…");

  const accepted =
    ({ type, data, left }) =>
    (message) => {
      try {
        const decodes = message.data === data && message.left === left;
        return decodes && messageRead(pack(message)).type === type;
      } catch {
        return false;
      }
    };
  const tabs = ["Behaviour", "Measure", "Class"];
  for (const [round, tab] of tabs.entries()) {
    await redial();
    const role = "teacher"; // Another has no tabs to show.
    const people = (it) => it.people?.map((person) => ({ ...person, role }));
    const odd = MESSAGES.map((it) => warped(it, seeded(7919 * (SEED + round)), 30, accepted(it)));
    say(odd.map((it) => ({ ...it, role, people: people(it) })));
    await user.page.getByText("Reconnecting…").waitFor({ state: "detached" });
    await user.pick(tab);
    await user.map.press("n");
    await page.getByRole("region", { name: "Selected animal" }).getByText("Inspector").waitFor();
    await user.drawn();
  }

  signIn = true;
  await redial();
  say(MESSAGES);
  await user.seesTick(62);
  await user.pick("Measure");
  await page.getByRole("alert").getByText("The server's answer made no sense.").waitFor();
  const frame = MESSAGES.find(({ type }) => type === "frame");
  say([{ ...frame, paused: false, pace: 0.02 }]);
  await user.sees("This world is heavy, and runs at 1% of its speed.");
  say([{ ...frame, tick: -1 }]);
  await user.sees("The server sent something that made no sense.");
});
