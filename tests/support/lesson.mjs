// A scripted lesson: a class edits one room while others watch, come late, drop out and flood.
import assert from "node:assert/strict";
import { seeded } from "../web/source.mjs";
import { join, student, teacher } from "./client.mjs";
import { PAUSE } from "./scenes.mjs";

const EDITORS = 30;
const OBSERVERS = 100;
const BIOMES = ["grass", "sand", "snow", "rock", "ice", "water"];

export function anyEdit(random, size, gesture) {
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const [x, y] = [random(0, size), random(0, size)];
  const stroke = {
    size: 30,
    gesture,
    points: [
      [x, y],
      [x + random(-30, 30), y + random(-30, 30)],
    ],
  };
  const species = pick(["sheep", "penguin", "flamingo", "swallow"]);
  return pick([
    ...Array(5).fill({ cmd: "paint", biome: pick(BIOMES), ...stroke }),
    { cmd: "sculpt", mode: pick(["raise", "lower", "smooth"]), ...stroke },
    { cmd: "erase", ...stroke },
    { cmd: "spawn", species, x, y, count: 2 },
    { cmd: "obstacle", kind: pick(["tree", "bush"]), x, y },
    { cmd: "set", species, param: "cohesion", value: random(0.5, 1.5) },
    { cmd: "undo" },
  ]);
}

/** Resolves after the client's next few frames, which is what paces a scripted hand. */
export function frames(client, count) {
  let left = count;
  return new Promise((resolve) => {
    const stop = client.listen((message) => {
      if (message.type === "frame" && --left === 0) resolve(stop());
    });
  });
}

/** Resolves to the observers, once the last has come. `joined(client)` is told of each connection. */
export async function runAudience(server, edits, joined) {
  async function watch() {
    const client = await join(server);
    joined?.(client);
    return client;
  }

  const first = await watch();
  async function observe(number) {
    if (number % 4 === 0) await frames(first, 1 + ((number * 7) % (3 * edits))); // Late.
    const client = await watch();
    if (number % 10 !== 1) return client;
    await frames(client, edits);
    await client.close();
    return watch();
  }
  return [
    first,
    ...(await Promise.all(Array.from({ length: OBSERVERS - 1 }, (_, i) => observe(i)))),
  ];
}

/**
 * Each editor makes `edits` edits, a few frames apart. `hooks.joined(client)` is told of each of an
 * editor's connections, and `audience` may run the observers somewhere else.
 * `hooks.send(client, edit)` may stand in for sending. Resolves, with the room paused, to everyone
 * who is still connected, and the kinds of answer that the flood got.
 */
export async function runLesson(server, { edits, audience = runAudience, hooks = {} }) {
  const boss = await teacher(server);
  const { size } = boss.welcome;
  const send = hooks.send ?? ((client, edit) => client.send(edit));
  await boss.do({ cmd: "play" });

  async function enter(hello) {
    const client = await student(server, { run: "lesson", ...hello });
    hooks.joined?.(client);
    return client;
  }

  async function edit(number) {
    const random = seeded(number * 7919 + 1);
    if (number % 5 === 0) await frames(boss, edits); // Late.
    let client = await enter({ name: `Pupil ${number}` });
    for (let id = 1; id <= edits; id++) {
      const command = { ...anyEdit(random, size, id >> 1), id };
      client.tell({
        cmd: "cursor",
        x: random(0, size),
        y: 9,
        camera_x: 9,
        camera_y: 9,
        camera_span: size,
      });
      let answer;
      if (number % 4 === 1 && id === edits >> 1) {
        client.send(command); // The connection drops before the answer.
        await client.close();
        client = await enter({ token: client.welcome.token });
        answer = await client.send(command);
      } else answer = await send(client, command);
      assert.ok(
        answer.type === "ack" || (command.cmd === "undo" && answer.code === "not_found"),
        answer.message,
      );
      await frames(client, 3);
    }
    return client;
  }

  const editing = Promise.all(Array.from({ length: EDITORS }, (_, i) => edit(i)));
  const observing = audience(server, edits);
  let over = false;
  const flooding = (async () => {
    const client = await student(server, { name: "Flood" });
    const answers = new Set(); // Their codes, and "ack".
    while (!over || !answers.has("limit")) {
      const batch = Array.from({ length: 100 }, (_, x) =>
        client.send({ cmd: "waypoint", species: "fox", x, y: 1 }),
      );
      for (const answer of await Promise.all(batch)) answers.add(answer.code ?? answer.type);
      await frames(client, 1);
    }
    return { client, answers };
  })();

  const members = (
    await Promise.all([editing, observing]).finally(() => {
      over = true;
    })
  ).flat();
  const flood = await flooding;
  const { seq } = await boss.do(PAUSE, { cmd: "clear_waypoint" });
  return { members: [boss, flood.client, ...members], flood: flood.answers, seq };
}
