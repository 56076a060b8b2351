// The map's border: a paper margin and a chequered line, with a bar for every 32 terrain pixels.
import { INK, PAPER } from "./art";
import type { Pen, View } from "./view";

const BAR = 32;
const LEAST_BAR = 24; // CSS pixels.

export function drawBorder(pen: Pen, view: View): void {
  const { left, top, side, density } = view;
  const [hair, band] = [Math.max(Math.round(density), 1), Math.round(4 * density)];
  const frame = (inner: number, width: number, colour: string) => {
    const outer = inner + width;
    pen.fillStyle = colour;
    for (const offset of [-outer, side + inner]) {
      pen.fillRect(left - outer, top + offset, side + 2 * outer, width);
      pen.fillRect(left + offset, top - inner, width, side + 2 * inner);
    }
  };
  frame(0, 2 * hair + band, INK);
  frame(2 * hair + band, band, PAPER);
  frame(2 * hair + 2 * band, hair, `${INK}40`);

  let bar = BAR * view.scale;
  while (bar < LEAST_BAR * density) bar *= 2;
  pen.fillStyle = PAPER;
  for (let along = 0; along < side - 1; along += 2 * bar) {
    const [from, length] = [Math.round(along), Math.round(Math.min(bar, side - along))];
    for (const offset of [-hair - band, side + hair]) {
      pen.fillRect(left + from, top + offset, length, band);
      pen.fillRect(left + offset, top + from, band, length);
    }
  }
}
