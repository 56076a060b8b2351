// What a frame says of the regions whose animals it leaves out: the census, and the herds' sample.
import type { Point } from "../maths";
import type { Reader } from "./reader";
import { indexBelow, ProtocolError } from "./reader";
import { GRID, REGION_SIZE, type RegionGrid } from "./region";

const CENSUS_BYTES = 8;
const PLACES = REGION_SIZE * GRID; // Along a region's side.
const VELOCITY_UNIT = 0.5; // Pixels a second.

export interface Census {
  /** The regions that the frame has every animal of. */
  exact: Set<number>;
  /** By species, in the whole world. */
  populations: number[];
}

/** One animal that stands for `weight` of them. In terrain pixels and seconds. */
export interface Sample extends Point {
  id: number;
  species: number;
  weight: number;
  vx: number;
  vy: number;
}

export interface Herds {
  /** When the sample was taken. */
  tick: number;
  /** By region. */
  samples: Map<number, Sample[]>;
}

export function readCensus(body: Reader): Census {
  const exact = new Set<number>();
  for (let first = 0; first < 8 * CENSUS_BYTES; first += 8) {
    for (let bits = body.byte(), region = first; bits > 0; bits >>= 1, region++)
      if (bits & 1) exact.add(region);
  }
  return { exact, populations: body.varints() };
}

export function readHerds(body: Reader, grid: RegionGrid, speciesCount?: number): Herds {
  const herds: Herds = { tick: body.varint(), samples: new Map() };
  const weights = body.varints();
  for (const [region, list] of body.sections()) {
    if (weights.length === 0) throw new ProtocolError("The herds have no species");
    const corner = grid.cornerOf(region);
    const samples: Sample[] = [];
    for (let id = 0; !list.done; ) {
      const code = list.varint();
      const species = indexBelow(speciesCount, code % weights.length, "species");
      const place = list.byte() | (list.byte() << 8) | (list.byte() << 16);
      id += Math.floor(code / weights.length);
      samples.push({
        id,
        species,
        weight: weights[species],
        x: corner.x + (place % PLACES) / GRID,
        y: corner.y + Math.floor(place / PLACES) / GRID,
        vx: list.signedByte() * VELOCITY_UNIT,
        vy: list.signedByte() * VELOCITY_UNIT,
      });
    }
    herds.samples.set(region, samples);
  }
  return herds;
}
