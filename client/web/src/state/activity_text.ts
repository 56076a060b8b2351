// The sentences of Activity, from the commands' rows. Each follows the name of whoever did it.

import { translate } from "../language";
import type { Entry } from "../net/messages";
import { COMMANDS } from "../net/protocol.gen";
import { isInvented, speciesNamed, type Tables } from "../net/species";
import type { Word } from "../net/tables";
import { fill, inSentence, say } from "../sentences";
import { animalsText } from "./labels";

/** For a mark on a chart, which knows only the name of the command. */
export function editName(cmd: string): string {
  return translate(COMMANDS[cmd]?.mark ?? "") || say("chart.world_changed");
}

export function entryChangesWorld({ cmd }: Entry): boolean {
  return !COMMANDS[cmd] || COMMANDS[cmd].mark !== undefined;
}

/** Whether the entry could be taken back. */
export function entryIsEdit(entry: Entry): boolean {
  return entryChangesWorld(entry) && entry.cmd !== "undo" && entry.cmd !== "revert";
}

function rowNamed<Row extends Word>(rows: Row[], name = ""): Row | undefined {
  return rows.find((row) => row.name === name);
}

function noun(rows: Word[], name = ""): string {
  return inSentence(rowNamed(rows, name)?.label ?? name);
}

/** The marks keep a name that runs right to left from turning the sentence. */
function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

function speciesNoun(tables: Tables, name: string): string {
  const row = speciesNamed(tables, name);
  return row && isInvented(row) ? isolated(row.label) : noun(tables.species, name);
}

/** `when` is a field's name, or that and its value: "mode=raise". */
function holds(when: string, entry: Record<string, unknown>): boolean {
  const [field, value] = when.split("=");
  return entry[field] !== undefined && (value === undefined || String(entry[field]) === value);
}

/** Such as "added 10 sheep". */
export function activityText(
  entry: Entry,
  tables: Tables,
  nameOf: (member?: number) => string,
): string {
  const { cmd, name = "", species = name, other = "", count = 1, speed = 1, kind = "" } = entry;
  const row = speciesNamed(tables, species) ?? { one: species, many: species };
  const saying = COMMANDS[cmd]?.says.find(({ when }) => !when || holds(when, { ...entry, speed }));
  const what = fill(saying ? translate(saying.text) : say("activity.unknown"), {
    animals: animalsText(count, row),
    species: speciesNoun(tables, species),
    name: isolated(name),
    other: speciesNoun(tables, other),
    obstacle: rowNamed(tables.obstacles, kind)?.one ?? kind,
    biome: noun(tables.biomes, entry.biome),
    param: noun(tables.params, entry.param),
    edge: noun(tables.edges, entry.mode),
    whose: isolated(nameOf(entry.whose)),
    speed: Math.abs(speed),
  });
  return entry.began ? say("activity.began", { what }) : what;
}
