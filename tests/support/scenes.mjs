// Scenarios and edits that many tests share.

export const PAUSE = { cmd: "pause" };

/** Flat, empty and paused. */
export const EMPTY = { commands: [PAUSE] };

/** The same on model 2, with foraging. */
export const MEADOW = { model: 2, size: 256, commands: [{ cmd: "foraging", on: true }, PAUSE] };

/** Every species on hills, paused. */
export function mixed(each = 15, more = {}) {
  const species = ["sheep", "elephant", "fox", "penguin", "flamingo", "swallow"];
  const herds = species.map((name) => ({
    cmd: "scatter",
    species: name,
    count: name === "fox" ? 2 : each,
  }));
  return { terrain: "hills", commands: [...herds, PAUSE], ...more };
}

export const tree = (x, y = 100) => ({ cmd: "obstacle", kind: "tree", x, y });
export const step = (ticks) => ({ cmd: "step", ticks });
export const seek = (tick, seq) => ({ cmd: "seek", tick, ...(seq !== undefined && { seq }) });
export const stripe = (biome, y = 100) => ({
  cmd: "paint",
  biome,
  size: 40,
  points: [
    [10, y],
    [240, y + 30],
  ],
});

/** On model 1. The sheep faces the shore, which is 10 pixels away. */
export const SHEEP_BY_A_LAKE = {
  commands: [
    { cmd: "paint", biome: "water", shape: "square", size: 200, points: [[366, 256]] },
    { cmd: "spawn", species: "sheep", x: 256, y: 256, vx: 5 },
    PAUSE,
  ],
};

/** One of each edit. */
export const EVERY_EDIT = [
  { cmd: "spawn", species: "sheep", x: 200, y: 200, count: 10, radius: 30, vx: 3, vy: -2 },
  { cmd: "scatter", species: "swallow", count: 12 },
  tree(100.1),
  { cmd: "obstacle", kind: "boulder", x: 200, y: 200 },
  stripe("ice"),
  { cmd: "fill", biome: "water", x: 220, y: 30 },
  { cmd: "sculpt", mode: "raise", size: 90, strength: 1, points: [[128, 128]] },
  { cmd: "erase", shape: "square", size: 40, points: [[100, 100]] },
  { cmd: "waypoint", species: "sheep", x: 40, y: 90.5 },
  { cmd: "waypoint", species: "fox", x: 1, y: 2 },
  { cmd: "clear_waypoint", species: "fox" },
  { cmd: "set", species: "sheep", param: "view-angle", value: 40 },
  { cmd: "habitat", species: "sheep", biome: "ice", liking: -0.5, grip: 0.3 },
  { cmd: "newcomers", on: true },
  { cmd: "edge", mode: "wrap" },
];

export const CROWD = 20000;

/**
 * Edits that put a crowd in an empty world for one tick in `every`, so many times. An export's rows
 * are estimated from samples, so this is a quick way to have too many.
 */
export function briefCrowds(times, every) {
  const crowd = { cmd: "scatter", species: "penguin", count: CROWD };
  const everywhere = [0, 1, 2, 3].flatMap((row) => [0, 512].map((x) => [x, row * 170]));
  const clear = { cmd: "erase", shape: "square", size: 200, points: everywhere };
  return Array.from({ length: times }, () => [crowd, step(1), clear, step(every - 1)]).flat();
}

/** Edits after which tracks are too long at every second, and have one crowd at every tenth. */
export const LONG_TRACKS = [...briefCrowds(10, 21 * 30), step(3980 * 30)];

/** The part of a state that does not depend on where the playhead is. */
export function worldOf({ head, paused, branch, ...world }) {
  return world;
}

export function fenceLength({ fences }) {
  return fences.reduce((sum, [[x, y], [toX, toY]]) => sum + Math.hypot(toX - x, toY - y), 0);
}
