// Where animals have lately been on this screen. A crowd has shorter trails, and only for some.
import { clamp, type Point } from "../maths";
import type { Pose } from "./track";

const TICKS_APART = 15;
const LONGEST_GAP = 120; // In ticks. More than this is a jump, and the way between is not known.
const MOST_POINTS = 4000; // In all the trails together, which bounds the time to draw them.
const SHORTEST = 10;
const LONGEST = 40;

export interface Trail {
  species: number;
  /** Oldest first. */
  points: (Point & { tick: number })[];
}

export class Trails {
  /** By the animal's id. */
  all = new Map<number, Trail>();
  private tick = Number.NEGATIVE_INFINITY;
  private branch = 0;

  clear(): void {
    this.all.clear();
    this.tick = Number.NEGATIVE_INFINITY;
  }

  /** Call this whenever the poses have moved. The `chosen` animal always has a trail. */
  follow(poses: Pose[], branch: number, tick: number, chosen: number | null): void {
    if (branch !== this.branch || tick > this.tick + LONGEST_GAP) this.clear();
    this.branch = branch;
    if (tick < this.tick) this.rewind(tick);
    else if (tick >= this.tick + TICKS_APART) this.extend(poses, tick, chosen);
  }

  private rewind(tick: number): void {
    this.tick = tick;
    for (const trail of this.all.values())
      trail.points = trail.points.filter((point) => point.tick <= tick);
  }

  private extend(poses: Pose[], tick: number, chosen: number | null): void {
    const most = MOST_POINTS / SHORTEST;
    // A power of two, so that those who have trails keep them as the crowd grows and shrinks.
    const stride = 2 ** Math.max(Math.ceil(Math.log2(poses.length / most)), 0);
    const some = poses.filter(({ id }) => id % stride === 0 || id === chosen);
    const length = clamp(Math.floor(MOST_POINTS / some.length), SHORTEST, LONGEST);
    this.tick = tick;
    this.all = new Map(
      some.map(({ id, species, x, y }) => {
        const points = [...(this.all.get(id)?.points ?? []), { x, y, tick }].slice(-length);
        return [id, { species, points }];
      }),
    );
  }
}
