// Reads the squares of heights and of biomes that ground data is made of: docs/frames.md.
import { freshModels, RangeDecoder } from "./coder";
import { indexBelow } from "./nonsense";
import { type Reader, unzigzag } from "./reader";

export function readBiomes(body: Reader, side: number, biomeCount = 256): Uint16Array {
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
