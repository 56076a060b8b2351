// The small marks that a map-maker scatters over each biome, so that none is known by colour alone.
import { scatter } from "../maths";
import type { Mirror } from "../state/mirror";
import type { Pane } from "./samples";
import type { Pen } from "./view";

const SPACING = 24; // Terrain pixels, at 1×.
const RADIUS = 5; // No mark reaches further from its middle.

const MARKS: Record<string, { path: string; colour: string }> = {
  grass: { path: "M-1.3 1.5L-2.6-1M0 1.5V-2.2M1.3 1.5L2.6-1", colour: "#24512b55" },
  sand: { path: "M-4 .8Q-1-2 3 .2M-2 2.6h.1M1 2.9h.1M3.8 2.3h.1", colour: "#8a5a2066" },
  snow: { path: "M0-2.4V2.4M-2.1-1.2L2.1 1.2M-2.1 1.2L2.1-1.2", colour: "#6f88b066" },
  rock: { path: "M-3.6 1.6L-1.4-1.8L.8 1.6M.2-.2L1.8-1.2L3.6 1.6", colour: "#2b223355" },
  ice: { path: "M-3.4 2L1-2.6M-.2 2.4L2.8-.8", colour: "#3485b366" },
  water: { path: "M-4 0Q-2 2 0 0Q2 2 4 0", colour: "#ffffff66" },
};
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
  const paths = tables.biomes.map(({ name }) => new Path2D(MARKS[name]?.path));
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.lineWidth = Math.min(0.8, (2.2 * pane.density) / scale);
  for (let row = cellOf(top, -reach); row <= cellOf(top + side, reach); row++) {
    for (let column = cellOf(left, -reach); column <= cellOf(left + side, reach); column++) {
      if (scatter(column, row, 0) < 0.35) continue;
      const x = (column + 0.15 + 0.7 * scatter(column, row, 1)) * spacing;
      const y = (row + 0.15 + 0.7 * scatter(column, row, 2)) * spacing;
      const biome = ground.biomeAt(x, y);
      const { name, flows } = tables.biomes[biome];
      const around = [-reach, reach].flatMap((d) => [
        ground.biomeAt(x + d, y),
        ground.biomeAt(x, y + d),
      ]);
      const slope = ground.slopeAt(x, y);
      if (around.some((other) => other !== biome)) continue;
      if (flows && Math.hypot(slope.x, slope.y) > STILL_SLOPE) continue;
      pen.setTransform(scale * size, 0, 0, scale * size, x * scale - left, y * scale - top);
      pen.strokeStyle = MARKS[name]?.colour;
      pen.stroke(paths[biome]);
    }
  }
  pen.resetTransform();
}
