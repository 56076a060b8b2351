// The height and the biome of every pixel, kept up to date by decoding ground data.
import { type Box, clamp, mix, type Point } from "../maths";
import { freshModels, RangeDecoder } from "./coder";
import { Reader, unzigzag } from "./reader";

export const CONTOUR_BANDS = 15;
export const HEIGHT_STEPS = 65536;
const TILE_SIZE = 64;
const COARSE = 1;
const TILE = 2;
const HEIGHT_LAYER = 0;
const BIOME_LAYER = 1;

export class Ground {
  /** Both in rows from the top left. */
  readonly heights: Uint16Array;
  readonly biomes: Uint8Array;

  constructor(
    readonly size: number,
    readonly relief: number,
  ) {
    this.heights = new Uint16Array(size * size);
    this.biomes = new Uint8Array(size * size);
  }

  /** Returns the areas that changed. Throws if the data is damaged. */
  decode(data: Uint8Array): Box[] {
    const changes: Box[] = [];
    for (const [kind, body] of new Reader(data).sections()) {
      const change =
        kind === COARSE ? this.decodeCoarse(body) : kind === TILE ? this.decodeTile(body) : null;
      if (change) changes.push(change);
    }
    return changes;
  }

  /** Beyond the edge, this and the other look-ups use the nearest pixel. */
  heightAt(x: number, y: number): number {
    return this.heights[this.indexOf(x, y)];
  }

  biomeAt(x: number, y: number): number {
    return this.biomes[this.indexOf(x, y)];
  }

  /** The rise for each pixel moved along x and along y, in pixels. */
  slopeAt(x: number, y: number): Point {
    const reach = 2;
    const unit = this.relief / (HEIGHT_STEPS - 1) / (2 * reach);
    return {
      x: (this.heightAt(x + reach, y) - this.heightAt(x - reach, y)) * unit,
      y: (this.heightAt(x, y + reach) - this.heightAt(x, y - reach)) * unit,
    };
  }

  private indexOf(x: number, y: number): number {
    const last = this.size - 1;
    return (clamp(y, 0, last) | 0) * this.size + (clamp(x, 0, last) | 0);
  }

  private decodeCoarse(body: Reader): Box {
    const { size } = this;
    const side = body.varint();
    const heights = readHeights(body.sized(), side);
    const biomes = readBiomes(body.sized(), side);
    // Where each row or column of the world falls among the samples.
    const places = Array.from({ length: size }, (_, i) => {
      const place = clamp(((i + 0.5) * side) / size - 0.5, 0, side - 1);
      const before = Math.floor(place);
      return { before, after: Math.ceil(place), nearest: Math.round(place), share: place - before };
    });
    const line = new Float32Array(side);
    let at = 0;
    for (const row of places) {
      for (let x = 0; x < side; x++) {
        line[x] = mix(heights[row.before * side + x], heights[row.after * side + x], row.share);
      }
      for (const column of places) {
        this.heights[at] = mix(line[column.before], line[column.after], column.share);
        this.biomes[at++] = biomes[row.nearest * side + column.nearest];
      }
    }
    return { left: 0, top: 0, right: size, bottom: size };
  }

  private decodeTile(body: Reader): Box | null {
    const layer = body.varint();
    const corner = { x: body.varint() * TILE_SIZE, y: body.varint() * TILE_SIZE };
    if (layer === HEIGHT_LAYER) return this.put(this.heights, readHeights(body, TILE_SIZE), corner);
    if (layer === BIOME_LAYER) return this.put(this.biomes, readBiomes(body, TILE_SIZE), corner);
    return null;
  }

  /** Returns the box round just the pixels that differ, so that a fine brush redraws little. */
  private put(layer: Uint8Array | Uint16Array, tile: ArrayLike<number>, corner: Point): Box | null {
    const { size } = this;
    const box = { left: size, top: size, right: 0, bottom: 0 };
    for (let y = corner.y; y < Math.min(corner.y + TILE_SIZE, size); y++) {
      for (let x = corner.x; x < Math.min(corner.x + TILE_SIZE, size); x++) {
        const value = tile[(y - corner.y) * TILE_SIZE + x - corner.x];
        if (layer[y * size + x] === value) continue;
        layer[y * size + x] = value;
        box.left = Math.min(box.left, x);
        box.top = Math.min(box.top, y);
        box.right = Math.max(box.right, x + 1);
        box.bottom = y + 1;
      }
    }
    return box.bottom > 0 ? box : null;
  }
}

export function readBiomes(body: Reader, side: number): Uint8Array {
  const square = new Uint8Array(side * side);
  for (let at = 0; at < square.length; ) {
    const biome = body.byte();
    const end = at + body.varint();
    square.fill(biome, at, end);
    at = end;
  }
  return square;
}

export function readHeights(body: Reader, side: number): Uint16Array {
  const square = new Uint16Array(side * side);
  const decoder = new RangeDecoder(body.rest());
  const models = freshModels(9);
  let number = 0;
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at++) {
      const left = x > 0 ? square[at - 1] : 0;
      const above = y > 0 ? square[at - side] : 0;
      const aboveLeft = x > 0 && y > 0 ? square[at - side - 1] : 0;
      number = decoder.read(models[(32 - Math.clz32(number)) >> 1]);
      square[at] = left + above - aboveLeft + unzigzag(number); // The array takes it mod 65536.
    }
  }
  return square;
}
