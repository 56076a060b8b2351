// What a scripted member sees, decoded by the page's own code.
import assert from "node:assert/strict";
import { source } from "../web/source.mjs";
import { until } from "./programs.mjs";

const { Scene, GroundCopy } = await source("net/scene", "net/ground_copy");

/** Decodes all that the client has been sent. `each(frame, scene)` is called after every frame, and `take` goes on with a later message. */
export function decodeAll(client, each) {
  const scene = new Scene();
  const ground = new GroundCopy(client.welcome.size, client.welcome.relief);
  function take(message) {
    if (message.type === "ground") ground.decode(message.data);
    if (message.type !== "frame") return;
    scene.decode(message.data, message.key === true);
    each?.(message, scene);
  }
  client.messages.forEach(take);
  return { scene, ground, take };
}

export const byId = (things) => [...things].sort((a, b) => a.id - b.id);

function countBiomes(ground, { size, tables }) {
  const counts = tables.biomes.map(() => 0);
  for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) counts[ground.biomeAt(x, y)]++;
  return Object.fromEntries(tables.biomes.map(({ name }, i) => [name, counts[i]]));
}

/** Waits for a still frame that passes the test, and holds what the client sees to a state. */
export async function assertSees(client, state, passes = () => true) {
  await client.sees("frame", (frame) => frame.paused && frame.tick === state.tick && passes(frame));
  await until("the whole ground", () => client.latest.ground.left === 0);
  const { scene, ground } = decodeAll(client);
  const { size, tables } = client.welcome;
  const species = scene.settings.species ?? tables.species;
  const onGrid = (value) =>
    Math.min(Math.floor(Math.fround(Math.fround(value) * 8 + 0.5)), size * 8 - 1) / 8;
  assert.deepEqual(
    byId(scene.animals()).map((it) => [it.id, species[it.species].name, it.herd, it.x, it.y, it.z]),
    state.animals.map((it) => [
      it.id,
      it.species,
      it.herd,
      onGrid(it.x),
      onGrid(it.y),
      onGrid(it.z),
    ]),
  );
  assert.deepEqual(
    byId(scene.obstacles.values()).map((it) => [it.id, tables.obstacles[it.kind].name, it.x, it.y]),
    state.obstacles.map((it) => [it.id, it.kind, Math.fround(it.x), Math.fround(it.y)]),
  );
  assert.equal(tables.edges[scene.settings.edge].name, state.edge);
  assert.equal(scene.settings.model, state.model ?? 1);
  for (const [place, byRow] of scene.settings.habitats.entries())
    for (const [row, byBiome] of byRow.entries())
      for (const [biome, value] of byBiome.entries()) {
        const stated = state.habitats[species[place].name][tables.biomes[biome].name];
        assert.equal(value, Math.fround(stated[tables.habitats[row].name] ?? 0));
      }
  for (const [place, { name }] of species.entries()) {
    const waypoint = scene.settings.waypoints[place];
    assert.deepEqual(
      waypoint ? [waypoint.x, waypoint.y] : undefined,
      state.waypoints[name]?.map(Math.fround),
    );
    for (const [param, row] of tables.params.entries()) {
      const value = state.params[name][row.name];
      if (value !== undefined)
        assert.equal(scene.settings.params[place][param], Math.fround(value));
    }
  }
  assert.deepEqual(countBiomes(ground, client.welcome), state.biomes);
  return { scene, ground };
}
