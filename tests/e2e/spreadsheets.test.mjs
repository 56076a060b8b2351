// Every table, in each of its formats, as LibreOffice reads it in English and in German.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { student, teacher } from "../support/client.mjs";
import { caller, QUIZ } from "../support/lessons.mjs";
import { newFolder, run, until } from "../support/programs.mjs";
import { step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const ENTITIES = { quot: '"', apos: "'", amp: "&", lt: "<", gt: ">" };

/** From a flat OpenDocument sheet: rows of numbers, texts and nulls, with no empty ends. */
function cellsOf(xml) {
  assert.doesNotMatch(xml, /table:formula=/);
  const rows = xml
    .split("<table:table-row")
    .slice(1)
    .map((row) => {
      const cells = row
        .split("<table:table-cell")
        .slice(1)
        .flatMap((cell) => {
          const number = cell.match(/office:value="(.*?)"/)?.[1];
          const text = cell
            .match(/<text:p>(.*?)<\/text:p>/)?.[1]
            .replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
          const repeats = Number(cell.match(/columns-repeated="(\d+)"/)?.[1] ?? 1);
          return Array(repeats).fill(number ? Number(number) : (text ?? null));
        });
      return cells.slice(0, cells.findLastIndex((cell) => cell !== null) + 1);
    });
  return rows.filter((row) => row.length > 0);
}

/** `files` are contents by name. With a `separator`, they are CSV. */
function load(files, { locale, code }, separator) {
  const folder = newFolder();
  const names = Object.keys(files).map((name) => `${name}.${separator ? "csv" : "xlsx"}`);
  for (const [i, bytes] of Object.values(files).entries())
    writeFileSync(join(folder, names[i]), bytes);
  const filter = separator ? [`--infilter=CSV:${separator.charCodeAt(0)},34,76,1,,${code}`] : [];
  const env = { ...process.env, HOME: HOMES[locale], LANG: `${locale}.UTF-8`, LC_ALL: "" };
  execFileSync("soffice", ["--headless", ...filter, "--convert-to", "fods", ...names], {
    cwd: folder,
    env,
    stdio: "pipe",
  });
  const read = (name) => cellsOf(readFileSync(join(folder, `${name}.fods`), "utf8"));
  return Object.fromEntries(Object.keys(files).map((name) => [name, read(name)]));
}

const ENGLISH = { locale: "en_US", code: 1033 };
const GERMAN = { locale: "de_DE", code: 1031 };
const HOMES = { en_US: newFolder(), de_DE: newFolder() };

test("each format holds the same cells, wherever it is opened", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const admin = caller(server, server.teacherKey);
  await admin("POST", "/rooms/main/groups", { count: 2, vary_seed: true });
  const pupil = await student(server, { name: "Zoë; Ω" });
  const own = caller(server, pupil.welcome.token);
  await pupil.do({ cmd: "obstacle", kind: "tree", x: 199.25, y: 1.5 }, step(60));
  await own("PUT", "/r/main/answers/2", { text: "7,5" });
  await own("PUT", "/r/main/answers/3", { text: "=1+1" });
  await (await teacher(server, { room: "main-2" })).do(step(30));
  const { id } = await own("POST", "/r/main/experiments", {
    ticks: 5,
    vary: ["sheep.noise=0.25,1"],
  });
  await until("the runs", async () => (await own("GET", `/r/main/experiments/${id}`)).done === 2);

  const paths = {
    "main-branch-1-measures": "export/measures?",
    "main-branch-1-tracks": "export/tracks?",
    "main-branch-1-edits": "export/edits?",
    "main-groups-measures": "export/measures?groups=true&",
    "main-groups-edits": "export/edits?groups=true&",
    "main-answers": "gradebook?",
    [`main-branch-1-experiment-${id}`]: `experiments/${id}/csv?`,
  };
  const fetchAll = async (format) => {
    const files = {};
    for (const [name, path] of Object.entries(paths)) {
      const response = await server.fetch(`/r/main/${path}format=${format}`, {
        key: server.teacherKey,
      });
      assert.match(
        response.headers.get("content-disposition"),
        new RegExp(`"${name}\\.(csv|xlsx)"`),
      );
      files[name] = Buffer.from(await response.arrayBuffer());
    }
    return files;
  };
  const plain = load(await fetchAll("csv"), ENGLISH, ",");
  assert.ok(plain["main-branch-1-edits"].at(-1).includes(199.25));
  assert.deepEqual(plain["main-answers"][1].filter(Boolean), ["Zoë; Ω", "main", 2, 7.5, "'=1+1"]);
  assert.deepEqual(
    plain["main-groups-measures"]
      .filter((row) => row[2] !== "fox")
      .map((row) => [row[0], ...row.slice(-2)]),
    [
      ["tick", "room", "branch"],
      [0, "main-1", 1],
      [0, "main-2", 1],
      [30, "main-2", 1],
    ],
  );
  assert.deepEqual(load(await fetchAll("semicolon"), GERMAN, ";"), plain);
  const workbooks = await fetchAll("xlsx");
  const unguarded = JSON.parse(JSON.stringify(plain).replace("'=1+1", "=1+1")); // Its cells have types.
  for (const language of [ENGLISH, GERMAN]) assert.deepEqual(load(workbooks, language), unguarded);

  for (const [path, words] of [
    ["export/measures?format=ods", /^400 .*csv, semicolon or xlsx/],
    ["export/scenario?format=xlsx", /^400 Only a table/],
    ["export/measures?groups=true&branch=1", /^400 With "groups"/],
    ["export/measures?groups=true&from=900", /^404 /],
  ])
    assert.match(await admin.refused("GET", `/r/main/${path}`), words);
  assert.match(await own.refused("GET", "/r/main/export/measures?groups=true"), /^403/);
  const flags = [
    "--url",
    server.url,
    "--key",
    server.teacherKey,
    "--groups",
    "--format",
    "semicolon",
  ];
  assert.match((await run("herdctl", ["export", ...flags])).stdout, /;room;branch\n0;0;sheep;12;/);
});
