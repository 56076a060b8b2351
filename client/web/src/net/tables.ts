// The server's tables, from which the panels are built, and the forms of its names.
import type * as wire from "./protocol.gen";
import type { WorldSpecies } from "./settings";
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
  },
);

const HABITAT_ROW = record({
  ...wordFields<wire.Habitat>(),
  min: number,
  max: number,
  step: amount,
  /** For each model from the first: by species, for those that have it, and then by biome. */
  defaults: list(mapOf(list(number)), 1),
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
});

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
  },
  { habitats: table(HABITAT_ROW) },
);

/** `picture` names its drawings, which may be another species'. */
export type SpeciesRow = Fit<typeof SPECIES_ROW> & { picture: string };
export type ObstacleRow = Fit<typeof OBSTACLE_ROW>;
export type Tables = Omit<Fit<typeof TABLES>, "species"> & { species: SpeciesRow[] };
export type ParamRow = Fit<typeof PARAM_ROW>;
export type BiomeRow = Fit<typeof BIOME_ROW>;

/** With the world's species, each in its place, and then the built-in ones that it could gain. */
export function tablesFor(sent: Fit<typeof TABLES>, world: WorldSpecies[] | null): Tables {
  const builtIn = [...sent.species, ...sent.more_species].map((row) => ({
    ...row,
    picture: row.name,
  }));
  const own = (world ?? []).map(({ name, standIn, traits, size }) => ({
    ...(builtIn.find((row) => row.name === name) ?? { ...builtIn[standIn], label: name }),
    ...{ name, traits, size },
  }));
  const offered = builtIn.filter(({ name }) => own.every((row) => row.name !== name));
  return { ...sent, species: [...own, ...offered] };
}
