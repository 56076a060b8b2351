// Rules for the source that no compiler checks.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";

const ROOT = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const files = ["common", "terrain", "proto", "server", "client"]
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((it) => join(top, it)))
  .filter((path) => /\.(c|h|tsx?)$/.test(path));
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** x.c, x.h and x_internal.h are one module. */
const moduleOf = (path) => path.replace(/(_internal)?\.(c|h|tsx?)$/, "");

function importsOf(path) {
  if (/\.tsx?$/.test(path))
    return captured(read(path), /from "(\..*)"/g).map((name) => join(dirname(path), name));
  return captured(read(path), /#include "(.*\.h)"/g).flatMap((name) =>
    ["", "server", "client"]
      .map((top) => join(top, name))
      .filter((it) => existsSync(join(ROOT, it))),
  );
}

test("no modules import each other in a circle", () => {
  const uses = new Map(files.map((path) => [moduleOf(path), new Set()]));
  for (const path of files)
    for (const used of importsOf(path).map(moduleOf))
      if (used !== moduleOf(path)) uses.get(moduleOf(path)).add(used);
  assert.ok(uses.get("server/sim/world").has("common/animals"));
  const cleared = new Set();
  function visit(name, path) {
    assert.ok(!path.includes(name), [...path.slice(path.indexOf(name)), name].join(" → "));
    if (cleared.has(name)) return;
    for (const used of uses.get(name) ?? []) visit(used, [...path, name]);
    cleared.add(name);
  }
  for (const name of uses.keys()) visit(name, []);
});

const sentences = JSON.parse(read("assets/sentences.json"));
const clients = files
  .filter((path) => path.startsWith("client/"))
  .map(read)
  .join("\n");

test("each sentence that a client says is written, and each that is written is said", () => {
  const areas = new Set(Object.keys(sentences).map((key) => key.split(".")[0]));
  const said = captured(clients, /"([a-z]+\.\w+)"/g).filter(
    (key) => areas.has(key.split(".")[0]) && !/\.(c|h|js|json|svg|png)$/.test(key),
  );
  assert.deepEqual([...new Set(said)].sort(), Object.keys(sentences).sort());
});

test("a sentence is given every value that it needs", () => {
  const calls = [...clients.matchAll(/\b(say|SAY)\(\s*"([\w.]+)"([^;]*)/g)];
  assert.ok(calls.length > 300);
  for (const [, , key, rest] of calls)
    for (const name of captured(JSON.stringify(sentences[key]), /\{(\w+)\}/g))
      assert.match(rest, new RegExp(`\\b${name}\\b`), `${key} needs ${name}`);
});
