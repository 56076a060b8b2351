import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { source } from "./source.mjs";

const page = await source(
  "language",
  "translation",
  "sentences",
  "state/labels",
  "state/experiment",
);
const { languageUse, languageMatch, translateMessage, translateProse, say, valueLabel } = page;
const { messages, cases } = JSON.parse(
  readFileSync(new URL("../fixtures/translations.json", import.meta.url)),
);

test("a message is known by its fixed parts, as in C", () => {
  languageUse("es", messages);
  for (const [english, expected] of cases) assert.equal(translateMessage(english), expected);
});

test("only prose is translated, and never by a pattern", () => {
  languageUse("es", messages);
  const lesson = {
    name: "Sheep",
    title: "Sheep",
    steps: ["There is no gate.", "Sheep"],
    questions: [null],
  };
  assert.deepEqual(translateProse(lesson), {
    name: "Sheep",
    title: "Oveja",
    steps: ["There is no gate.", "Oveja"],
    questions: [null],
  });
});

test("people's own names and lessons stay as they are", () => {
  languageUse("es", messages);
  assert.equal(page.translateMeasure("zone:Pen", "In Pen"), "En Corral");
  assert.equal(page.translateMeasure("zone:Sheep", "In Sheep"), "En Sheep");
  const own = { title: "Mine", steps: ["Sheep"] };
  page.translateLesson(own);
  assert.deepEqual(own.steps, ["Sheep"]);
});

test("numbers and plurals follow the language", () => {
  const groups = (...counts) => counts.map((count) => say("count.group", { count }));
  languageUse("fr", messages);
  assert.deepEqual(groups(0, 2, 1e6), ["0 grupo", "2 grupos", "1\u202f000\u202f000 grupos"]);
  assert.equal(valueLabel(1.5, "px"), "1,5 px");
  languageUse("ru", { "count.group\u0004{count} group": ["1", "2", "5"] });
  assert.deepEqual(groups(1021, 23, 11), ["1", "2", "5"]);
});

test("the first language that is on offer is chosen", () => {
  const offered = ["es", "pt-BR", "pt"];
  assert.deepEqual(languageMatch(["fi", "es-MX", "en"], offered), { tag: "es", locale: "es-MX" });
  assert.equal(languageMatch(["en-GB", "es"], offered).tag, "en");
  assert.equal(languageMatch(["PT"], offered).tag, "pt");
  assert.equal(languageMatch(["zh-HK"], ["zh-CN", "zh-TW"]).tag, "zh-TW");
  assert.equal(languageMatch(["C"], offered).tag, "en");
});

test("an experiment's values take a decimal comma", () => {
  languageUse("de", {});
  const draft = page.experimentDraft(
    { vary: ["sheep.noise=0,0.5,1"], ticks: 30, seeds: 1 },
    "sheep",
  );
  assert.equal(draft.factors[0].values, "0; 0,5; 1");
  const read = (values) =>
    page.experimentForm({ ...draft, factors: [{ name: "n", values }] }).vary[0];
  assert.deepEqual(["0; 0,5; 1", "0,5", "0:1:0,25", "10, 20", "10,20,30"].map(read), [
    "n=0,0.5,1",
    "n=0.5",
    "n=0:1:0.25",
    "n=10,20",
    "n=10,20,30",
  ]);
});
