// The one hit test: which figure of a picture is at a pixel.
import type { Point } from "../maths";
import type { Sprite } from "./atlas";

const SOLID = 128; // Shadows are fainter than this.

/** A sprite, and the pixel that its figure stands on. */
export interface Drawn extends Point {
  sprite: Sprite;
}

/** How far a point is from the nearest solid pixel of a figure. Infinity if that is over `slack`. */
function gapTo({ x, y, sprite }: Drawn, point: Point, slack: number): number {
  const { dx, dy, width, height, pixels } = sprite;
  const [column, row] = [Math.floor(point.x - x - dx), Math.floor(point.y - y - dy)];
  let least = Number.POSITIVE_INFINITY;
  for (let j = Math.max(row - slack, 0); j <= Math.min(row + slack, height - 1); j++)
    for (let i = Math.max(column - slack, 0); i <= Math.min(column + slack, width - 1); i++)
      if (pixels[j * width + i] >>> 24 >= SOLID)
        least = Math.min(least, Math.hypot(i - column, j - row));
  return least <= slack ? least : Number.POSITIVE_INFINITY;
}

/** Of figures in the order drawn, the topmost at a point, or else the nearest within `slack` pixels. */
export function hitTest<T extends Drawn>(figures: T[], point: Point, slack: number): T | undefined {
  let nearest: T | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (let i = figures.length - 1; i >= 0 && least > 0; i--) {
    const gap = gapTo(figures[i], point, slack);
    if (gap < least) [nearest, least] = [figures[i], gap];
  }
  return nearest;
}
