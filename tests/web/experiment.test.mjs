// What is typed into an experiment's form, and which of its runs count.
import assert from "node:assert/strict";
import test from "node:test";
import { source } from "./source.mjs";

const { experimentForm, treatmentsOf, cautionsOf, clockRead } = await source(
  "state/experiment",
  "state/lineage",
);

test("values are read as people type them, and a time needs its colon", () => {
  const read = (values) =>
    experimentForm({ factors: [{ name: "a.b", values }], duration: "1:00", repeats: "2" }).vary[0];
  for (const typed of ["0.5, 1", "0.5,1", " 0,5; 1;", "0,5 1", "0.5 1"])
    assert.equal(read(typed), "a.b=0.5,1");
  assert.equal(read("20 : 180 : 20"), "a.b=20:180:20");
  assert.deepEqual(["5:00", " 1:00:01 ", "5", "1:60", ""].map(clockRead), [
    9000,
    108030,
    null,
    null,
    null,
  ]);
});

test("a run counts once for a species that it left the same, whatever befell the others", () => {
  const results = [0, 1, 2].map((run) => ({
    run,
    measures: { sheep: { herds: 4 }, swallow: { herds: 2 * run } },
  }));
  const experiment = { axes: [], results, shared_start: false };
  const [sheep, swallows] = ["sheep", "swallow"].map((species) =>
    treatmentsOf(experiment, species, "herds"),
  );
  assert.deepEqual([sheep[0].dots.length, sheep[0].spread], [1, null]);
  assert.match(
    cautionsOf(experiment, sheep).join(),
    /^2 of the 3 runs came out exactly like another/,
  );
  assert.deepEqual(
    [swallows[0].mean, swallows[0].spread, cautionsOf(experiment, swallows)],
    [2, 2, []],
  );
});
