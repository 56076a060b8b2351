// The height and the biome of every pixel, kept up to date by decoding ground data. Each piece is
// kept as it came and read between its samples, so a large world costs only what has been seen.
import { type Box, boxGrown, boxWithin, clamp, mix, type Point } from "../maths";
import { indexBelow, Nonsense } from "./nonsense";
import { Reader } from "./reader";
import { readBiomes, readHeights } from "./squares";

export { readBiomes, readHeights };

export const CONTOUR_BANDS = 15;
export const HEIGHT_STEPS = 65536;
const TILE_SHIFT = 6;
const TILE_SIZE = 1 << TILE_SHIFT;
const LARGEST_COARSE_SIDE = 512;
const LARGEST_PATCH_SHIFT = 6;
const PATCH_HEIGHT_UNIT = 16;
const [COARSE, TILE, PATCH] = [1, 2, 3];
const [HEIGHTS, BIOMES] = [0, 1];

/** A square of samples, `step` pixels apart, the first of which is at `left` and `top`. */
class Piece {
  private readonly perPixel: number;

  constructor(
    readonly samples: Uint16Array,
    readonly side: number,
    readonly step: number,
    readonly left: number,
    readonly top: number,
  ) {
    this.perPixel = 1 / step;
  }

  nearest(x: number, y: number): number {
    const column = (this.place(x - this.left) + 0.5) | 0;
    const row = (this.place(y - this.top) + 0.5) | 0;
    return this.samples[row * this.side + column];
  }

  blended(x: number, y: number): number {
    const { samples, side } = this;
    if (this.step === 1) return samples[(y - this.top) * side + x - this.left];
    const u = this.place(x - this.left);
    const v = this.place(y - this.top);
    const at = (v | 0) * side + (u | 0);
    const across = u - (u | 0);
    const down = v - (v | 0);
    const right = across > 0 ? 1 : 0;
    const below = down > 0 ? at + side : at;
    const upper = mix(samples[at], samples[at + right], across);
    return mix(upper, mix(samples[below], samples[below + right], across), down) | 0;
  }

  /** The box round the pixels that differ from those of an earlier piece on the same grid. */
  changeFrom(old: Piece): Box | null {
    const { samples, side, step } = this;
    const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
    for (let at = 0; at < samples.length; at++) {
      if (samples[at] === old.samples[at]) continue;
      const x = this.left + (at % side) * step;
      const y = this.top + Math.floor(at / side) * step;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = y + 1;
    }
    return box.bottom > 0 ? boxGrown(box, step - 1) : null;
  }

  private place(offset: number): number {
    return clamp(offset * this.perPixel, 0, this.side - 1);
  }
}

export class Ground {
  /** For each layer, and each tile in rows from the top left, the latest piece that covers it. */
  private readonly layers: Piece[][];
  private readonly across: number;

  constructor(
    readonly size: number,
    readonly relief: number,
    private readonly biomeCount = 256,
  ) {
    this.across = Math.ceil(size / TILE_SIZE);
    const level = new Piece(new Uint16Array(1), 1, Number.POSITIVE_INFINITY, 0, 0);
    this.layers = [HEIGHTS, BIOMES].map(() =>
      Array.from({ length: this.across ** 2 }, () => level),
    );
  }

  /** Returns the areas that changed. Throws Nonsense if the data is damaged. */
  decode(data: Uint8Array): Box[] {
    const changes: (Box | null)[] = [];
    for (const [kind, body] of new Reader(data).sections()) {
      if (kind === COARSE) changes.push(this.decodeCoarse(body));
      else if (kind === TILE || kind === PATCH) changes.push(this.decodePiece(body, kind));
    }
    return changes.filter((change) => change !== null);
  }

  /** Beyond the edge, this and the other look-ups use the nearest pixel. */
  heightAt(x: number, y: number): number {
    const column = this.pixel(x);
    const row = this.pixel(y);
    return this.layers[HEIGHTS][this.tileOf(column, row)].blended(column, row);
  }

  biomeAt(x: number, y: number): number {
    const column = this.pixel(x);
    const row = this.pixel(y);
    return this.layers[BIOMES][this.tileOf(column, row)].nearest(column, row);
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

  private pixel(at: number): number {
    return at < 0 ? 0 : at >= this.size ? this.size - 1 : at | 0;
  }

  private tileOf(x: number, y: number): number {
    return (y >> TILE_SHIFT) * this.across + (x >> TILE_SHIFT);
  }

  private readSquare(body: Reader, layer: number, side: number): Uint16Array {
    if (layer === HEIGHTS) return readHeights(body, side);
    return readBiomes(body, side, this.biomeCount);
  }

  private decodeCoarse(body: Reader): Box {
    const { size } = this;
    const side = body.varint();
    if (side < 1 || side > LARGEST_COARSE_SIDE) throw new Nonsense(`A square's side is ${side}`);
    const step = size / side;
    const first = (step - 1) / 2;
    this.layers.forEach((tiles, layer) => {
      tiles.fill(new Piece(this.readSquare(body.sized(), layer, side), side, step, first, first));
    });
    return { left: 0, top: 0, right: size, bottom: size };
  }

  private decodePiece(body: Reader, kind: number): Box | null {
    const layer = body.varint();
    if (layer >= this.layers.length) return null;
    const shift = kind === PATCH ? indexBelow(LARGEST_PATCH_SHIFT + 1, body.varint(), "shift") : 0;
    const span = TILE_SIZE << shift;
    const left = span * indexBelow(this.size / span, body.varint(), "column");
    const top = span * indexBelow(this.size / span, body.varint(), "row");
    const side = kind === PATCH ? TILE_SIZE + 1 : TILE_SIZE;
    let samples = this.readSquare(body, layer, side);
    if (kind === PATCH && layer === HEIGHTS)
      samples = samples.map((height) => height * PATCH_HEIGHT_UNIT);
    const area = { left, top, right: left + span, bottom: top + span };
    return this.put(this.layers[layer], new Piece(samples, side, 1 << shift, left, top), area);
  }

  /** Where it can, this returns just what differs, so that a fine brush redraws little. */
  private put(tiles: Piece[], piece: Piece, area: Box): Box | null {
    const { left, top, right, bottom } = boxWithin(area, this.size);
    const old = tiles[this.tileOf(left, top)];
    let alike = old.step === piece.step && old.side === piece.side;
    for (let y = top; y < bottom; y += TILE_SIZE) {
      for (let x = left; x < right; x += TILE_SIZE) {
        alike &&= tiles[this.tileOf(x, y)] === old;
        tiles[this.tileOf(x, y)] = piece;
      }
    }
    const change = alike ? piece.changeFrom(old) : area;
    return change && boxWithin(change, this.size);
  }
}
