// The height and the biome of every pixel, kept up to date by decoding ground data. Each piece is
// kept as it came and read between its samples, so a large world costs only what has been seen.
import { type Box, boxWithin, type Point } from "../maths";
import { freshModels, RangeDecoder } from "./coder";
import { Piece } from "./piece";
import { indexBelow, ProtocolError, Reader, unzigzag } from "./reader";

export const CONTOUR_BANDS = 15;
export const HEIGHT_STEPS = 65536;
const TILE_SHIFT = 6;
const TILE_SIZE = 1 << TILE_SHIFT;
const LARGEST_COARSE_SIDE = 512;
const LARGEST_PATCH_SHIFT = 6;
const PATCH_HEIGHT_UNIT = 16;
const [COARSE, TILE, PATCH] = [1, 2, 3];
const [HEIGHTS, BIOMES] = [0, 1];

export class GroundCopy {
  /** For each layer, and each tile in rows from the top left, the latest piece that covers it. */
  private readonly layers: Piece[][];
  private readonly across: number;

  constructor(
    readonly size: number,
    readonly relief: number,
    private readonly biomeCount?: number,
  ) {
    this.across = Math.ceil(size / TILE_SIZE);
    const level = new Piece(new Uint16Array(1), 1, Number.POSITIVE_INFINITY, 0, 0);
    this.layers = [HEIGHTS, BIOMES].map(() =>
      Array.from({ length: this.across ** 2 }, () => level),
    );
  }

  /** Returns the areas that changed. Throws ProtocolError if the data is damaged. */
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
    if (side < 1 || side > LARGEST_COARSE_SIDE)
      throw new ProtocolError(`A square's side is ${side}`);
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

export function readBiomes(body: Reader, side: number, biomeCount?: number): Uint16Array {
  const square = new Uint16Array(side * side);
  for (let at = 0; at < square.length; ) {
    const biome = indexBelow(biomeCount, body.byte(), "biome");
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
