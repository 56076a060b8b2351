// The window against a mock that says spoiled copies of what a real server said. SEED and ROUNDS
// vary them.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import test from "node:test";
import { encode } from "@msgpack/msgpack";
import { WebSocketServer } from "ws";
import { student, teacher } from "../support/client.mjs";
import { newFolder } from "../support/programs.mjs";
import { EVERY_EDIT, mixed, step } from "../support/scenes.mjs";
import { listening, serverFor } from "../support/server.mjs";
import { seeded } from "../web/source.mjs";
import { spoiled, warped } from "../web/spoil.mjs";
import { windowIn } from "./window.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 2);
const HTML = "<h1>Sign in to the network</h1>";
const random = seeded(Number(process.env.SEED ?? 1));

/** One message or more of each type, as a teacher joins a room that has been used. */
async function conversation(server) {
  const bo = await student(server);
  await bo.do(...EVERY_EDIT, { cmd: "foraging", on: true }, step(60), { cmd: "bookmark" });
  const boss = await teacher(server);
  await boss.sees("ground", ({ left }) => left === 0);
  const outlook = { camera_x: 128, camera_y: 128, camera_span: 512 };
  await boss.do(step(2), { cmd: "announce", text: "Hello" });
  await bo.do({ cmd: "cursor", x: 9, y: 9, ...outlook });
  await boss.sees("cursors");
  await boss.sees("frame", ({ tick }) => tick === 62);
  await Promise.all([bo.close(), boss.close()]);
  const gather = { type: "gather", member: bo.welcome.member, ...outlook };
  return [...boss.messages.filter(({ type }) => type !== "ack"), gather];
}

/** Says the `truth` to each hello. HTTP gets the real server's answers, through `twist`. */
async function mockOf(t, server, truth) {
  const mock = { hellos: 0, answers: 0, twist: (body) => body };
  const http = createServer(async (request, response) => {
    const real = await server.fetch(request.url, { key: server.teacherKey }).catch(() => null);
    response.end(real ? mock.twist(Buffer.from(await real.arrayBuffer())) : "");
    mock.answers++;
  });
  new WebSocketServer({ server: http }).on("connection", (socket) => {
    socket.on("error", () => {}); // A close follows.
    socket.once("message", () => {
      mock.hellos++;
      mock.say = (all) => all.map((it) => socket.send(encode(it, { ignoreUndefined: true })));
      mock.say(truth);
    });
  });
  mock.url = `http://127.0.0.1:${await listening(t, http)}`;
  return mock;
}

function oddAnswer(body) {
  if (body[0] !== "{".charCodeAt(0)) return body.subarray(0, random(0, 2 * body.length));
  return JSON.stringify(
    warped(JSON.parse(body), random, random(1, 40), (it) => it?.constructor === Object),
  );
}

/** Spoiled in every way that does not end the connection: the rest is another step's. */
function oddMessage(message) {
  const vital = ["type", "data", "key", "size", "protocol"];
  const whole = (it) => vital.every((name) => it?.[name] === message[name]);
  const finite = (value) =>
    typeof value === "object" && value && !(value instanceof Uint8Array)
      ? Object.values(value).every(finite)
      : typeof value !== "number" || Number.isFinite(value);
  return warped(message, random, random(1, 60), (it) => whole(it) && finite(it));
}

test("the window draws whatever it is told, and says so of what it cannot follow", async (t) => {
  const lesson = { title: "Herds", steps: ["Look."], measures: ["population"] };
  const server = await serverFor(t, { scenario: mixed(3, { size: 256, lesson }) });
  const truth = await conversation(server);
  const mock = await mockOf(t, server, truth);
  const home = newFolder();
  const window = await windowIn(t, mock, server.teacherKey, { env: { HOME: home } });

  // Once a notice is on show, all that came before it has been drawn.
  let marks = 0;
  async function tell(messages) {
    const mark = `Mark ${++marks}`;
    mock.say([...messages, { type: "notice", message: mark }]);
    await window.sees(mark);
  }

  await t.test("a page of HTML from any route is named as nonsense", async () => {
    mock.twist = () => HTML;
    await window.choose("Measure");
    await window.sees("The server's measures make no sense.");
    await window.press("n");
    await window.sees("The server's answer makes no sense.");
    await window.click("Deselect");
    await window.scrollTo("Scenario", [160, 400]);
    await window.click("Scenario");
    await window.sees(/^The server's answer makes no sense/);
    for (const entry of ["New room", "Rooms"]) {
      await window.click("Menu");
      await window.click(entry);
      await window.waitFor(`${entry} to complain`, ({ texts }) => {
        const at = texts.lastIndexOf(entry);
        return !window.has("Groups") && texts.slice(at).some((it) => /makes no sense/.test(it));
      });
      await window.press("Escape");
    }
  });

  await t.test("odd values are drawn in every tab and dialog", async () => {
    mock.twist = oddAnswer;
    await window.press("n", "t", "d");
    const places = [
      ["Animals"],
      ["Terrain", "Sand"],
      ["Behaviour"],
      ["Measure"],
      ["Class"],
      ["Activity"],
      ["Rules"],
      ["Invite"],
      ["Branches and bookmarks"],
      ["Menu", "Rooms"],
      ["Menu", "New room"],
      ["Menu", "New room", "Start from a lesson"],
    ];
    for (const clicks of places) {
      await tell(truth);
      for (const name of clicks) await window.click(name);
      for (let round = 0; round < ROUNDS; round++) await tell(truth.map(oddMessage));
      if (window.has("Close")) await window.press("Escape");
      await window.waitFor("the dialog to close", () => !window.has("Close"));
    }
    assert.equal(mock.hellos, 1);
    assert.ok(mock.answers > 10);
  });

  await t.test("damaged frames and ground are drawn, or else the link starts afresh", async () => {
    const binary = truth.filter(({ data }) => data);
    // Each new connection waits twice as long as the last, so a few are enough.
    for (const most = mock.hellos + ROUNDS; mock.hellos < most; ) {
      const { hellos } = mock;
      const victim = binary[Math.floor(random() ** 2 * binary.length)];
      const damaged = { ...victim, data: spoiled(victim.data, random) };
      const mark = `Mark ${++marks}`;
      mock.say([
        ...truth.map((it) => (it === victim ? damaged : it)),
        { type: "notice", message: mark },
      ]);
      await window.waitFor(
        "a mark or a hello",
        ({ texts }) => texts.includes(mark) || mock.hellos > hellos,
      );
    }
    await tell(truth);
    await window.control("Playhead", { value: "62" });
    await window.seesNo("Connection lost.");
  });
});
