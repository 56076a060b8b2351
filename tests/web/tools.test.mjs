// What the tools and the media bar ask of the server.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded, settled, source, WELCOME } from "./source.mjs";

const { Room, Notices } = await source("state/room", "state/notices");
const AT = { x: 10, y: 20 };

function rig({ role = "student", playhead = {}, mover } = {}) {
  const sent = [];
  const link = {
    online: true,
    time: 0,
    answer: { type: "ack" },
    now: () => link.time,
    notices: new Notices(() => 0),
  };
  link.send = async (command) => {
    sent.push(JSON.parse(JSON.stringify(command)));
    return link.answer;
  };
  const room = new Room({ ...WELCOME, role }, link);
  Object.assign(room.mirror.playhead, { branch: 1, tick: 90, head: 90, epoch: 3, ...playhead });
  Object.assign(room.mirror.timeline, { branch: 1, moved_by: { member: mover } });
  const wait = async (ms) => {
    await settled();
    link.time += ms;
    room.advance(link.time);
    await settled();
  };
  const plain = () => sent.map(({ epoch, gesture, ...command }) => command);
  return { ...room, room, sent, plain, wait };
}

test("each tool's click", async () => {
  const { room, toolbox, toolInput, plain } = rig();
  room.screen = { targetAt: ({ x }) => (x > 0 ? { kind: "animal", id: 7 } : undefined) };
  for (const [kind, name] of [
    ["species", "sheep"],
    ["obstacle", "tree"],
    ["biome", "water"],
    ["eraser"],
    ["waypoint", "sheep"],
  ]) {
    toolbox.pick({ kind, name });
    if (kind === "biome" || kind === "eraser") toolbox.resize(0);
    toolInput.click(AT);
    toolInput.click({ x: -5, y: 20 }); // Off the map.
  }
  await settled();
  assert.deepEqual(plain(), [
    { cmd: "spawn", species: "sheep", count: 10, ...AT },
    { cmd: "obstacle", kind: "tree", ...AT },
    { cmd: "fill", biome: "water", ...AT },
    { cmd: "erase", size: 0, points: [[10, 20]], animal: 7 },
    { cmd: "waypoint", species: "sheep", ...AT },
  ]);
});

test("a stroke's pieces join end to end, in one gesture, whatever the timing", async () => {
  const random = seeded(3);
  for (let round = 0; round < 8; round++) {
    const { toolbox, toolInput, sent, wait } = rig();
    const path = Array.from({ length: Math.floor(random(1, 1500)) }, (_, i) => [
      i / 1.5,
      random(0, 512),
    ]);
    toolbox.pick({ kind: "biome", name: "ice" });
    for (const [i, [x, y]] of path.entries()) {
      if (i === 0) toolInput.press({ x, y });
      else toolInput.drag({ x, y });
      if (random() < 0.004 * round) await wait(random(0, 150));
    }
    toolInput.release();
    while (toolInput.strokes.length > 0) await wait(50);
    assert.deepEqual(
      sent.flatMap(({ points }, i) => points.slice(i > 0 ? 1 : 0)),
      path,
    );
    for (const [i, { points }] of sent.slice(1).entries())
      assert.deepEqual(points[0], sent[i].points.at(-1));
    assert.ok(
      sent.every(
        ({ gesture, epoch, points }) =>
          gesture === sent[0].gesture && epoch === 3 && points.length <= 1024,
      ),
    );
  }
});

test("a refusal ends the stroke, and takes its preview away", async () => {
  const { toolbox, toolInput, link, sent, wait } = rig();
  link.answer = { type: "error", code: "in_past" };
  toolbox.pick({ kind: "sculpt", name: "raise" });
  toolInput.press(AT);
  for (let i = 0; i < 3; i++) await wait(100);
  assert.deepEqual([sent.length, toolInput.strokes.length], [1, 0]);
});

test("whoever rewound branches at once", async () => {
  const { editor, sent } = rig({ playhead: { past: true }, mover: WELCOME.member });
  assert.ok(await editor.once({ cmd: "edge", mode: "wrap" }));
  assert.equal(sent[0].branch, true);
});

for (const agreed of [true, false]) {
  test(`anyone else is asked after the drag, and says ${agreed ? "yes" : "no"}`, async () => {
    const { toolbox, toolInput, editor, sent, wait } = rig({ playhead: { past: true }, mover: 99 });
    toolbox.pick({ kind: "biome", name: "sand" });
    toolInput.press(AT);
    toolInput.drag({ x: 50, y: 50 });
    await wait(100);
    assert.equal(editor.question, null);
    toolInput.release();
    await wait(100);
    assert.deepEqual(sent, []);
    editor.question(agreed);
    while (toolInput.strokes.length > 0) await wait(100);
    assert.deepEqual(
      sent.map(({ branch }) => branch),
      agreed ? [true, true] : [],
    );
  });
}

test("an edit in a private review is not sent, and the user is told why", async () => {
  const { editor, link, sent } = rig({ playhead: { review: true } });
  assert.equal(await editor.once({ cmd: "edge", mode: "wrap" }), null);
  assert.deepEqual(sent, []);
  assert.match(link.notices.shown[0].message, /private review/);
});

test("the wheel goes from 0 to 200 and back through the same sizes", () => {
  const { toolbox } = rig();
  toolbox.resize(0);
  const turn = (direction) =>
    Array.from({ length: 23 }, () => [toolbox.size, toolbox.notch(direction)][0]);
  const up = [...turn(1), toolbox.size];
  assert.deepEqual([up[0], up[1], up.at(-1)], [0, 4, 200]);
  assert.deepEqual([...turn(-1), toolbox.size].reverse(), up);
});

test("an observer's media bar only ever reviews", async () => {
  const { playback, toolInput, sent } = rig({ role: "observer", playhead: { paused: false } });
  playback.pauseOrPlay();
  playback.play(-4);
  playback.step(-1);
  toolInput.click(AT);
  toolInput.rightClick(AT);
  await settled();
  assert.deepEqual(sent, [
    { cmd: "review" },
    { cmd: "review", speed: -4 },
    { cmd: "review", branch: 1, tick: 89 },
    { cmd: "review" },
  ]);
});

test("a quick scrub sends its first tick and its last, within the branch", async () => {
  const { playback, sent } = rig();
  await Promise.all([80, 60, 40, -20].map((tick) => playback.scrub(tick)));
  assert.deepEqual(sent, [
    { cmd: "seek", tick: 80 },
    { cmd: "seek", tick: 0 },
  ]);
});

test("a changed range is drawn for ten seconds, unless a jump in time brought it", () => {
  const { mirror, overlays } = rig();
  const frame = (params, playhead) => {
    const before = mirror.scene.settings;
    mirror.playhead = { ...mirror.playhead, ...playhead };
    mirror.scene.settings = { params: [params] };
    mirror.settingsChanged.emit(before);
    mirror.framed.emit();
  };
  frame([180, 1]);
  frame([180, 2]);
  frame([90, 2], { epoch: 4, tick: 5 });
  assert.deepEqual(overlays.active(0), []);
  frame([40, 2], { epoch: 5, branch: 2 }); // An edit in the past.
  assert.deepEqual(overlays.active(9999), [{ species: 0, param: 0, until: 10000 }]);
  assert.deepEqual(overlays.active(10000), []);
});
