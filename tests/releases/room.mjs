// All that a room holds, as a server shows it. None of it is simulated, so no change of rules alters it.
import { createHash } from "node:crypto";
import { teacher } from "../support/client.mjs";
import { decodeAll } from "../support/picture.mjs";

const MOMENTS = [
  [1, 0],
  [1, 125],
  [2, 60],
];

function digest(size, pixelAt) {
  const pixels = Uint16Array.from({ length: size * size }, (_, i) =>
    pixelAt(i % size, Math.floor(i / size)),
  );
  return createHash("sha256").update(pixels).digest("hex");
}

async function readMoment(client, [branch, tick]) {
  await client.do({ cmd: "review", branch, tick });
  await client.sees("frame", (it) => it.review && it.branch === branch && it.tick === tick);
  await client.sees("ground", (it) => it.left === 0);
  const { scene, ground } = decodeAll(client);
  return {
    settings: scene.settings,
    obstacles: [...scene.obstacles.values()],
    heights: digest(ground.size, (x, y) => ground.heightAt(x, y)),
    biomes: digest(ground.size, (x, y) => ground.biomeAt(x, y)),
  };
}

export async function readRoom(server) {
  const client = await teacher(server, { watch: true, all: true });
  const text = async (path) => (await server.fetch(`/r/main/${path}`)).text();
  const table = async (path) => (await text(path)).split("\n").map((row) => row.trim().split(","));
  // Neither is stored: the code follows from the keys, and the count starts again with the server.
  const { join_code: _, announcements: __, ...policy } = await client.sees("policy");
  const room = {
    lesson: client.welcome.lesson,
    policy,
    timeline: await client.sees("timeline"),
    people: (await client.sees("people")).people.map(({ here: _, ...person }) => person),
    moments: [],
    exports: [],
  };
  for (const moment of MOMENTS) room.moments.push(await readMoment(client, moment));
  for (const branch of [1, 2])
    for (const what of ["measures", "tracks", "edits"])
      room.exports.push(await table(`export/${what}?branch=${branch}`));
  return JSON.parse(JSON.stringify(room));
}
