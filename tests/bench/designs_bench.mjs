// Looks for a design that wins in every landscape, which would show that something is too cheap.
//
// Every mix of the designer's choices meets others in heats, a dozen at a time, each at home on the
// landscape's ground. Its score is its mean share of the heats' animals after five minutes.
import { availableParallelism } from "node:os";
import { newFile, run } from "../support/programs.mjs";
import { atLeast, report } from "./report.mjs";

const [HEAT, ROUNDS, FOUNDERS, TICKS] = [12, 3, 15, 9000];
const FINALISTS = HEAT;

const CHOICES = {
  size: [4, 12, 28],
  top_speed: [8, 20, 40],
  sight: [20, 70],
  flies: [false, true],
  diet: ["plants", "animals", "both"],
};

const foxes = (count) => [
  { cmd: "newcomers", on: true },
  ...["sheep", "elephant", "fox", "penguin", "flamingo", "swallow"].map((species) => ({
    cmd: "set",
    species,
    param: "usual-number",
    value: species === "fox" ? count : 0,
  })),
  { cmd: "scatter", species: "fox", count },
];

const lakes = [
  { cmd: "fill", biome: "water", x: 0, y: 0 },
  ...[
    [60, 70],
    [330, 90],
    [190, 220],
    [70, 340],
    [320, 330],
  ].map((point) => ({ cmd: "paint", biome: "grass", size: 70, points: [point] })),
];

const LANDSCAPES = [
  { name: "a lush meadow", terrain: "flat", biome: "grass", regrowth: 45, more: [] },
  { name: "a desert", terrain: "dunes", biome: "sand", regrowth: 400, more: [] },
  { name: "hills with foxes", terrain: "hills", biome: "grass", regrowth: 90, more: foxes(30) },
  { name: "islands", terrain: "flat", biome: "grass", regrowth: 90, more: lakes },
  { name: "a plain with foxes", terrain: "flat", biome: "snow", regrowth: 20, more: foxes(60) },
  { name: "bare mountains", terrain: "mountains", biome: "rock", regrowth: 150, more: [] },
];

const DESIGNS = Object.entries(CHOICES).reduce(
  (designs, [key, values]) =>
    designs.flatMap((design) => values.map((value) => ({ ...design, [key]: value }))),
  [{}],
);

const describe = ({ size, top_speed, sight, flies, diet }) =>
  `size ${size}, speed ${top_speed}, sight ${sight}, ${flies ? "flies" : "walks"}, eats ${diet}`;

function shuffled(items, seed) {
  let state = seed;
  const keys = items.map(() => {
    state = (state * 48271) % 2147483647;
    return state;
  });
  return items
    .map((item, i) => ({ item, key: keys[i] }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

// A hunter eats the three rivals after it that graze.
function commandsOf(heat, biome) {
  const nameOf = (design) => `design-${DESIGNS.indexOf(design)}`;
  const inventions = heat.map((design) => {
    const { diet, ...body } = design;
    const grazes = diet !== "animals";
    return { cmd: "species", name: nameOf(design), like: "sheep", home: biome, grazes, ...body };
  });
  const diets = heat.flatMap((design, i) =>
    [...heat.slice(i + 1), ...heat.slice(0, i)]
      .filter(({ diet }) => design.diet !== "plants" && diet !== "animals")
      .slice(0, 3)
      .map((prey) => ({
        cmd: "relation",
        species: nameOf(design),
        other: nameOf(prey),
        eats: true,
        feared: true,
      })),
  );
  const founders = inventions.map(({ name }) => ({
    cmd: "scatter",
    species: name,
    count: FOUNDERS,
  }));
  return [...inventions, ...diets, ...founders];
}

async function runHeat({ terrain, biome, regrowth, more }, heat, seed) {
  const commands = [{ cmd: "foraging", on: true, regrowth }, ...more, ...commandsOf(heat, biome)];
  const file = newFile("heat.json", { model: 2, seed, terrain, biome, size: 400, commands });
  const { stdout, stderr, status } = await run("herdctl", ["run", file, "--ticks", `${TICKS}`]);
  if (status !== 0) throw new Error(stderr);
  const { animals } = JSON.parse(stdout);
  const counts = heat.map(
    (design) =>
      animals.filter(({ species }) => species === `design-${DESIGNS.indexOf(design)}`).length,
  );
  const total = counts.reduce((sum, count) => sum + count, 1);
  return heat.map((design, i) => ({ design, share: counts[i] / total }));
}

/** Best first. */
async function rank(landscape, designs, rounds) {
  const heats = Array.from({ length: rounds }, (_, round) => shuffled(designs, 12345 + round))
    .flatMap((order) =>
      Array.from({ length: order.length / HEAT }, (_, i) => order.slice(i * HEAT, (i + 1) * HEAT)),
    )
    .entries();
  const scores = new Map(designs.map((design) => [design, 0]));
  const work = async () => {
    for (const [seed, heat] of heats)
      for (const { design, share } of await runHeat(landscape, heat, seed + 1))
        scores.set(design, scores.get(design) + share / rounds);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return [...scores].sort((a, b) => b[1] - a[1]);
}

const winners = new Set();
for (const landscape of LANDSCAPES) {
  const best = (await rank(landscape, DESIGNS, ROUNDS)).slice(0, FINALISTS);
  const [[winner, share]] = await rank(
    landscape,
    best.map(([design]) => design),
    2 * ROUNDS,
  );
  winners.add(winner);
  report(`Designs: the winner in ${landscape.name}`, describe(winner), 100 * share, "% of a final");
}
report(
  "Designs: different winners",
  `${DESIGNS.length} designs, ${LANDSCAPES.length} landscapes`,
  winners.size,
  "designs",
  atLeast(2),
);
