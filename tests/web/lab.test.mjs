// The laboratory's logic: polling, joining measures, grass, trails and the inspector's labels.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded, source } from "./source.mjs";

const { Poller, MeasureLog, Grazing, Trails, arrowsOf, marksOf, boxesMeet, boxHolds } =
  await source(
    "maths",
    "state/poller",
    "state/measure_log",
    "state/grazing",
    "state/trails",
    "state/arrows",
    "state/plot",
  );

test("a poller asks once for a subject, one at a time, and again after a failure", async () => {
  let now = 0;
  const asked = [];
  const poller = new Poller(() => now);
  const poll = (subject, answer) =>
    poller.poll(subject, 100, () => {
      asked.push(subject);
      return answer();
    });
  const whole = async () => true;
  let finish;
  const first = poll(
    "a",
    () =>
      new Promise((resolve) => {
        finish = resolve;
      }),
  );
  now = 500;
  await poll("overtaken", whole);
  finish(true);
  await first;
  await poll("a", whole);
  await poll("b", async () => false);
  await poll("too soon", whole);
  now = 600;
  await poll("b", () => Promise.reject(new Error("down")));
  now = 700;
  await poll("too soon", whole);
  now = 3600;
  await poll("b", whole);
  assert.deepEqual(asked, ["a", "b", "b", "b"]);
});

test("measures gathered piece by piece are those that one request would give", async () => {
  const random = seeded(3);
  const world = { head: 0, edits: [], wholes: 0 };
  const answer = ({ from = 0 }) => {
    const all = Array.from({ length: Math.floor(world.head / 30) + 1 }, (_, i) => 30 * i);
    const ticks = all.filter((tick) => tick >= from);
    const population = ticks.map((tick) => world.edits.filter((edit) => edit.tick <= tick).length);
    const zone = ticks.map((tick) => (tick >= 1500 && tick < 1800 ? 7 : null));
    const own = { population, ...(zone.includes(7) && { "zone:Pen": zone }) };
    const series = { sheep: own, ...(world.head >= 900 && { fox: own }) };
    const measures = Object.keys(own).map((name) => ({ name }));
    const edits = world.edits.filter(({ tick }) => tick >= from);
    return { branch: 1, first: 0, head: world.head, every: 30, ticks, series, edits, measures };
  };
  const measures = async (_, stretch) => {
    if (stretch.from === undefined) world.wholes++;
    return answer(stretch);
  };
  const log = new MeasureLog("main", 1);
  for (let round = 0; round < 200; round++) {
    if (random() < 0.4) world.edits.push({ tick: world.head, kind: "spawn", count: 1 });
    else world.head += 15 * Math.floor(random(0, 6));
    assert.deepEqual(await log.update({ measures }), answer({}));
  }
  assert.equal(world.wholes, 3, "at first, when the foxes came, and when the zone did");
});

test("edits that are close share a mark, which names them all", () => {
  const edits = [
    { tick: 0, kind: "scatter", count: 2 },
    { tick: 10, kind: "spawn", count: 1 },
    { tick: 20, kind: "foraging", count: 1 },
    { tick: 1950, kind: "paint", count: 1 },
  ];
  assert.deepEqual(marksOf(edits, [0, 3000]), [
    { tick: 0, name: "0:00 Animals added ×3, Foraging changed" },
    { tick: 1950, name: "1:05 Ground painted" },
  ]);
});

test("grazed grass has no steps, and each change lies within a reported box", () => {
  const random = seeded(5);
  const size = 200; // Not a whole number of cells.
  const grazing = new Grazing(size);
  const grass = new Map();
  const points = Array.from({ length: 2000 }, () => [random(0, size), random(0, size)]);
  for (let round = 0; round < 30; round++) {
    const before = points.map(([x, y]) => grazing.at(x, y));
    grass.set(Math.floor(random(0, 13 * 13)), Math.floor(random(1, 4)));
    const boxes = grazing.follow(grass, 0, true);
    points.forEach(([x, y], i) => {
      const level = grazing.at(x, y);
      assert.ok(level === before[i] || boxes.some((box) => boxHolds(box, x, y)));
      assert.ok(Math.abs(grazing.at(x + 1, y) - level) <= 3 / 16);
    });
  }
  assert.deepEqual(grazing.follow(new Map(), 1, false), [], "it waits while the world plays");
  assert.notDeepEqual(grazing.follow(new Map(), 1000, false), []);
  assert.equal(grazing.worn, false);
});

test("trails are bounded in a crowd, shrink on rewinding, and end at a jump", () => {
  const trails = new Trails();
  const crowd = (count, x) =>
    Array.from({ length: count }, (_, id) => ({ id, species: 0, x, y: 0 }));
  for (let tick = 0; tick <= 900; tick += 15) trails.follow(crowd(5000, tick), 1, tick, 7);
  assert.ok([...trails.all.values()].flatMap(({ points }) => points).length <= 4000);
  const chosen = () => trails.all.get(7).points.map(({ x }) => x);
  assert.equal(chosen().at(-1), 900);
  trails.follow(crowd(5000, 850), 1, 850, 7);
  assert.equal(chosen().at(-1), 840);
  trails.follow(crowd(5000, 2000), 1, 2000, 7);
  assert.deepEqual(chosen(), [2000]);
});

test("arrows point as their rules pull, and labels stay apart and in view", () => {
  const random = seeded(7);
  for (let round = 0; round < 300; round++) {
    const spread = random(0, 7); // Some rounds have them all pointing one way.
    const rules = Array.from({ length: 7 }, () => {
      const [angle, pull] = [round + random(0, spread), random(0.01, 0.4)];
      return { label: "Separate", used: [pull * Math.cos(angle), pull * Math.sin(angle), 0] };
    });
    const room = { left: -random(10, 300), top: -random(10, 300), right: 300, bottom: 300 };
    const arrows = arrowsOf([...rules, { label: "Idle", used: [0, 0, 0] }], () => 60, room);
    assert.equal(arrows.length, rules.length);
    arrows.forEach(({ rule: { used }, tip, label }, i) => {
      assert.ok(Math.abs(Math.atan2(tip.y, tip.x) - Math.atan2(used[1], used[0])) < 1e-9);
      assert.ok(label.left >= room.left && label.top >= room.top);
      assert.ok(arrows.slice(0, i).every((other) => !boxesMeet(label, other.label)));
    });
  }
});
