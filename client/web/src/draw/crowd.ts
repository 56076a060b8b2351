// Copies many small sprites into one picture, pixel by pixel. A canvas takes about as long to start
// on a sprite as this takes to finish it, so a crowd is drawn twice as fast this way.
import type { Box } from "../maths";
import type { Sprite } from "./atlas";
import { type Pen, penCreate } from "./view";

// Blending is the slow part, so an alpha this near to either end is taken for that end.
const NEARLY = 24;
const RECIPROCALS = Int32Array.from({ length: 256 }, (_, alpha) => Math.ceil(2 ** 24 / alpha));

/** A sprite's pixels that show, as offsets into the picture and colours. Opaque ones come first. */
interface Stamp {
  offsets: Int32Array;
  colours: Int32Array;
  opaque: number;
}

/** Sprites that reach the canvas together. All places are whole device pixels. */
export interface Batch {
  /** Starts an empty picture, which covers a box. */
  begin(box: Box): this;
  /** `x` and `y` are its corner on the canvas. It may be left out unless all of it is in the box. */
  add(sprite: Sprite, x: number, y: number, opacity: number): void;
  finish(target: Pen): void;
}

export class Crowd implements Batch {
  private pen = penCreate(1, 1);
  private picture = new ImageData(1, 1);
  private pixels = new Int32Array(1);
  private stamps = new WeakMap<Sprite, Stamp>();
  private width = 1;
  private height = 1;
  private left = 0;
  private top = 0;

  begin({ left, top, right, bottom }: Box): this {
    // Rounding up keeps the size steady while the view pans.
    const [width, height] = [right - left, bottom - top].map((side) => 32 * Math.ceil(side / 32));
    if (width !== this.width || height !== this.height) {
      this.pen = penCreate(width, height);
      this.picture = new ImageData(width, height);
      this.pixels = new Int32Array(this.picture.data.buffer);
      this.stamps = new WeakMap();
    }
    Object.assign(this, { left, top, width, height });
    this.pixels.fill(0);
    return this;
  }

  add(sprite: Sprite, x: number, y: number, opacity: number): void {
    const { pixels, width, height } = this;
    const column = x - this.left;
    const row = y - this.top;
    if (column < 0 || row < 0 || column + sprite.width > width || row + sprite.height > height)
      return;
    const { offsets, colours, opaque } = this.stamps.get(sprite) ?? this.cut(sprite);
    const corner = (row * width + column) | 0;
    const solid = opacity === 1 ? opaque : 0;
    const share = (256 * opacity) | 0;
    for (let i = 0; i < solid; i++) pixels[corner + offsets[i]] = colours[i];
    for (let i = solid; i < offsets.length; i++) {
      const at = corner + offsets[i];
      const alpha = ((colours[i] >>> 24) * share) >> 8;
      if (alpha > 0) pixels[at] = over((alpha << 24) | (colours[i] & 0xffffff), pixels[at]);
    }
  }

  finish(target: Pen): void {
    this.pen.putImageData(this.picture, 0, 0);
    target.drawImage(this.pen.canvas, this.left, this.top);
  }

  private cut(sprite: Sprite): Stamp {
    const { pixels, width } = sprite;
    const [solid, sheer]: number[][] = [[], []];
    pixels.forEach((colour, i) => {
      if (colour >>> 24 > NEARLY) (colour >>> 24 >= 255 - NEARLY ? solid : sheer).push(i);
    });
    const order = Int32Array.from([...solid, ...sheer]);
    const stamp = {
      offsets: order.map((i) => Math.floor(i / width) * this.width + (i % width)),
      colours: order.map((i, place) =>
        place < solid.length ? pixels[i] | (255 << 24) : pixels[i],
      ),
      opaque: solid.length,
    };
    this.stamps.set(sprite, stamp);
    return stamp;
  }
}

/** One pixel laid over another. Alpha is the top byte, and red and blue are mixed in one go. */
export function over(upper: number, lower: number): number {
  const upperAlpha = upper >>> 24;
  const alpha = upperAlpha + (((lower >>> 24) * (256 - upperAlpha)) >> 8);
  const share = Math.imul(upperAlpha, RECIPROCALS[alpha]) >> 16;
  const redBlue = Math.imul(upper & 0xff00ff, share) + Math.imul(lower & 0xff00ff, 256 - share);
  const green = Math.imul(upper & 0xff00, share) + Math.imul(lower & 0xff00, 256 - share);
  return (alpha << 24) | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}
