// The catalogues, and a pseudo-language in which every text is longer and has no plain letter.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { po } from "gettext-parser";
import { teacher } from "./client.mjs";
import { repository } from "./programs.mjs";
import { EMPTY, seek, step } from "./scenes.mjs";
import { serverFor } from "./server.mjs";

const PSEUDO = "en-XA";
const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MARKED = "áþçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁÞÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";

/** Its vowels are doubled, which makes it about a third longer, as German often is. A short word grows more. */
export function pseudo(english) {
  const vowels = /^\w{1,5}$/.test(english) ? 3 : 2;
  return english.replace(/\{\w+\}|[a-z]/gi, (it) =>
    it.length > 1 ? it : MARKED[PLAIN.indexOf(it)].repeat(/[aeiou]/i.test(it) ? vowels : 1),
  );
}

export const readCatalogue = (file) =>
  po.parse(readFileSync(join(repository, "assets/languages", file)));

export const entriesOf = ({ translations }) =>
  Object.values(translations)
    .flatMap(Object.values)
    .filter(({ msgid }) => msgid);

/** As an administrator would, while the server runs. */
export function addCatalogue(server, file, contents) {
  mkdirSync(server.path("languages"), { recursive: true });
  writeFileSync(server.path("languages", file), contents);
}

function addPseudoLanguage(server) {
  const catalogue = readCatalogue("herdsim.pot");
  for (const entry of entriesOf(catalogue))
    entry.msgstr = [entry.msgid, entry.msgid_plural].filter(Boolean).map(pseudo);
  addCatalogue(server, `${PSEUDO}.po`, po.compile(catalogue));
}

const NEVER_TRANSLATED =
  /HerdSim|Heightmapper|Terrarium|Terrain-RGB|English|Deutsch|Español|Français|Pseudo-Accents|XA|px|Ada|\bmain\b|\bherds\b|F11|[\w.:/#=-]*127\.0\.0\.1\S*|(?<= )\/\S*|\b[A-Z0-9]{6}\b/g;

/** Those of the texts that have English in them. */
export const untranslated = (texts) =>
  [...new Set(texts)].filter((text) => /[a-z]{2}/i.test(text.replace(NEVER_TRANSLATED, "")));

/** A server with the pseudo-language, and the teacher's link to a room in which much is on show. */
export async function pseudoLink(t) {
  const server = await serverFor(t, { scenario: EMPTY });
  addPseudoLanguage(server);
  const key = server.teacherKey;
  await server.fetch("/rooms", { key, json: { name: "herds", lesson: "the-gate" } });
  const boss = await teacher(server, { room: "herds", name: "Ada" });
  await boss.do(
    { cmd: "disease" },
    { cmd: "foraging", on: true },
    { cmd: "inherit", species: "sheep", param: "max-velocity" },
    step(60),
    seek(30),
  );
  return `${server.url}/r/herds/?lang=${PSEUDO}#key=${key}`;
}
