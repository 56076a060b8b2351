// The range decoder and its adaptive models: "Coded numbers" in docs/frames.md.
import { ProtocolError } from "./reader";

export const SYMBOLS = 16;
const TOTAL = 32768;
const PLAIN_SYMBOLS = 8;
const EXTRA_BITS = [1, 2, 3, 4, 5, 7, 10, 16];
const EXTRA_BASE = [8, 10, 14, 22, 38, 70, 198, 1222];

/** For each symbol, how much of the total lies below it. */
export type Model = Uint16Array;

const FRESH = Uint16Array.from({ length: SYMBOLS + 1 }, (_, i) => TOTAL - (TOTAL >> i));

export function freshModels(count: number): Model[] {
  return Array.from({ length: count }, () => FRESH.slice());
}

export class RangeDecoder {
  private range = 2 ** 32 - 1;
  private code = 0;
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {
    for (let i = 0; i < 4; i++) this.shiftIn();
  }

  read(below: Model): number {
    const unit = Math.floor(this.range / TOTAL);
    const target = Math.floor(this.code / unit);
    let symbol = 0;
    while (symbol < SYMBOLS - 1 && below[symbol + 1] <= target) symbol++;
    this.take(unit, below[symbol], below[symbol + 1] - below[symbol]);
    for (let i = 1; i < SYMBOLS; i++) {
      below[i] += ((i <= symbol ? i : TOTAL - SYMBOLS + i) - below[i]) >> 6;
    }
    return symbol < PLAIN_SYMBOLS ? symbol : this.readLarge(symbol - PLAIN_SYMBOLS);
  }

  private readLarge(bracket: number): number {
    const unit = Math.floor(this.range / 2 ** EXTRA_BITS[bracket]);
    const extra = Math.floor(this.code / unit);
    if (extra >= 2 ** EXTRA_BITS[bracket])
      throw new ProtocolError("A coded number is out of range");
    this.take(unit, extra, 1);
    return EXTRA_BASE[bracket] + extra;
  }

  private take(unit: number, from: number, width: number): void {
    if (width <= 0) throw new ProtocolError("A model in the data does not rise");
    this.code -= unit * from;
    for (this.range = unit * width; this.range < 2 ** 24; this.range *= 256) this.shiftIn();
  }

  private shiftIn(): void {
    this.code = this.code * 256 + (this.at < this.bytes.length ? this.bytes[this.at++] : 0);
  }
}
