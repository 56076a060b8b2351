// The feed's sentences, the rules, following, and which rooms are groups.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded, source, speciesRow, WELCOME } from "./source.mjs";

const { Room, Notices, activityText, groupsOf } = await source(
  "state/room",
  "state/notices",
  "state/activity_text",
  "net/address",
);
const words = (...labels) => labels.map((label) => ({ name: label.toLowerCase(), label }));
const tables = {
  ...WELCOME.tables,
  species: [
    speciesRow("sheep", "a sheep", "sheep"),
    speciesRow("elephant", "an elephant", "elephants"),
    speciesRow("fox", "a fox", "foxes"),
  ],
  biomes: words("Ice"),
  actions: words("Spawn", "Ground", "Time"),
};
const POLICY = { type: "policy", spawn: true, ground: true, time: true, share: 60, brush: 60 };

function rig(size = 512) {
  const link = {
    online: true,
    time: 0,
    told: [],
    now: () => link.time,
    notices: new Notices(() => 0),
  };
  link.tell = (command) => link.told.push(command);
  const room = new Room({ ...WELCOME, size, tables }, link);
  const meet = (me, other) =>
    room.receive({
      type: "people",
      people: [
        { member: 7, name: "Ada", role: "student", here: true, ...me },
        { member: 8, name: "Bo", role: "student", here: true, ...other },
      ],
    });
  room.receive(POLICY);
  meet();
  return { ...room, room, meet };
}

test("entries read as plain sentences, even one from a later server", () => {
  for (const [entry, action] of [
    [{ cmd: "spawn", species: "elephant" }, "added an elephant"],
    [{ cmd: "spawn", species: "elephant", count: 2 }, "added 2 elephants"],
    [{ cmd: "scatter", species: "fox", count: 1200 }, "scattered 1,200 foxes"],
    [{ cmd: "fill", biome: "ice" }, "filled a band with ice"],
    [{ cmd: "clear_waypoint" }, "cleared all waypoints"],
    [{ cmd: "play", speed: -4 }, "rewound at ×4"],
    [{ cmd: "revert", whose: 8 }, "undid changes by \u2068Bo\u2069"],
    [{ cmd: "juggle" }, "made a change"],
  ])
    assert.equal(
      activityText(entry, tables, () => "Bo"),
      action,
    );
});

test("the feed keeps the latest hundred, once each, however they come", () => {
  const random = seeded(5);
  const { room, mirror } = rig();
  for (let seq = 1; seq <= 300; seq++) {
    const entries = [seq, Math.ceil(random(0, seq))].map((each) => ({ seq: each, member: 8 }));
    room.receive({ type: "activity", entries });
  }
  assert.deepEqual(
    mirror.classroom.entries.map(({ seq }) => seq),
    Array.from({ length: 100 }, (_, i) => 300 - i),
  );
});

test("the rules bind a student, and let go of one who is promoted", () => {
  const { room, mirror, toolbox, playback, editor, meet } = rig();
  const against = (kind) => mirror.rules.againstTool({ kind });
  toolbox.resize(200);
  assert.deepEqual([toolbox.size, against("sculpt"), playback.isPrivate], [60, "", false]);
  room.receive({ ...POLICY, time: false, share: 0, brush: 4 });
  assert.match(against("species"), /turned off/);
  assert.match(against("sculpt"), /too small/);
  assert.deepEqual([toolbox.size, against("biome"), playback.isPrivate], [4, "", true]);
  mirror.playhead.past = true;
  assert.equal(editor.begin("ground"), null);
  meet({ muted: true });
  assert.match(against("biome"), /muted/);
  meet({ role: "teacher", promoted: true });
  assert.deepEqual([against("species"), toolbox.mostSize, mirror.holdsKey], ["", 200, false]);
});

test("a follower arrives at the leader's view on any screen, and only steering stops it", () => {
  const random = seeded(9);
  for (let round = 0; round < 20; round++) {
    const leader = rig(2048).camera;
    const { room, camera, presence, meet } = rig(2048);
    leader.zoomBy(Math.floor(random(0, 9)));
    leader.lookAt({ x: random(0, 2048), y: random(0, 2048) });
    presence.follow(8);
    room.receive({
      type: "cursors",
      cursors: [[8, null, null, ...Object.values(leader.cameraView)]],
    });
    camera.resize(random(300, 1900), random(300, 1000));
    for (let now = 16; now < 2000; now += 16) room.advance(now);
    for (const [name, value] of Object.entries(leader.cameraView))
      assert.ok(Math.abs(camera.cameraView[name] - value) < 1e-6, name);
    assert.equal(presence.leader, 8);
    [() => room.pan(1, 0), () => camera.zoomBy(1), () => meet({}, { here: false })][round % 3]();
    assert.equal(presence.leader, null);
  }
});

test("a cursor is reported at most 15 times a second, and its last place always is", () => {
  const { presence, link } = rig();
  for (; link.time < 1000; link.time += 4) presence.report({ x: 100 + link.time / 10, y: 100 });
  assert.ok(link.told.length >= 10 && link.told.length <= 15);
  const before = link.told.length;
  for (; link.time < 2000; link.time += 4) presence.report({ x: 1, y: 1 }); // On the border.
  assert.deepEqual(link.told.slice(before), [
    { cmd: "cursor", camera_x: 256, camera_y: 256, camera_span: 512 },
  ]);
});

test("a room's groups are found from it, and from any of them", () => {
  const rooms = [
    { name: "year-9" },
    { name: "year-9-1", parent: "year-9" },
    { name: "year-9-2" },
    { name: "owls", parent: "year-9" },
  ];
  const found = (room) => groupsOf(room, rooms).groups.map(({ name }) => name);
  assert.deepEqual(found("year-9"), ["year-9-1", "owls"]);
  assert.deepEqual(found("owls"), ["year-9-1", "owls"]);
  assert.deepEqual(found("year-9-2"), []);
});

test("a list's changes are added to it", () => {
  const { room, mirror } = rig();
  const people = [
    { member: 9, name: "Cy" },
    { member: 7, name: "Ada L", role: "student" },
  ];
  room.receive({ type: "people", people, gone: { people: [8] } });
  assert.deepEqual(
    mirror.classroom.people.map(({ name }) => name),
    ["Ada L", "Cy"],
  );
  room.receive({ type: "timeline", branches: [{ id: 1 }, { id: 2 }], bookmarks: [{ id: 1 }] });
  const gone = { branches: [1], bookmarks: [] };
  room.receive({ type: "timeline", branches: [{ id: 3 }], bookmarks: [], gone });
  const { branches, bookmarks } = mirror.timeline;
  assert.deepEqual([branches, bookmarks], [[{ id: 2 }, { id: 3 }], [{ id: 1 }]]);
});

test("the camera shows all of any stroke, and keeps still if it already does", () => {
  const random = seeded(2);
  for (let round = 0; round < 30; round++) {
    const { camera } = rig(2048);
    camera.resize(900, 700);
    camera.zoomBy(Math.floor(random(0, 9)));
    const [left, top] = [random(0, 1000), random(0, 1000)];
    const box = { left, top, right: left + random(0, 1000), bottom: top + random(0, 1000) };
    camera.show(box);
    const { visible, cameraView } = camera;
    assert.ok(visible.left <= left && visible.right >= box.right);
    assert.ok(visible.top <= top && visible.bottom >= box.bottom);
    camera.show({ ...box, right: left, bottom: top });
    assert.deepEqual(camera.cameraView, cameraView);
  }
});
