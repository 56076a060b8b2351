// What the routes of the laboratory answer: docs/http.md.
import { EXPERIMENT_FORM } from "./experiments";
import { GAME_PLAN } from "./game";
import type { Action, Biome, Edit, Species } from "./protocol.gen";
import {
  amount,
  count,
  type Fit,
  flag,
  list,
  mapOf,
  number,
  orNull,
  record,
  text,
  tuple,
  word,
} from "./shape";
import { plainName, wordFields } from "./tables";

const MEASURE_ROW = record(
  { ...wordFields(), unit: text, whole: flag },
  {
    /** The trait of the species that have a value for it. */
    needs: text,
    /** What a world must have for it: "disease", "genes" or the name of one. */
    uses: text,
  },
);
const EDIT_MARK = record({ tick: count, kind: text, count });
/** One for each tick, and null where the measure has no value. */
const VALUES = list(orNull(number));

export const MEASURES = record({
  branch: count,
  first: count,
  head: count,
  every: count,
  measures: list(MEASURE_ROW, 1),
  ticks: list(count),
  /** By species, then by measure. */
  series: mapOf(mapOf(VALUES)),
  edits: list(EDIT_MARK),
  /** So far, at the last of the ticks. */
  kills: list(record({ hunter: word<Species>(), prey: word<Species>(), count })),
});

/** The edits that would make a file's species in a room. The server checks them when they come. */
export const OPENED_SPECIES = record({
  name: word<Species>(),
  commands: list(record({ cmd: word<Edit["cmd"]>() })),
  left_out: count,
});

const VECTOR = tuple(number, number, number);
const RULE_USE = record({ ...wordFields(), asked: VECTOR, used: VECTOR, priority: count });
const MOST_RULES = 64;

/** An ant's. Its probes are to the left, ahead and to the right. */
const SMELL = record(
  {
    follows: word<"home" | "food">(),
    probes: list(record({ x: number, y: number, strength: amount }), 3, 3),
  },
  { sees: word<"nest" | "food">() },
);

/** An animal's own, and the means of its herd and of its species. */
const GENE_VALUES = record({ ...wordFields(), unit: text, own: number, herd: number, all: number });

/** What one animal sees, and why it moves as it does. */
export const INSPECTION = record(
  {
    tick: count,
    exact: flag,
    animal: record(
      {
        id: count,
        species: word<Species>(),
        herd: count,
        x: number,
        y: number,
        z: number,
        vx: number,
        vy: number,
        vz: number,
        heading_x: number,
        heading_y: number,
        hunger: number,
        energy: number,
        informed: flag,
      },
      { carrying: count, has_infected: count, parent: count, generation: count },
    ),
    view: record({ angle: amount, range: amount }),
    neighbours: list(record({ ...wordFields(), count, ids: list(count) })),
    rules: list(RULE_USE, 0, MOST_RULES),
    ground: record({ biome: word<Biome>(), height: number, slope: tuple(number, number) }),
    /** An id, or 0. */
    target: count,
  },
  { smell: SMELL, genes: list(GENE_VALUES, 0, MOST_RULES) },
);

const QUESTION = record(
  { kind: word<"prediction" | "choice" | "number" | "text" | "evidence">() },
  { choices: list(text), unit: text },
);

/** All of it is a user's text. Only teachers are sent the note. */
const LESSON_PARTS = {
  question: text,
  topic: text,
  /** The youngest that it suits. */
  age: count,
  minutes: count,
  /** The names of some drawings. */
  picture: list(text),
  steps: list(text),
  /** For each step, what it asks. */
  questions: list(orNull(QUESTION)),
  experiments: list(orNull(EXPERIMENT_FORM)),
  /** If these are given, students get no others. */
  tools: list(word<Action>()),
  sliders: list(text),
  /** For each step, the actions that it takes. */
  needs: list(list(word<Action>())),
  game: GAME_PLAN,
  note: text,
  /** The charts to start with. */
  measures: list(text),
};
export const LESSON = record({ title: text }, LESSON_PARTS);
export const LISTED_LESSON = record(
  { title: text, name: plainName, terrain: plainName, biome: word<Biome>(), size: count },
  { ...LESSON_PARTS, own: flag, yours: flag, own_ground: flag },
);

export type OpenedSpecies = Fit<typeof OPENED_SPECIES>;
export type MeasureRow = Fit<typeof MEASURE_ROW>;
export type EditMark = Fit<typeof EDIT_MARK>;
export type Values = Fit<typeof VALUES>;
export type Measures = Fit<typeof MEASURES>;
export type RuleUse = Fit<typeof RULE_USE>;
export type Inspection = Fit<typeof INSPECTION>;
export type LessonQuestion = Fit<typeof QUESTION>;
export type Lesson = Fit<typeof LESSON>;
export type ListedLesson = Fit<typeof LISTED_LESSON>;

/** Part of a branch's history. What is left out is the server's to choose. */
export interface Stretch {
  branch?: number;
  from?: number;
  to?: number;
  every?: number;
  /** The member whose own measures are wanted too. */
  owner?: number;
  /** Whether to list the measures of genes and disease, used or not. */
  all?: true;
}

export type TableFormat = "csv" | "semicolon" | "xlsx";
export type ExportName = "measures" | "tracks" | "edits" | "scenario" | "cases";
