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

const BIOME_ROW = record({ ...wordFields<wire.Biome>(), dark: colour, light: colour, flows: flag });

export const TABLES = record(
  {
    species: table(record({ ...wordFields<wire.Species>(), size: amount, traits: list(text) })),
    params: table(PARAM_ROW),
    biomes: table(BIOME_ROW),
    obstacles: table(record({ ...wordFields<wire.ObstacleKind>(), radius: amount })),
    edges: words<wire.Edge>(),
    shapes: words<wire.Shape>(),
    sculpts: words<wire.SculptMode>(),
    roles: words<wire.Role>(),
    actions: words<wire.Action>(),
    presets: words<wire.Preset>(),
  },
  { habitats: table(HABITAT_ROW) },
);

export type Tables = Fit<typeof TABLES>;
export type ParamRow = Fit<typeof PARAM_ROW>;
export type BiomeRow = Fit<typeof BIOME_ROW>;
