// Reads results that start with "before" or "now", and prints today's medians beside another commit's.
// Usage: node tests/bench/ratios.mjs COMMIT
import { printTable, readResults } from "./markdown.mjs";
import { atLeast, atMost, figureText, percentile } from "./report.mjs";

const RELEASE_1 = "e4ba20d";
const STEP = "Step: widest vectors, 1296 world";

// The most that a figure may be as a share of release 1's: of the same row, or of the one named.
const SHARES = {
  [STEP]: [0.8],
  "Step: model 2, 1296 world": [1, STEP],
  "Step: foraging, genes, disease, fences and 40 species, 1296 world": [2.5, STEP],
  "Sweep: 90 runs of a herd, 512 world": [0.5],
  "Sweep: one long run of predators and prey, 512 world": [0.5],
  "Wire: encoding, world to message, 1024 world": [0.5],
  "A large history: disk, 4096 world": [0.5],
  "Page: a frame at 1×, grass, 512 world": [0.5],
  "Page: a frame at 1×, water, 512 world": [0.5],
  "Page: a frame at 1×, grass, dense pixels, 512 world": [0.5],
};

/** The same scene may end with other numbers of animals and of neighbours in each run. */
function keyOf(what, scene) {
  return `${what}, ${scene.replace(/, [\d.]+ (animals|neighbours)/g, "")}`;
}

const commit = process.argv[2].slice(0, RELEASE_1.length);
const runs = { before: new Map(), now: new Map() };
for (const [side, what, scene, figure, target] of await readResults(6)) {
  const key = keyOf(what, scene);
  const figures = runs[side].get(key)?.figures ?? [];
  figures.push(Number.parseFloat(figure));
  runs[side].set(key, { what, scene, target, figures, unit: figure.replace(/^\S+/, "") });
}

const targetOf = (text) => text && (text.startsWith("≤") ? atMost : atLeast)(Number(text.slice(1)));

const rows = [...runs.now].map(([key, { what, scene, target, figures, unit }]) => {
  const [share, other = key] = (commit === RELEASE_1 && SHARES[key]) || [];
  const [now, then] = [figures, runs.before.get(other)?.figures ?? []].map((all) =>
    percentile(all, 0.5),
  );
  const [wanted, judged] = share ? [atMost(share), now / then] : [targetOf(target), now];
  return [
    what,
    scene,
    then === undefined ? "" : figureText(then) + unit,
    figureText(now) + unit,
    then ? (now / then).toFixed(2) : "",
    share ? `Ratio ${wanted.text}` : target,
    wanted && (wanted.holds(judged) ? "met" : "missed"),
  ];
});
printTable(["What", "Scene", commit, "Now", "Ratio", "Target", "Result"], rows);
