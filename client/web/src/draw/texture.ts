// The small marks that a map-maker scatters over each biome, so that none is known by colour alone.
import { scatter } from "../maths";
import type { Mirror } from "../state/mirror";
import { cssColour } from "../state/palette";
import type { Pane } from "./samples";
import type { Pen } from "./view";

const SPACING = 24; // Terrain pixels, at 1×.
const RADIUS = 5; // No mark reaches further from its middle.

/** Steeper water has moving streaks in place of marks. */
export const STILL_SLOPE = 0.02;

/** Marks grow when the map is small, so that they stay in sight. */
function markSize({ scale, density }: Pick<Pane, "scale" | "density">): number {
  return Math.max(density / scale, 1);
}

/** How far a change to the ground can alter the marks, in terrain pixels. */
export function textureReach(pane: Pick<Pane, "scale" | "density">): number {
  return 2 * RADIUS * markSize(pane);
}

export function drawTexture(pen: Pen, { ground, tables }: Mirror, pane: Pane): void {
  const { left, top, side, scale } = pane;
  const size = markSize(pane);
  const spacing = SPACING * size;
  const reach = RADIUS * size;
  const cellOf = (pixel: number, margin: number) => Math.floor((pixel / scale + margin) / spacing);
  const paths = tables.biomes.map(({ mark }) => new Path2D(mark));
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.lineWidth = Math.min(0.8, (2.2 * pane.density) / scale);
  for (let row = cellOf(top, -reach); row <= cellOf(top + side, reach); row++) {
    for (let column = cellOf(left, -reach); column <= cellOf(left + side, reach); column++) {
      if (scatter(column, row, 0) < 0.35) continue;
      const x = (column + 0.15 + 0.7 * scatter(column, row, 1)) * spacing;
      const y = (row + 0.15 + 0.7 * scatter(column, row, 2)) * spacing;
      const biome = ground.biomeAt(x, y);
      const { mark_colour, flows } = tables.biomes[biome];
      const around = [-reach, reach].flatMap((d) => [
        ground.biomeAt(x + d, y),
        ground.biomeAt(x, y + d),
      ]);
      const slope = ground.slopeAt(x, y);
      if (around.some((other) => other !== biome)) continue;
      if (flows && Math.hypot(slope.x, slope.y) > STILL_SLOPE) continue;
      pen.setTransform(scale * size, 0, 0, scale * size, x * scale - left, y * scale - top);
      pen.strokeStyle = `${cssColour(mark_colour & 0xffffff)}${(mark_colour >>> 24).toString(16)}`;
      pen.stroke(paths[biome]);
    }
  }
  pen.resetTransform();
}
