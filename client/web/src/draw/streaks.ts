// The streaks that show which way water flows. They depend only on the time shown, so they stop
// when the world does, and run backwards in a rewind.
import { type Point, scatter, TURN, wrap } from "../maths";
import type { Mirror } from "../state/mirror";
import { cutOut, type Sprite } from "./atlas";
import { STILL_SLOPE } from "./texture";
import { penCreate, type View } from "./view";

const SPACING = 24; // CSS pixels at the least.
const LIFE_SECONDS = 1.6;
const FLOW_PER_SLOPE = 60; // As in the model, in pixels a second.
const FASTEST_FLOW = 15;
const DIRECTIONS = 32;
const SPEED_STEP = 5; // Between one length of sprite and the next.

type Scale = Pick<View, "scale" | "density">;

/** The place is that of its head. */
export interface Streak extends Point {
  heading: number;
  speed: number;
  opacity: number;
}

/** These two are in terrain pixels. */
const spacingOf = ({ scale, density }: Scale) =>
  Math.max(Math.ceil((SPACING * density) / scale / 4) * 4, 12);
const lengthOf = (speed: number, spacing: number) => ((4 + speed / 2) * spacing) / 20;

export function streaksIn(view: View, { ground, tables }: Mirror, seconds: number): Streak[] {
  const flowsAt = (x: number, y: number) =>
    tables.biomes[ground.biomeAt(x, y)].flows &&
    Math.min(x, y) >= 0 &&
    Math.max(x, y) < ground.size;
  const spacing = spacingOf(view);
  const first = (at: number) => Math.max(Math.floor(at / spacing) - 1, 0);
  const end = (at: number) => Math.min(at / spacing + 1, ground.size / spacing);
  const streaks: Streak[] = [];
  for (let row = first(view.visible.top); row < end(view.visible.bottom); row++) {
    for (let column = first(view.visible.left); column < end(view.visible.right); column++) {
      const cycle = seconds / LIFE_SECONDS + scatter(column, row, 0);
      const homeX = (column + scatter(column, row, 2 * Math.floor(cycle) + 1)) * spacing;
      const homeY = (row + scatter(column, row, 2 * Math.floor(cycle) + 2)) * spacing;
      if (!flowsAt(homeX, homeY)) continue;
      const slope = ground.slopeAt(homeX, homeY);
      const steepness = Math.sqrt(slope.x ** 2 + slope.y ** 2);
      if (steepness <= STILL_SLOPE) continue;

      const speed = Math.min(steepness * FLOW_PER_SLOPE, FASTEST_FLOW);
      const [dx, dy] = [-slope.x / steepness, -slope.y / steepness];
      const age = wrap(cycle, 1);
      const drift = (age - 0.5) * LIFE_SECONDS * speed;
      const [x, y] = [homeX + dx * drift, homeY + dy * drift];
      const length = lengthOf(speed, spacing);
      if (!flowsAt(x, y) || !flowsAt(x - dx * length, y - dy * length)) continue;
      const opacity = 0.7 * Math.sin(Math.PI * age);
      streaks.push({ x, y, heading: Math.atan2(dy, dx), speed, opacity });
    }
  }
  return streaks;
}

/** At one scale, each drawn when it is first wanted. */
export class StreakSprites {
  private readonly known = new Map<number, Sprite>();

  constructor(private readonly view: Scale) {}

  spriteOf({ heading, speed }: Streak): Sprite {
    const direction = wrap(Math.round((heading / TURN) * DIRECTIONS), DIRECTIONS);
    const steps = Math.round(speed / SPEED_STEP);
    const key = steps * DIRECTIONS + direction;
    const sprite = this.known.get(key) ?? this.draw(direction / DIRECTIONS, steps * SPEED_STEP);
    this.known.set(key, sprite);
    return sprite;
  }

  /** A drop with a blunt head and a fine tail, which reads even in a still picture. */
  private draw(turns: number, speed: number): Sprite {
    const { scale, density } = this.view;
    const spacing = spacingOf(this.view);
    const length = lengthOf(speed, spacing) * scale;
    const half = Math.max(0.045 * spacing * scale, density);
    const middle = Math.ceil(length) + 1;
    const pen = penCreate(2 * middle, 2 * middle, { willReadFrequently: true });
    pen.translate(middle, middle);
    pen.rotate(turns * TURN);
    pen.moveTo(half, 0);
    pen.lineTo(0, half);
    pen.lineTo(-length, 0);
    pen.lineTo(0, -half);
    pen.fillStyle = "#ffffff";
    pen.fill();
    return cutOut(pen.getImageData(0, 0, 2 * middle, 2 * middle), middle, middle);
  }
}
