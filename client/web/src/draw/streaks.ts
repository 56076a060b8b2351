// The streaks that show which way water flows. They depend only on the time shown, so they stop
// when the world does, and run backwards in a rewind.
import { scatter, wrap } from "../maths";
import type { Mirror } from "../state/mirror";
import { STILL_SLOPE } from "./texture";
import { inWorld, type Pen, type View } from "./view";

const SPACING = 24; // CSS pixels at the least.
const LIFE_SECONDS = 1.6;
const FLOW_PER_SLOPE = 60; // As in the model, in pixels a second.
const FASTEST_FLOW = 15;

export function drawStreaks(
  pen: Pen,
  view: View,
  { ground, tables }: Mirror,
  seconds: number,
): void {
  const flowsAt = (x: number, y: number) => tables.biomes[ground.biomeAt(x, y)].flows;
  inWorld(pen, view, (pixel) => {
    const spacing = Math.max(Math.ceil((SPACING * pixel) / 4) * 4, 12);
    const size = spacing / 20;
    const first = (at: number) => Math.max(Math.floor(at / spacing) - 1, 0);
    const end = (at: number) => Math.min(at / spacing + 1, ground.size / spacing);
    pen.fillStyle = "#ffffff";
    for (let row = first(view.visible.top); row < end(view.visible.bottom); row++) {
      for (let column = first(view.visible.left); column < end(view.visible.right); column++) {
        const cycle = seconds / LIFE_SECONDS + scatter(column, row, 0);
        const homeX = (column + scatter(column, row, 2 * Math.floor(cycle) + 1)) * spacing;
        const homeY = (row + scatter(column, row, 2 * Math.floor(cycle) + 2)) * spacing;
        if (!flowsAt(homeX, homeY)) continue;
        const slope = ground.slopeAt(homeX, homeY);
        const steepness = Math.hypot(slope.x, slope.y);
        if (steepness <= STILL_SLOPE) continue;

        const speed = Math.min(steepness * FLOW_PER_SLOPE, FASTEST_FLOW);
        const [dx, dy] = [-slope.x / steepness, -slope.y / steepness];
        const age = wrap(cycle, 1);
        const drift = (age - 0.5) * LIFE_SECONDS * speed;
        const [x, y] = [homeX + dx * drift, homeY + dy * drift];
        const length = (4 + speed / 2) * size;
        if (!flowsAt(x, y) || !flowsAt(x - dx * length, y - dy * length)) continue;
        // A drop with a blunt head and a fine tail, which reads even in a still picture.
        const half = Math.max(0.9 * size, pixel);
        pen.globalAlpha = 0.7 * Math.sin(Math.PI * age);
        pen.beginPath();
        pen.moveTo(x + dx * half, y + dy * half);
        pen.lineTo(x - dy * half, y + dx * half);
        pen.lineTo(x - dx * length, y - dy * length);
        pen.lineTo(x + dy * half, y - dx * half);
        pen.fill();
      }
    }
  });
}
