// Reads the plain parts of frame and ground data: see docs/frames.md for the terms.

/** The server has sent something that the protocol does not allow. */
export class ProtocolError extends Error {}

/** Returns `index`, unless it is beyond `count` such things, where that is known. */
export function indexBelow(count: number | undefined, index: number, thing: string): number {
  if (count !== undefined && index >= count)
    throw new ProtocolError(`There is no ${thing} ${index}`);
  return index;
}

export function unzigzag(value: number): number {
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

/** Each method throws ProtocolError if the data ends too soon. */
export class Reader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    this.need(1);
    return this.bytes[this.at++];
  }

  signedByte(): number {
    return (this.byte() << 24) >> 24;
  }

  varint(): number {
    let value = 0;
    for (let weight = 1; weight <= Number.MAX_SAFE_INTEGER; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new ProtocolError("A number in the data is too long");
  }

  /** A varint of up to 64 bits, as the places of those that are set. */
  bits(): number[] {
    const places: number[] = [];
    for (let first = 0; first < 64; first += 7) {
      const byte = this.byte();
      for (let bit = 0; bit < 7; bit++) if ((byte >> bit) & 1) places.push(first + bit);
      if (byte < 128) return places;
    }
    throw new ProtocolError("A number in the data is too long");
  }

  /** Reads a count, and then that many. */
  varints(): number[] {
    const values: number[] = [];
    for (let left = this.varint(); left > 0; left--) values.push(this.varint());
    return values;
  }

  signed(): number {
    return unzigzag(this.varint());
  }

  float(): number {
    const { buffer, byteOffset } = this.take(4);
    const value = new DataView(buffer, byteOffset, 4).getFloat32(0, true);
    if (!Number.isFinite(value)) throw new ProtocolError("A number in the data is not finite");
    return value;
  }

  sized(): Reader {
    return new Reader(this.take(this.varint()));
  }

  rest(): Uint8Array {
    return this.take(this.bytes.length - this.at);
  }

  /** Reads a count, and then that many items that each start with a gap. */
  rising(readItem: (value: number) => void): void {
    let value = 0;
    for (let left = this.varint(); left > 0; left--) {
      value += this.varint();
      readItem(value);
    }
  }

  /** Reads to the end, as pairs of a varint and a sized body. */
  *sections(): Generator<[number, Reader]> {
    while (!this.done) yield [this.varint(), this.sized()];
  }

  take(count: number): Uint8Array {
    this.need(count);
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  private need(count: number): void {
    if (this.at + count > this.bytes.length) throw new ProtocolError("The data ends too soon");
  }
}
