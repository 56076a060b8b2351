// In a multitude, each animal is a dot in its own colour, which reads as a map of the herds.
import { type Box, boxHolds, clamp, TURN } from "../maths";
import type { SpeciesRow } from "../net/species";
import { cssColour } from "../state/palette";
import type { Pose } from "../state/track";
import { INK } from "./art";
import { cutOut, type Sprite } from "./atlas";
import { penCreate, type View } from "./view";

// Pictures come back only at a lower number, so that the two do not take turns.
const MOST_PICTURES = 12000;
const FEWEST_DOTS = 11000;
const RADIUS = 2.2; // Terrain pixels, for one animal.
const [LEAST_RADIUS, GREATEST_RADIUS, RIM] = [1.2, 3, 0.7]; // CSS pixels.
const SIZES = 8;

/** It goes by the true number in view, so the look is the same whether or not that is a sample. */
export function dotsWanted(poses: Pose[], visible: Box, shown: boolean): boolean {
  let count = 0;
  for (const { x, y, weight } of poses) if (boxHolds(visible, x, y)) count += weight;
  return count > (shown ? FEWEST_DOTS : MOST_PICTURES);
}

/** Which of a species' dots stands for so many animals. Each is for twice as many as the last. */
export function dotSize(weight: number): number {
  return clamp(31 - Math.clz32(weight), 0, SIZES - 1);
}

/** A dot's area is that of its animals, within what can be seen and told apart. */
export function dotsOf({ dot }: SpeciesRow, view: Pick<View, "scale" | "density">): Sprite[] {
  const { scale, density } = view;
  const colour = cssColour(dot);
  return Array.from({ length: SIZES }, (_, size) => {
    const wanted = RADIUS * scale * 2 ** (size / 2);
    const radius = clamp(wanted, LEAST_RADIUS * density, GREATEST_RADIUS * density);
    const middle = Math.ceil(radius + RIM * density);
    const pen = penCreate(2 * middle, 2 * middle, { willReadFrequently: true });
    const disc = (reach: number, fill: string) => {
      pen.beginPath();
      pen.arc(middle, middle, reach, 0, TURN);
      pen.fillStyle = fill;
      pen.fill();
    };
    disc(radius + RIM * density, colour === INK ? "#ffffff99" : `${INK}99`);
    disc(radius, colour);
    return cutOut(pen.getImageData(0, 0, 2 * middle, 2 * middle), middle, middle);
  });
}
