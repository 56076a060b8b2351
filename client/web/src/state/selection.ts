// The animal that the user has picked out, and whether the camera follows it.
import type { Point } from "../maths";
import type { Mirror } from "./mirror";
import { Signal } from "./signal";
import type { Pose } from "./track";

const LIFT = 0.5; // A walker's picture stands on its position, and its middle is this many sizes up.

export class Selection {
  id: number | null = null;
  following = false;
  readonly changed = new Signal();

  constructor(private readonly mirror: Mirror) {}

  /** Undefined while the animal is not in the picture: it may be eaten, or not yet born. */
  get pose(): Pose | undefined {
    return this.id === null ? undefined : this.mirror.motion.poses.find(({ id }) => id === this.id);
  }

  /** The animal whose picture is nearest to a point, if one is within `slack` terrain pixels. */
  animalNear(point: Point, slack: number): Pose | undefined {
    let nearest: Pose | undefined;
    let least = slack;
    for (const pose of this.mirror.motion.poses) {
      const { size, traits } = this.mirror.tables.species[pose.species];
      const lift = traits.includes("flies") ? 0 : LIFT * size;
      const gap = Math.hypot(pose.x - point.x, pose.y - lift - point.y) - 0.7 * size;
      if (gap < least) [nearest, least] = [pose, gap];
    }
    return nearest;
  }

  select(id: number | null): void {
    this.id = id;
    this.follow(this.following);
  }

  /** Goes round the animals in order of id. */
  selectNext(): void {
    const ids = this.mirror.motion.poses.map(({ id }) => id).sort((a, b) => a - b);
    this.select(ids.find((id) => id > (this.id ?? -1)) ?? ids[0] ?? null);
  }

  follow(wanted: boolean): void {
    this.following = wanted && this.id !== null;
    this.changed.emit();
  }
}
