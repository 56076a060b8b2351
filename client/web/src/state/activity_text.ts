// The activity feed's sentences. Each is what follows the name of whoever did it.
import type { Entry } from "../net/messages";
import type { Species } from "../net/protocol.gen";
import type { Tables, Word } from "../net/tables";

const PLURALS: Partial<Record<Species, string>> = { sheep: "sheep", fox: "foxes" };
const SCULPTED: Record<string, string> = { raise: "raised", lower: "lowered", smooth: "smoothed" };
const TIME_TEXTS: Record<string, string> = {
  pause: "paused the room",
  step: "stepped through time",
  checkout: "took the room to another branch",
  name_branch: "named a branch",
  delete_branch: "deleted a branch",
  bookmark: "added a bookmark",
  delete_bookmark: "deleted a bookmark",
  trim: "trimmed the history",
};

const EDIT_NAMES: Record<string, string> = {
  spawn: "Animals added",
  scatter: "Animals added",
  obstacle: "Obstacle placed",
  paint: "Ground painted",
  fill: "Band filled",
  sculpt: "Ground shaped",
  erase: "Eraser used",
  waypoint: "Waypoint placed",
  clear_waypoint: "Waypoint cleared",
  set: "Behaviour changed",
  edge: "Edge changed",
  foraging: "Foraging changed",
  habitat: "Habitat changed",
  newcomers: "Newcomers changed",
  model: "Model changed",
  restore: "Change undone",
};

/** For a mark on a chart, which knows only the name of the command. */
export function editName(cmd: string): string {
  return EDIT_NAMES[cmd] ?? "World changed";
}

export function entryChangesWorld({ cmd }: Entry): boolean {
  return !(cmd in TIME_TEXTS) && cmd !== "play" && cmd !== "seek";
}

/** Whether the entry could be taken back. */
export function entryIsEdit(entry: Entry): boolean {
  return entryChangesWorld(entry) && entry.cmd !== "undo" && entry.cmd !== "revert";
}

function label(words: Word[], name: string | undefined): string {
  return (words.find((word) => word.name === name)?.label ?? name ?? "").toLowerCase();
}

function one(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

function animals({ species, count = 1 }: Entry, tables: Tables): string {
  const noun = label(tables.species, species);
  if (count === 1) return one(noun);
  return `${count.toLocaleString("en")} ${(species && PLURALS[species]) ?? `${noun}s`}`;
}

function played(speed = 1): string {
  if (speed === 1) return "pressed play";
  return `${speed < 0 ? "rewound" : "ran ahead"}${speed === -1 ? "" : ` at ×${Math.abs(speed)}`}`;
}

type Namer = (member?: number) => string;

/** Such as "added 10 sheep". */
export function activityText(entry: Entry, tables: Tables, nameOf: Namer): string {
  const action = commandText(entry, tables, nameOf);
  return entry.began ? `${action} in the past, and so began a branch` : action;
}

function commandText(entry: Entry, tables: Tables, nameOf: Namer): string {
  const species = label(tables.species, entry.species);
  switch (entry.cmd) {
    case "spawn":
      return `added ${animals(entry, tables)}`;
    case "scatter":
      return `scattered ${animals(entry, tables)}`;
    case "obstacle":
      return `placed ${one(label(tables.obstacles, entry.kind))}`;
    case "paint":
      return `painted ${label(tables.biomes, entry.biome)}`;
    case "fill":
      return `filled a band with ${label(tables.biomes, entry.biome)}`;
    case "sculpt":
      return `${SCULPTED[entry.mode ?? ""] ?? "shaped"} the ground`;
    case "erase":
      return "used the eraser";
    case "waypoint":
      return `placed the ${species} waypoint`;
    case "clear_waypoint":
      return species ? `cleared the ${species} waypoint` : "cleared all waypoints";
    case "set": // An entry has only the first value of a drag, so none is given.
      return `changed the ${species}'s ${label(tables.params, entry.param)}`;
    case "edge":
      return `set the edge to ${label(tables.edges, entry.mode)}`;
    case "foraging":
      if (entry.on && entry.regrowth) return "set how fast food grows back";
      return `turned foraging ${entry.on ? "on" : "off"}`;
    case "habitat":
      return `changed how the ${species} gets on with ${label(tables.biomes, entry.biome)}`;
    case "newcomers":
      return `turned newcomers ${entry.on ? "on" : "off"}`;
    case "model":
      return "changed the world's model";
    case "undo":
      return "undid a change";
    case "revert": // The marks keep a name that runs right to left from turning the sentence.
      return `undid changes by \u2068${nameOf(entry.whose)}\u2069`;
    case "play":
      return played(entry.speed);
    case "seek":
      return "moved the playhead";
    default:
      return TIME_TEXTS[entry.cmd] ?? "made a change";
  }
}
