// Draws the animals' trails, each in its species' colour and fading with age.
import type { Point } from "../maths";
import type { Mirror } from "../state/mirror";
import { cssColour } from "../state/palette";
import type { Trails } from "../state/trails";
import { PAPER } from "./art";
import { inWorld, type Pen, type View } from "./view";

const FADES = [0.3, 0.6, 0.95]; // For the oldest part of a trail, and on to the newest.
// With no graphics card, a line of one device pixel is many times quicker than a wider one. So a
// trail is three thin ones, this far apart. The pale one shows it on ground of its own colour.
const STRANDS = [
  { dx: -0.9, dy: -0.9, colour: PAPER },
  { dx: 0.5, dy: -0.2 },
  { dx: -0.2, dy: 0.5 },
];

export function drawTrails(pen: Pen, view: View, mirror: Mirror, { all }: Trails): void {
  const { tables, motion, ground } = mirror;
  const paths = tables.species.map(() => FADES.map(() => new Path2D()));
  for (const pose of motion.poses) {
    const points: Point[] | undefined = all.get(pose.id)?.points;
    points?.forEach((from, i) => {
      const to = points[i + 1] ?? pose;
      const overSeam = Math.abs(to.x - from.x) + Math.abs(to.y - from.y) > ground.size / 2;
      if (overSeam) return;
      const path = paths[pose.species][Math.ceil(((i + 1) * FADES.length) / points.length) - 1];
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    });
  }
  inWorld(pen, view, () => {
    pen.lineCap = "butt";
    pen.lineWidth = 0.99 / view.scale;
    paths.forEach((parts, species) => {
      parts.forEach((path, age) => {
        pen.globalAlpha = FADES[age];
        for (const { dx, dy, colour } of STRANDS) {
          pen.strokeStyle = colour ?? cssColour(tables.species[species].colour);
          pen.setTransform(view.scale, 0, 0, view.scale, view.left + dx, view.top + dy);
          pen.stroke(path);
        }
      });
    });
  });
}
