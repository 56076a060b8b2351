// Everything that frames describe, kept up to date by decoding each frame's data in turn.
import type { Point } from "../maths";
import { Reader } from "./reader";
import { Region } from "./region";

export const TICKS_PER_SECOND = 30;
const GRID = 8; // Positions to a pixel.
const SETTINGS = 1;
const OBSTACLES = 2;
const ANIMALS = 3;
const GRASS = 5;
const GRASS_LEVELS = 4;

/** Species, parameters, kinds and edge modes are indexes into the server's tables. */
export interface Settings {
  edge: number;
  foraging: boolean;
  /** Seconds for bare ground to grow back. */
  regrowth: number;
  waypoints: (Point | null)[];
  /** By species, then by parameter. */
  params: number[][];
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
  settings: Settings = { edge: 0, foraging: false, regrowth: 0, waypoints: [], params: [] };
  readonly obstacles = new Map<number, Obstacle>();
  /** How grazed each cell is, from 1 to 3, by its number. Lush ones are left out. */
  readonly grass = new Map<number, number>();
  private regions = new Map<number, Region>();
  private span = 1;

  /** Throws if the data is damaged. Only a key frame can follow that. */
  decode(data: Uint8Array, key: boolean): void {
    if (key) {
      this.obstacles.clear();
      this.regions.clear();
      this.grass.clear();
    }
    for (const [kind, body] of new Reader(data).sections()) {
      if (kind === SETTINGS) this.settings = readSettings(body);
      else if (kind === OBSTACLES) this.decodeObstacles(body);
      else if (kind === ANIMALS) this.decodeAnimals(body);
      else if (kind === GRASS) this.decodeGrass(body);
    }
    if (!this.settings.foraging) this.grass.clear();
  }

  /** A copy that later frames leave alone, region by region. */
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
      this.obstacles.set(id, { id, kind: body.byte(), x: body.float(), y: body.float() });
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
    const listed = new Map<number, Region>();
    for (const [number, regionBody] of body.sections()) {
      const region = this.regions.get(number) ?? new Region();
      region.decode(regionBody, timing);
      listed.set(number, region);
    }
    this.regions = listed;
    this.span = timing.span;
  }
}

function readSettings(body: Reader): Settings {
  const settings: Settings = {
    edge: body.byte(),
    foraging: false,
    regrowth: 0,
    waypoints: [],
    params: [],
  };
  const speciesCount = body.varint();
  const paramCount = body.varint();
  for (let species = 0; species < speciesCount; species++) {
    const placed = body.byte() === 1;
    const point = { x: body.float(), y: body.float() };
    settings.waypoints.push(placed ? point : null);
    settings.params.push(Array.from({ length: paramCount }, () => body.float()));
  }
  settings.foraging = body.byte() === 1;
  settings.regrowth = body.float();
  return settings;
}
