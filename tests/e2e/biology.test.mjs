// Genes and disease in a class: the state, switches, measures, exports, sweeps and experiments.
import assert from "node:assert/strict";
import test from "node:test";
import { refusal, student, teacher } from "../support/client.mjs";
import { caller } from "../support/lessons.mjs";
import { newFile, run, until } from "../support/programs.mjs";
import { makeGroups } from "../support/rooms.mjs";
import { EMPTY, PAUSE, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const GENE = {
  cmd: "inherit",
  species: "sheep",
  param: "max-velocity",
  spread: 0.2,
  mutation: 0.05,
};
const OUTBREAK = [
  { cmd: "foraging", on: true },
  { cmd: "set", species: "sheep", param: "birth-rate", value: 10 },
  GENE,
  { cmd: "spawn", species: "sheep", x: 128, y: 128, count: 60 },
  { cmd: "disease", range: 14, transmission: 0.3, duration: 4, lethality: 0.2 },
  { cmd: "vaccinate", species: "sheep", share: 0.2 },
  { cmd: "infect", species: "sheep", count: 3 },
];
const SCENARIO = { model: 2, size: 256, commands: [...OUTBREAK, PAUSE] };

function rowsOf(csv) {
  const [names, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}

test("the state, the inspector, the measures and the exports tell of the same outbreak", async (t) => {
  const server = await serverFor(t, { scenario: SCENARIO });
  const get = async (route) => (await server.fetch(`/r/main/${route}`)).text();
  await (await teacher(server)).do(step(300));
  const { animals, heredity, disease, hash } = await server.state();
  assert.deepEqual(heredity.sheep, { "max-velocity": { spread: 0.2, mutation: 0.05 } });
  assert.deepEqual(disease, { range: 14, transmission: 0.3, duration: 4, lethality: 0.2 });

  const last = rowsOf(await get("export/measures")).at(-1);
  const speeds = animals.map(({ genes }) => genes["max-velocity"]);
  const mean = speeds.reduce((a, b) => a + b) / speeds.length;
  assert.ok(Math.abs(last.mean_max_velocity - mean) < 1e-3 && !("mean_shade" in last));
  for (const health of ["well", "sick", "immune"])
    assert.equal(+last[health], animals.filter((it) => it.health === health).length);
  assert.ok(last.deaths_disease > 0 && last.counted_r > 0);
  assert.equal(JSON.parse(await get("measures")).series.sheep.cases.at(-1), +last.cases);

  const cases = rowsOf(await get("export/cases"));
  assert.equal(cases.length, +last.cases);
  assert.deepEqual(
    cases.filter((it) => !it.infected_by).map(({ tick }) => tick),
    ["0", "0", "0"],
  );
  for (const { id, infected_by = "" } of animals.filter(({ health }) => health === "sick"))
    assert.equal(cases.find((it) => +it.id === id).infected_by, String(infected_by));
  assert.equal(rowsOf(await get("export/tracks?from=300")).at(-1).health, animals.at(-1).health);

  const young = animals.find(({ parent }) => parent);
  const { animal, genes } = JSON.parse(await get(`animals/${young.id}`));
  assert.deepEqual(
    [animal.parent, animal.generation, animal.health],
    [young.parent, young.generation, young.health],
  );
  assert.ok(
    Math.abs(genes[0].own - young.genes["max-velocity"]) + Math.abs(genes[0].all - mean) < 0.01,
  );

  for (const from of [0, 100]) {
    const file = newFile("outbreak.json", await get(`export/scenario?from=${from}`));
    assert.equal(
      JSON.parse((await run("herdctl", ["run", file, "--ticks", 300])).stdout).hash,
      hash,
    );
  }
});

test("a world that uses neither says nothing of them", async (t) => {
  const server = await serverFor(t, { scenario: { commands: [OUTBREAK[3], PAUSE] } });
  for (const route of ["state", "measures", "export/measures"])
    assert.doesNotMatch(
      await (await server.fetch(`/r/main/${route}`)).text(),
      /sick|health|genes|generation|disease/,
    );
  const { measures } = await (await server.fetch("/r/main/measures?all=true")).json();
  assert.equal(measures.find(({ name }) => name === "spread_shade").uses, "shade");
});

test("values out of range are refused, and the teacher has a switch for each", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [boss, ada] = [await teacher(server), await student(server)];
  for (const [edit, why] of [
    [{ ...GENE, spread: -0.1 }, /"spread" must be .*from 0 to 1/],
    [{ ...GENE, mutation: 2 }, /"mutation" must be .*from 0 to 1/],
    [{ ...GENE, param: "herd-size" }, /use max-velocity, .* or shade/],
    [{ cmd: "disease", transmission: 1.5 }, /"transmission" must be .*from 0 to 1/],
    [{ cmd: "disease", duration: 0 }, /"duration" must be .*from 1 to 3600/],
    [{ cmd: "vaccinate", share: 60 }, /"share" must be .*from 0 to 1/],
    [{ cmd: "infect", count: 1001 }, /"count" must be .*from 1 to 1000/],
    [{ cmd: "infect" }, /^conflict: This world has no disease/],
  ])
    assert.match(await refusal(ada, edit), why);

  await boss.do(...OUTBREAK, { cmd: "policy", preset: "lesson" });
  await ada.do({ cmd: "infect" }, { cmd: "vaccinate", share: 0.3 });
  assert.match(
    await refusal(ada, { cmd: "vaccinate", size: 99, points: [[9, 9]] }),
    /^limit: .*60/,
  );
  await boss.do({ cmd: "policy", disease: false });
  for (const edit of [GENE, { cmd: "disease" }, { cmd: "infect" }, { cmd: "vaccinate", share: 1 }])
    assert.match(await refusal(ada, edit), /^forbidden/);
});

test("a group that is made in an outbreak has its cases so far at its start, and then its own", async (t) => {
  const server = await serverFor(t, { scenario: SCENARIO });
  const casesOf = async (room) =>
    rowsOf(await (await server.fetch(`/r/${room}/export/cases`)).text());
  await (await teacher(server)).do(step(45));
  await makeGroups(server, "main", 2);
  await (await teacher(server, { room: "main-1" })).do(step(30));
  const [before, all] = [await casesOf("main"), await casesOf("main-1")];
  const ids = (rows) => new Set(rows.map(({ id }) => id));
  assert.deepEqual(ids(all.filter(({ tick }) => tick === "0")), ids(before));
  const { series } = await (await server.fetch("/r/main-1/measures")).json();
  assert.ok(all.length === series.sheep.cases.at(-1) && all.length > before.length);
});

test("sweeps and experiments vary and measure both", async (t) => {
  const sweep = (scenario, ...vary) =>
    run("herdctl", [
      "sweep",
      newFile("s.json", scenario),
      "--ticks",
      90,
      ...vary.flatMap((it) => ["--vary", it]),
    ]);
  const vary = ["sheep.vaccinated=0,1", "sheep.max-velocity.spread=0,0.2"];
  const { stdout } = await sweep(
    SCENARIO,
    ...vary,
    "disease.transmission=0",
    "sheep.max-velocity.mutation=0",
  );
  assert.deepEqual(
    rowsOf(stdout).map((it) => [+it.cases, it.spread_max_velocity > 0]),
    [
      [3, false],
      [3, true],
      [0, false],
      [0, true],
    ],
  );
  for (const [axis, why] of [
    ["disease.range=5", /has no disease/],
    ["disease.colour=5", /use range, transmission/],
    ["sheep.vaccinated=1", /no command vaccinates/],
    ["sheep.shade.spread=1", /no command makes that gene heritable/],
    ["sheep.shade=1", /not heritable/],
  ])
    assert.match((await sweep({ commands: [OUTBREAK[3]] }, axis)).stderr, why);

  const server = await serverFor(t, { scenario: SCENARIO });
  const call = caller(server, server.teacherKey);
  const { id } = await call("POST", "/r/main/experiments?tick=0", {
    vary,
    ticks: 90,
    measure: "cases",
  });
  await until(
    "the runs",
    async () => (await call("GET", `/r/main/experiments/${id}`)).state === "done",
  );
  const table = await server.fetch(`/r/main/experiments/${id}/csv`, { key: server.teacherKey });
  assert.deepEqual(rowsOf(await table.text()), rowsOf((await sweep(SCENARIO, ...vary)).stdout));
});
