// Everything that frames describe, kept up to date by decoding each frame's data in turn.
import type { Point } from "../maths";
import { type Census, type Herds, readCensus, readHerds } from "./herds";
import { indexBelow, ProtocolError } from "./protocol_error";
import { Reader } from "./reader";
import { GRID, Region, RegionGrid } from "./region";

export const TICKS_PER_SECOND = 30;
const [SETTINGS, OBSTACLES, ANIMALS, GRASS, CENSUS, HERDS] = [1, 2, 3, 5, 6, 7];
const LARGEST_WORLD = 4096;
const GRASS_LEVELS = 4;
const MOST_ROWS = 255;

/** The world's size, and the length of each table that frames refer to, where they are known. */
type Bounds = Partial<Record<"size" | "species" | "params" | "obstacles" | "edges", number>>;

/** Species, parameters, kinds and edge modes are indexes into the server's tables. */
export interface Settings {
  model: number;
  edge: number;
  foraging: boolean;
  /** Seconds for bare ground to grow back. */
  regrowth: number;
  waypoints: (Point | null)[];
  /** By species, then by parameter. */
  params: number[][];
  newcomers: boolean;
  /** By species, then by row of the habitats' table, then by biome. */
  habitats: number[][][];
}

export interface Obstacle extends Point {
  id: number;
  kind: number;
}

/** In terrain pixels and seconds. `z` is the altitude. */
export interface Animal extends Point {
  id: number;
  species: number;
  herd: number;
  z: number;
  vx: number;
  vy: number;
}

export class Scene {
  /** Replaced, never changed, so that the old one can be compared with the new. */
  settings = blankSettings();
  readonly obstacles = new Map<number, Obstacle>();
  /** How grazed each cell is, from 1 to 3, by its number. Lush ones are left out. */
  readonly grass = new Map<number, number>();
  /** Null if the frame has every animal. */
  census: Census | null = null;
  /** Of the regions that the census leaves out. */
  herds: Herds = { tick: 0, samples: new Map() };
  private readonly grid: RegionGrid;
  private regions = new Map<number, Region>();
  private span = 1;

  /** Samples are placed rightly only if `bounds` has the world's own size. */
  constructor(private readonly bounds: Bounds = {}) {
    this.grid = new RegionGrid(bounds.size ?? LARGEST_WORLD);
  }

  /** Throws ProtocolError if the data is damaged. Only a key frame can follow that. */
  decode(data: Uint8Array, key: boolean): void {
    if (key) {
      this.obstacles.clear();
      this.regions.clear();
      this.grass.clear();
      this.herds.samples.clear();
      this.census = null;
    }
    const seen = new Set<number>();
    for (const [kind, body] of new Reader(data).sections()) {
      if (seen.has(kind)) throw new ProtocolError("A section comes twice");
      if (kind <= HERDS) seen.add(kind);
      if (kind === SETTINGS) this.settings = readSettings(body, this.bounds);
      else if (kind === OBSTACLES) this.decodeObstacles(body);
      else if (kind === ANIMALS) this.decodeAnimals(body);
      else if (kind === GRASS) this.decodeGrass(body);
      else if (kind === CENSUS) this.census = readCensus(body);
      else if (kind === HERDS) this.herds = readHerds(body, this.grid, this.bounds.species);
    }
    const { samples } = this.herds;
    for (const region of this.census?.exact ?? samples.keys()) samples.delete(region);
    if (!this.settings.foraging) this.grass.clear();
  }

  /** Whether the frame has every animal about a point. */
  isExactAt(point: Point): boolean {
    return this.census?.exact.has(this.grid.regionAt(point)) ?? true;
  }

  /** Those of the exact regions, region by region, as a copy that later frames leave alone. */
  animals(): Animal[] {
    const perSecond = TICKS_PER_SECOND / (GRID * this.span);
    const all: Animal[] = [];
    for (const region of this.regions.values()) {
      for (const { id, species, herd, axes } of region.animals) {
        all.push({
          id,
          species,
          herd,
          x: axes[0].position / GRID,
          y: axes[1].position / GRID,
          z: axes.length === 3 ? axes[2].position / GRID : 0,
          vx: axes[0].step * perSecond,
          vy: axes[1].step * perSecond,
        });
      }
    }
    return all;
  }

  private decodeObstacles(body: Reader): void {
    body.rising((id) => this.obstacles.delete(id));
    body.rising((id) => {
      const kind = indexBelow(this.bounds.obstacles, body.byte(), "kind of obstacle");
      this.obstacles.set(id, { id, kind, x: body.float(), y: body.float() });
    });
  }

  private decodeGrass(body: Reader): void {
    for (let cell = 0; !body.done; ) {
      const change = body.varint();
      const level = change % GRASS_LEVELS;
      cell += Math.floor(change / GRASS_LEVELS);
      if (level === 0) this.grass.delete(cell);
      else this.grass.set(cell, level);
    }
  }

  private decodeAnimals(body: Reader): void {
    const timing = { span: body.signed(), oldSpan: this.span, moved: body.byte() === 1 };
    if (timing.span === 0) throw new ProtocolError("A step stands for no time");
    const listed = new Map<number, Region>();
    let last = -1;
    for (const [number, regionBody] of body.sections()) {
      if (number <= last) throw new ProtocolError("The regions are out of order");
      last = number;
      const region = this.regions.get(this.grid.known(number)) ?? new Region(this.bounds.species);
      region.decode(regionBody, timing);
      listed.set(number, region);
    }
    this.regions = listed;
    this.span = timing.span;
    this.census = null;
  }
}

function blankSettings(): Settings {
  return {
    model: 1,
    edge: 0,
    foraging: false,
    regrowth: 0,
    waypoints: [],
    params: [],
    newcomers: false,
    habitats: [],
  };
}

function readHabitats(body: Reader, speciesCount: number): number[][][] {
  const rows = indexBelow(MOST_ROWS, body.varint(), "count of habitats");
  const biomes = indexBelow(32, body.varint(), "count of biomes");
  const readRow = () => {
    const given = body.varint();
    return Array.from({ length: biomes }, (_, biome) => ((given >> biome) & 1 ? body.float() : 0));
  };
  return Array.from({ length: speciesCount }, () => Array.from({ length: rows }, readRow));
}

function readSettings(body: Reader, bounds: Bounds): Settings {
  const settings = blankSettings();
  settings.edge = indexBelow(bounds.edges, body.byte(), "edge mode");
  const speciesCount = body.varint();
  const paramCount = body.varint();
  const { species = speciesCount, params = paramCount } = bounds;
  if (speciesCount !== species || paramCount !== params)
    throw new ProtocolError("The settings do not match the tables");
  for (let left = speciesCount; left > 0; left--) {
    const placed = body.byte() === 1;
    const point = { x: body.float(), y: body.float() };
    settings.waypoints.push(placed ? point : null);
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
  return settings;
}
