// Prints the translators' template, from every text that a user can meet.
// Usage: node assets/languages/template.mjs build/strict/tests/list_words
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { po } from "gettext-parser";

const ROOT = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const { prose } = JSON.parse(read("assets/controls.json"));

const NOTES = {
  "language.credit": "Shown under the choice of language. Say who translated this.",
  "language.nouns":
    "Write small if a noun within a sentence has a small first letter, and else capital.",
  one: "With its article, as in: added a sheep.",
  many: "The plural, as in: added 10 sheep.",
  activity: "It follows the name of whoever did it, or marks that on a chart.",
};

const translations = { "": {} };

function add(msgid, note, more = {}) {
  if (!/\p{L}/u.test(msgid.replace(/\{\w+\}/g, "")) && !more.msgctxt) return;
  const context = more.msgctxt ?? "";
  translations[context] ??= {};
  translations[context][msgid] ??= { msgid, msgstr: [""], comments: { extracted: note }, ...more };
}

/** Every text under a key that holds prose, as the clients find them. */
function addProse(value, source, key = "") {
  if (Array.isArray(value)) for (const item of value) addProse(item, source, key);
  else if (typeof value === "string" && prose.includes(key))
    add(value, NOTES[key] ?? NOTES[source] ?? `${source}: ${key}`);
  else if (value && typeof value === "object")
    for (const [name, item] of Object.entries(value)) addProse(item, source, name);
}

function addSentences() {
  for (const [msgctxt, entry] of Object.entries(JSON.parse(read("assets/sentences.json"))))
    add(entry.one ?? entry, NOTES[msgctxt], {
      msgctxt,
      ...(entry.other && { msgid_plural: entry.other, msgstr: ["", ""] }),
    });
}

function addTables(program) {
  const { zone_measures, ...tables } = JSON.parse(execFileSync(program, { encoding: "utf8" }));
  for (const [name, rows] of Object.entries(tables)) addProse(rows, name);
  for (const { label, help } of zone_measures)
    addProse({ label: `${label} {zone}`, help }, "a zone's measure");
}

function addLessons() {
  const files = readdirSync(join(ROOT, "assets/lessons"));
  for (const file of files.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))) {
    const { lesson, commands } = JSON.parse(read(`assets/lessons/${file}`));
    const source = `lesson ${file.replace(".json", "")}`;
    addProse(lesson, source);
    const { teams = [], setups = [] } = lesson.game ?? {};
    for (const { name } of [...teams, ...setups]) add(name, source, { msgctxt: "game" });
    for (const { cmd, name } of commands)
      if (cmd === "zone") add(name, source, { msgctxt: "zone" });
  }
}

// Sentences in C, less those for the command line, the log and programmers. A client knows one by
// its fixed parts, so each of printf's conversions becomes a numbered placeholder.
const FOLDERS = ["common", "terrain", "proto", "server", "client/core", "client/desktop"];
const NOT_SHOWN =
  /^server\/(herdd|store)|(options|flags|metrics|describe|main|sweep|command_table|command_form|verify)\.c$/;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const RUN = new RegExp(String.raw`${STRING}(?:[\s\\]*(?:${STRING}|\b[A-Z][A-Za-z0-9_]+\b))*`, "g");
const UNSEEN =
  /\/\/.*|'(?:[^'\\]|\\.)'|\b(?:log_line|_Static_assert|\w+\(\w+, ERROR_DAMAGED)\b(?:"(?:[^"\\]|\\.)*"|[^;"])*/;
const CONVERSION = /%[-+0-9.*]*[lzjt]*[a-zA-Z]|%%/g;

function patternOf(run, source) {
  const pieces = run.match(new RegExp(`${STRING}|\\w+`, "g")).map((piece) => {
    if (piece.startsWith("PRI")) return "d";
    const text = piece.startsWith('"') ? piece : source.match(`#define ${piece} (${STRING})`)?.[1];
    return text ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : "%s";
  });
  let number = 0;
  return pieces.join("").replace(CONVERSION, (it) => (it === "%%" ? "%" : `{${++number}}`));
}

function addRefusals() {
  const files = FOLDERS.flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((file) => join(top, file)),
  );
  for (const file of files.filter((it) => it.endsWith(".c") && !NOT_SHOWN.test(it)).sort()) {
    const source = read(file);
    for (const { 0: run, index } of source.matchAll(
      new RegExp(`${RUN.source}|${UNSEEN.source}`, "g"),
    )) {
      const pattern = run.startsWith('"') ? patternOf(run, source) : "";
      const isPrefix = /error_prefix\(&?\w+,\s*$/.test(
        source.slice(Math.max(index - 40, 0), index),
      );
      const isSentence = /^[A-Z"{].* .*(\.|\. \{\d\})$/.test(pattern);
      const isDistinct = /([a-z][^a-z]*){6}/.test(pattern) && !/\{(?!\d\})|\\/.test(pattern);
      const isPhrase = pattern && source.slice(0, index).endsWith("PHRASE(");
      if (isPhrase || ((isPrefix || isSentence) && isDistinct))
        add(pattern, `a message of ${file}`);
    }
  }
}

addSentences();
addProse(JSON.parse(read("assets/controls.json")), "controls");
addProse(JSON.parse(read("assets/tour.json")), "the tour");
addTables(process.argv[2]);
addLessons();
addRefusals();
const headers = {
  "Project-Id-Version": "HerdSim",
  "Content-Type": "text/plain; charset=utf-8",
  "Content-Transfer-Encoding": "8bit",
};
process.stdout.write(po.compile({ headers, translations }, { foldLength: 0 }));
