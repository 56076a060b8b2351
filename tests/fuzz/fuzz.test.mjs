// Runs each fuzz target on its seeds and on what is kept in inputs/, and then lets it search.
// HERD_FUZZ_SECONDS is how long, for each. What it learns and finds stays beside the programs.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { newFolder, repository, run } from "../support/programs.mjs";
import { makeSeeds } from "./seeds.mjs";

const seconds = process.env.HERD_FUZZ_SECONDS ?? 2;
const build = resolve(process.env.HERD_FUZZ_BUILD ?? join(repository, "build/fuzz"));
const here = join(repository, "tests/fuzz");
const targets = readdirSync(here).flatMap((file) => file.match(/^\w+(?=_fuzz\.c$)/) ?? []);
const seeds = await makeSeeds();

async function search(t, name) {
  assert.ok(seeds[name].length > 0);
  const [corpus, sown] = [join(build, "corpus", name), newFolder()];
  mkdirSync(corpus, { recursive: true });
  for (const [i, seed] of seeds[name].entries()) writeFileSync(join(sown, `${i}`), seed);
  const { status, stderr } = await run(join(build, "bin", `${name}_fuzz`), [
    `-max_total_time=${seconds}`,
    `-artifact_prefix=${join(build, name)}-`,
    "-timeout=30",
    ...[corpus, sown, join(here, "inputs", name)].filter(existsSync),
  ]);
  assert.equal(status, 0, stderr.slice(-5000));
  t.diagnostic(`${name}: ${stderr.match(/^Done .*/m)}`);
}

test("the parsers survive any bytes", { concurrency: 2 }, (all) =>
  Promise.all(targets.map((name) => all.test(name, (t) => search(t, name)))),
);
