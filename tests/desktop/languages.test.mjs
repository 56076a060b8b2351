// The desktop in other languages, and at other sizes.
import assert from "node:assert/strict";
import test from "node:test";
import { student } from "../support/client.mjs";
import { addCatalogue, pseudo, pseudoLink, untranslated } from "../support/languages.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { windowFor } from "./window.mjs";

test("it starts in the system's language, and remembers another and a text size", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const window = await windowFor(t, [`${server.url}/#key=${server.joinCode}`, "--name", "Ada"], {
    env: { LC_ALL: "es_ES.UTF-8" },
  });
  await window.control("Oveja");
  await window.clicks("Menú", "Idioma y tamaño del texto", "Deutsch");
  const small = (await window.control("Schaf")).box[3];
  await window.clicks("Menü", "Sprache und Textgröße", "125%");
  await window.control("125%", { on: true });
  const { people } = await (await student(server)).sees("people", (it) => it.people.length >= 2);
  assert.equal(people.length, 2);
  await window.quit();
  const again = await windowFor(t, [`${server.url}/#key=${server.joinCode}`], {
    home: window.home,
  });
  assert.ok(Math.abs((await again.control("Schaf")).box[3] - 1.25 * small) <= 2);
});

test("a fault in the server's catalogue is named beside the choice of language", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  addCatalogue(server, "it.po", 'msgid "Fox"\nmsgstr "Volpe');
  const link = `${server.url}/?lang=it#key=${server.joinCode}`;
  const window = await windowFor(t, [link, "--name", "Ada"]);
  await window.clicks("Menu", "Language and text size");
  await window.sees('"it.po": line 2: A text has no closing quote.');
  window.shoot("a broken catalogue");
});

test("in a long pseudo-language from the server, no text is left in English or cut off", async (t) => {
  const window = await windowFor(t, [await pseudoLink(t), "--name", "Ada"]);
  const faults = new Set();
  async function look(where, sign) {
    await window.sees(new RegExp(pseudo(sign), "i"));
    await window.seesNo(pseudo("Loading…"));
    window.shoot(`pseudo ${where}`);
    for (const text of untranslated(window.shown.texts)) faults.add(`English: ${text}`);
    for (const text of window.shown.shortened) faults.add(`Cut off: ${text}`);
  }
  await window.sees(pseudo("In the past."));
  await window.press("n");
  await window.control(pseudo("Ground"));
  for (const [tab, sign] of [
    ["Terrain", "Biomes"],
    ["Behaviour", "Disease"],
    ["Class", "Students"],
    ["Measure", "On the map"],
    ["Animals", "Species"],
  ]) {
    await window.choose(pseudo(tab));
    await look(tab, sign);
  }
  for (const [sign, ...clicks] of [
    ["Shortcuts", "Help"],
    ["Scan it", "Invite"],
    ["Disk space", "Branches and bookmarks"],
    ["Joined as", "Menu"],
    ["A downloaded room", "Menu", "Rooms"],
    ["The live overview", "Menu", "Groups"],
    ["Text size", "Menu", "Language and text size"],
    ["Rules for students", "Menu", "New room"],
    ["Age 8", "Menu", "New room", "Start from a lesson"],
    ["Invent an animal", "Invent an animal"],
    ["Add to this world", "More: the food web, ants, genes or a disease"],
  ]) {
    await window.clicks(
      ...clicks.map((name) => (name === "Start from a lesson" ? name : pseudo(name))),
    );
    await look(clicks.at(-1), sign);
    await window.press("Escape");
    await window.control("Map");
  }
  assert.deepEqual([...faults], []);
});
