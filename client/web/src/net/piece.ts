// One piece of ground as it was sent, and the value that it gives each pixel.
import { type Box, boxGrown, clamp, mix } from "../maths";

/** A square of samples, `step` pixels apart, the first of which is at `left` and `top`. */
export class Piece {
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
