// What an animal can sense of others, as the model has it: see common/senses.h.
import type { Point } from "../maths";
import type { Param } from "../net/protocol.gen";
import { ownValue } from "./genes";
import type { Mirror } from "./mirror";
import type { Pose } from "./track";

const ALARM_RANGE = 150;

export function paramOf({ tables, scene }: Mirror, species: number, name: Param): number {
  return scene.settings.params[species]?.[tables.params.findIndex((it) => it.name === name)] ?? 0;
}

export class Senses {
  readonly range: number;
  /** Radians to each side of its heading. */
  readonly spread: number;
  private readonly ranges: number[];
  /** The world's size if it wraps, or else Infinity. */
  private readonly period: number;

  constructor(
    mirror: Mirror,
    readonly pose: Pose,
  ) {
    const { tables, scene, ground } = mirror;
    const { flees, traits } = tables.species[pose.species];
    this.range = ownValue(mirror, pose, "flockmate-range");
    this.spread = (ownValue(mirror, pose, "view-angle") * Math.PI) / 180;
    const alarm = traits.includes("nests") ? this.range : Math.max(this.range, ALARM_RANGE);
    this.ranges = tables.species.map(({ name }) => (flees.includes(name) ? alarm : this.range));
    this.period =
      tables.edges[scene.settings.edge]?.name === "wrap" ? ground.size : Number.POSITIVE_INFINITY;
  }

  /** With no species, it is anything but an animal. */
  reach(at: Point, species = -1): boolean {
    const { pose, period } = this;
    const shortest = (gap: number) =>
      Math.abs(gap) > period / 2 ? gap - Math.sign(gap) * period : gap;
    const [x, y] = [shortest(at.x - pose.x), shortest(at.y - pose.y)];
    const distance = Math.hypot(x, y);
    const ahead = x * Math.cos(pose.heading) + y * Math.sin(pose.heading);
    return (
      distance < (this.ranges[species] ?? this.range) &&
      (this.spread >= Math.PI || ahead >= Math.cos(this.spread) * distance)
    );
  }
}
