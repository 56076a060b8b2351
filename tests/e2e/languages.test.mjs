// The routes of the languages, and those that an administrator adds.
import assert from "node:assert/strict";
import test from "node:test";
import { addCatalogue, entriesOf, readCatalogue } from "../support/languages.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

test("a catalogue in the data folder is served at once, however it was saved", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const get = async (path) => (await server.fetch(path)).json();
  assert.deepEqual(
    (await get("/languages")).languages.map(({ tag }) => tag),
    ["de", "es", "fr"],
  );
  for (const tag of ["de", "es", "fr"]) {
    const entries = entriesOf(readCatalogue(`${tag}.po`)).map(
      ({ msgctxt, msgid, msgid_plural, msgstr }) => [
        msgctxt ? `${msgctxt}\u0004${msgid}` : msgid,
        msgid_plural ? msgstr : msgstr[0],
      ],
    );
    assert.deepEqual((await get(`/languages/${tag}`)).messages, Object.fromEntries(entries));
  }

  const text = 'msgid "Fox"\r\nmsgstr "Raposa é"\r\n';
  for (const saved of [
    `\uFEFF${text}`,
    Buffer.from(`\uFEFF${text}`, "utf16le"),
    Buffer.from(text, "latin1"),
  ]) {
    addCatalogue(server, "pt_BR.po", saved);
    assert.deepEqual(await get("/languages/pt-br"), { messages: { Fox: "Raposa é" } });
  }
  addCatalogue(server, "es.po", 'msgid "Fox"\n\nmsgstr "Zorro');
  assert.deepEqual(
    (await get("/languages")).languages.filter(({ own }) => own).map(({ tag }) => tag),
    ["es", "pt-BR"],
  );
  assert.equal(
    (await get("/languages/es")).message,
    '"es.po": line 3: A text has no closing quote.',
  );
  assert.equal((await get("/languages/fi")).code, "not_found");
  const { url } = await fetch(`${server.url}/r/main?lang=fr`);
  assert.equal(url, `${server.url}/r/main/?lang=fr`);
});

test("on starting, the server names the catalogues that it cannot use", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  addCatalogue(server, "Italian (1).po", 'msgid "Fox"\nmsgstr "Volpe"');
  addCatalogue(server, "fi.po", 'msgid "Fox"\nmsgstr "Kettu');
  const { output } = (await server.restart()).process;
  await until("the fault in the log", () => output.stderr.includes('"fi.po": line 2'));
  assert.match(output.stderr, /languages\/Italian \(1\)\.po is not used: .* like pt_BR\.po/);
});
