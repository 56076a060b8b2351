// A server whose herds have had time to form.
import { teacher } from "../support/client.mjs";
import { meanNeighbours } from "../support/load.mjs";
import { mixed, step } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { scene } from "./report.mjs";

/** About so many animals of every species, on hills. */
export const crowdOf = (animals, size) => mixed(Math.floor((animals - 2) / 5), { size });

/**
 * Resolves to {server, boss, label}, paused. The teacher `boss` looks at next to nothing, and
 * `label()` describes the scene as it then is.
 */
export async function warmServer(scenario, ticks = 600) {
  const server = await startServer({ scenario });
  const boss = await teacher(server, { pixels: 1 });
  boss.messages = null;
  await boss.do(step(ticks));
  async function label() {
    const state = await server.state();
    return scene(state.size, state.animals.length, meanNeighbours(state));
  }
  return { server, boss, label };
}
