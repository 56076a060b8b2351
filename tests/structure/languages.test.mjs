// The catalogues that are built in keep up with the English.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { entriesOf, readCatalogue } from "../support/languages.mjs";
import { repository } from "../support/programs.mjs";

const idOf = ({ msgctxt = "", msgid, msgid_plural = "" }) => `${msgctxt}|${msgid}|${msgid_plural}`;
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();
const wanted = entriesOf(readCatalogue("herdsim.pot")).map(idOf).sort();

for (const file of readdirSync(join(repository, "assets/languages")).filter((it) =>
  it.endsWith(".po"),
))
  test(`${file} translates every text, with its placeholders`, () => {
    const entries = entriesOf(readCatalogue(file));
    const done = entries.filter(
      ({ msgstr, comments }) => msgstr.every(Boolean) && !comments?.flag?.includes("fuzzy"),
    );
    assert.deepEqual(done.map(idOf).sort(), wanted);
    for (const { msgid, msgid_plural, msgstr } of entries)
      assert.deepEqual(placeholders(msgstr.at(-1)), placeholders(msgid_plural ?? msgid), msgid);
  });
