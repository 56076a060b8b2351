// Reads the two sections of a frame that hold a world's settings and its species.
import type { Point } from "../maths";
import type { Reader } from "./reader";
import { indexBelow, ProtocolError } from "./reader";

export const MOST_SPECIES = 64;
const MOST_ROWS = 255;
const DISEASE_PARAMS = 4;
const TRAITS = [
  "walks",
  "flies",
  "hunts",
  "hunted",
  "wades",
  "grazes",
  "invented",
  "designed",
  "nests",
];

/** Others are named by their places in the world's list. An empty place has an empty name. */
export interface WorldSpecies {
  name: string;
  standIn: number;
  traits: string[];
  mass: number;
  size: number;
  eats: number[];
  flees: number[];
  follows: number[];
  /** Indexes into the tables. Only those after the first six have these. */
  origin?: number;
  look?: number;
  marking?: number;
  colour?: number;
  /** A member, or 0. */
  owner?: number;
}

const NO_SPECIES: WorldSpecies = {
  name: "",
  standIn: 0,
  traits: [],
  mass: 1,
  size: 1,
  eats: [],
  flees: [],
  follows: [],
};

/** The world's size, and the length of each table that frames refer to, where they are known. */
export type Bounds = Partial<Record<"size" | "species" | "params" | "obstacles" | "edges", number>>;

/** Both are standard deviations, as shares of the species' value. */
export interface Heredity {
  spread: number;
  mutation: number;
}

/** Species, parameters, kinds and edge modes are indexes into the server's tables. */
export interface Settings {
  model: number;
  edge: number;
  foraging: boolean;
  /** Seconds for bare ground to grow back. */
  regrowth: number;
  /** Null if they are just those of the tables. */
  species: WorldSpecies[] | null;
  waypoints: (Point | null)[];
  /** By species, then by parameter. */
  params: number[][];
  newcomers: boolean;
  /** By species, then by row of the habitats' table, then by biome. */
  habitats: number[][][];
  /** By row of the disease's table. Null while it is off. */
  disease: number[] | null;
  /** By species, then by gene, for those that are heritable. */
  heredity: Partial<Record<number, Heredity>>[];
}

export function blankSettings(): Settings {
  return {
    model: 1,
    edge: 0,
    foraging: false,
    regrowth: 0,
    species: null,
    waypoints: [],
    params: [],
    newcomers: false,
    habitats: [],
    disease: null,
    heredity: [],
  };
}

/** A bit for each value says whether it differs from its base. Those that do follow. */
function readChanges(body: Reader, base: number[]): number[] {
  const values = [...base];
  for (const place of body.bits()) values[place] = body.float();
  return values.slice(0, base.length);
}

function readWaypoint(body: Reader): Point | null {
  const placed = body.byte() === 1;
  const point = { x: body.float(), y: body.float() };
  return placed ? point : null;
}

function readHabitats(body: Reader, speciesCount: number): number[][][] {
  const rows = indexBelow(MOST_ROWS, body.varint(), "count of habitats");
  const zeros = Array<number>(indexBelow(32, body.varint(), "count of biomes")).fill(0);
  return Array.from({ length: speciesCount }, () =>
    Array.from({ length: rows }, () => readChanges(body, zeros)),
  );
}

export function readSettings(body: Reader, bounds: Bounds): Settings {
  const settings = blankSettings();
  settings.edge = indexBelow(bounds.edges, body.byte(), "edge mode");
  const speciesCount = body.varint();
  const paramCount = body.varint();
  const { species = speciesCount, params = paramCount } = bounds;
  if (speciesCount !== species || paramCount !== params)
    throw new ProtocolError("The settings do not match the tables");
  for (let left = speciesCount; left > 0; left--) {
    settings.waypoints.push(readWaypoint(body));
    const values: number[] = [];
    while (values.length < paramCount) values.push(body.float());
    settings.params.push(values);
  }
  settings.foraging = body.byte() === 1;
  settings.regrowth = body.float();
  if (body.done) return settings;
  settings.model = body.varint();
  settings.newcomers = body.byte() === 1;
  settings.habitats = readHabitats(body, speciesCount);
  if (body.done) return settings;
  const on = body.byte() === 1;
  const disease = readChanges(body, Array(DISEASE_PARAMS).fill(0));
  settings.disease = on ? disease : null;
  const length = indexBelow(MOST_SPECIES + 1, body.varint(), "count of species");
  settings.heredity = Array.from({ length }, () =>
    Object.fromEntries(
      body.bits().map((gene) => [gene, { spread: body.float(), mutation: body.float() }]),
    ),
  );
  return settings;
}

function readDescription(record: Reader, firstCount: number): WorldSpecies {
  const name = new TextDecoder().decode(record.sized().rest());
  const standIn = indexBelow(firstCount, record.varint(), "stand-in");
  const traits = record.bits().map((bit) => TRAITS[bit]);
  const [mass, size] = [record.float(), record.float()];
  readChanges(record, []); // Haste.
  const [eats, flees, follows] = [0, 1, 2].map(() => [...record.sized().rest()]);
  if (eats.length > 0) traits.push("hunts");
  return { name, standIn, traits, mass, size, eats, flees, follows };
}

/** The settings of the section before, with the species of this one. */
export function readSpecies(body: Reader, first: Settings): Settings {
  const species: WorldSpecies[] = [];
  const settings = { ...structuredClone(first), species };
  while (!body.done) {
    const record = body.sized();
    const place = indexBelow(MOST_SPECIES, species.length, "species");
    if (record.done && place >= first.params.length) {
      species.push(NO_SPECIES);
      settings.waypoints.push(null);
      settings.params.push(first.params[0]);
      settings.habitats[place] = [];
      continue;
    }
    species.push(readDescription(record, first.params.length));
    if (place < first.params.length) continue;
    const [origin, look, marking, colour, owner] = Array.from({ length: 5 }, () => record.varint());
    Object.assign(species[place], { origin, look, marking, colour: colour % 2 ** 24, owner });
    const base = species[place].standIn;
    settings.waypoints.push(readWaypoint(record));
    settings.params.push(readChanges(record, first.params[base]));
    const length = indexBelow(MOST_ROWS, record.varint(), "count of habitats");
    settings.habitats[place] = Array.from({ length }, (_, row) =>
      readChanges(record, first.habitats[base]?.[row] ?? []),
    );
  }
  if (species.length < first.params.length) throw new ProtocolError("A species is missing");
  return settings;
}
