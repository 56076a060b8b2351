// Decodes the animals of one region of the world, frame after frame.
import { clamp, type Point } from "../maths";
import { freshModels, RangeDecoder, SYMBOLS } from "./coder";
import { indexBelow, type Reader, unzigzag } from "./reader";

export const REGION_SIZE = 512;
export const GRID = 8; // Positions to a pixel.
const CONTEXTS = 25;
const MAX_STEP = 32767;

/** `position` and `step` are in eighths of a pixel. */
export interface Axis {
  position: number;
  step: number;
  context: number;
}

export interface CodedAnimal {
  id: number;
  /** Replaced, never changed. The first is its species. */
  attributes: readonly number[];
  herd: number;
  /** x and y, and then altitude if it flies. */
  axes: Axis[];
}

/** What an animals section says about time. */
export interface Timing {
  span: number;
  oldSpan: number;
  moved: boolean;
}

/** How the regions of a world are numbered. */
export class RegionGrid {
  private readonly across: number;

  constructor(size: number) {
    this.across = Math.ceil(size / REGION_SIZE);
  }

  /** Returns the number, unless the world has no such region. */
  known(region: number): number {
    return indexBelow(this.across ** 2, region, "region");
  }

  cornerOf(region: number): Point {
    const row = Math.floor(this.known(region) / this.across);
    return { x: (region % this.across) * REGION_SIZE, y: row * REGION_SIZE };
  }

  regionAt({ x, y }: Point): number {
    const index = (at: number) => clamp(Math.floor(at / REGION_SIZE), 0, this.across - 1);
    return index(y) * this.across + index(x);
  }
}

export class Region {
  /** In rising order of id. */
  animals: CodedAnimal[] = [];
  private models = freshModels(2 * CONTEXTS);

  constructor(private readonly speciesCount?: number) {}

  decode(body: Reader, timing: Timing): void {
    if (body.byte() === 1) this.restart(body);
    this.removeLeavers(body);
    body.rising((index) => {
      const animal = this.animals[indexBelow(this.animals.length, index, "animal")];
      animal.herd = animal.id + body.signed();
    });
    const entering: CodedAnimal[] = [];
    body.rising((id) => entering.push(readAnimal(body, id, this.speciesCount)));
    if (timing.span !== timing.oldSpan) this.rescaleSteps(timing);
    if (timing.moved) this.move(new RangeDecoder(body.rest()));
    if (entering.length > 0) {
      this.animals = this.animals.concat(entering).sort((a, b) => a.id - b.id);
    }
  }

  decodeAttributes(body: Reader): void {
    for (let index = 0; !body.done; ) {
      index += body.varint();
      const animal = this.animals[indexBelow(this.animals.length, index, "animal")];
      animal.attributes = Object.assign([...animal.attributes], { [body.byte()]: body.byte() });
    }
  }

  private restart(body: Reader): void {
    this.animals = [];
    this.models = freshModels(2 * CONTEXTS);
    for (let left = body.varint(); left > 0; left--) {
      const below = this.models[indexBelow(this.models.length, body.varint(), "model")];
      for (let i = 1; i < SYMBOLS; i++) below[i] = below[i - 1] + body.varint();
    }
  }

  private removeLeavers(body: Reader): void {
    const leaving = new Set<number>();
    body.rising((index) => leaving.add(index));
    if (leaving.size > 0) this.animals = this.animals.filter((_, index) => !leaving.has(index));
  }

  private rescaleSteps({ span, oldSpan }: Timing): void {
    for (const { axes } of this.animals) {
      for (const axis of axes) {
        axis.step = clamp((axis.step * span) / oldSpan, -MAX_STEP, MAX_STEP) | 0;
      }
    }
  }

  private move(decoder: RangeDecoder): void {
    for (const { axes } of this.animals) {
      const firstModel = axes.length === 3 ? CONTEXTS : 0;
      for (const axis of axes) {
        const residual = unzigzag(decoder.read(this.models[firstModel + axis.context]));
        axis.step += residual;
        axis.position += axis.step;
        axis.context = (axis.context % 5) * 5 + clamp(residual, -2, 2) + 2;
      }
    }
  }
}

function readAnimal(body: Reader, id: number, speciesCount?: number): CodedAnimal {
  const kind = body.byte();
  const herd = id + body.signed();
  const axes: Axis[] = [];
  for (let left = 2 + (kind & 1); left > 0; left--) {
    axes.push({
      position: body.varint(),
      step: body.signed(),
      context: indexBelow(CONTEXTS, body.byte(), "context"),
    });
  }
  return { id, attributes: [indexBelow(speciesCount, kind >> 1, "species")], herd, axes };
}
