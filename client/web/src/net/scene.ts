// Everything that frames describe, kept up to date by decoding each frame's data in turn.
import type { Point } from "../maths";
import { FEATURE_LISTS, NO_FEATURES, readFeatures } from "./features";
import { type Census, type Herds, readCensus, readHerds } from "./herds";
import { indexBelow, ProtocolError, Reader } from "./reader";
import { GRID, Region, RegionGrid } from "./region";
import { type Bounds, blankSettings, readSettings, readSpecies } from "./settings";

export const TICKS_PER_SECOND = 30;
const [SETTINGS, OBSTACLES, ANIMALS, GRASS, CENSUS, HERDS, SPECIES, ATTRIBUTES, FEATURES] = [
  1, 2, 3, 5, 6, 7, 8, 9, 10,
];
const LARGEST_WORLD = 4096;
const GRASS_LEVELS = 4;
const [CARRYING, HEALTH, FIRST_GENE] = [1, 2, 3]; // Among the attributes.
const GENE_STEPS = 64;
export const [WELL, SICK, IMMUNE] = [0, 1, 2];

export interface Obstacle extends Point {
  id: number;
  kind: number;
}

/** In terrain pixels and seconds. `z` is the altitude. */
export interface Animal extends Point {
  id: number;
  species: number;
  /** The fields that frames carry as a byte each, in their order. The first is the species. */
  attributes?: readonly number[];
  carrying?: boolean;
  herd: number;
  z: number;
  vx: number;
  vy: number;
}

export function healthOf({ attributes }: Pick<Animal, "attributes">): number {
  return attributes?.[HEALTH] ?? WELL;
}

/** The share by which an animal's own value of a gene differs from its species'. */
export function deviationOf({ attributes }: Pick<Animal, "attributes">, gene: number): number {
  return (((attributes?.[FIRST_GENE + gene] ?? 0) << 24) >> 24) / GENE_STEPS;
}

export class Scene {
  /** Replaced, never changed, so that the old one can be compared with the new. */
  settings = blankSettings();
  readonly obstacles = new Map<number, Obstacle>();
  features = NO_FEATURES;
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
      this.features = NO_FEATURES;
    }
    const seen = new Set<number>();
    for (const [kind, body] of new Reader(data).sections()) {
      if (seen.has(kind)) throw new ProtocolError("A section comes twice");
      if (kind < FEATURES + FEATURE_LISTS.length) seen.add(kind);
      if (kind === SETTINGS) this.settings = readSettings(body, this.bounds);
      else if (kind === OBSTACLES) this.decodeObstacles(body);
      else if (kind === ANIMALS) this.decodeAnimals(body);
      else if (kind === GRASS) this.decodeGrass(body);
      else if (kind === CENSUS) this.census = readCensus(body);
      else if (kind === HERDS) this.herds = readHerds(body, this.grid, this.speciesCount);
      else if (kind === SPECIES) this.settings = readSpecies(body, this.settings);
      else if (kind === ATTRIBUTES) this.decodeAttributes(body);
      else if (FEATURE_LISTS[kind - FEATURES])
        this.features = readFeatures(this.features, FEATURE_LISTS[kind - FEATURES], body);
    }
    const { samples } = this.herds;
    for (const region of this.census?.exact ?? samples.keys()) samples.delete(region);
    if (!this.settings.foraging) this.grass.clear();
  }

  private get speciesCount(): number | undefined {
    return this.settings.species?.length ?? this.bounds.species;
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
      for (const { id, attributes, herd, axes } of region.animals) {
        all.push({
          id,
          species: attributes[0] < this.settings.params.length ? attributes[0] : 0,
          attributes,
          carrying: attributes[CARRYING] > 0,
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

  private decodeAttributes(body: Reader): void {
    for (const [number, changes] of body.sections()) {
      const region = this.regions.get(number);
      if (!region) throw new ProtocolError("A region with no animals has attributes");
      region.decodeAttributes(changes);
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
