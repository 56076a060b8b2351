// The animal that the user has picked out, and whether the camera follows it.
import type { Mirror } from "./mirror";
import { Signal } from "./signal";
import type { Pose } from "./track";

export class Selection {
  id: number | null = null;
  following = false;
  readonly changed = new Signal();

  constructor(private readonly mirror: Mirror) {}

  /** Undefined while the animal is not in the picture: it may be eaten, or not yet born. */
  get pose(): Pose | undefined {
    return this.id === null ? undefined : this.mirror.motion.poses.find(({ id }) => id === this.id);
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
