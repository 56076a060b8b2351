// How grazed the grass looks. Shading the ground again is slow, so this trails the frames a little.
import { type Box, boxGrown, clamp } from "../maths";

const CELL = 16; // Terrain pixels.
const BLOCK = 4; // Changes are reported in squares of this many cells a side.
const GAP_MS = 600;

export class Grazing {
  /** Whether any cell is less than lush. */
  worn = false;
  private readonly across: number;
  private levels: Uint8Array;
  private dueAt = 0;

  constructor(size: number) {
    this.across = Math.ceil(size / CELL);
    this.levels = new Uint8Array(this.across ** 2);
  }

  /** Takes on a frame's grass, if it is time to or `urgent`. Returns where the look has changed. */
  follow(grass: Map<number, number>, now: number, urgent: boolean): Box[] {
    if ((!urgent && now < this.dueAt) || (!this.worn && grass.size === 0)) return [];
    const { across, levels: before } = this;
    this.dueAt = now + GAP_MS;
    this.worn = grass.size > 0;
    this.levels = new Uint8Array(before.length);
    for (const [cell, level] of grass) this.levels[cell] = level;
    const blocks = new Set<number>();
    this.levels.forEach((level, cell) => {
      if (level === before[cell]) return;
      blocks.add(Math.floor(cell / across / BLOCK) * across + Math.floor((cell % across) / BLOCK));
    });
    const side = BLOCK * CELL;
    return [...blocks].map((block) => {
      const [left, top] = [(block % across) * side, Math.floor(block / across) * side];
      return boxGrown({ left, top, right: left + side, bottom: top + side }, CELL);
    });
  }

  /** From 0, lush, to 3, bare. A quadratic spline through the cells leaves no squares to be seen. */
  at(x: number, y: number): number {
    const { across, levels } = this;
    const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
    const [u, v] = [x / CELL - column, y / CELL - row];
    let sum = 0;
    for (let down = -1; down <= 1; down++) {
      const start = clamp(row + down, 0, across - 1) * across;
      for (let right = -1; right <= 1; right++) {
        const level = levels[start + clamp(column + right, 0, across - 1)];
        sum += level * weight(right, u) * weight(down, v);
      }
    }
    return sum;
  }
}

/** The part that the cell before, this one or the next plays, at a share of the way across this one. */
function weight(offset: number, share: number): number {
  if (offset === 0) return 0.5 + share * (1 - share);
  const near = offset < 0 ? 1 - share : share;
  return 0.5 * near * near;
}
