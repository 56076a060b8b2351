// The server's tables, from which the panels are built, and the forms of its names.
import type * as wire from "./protocol.gen";
import {
  amount,
  type Fit,
  flag,
  list,
  mapOf,
  matching,
  number,
  record,
  type Shape,
  text,
  whole,
  word,
} from "./shape";

/** Of a room or a terrain. It is safe in an address. */
export const plainName = matching(/^[a-z0-9_-]{1,40}$/);
/** A join code or a token. It is safe in a header, and short enough for a QR code. */
export const secret = matching(/^[!-~]{0,256}$/);

/** The fields that every row has. */
export function wordFields<Name extends string = string>() {
  return { name: word<Name>(), label: text, help: text };
}

export interface Word {
  name: string;
  label: string;
  help: string;
}

const MOST_ROWS = 128;
const table = <Row>(row: Shape<Row>) => list(row, 1, MOST_ROWS);
const words = <Name extends string>() => table(record(wordFields<Name>()));
const colour = whole(0, 0xffffff);

const PARAM_ROW = record(
  {
    ...wordFields<wire.Param>(),
    unit: text,
    min: number,
    max: number,
    step: amount,
    /** By species, for those that have the parameter. */
    initial: mapOf(number),
  },
  {
    overlay: word<"ring" | "cone">(),
    /** The parameter that gives its overlay's radius, if that is not its own value. */
    radius: text,
    /** It matters only while foraging is on. */
    foraging: flag,
    /** It matters only while newcomers are let in. */
    newcomers: flag,
    /** Like `initial`, for each model from the first. */
    defaults: list(mapOf(number)),
    /** The traits that a species must have, and must not have, to have the parameter. */
    needs: list(text),
    bars: list(text),
    /** Whoever invents a species may always set it. */
    design: flag,
    /** It matters only while it is heritable. */
    inherited: flag,
  },
);

const HABITAT_ROW = record({
  ...wordFields<wire.Habitat>(),
  min: number,
  max: number,
  step: amount,
  /** For each model from the first: by species, for those that have it, and then by biome. */
  defaults: list(mapOf(list(number)), 1),
  needs: list(text),
});

const BIOME_ROW = record({
  ...wordFields<wire.Biome>(),
  dark: colour,
  light: colour,
  flows: flag,
  grazed: flag,
  mark: text,
  mark_colour: whole(0, 0xffffffff),
});

const SPECIES_ROW = record({
  ...wordFields(),
  size: amount,
  traits: list(text),
  one: text,
  many: text,
  colour,
  dot: colour,
  picture_width: amount,
  eats: list(text),
  flees: list(text),
  follows: list(text),
});

const LOOK_ROW = record({ ...wordFields<wire.Look>(), width: amount, above: flag, winged: flag });

const OBSTACLE_ROW = record({
  ...wordFields<wire.ObstacleKind>(),
  radius: amount,
  one: text,
  picture_width: amount,
  picture_foot: amount,
});

export const TABLES = record(
  {
    species: table(SPECIES_ROW),
    more_species: list(SPECIES_ROW, 0, MOST_ROWS),
    params: table(PARAM_ROW),
    biomes: table(BIOME_ROW),
    obstacles: table(OBSTACLE_ROW),
    edges: words<wire.Edge>(),
    shapes: words<wire.Shape>(),
    sculpts: words<wire.SculptMode>(),
    roles: words<wire.Role>(),
    actions: words<wire.Action>(),
    presets: words<wire.Preset>(),
    zone_measures: words(),
    topics: words(),
    genes: words<wire.Gene>(),
    healths: words<wire.Health>(),
    disease: table(
      record({
        ...wordFields<wire.DiseaseParam>(),
        unit: text,
        min: number,
        max: number,
        step: amount,
        initial: number,
      }),
    ),
    looks: table(LOOK_ROW),
    markings: words<wire.Marking>(),
    colours: table(record({ ...wordFields(), colour })),
    upkeep: table(record({ ...wordFields<wire.UpkeepPart>(), price: amount })),
  },
  { habitats: table(HABITAT_ROW) },
);

export type SentTables = Fit<typeof TABLES>;
export type ObstacleRow = Fit<typeof OBSTACLE_ROW>;
export type BiomeRow = Fit<typeof BIOME_ROW>;
export type LookRow = Fit<typeof LOOK_ROW>;

/** By the species' names. */
export const LABELS = mapOf(record({}, { label: text, hidden: flag, fixed: flag }));
export type Labels = Fit<typeof LABELS>;
