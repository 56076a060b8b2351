// A fence or a zone while it is being drawn: freehand in one drag, or by a click for each corner.
import { least } from "d3-array";
import { clamp, distance, nearestOnLine, type Point } from "../maths";
import type { Fence } from "../net/features";
import type { Camera } from "./camera";
import type { Mirror } from "./mirror";
import { Signal } from "./signal";

const MOST_POINTS = 256;
const SNAP = 12; // CSS pixels.
const LEAST_STRIDE = 8; // Between a freehand line's points, in terrain pixels and in CSS pixels.

function nearestWithin(reach: number, to: Point, points: Point[]): Point | undefined {
  const near = points.filter((point) => distance(point, to) <= reach);
  return least(near, (point) => distance(point, to));
}

/** The nearest fence, if one is within reach. */
export function fenceNear(fences: Fence[], at: Point, reach: number): Fence | undefined {
  const gap = ({ from, to }: Fence) => distance(nearestOnLine(from, to, at), at);
  return least(
    fences.filter((it) => gap(it) <= reach),
    gap,
  );
}

export class Sketch {
  points: Point[] = [];
  readonly changed = new Signal();
  /** While the button is down: where the pointer is, and whether this press began the sketch. */
  private held: { at: Point; first: boolean } | null = null;

  constructor(
    private readonly mirror: Mirror,
    private readonly camera: Camera,
    private readonly onFinish: (points: Point[]) => void,
  ) {}

  /** Where a corner would go: on its own start, a post, a fence or the world's edge, if one is near. */
  snapped(at: Point): Point {
    const { size } = this.mirror.ground;
    const { fences } = this.mirror.scene.features;
    const { reach, points } = this;
    const fence = fenceNear(fences, at, reach);
    const toEdge = (value: number) => (value < reach ? 0 : value > size - reach ? size : value);
    return (
      nearestWithin(reach, at, points.length > 2 ? [points[0]] : []) ??
      nearestWithin(
        reach,
        at,
        fences.flatMap(({ from, to }) => [from, to]),
      ) ??
      (fence ? nearestOnLine(fence.from, fence.to, at) : { x: toEdge(at.x), y: toEdge(at.y) })
    );
  }

  /** A second press on the last corner ends it, and one on the first closes it. */
  press(at: Point): void {
    const corner = this.snapped(at);
    const [first, last] = [this.points[0], this.points.at(-1)];
    if (corner !== first && last && distance(corner, last) < this.reach / 2) this.finish();
    else {
      this.held = { at, first: !first };
      this.add(corner);
      if (corner === first) this.finish();
    }
  }

  /** A click that wobbles is not yet a line. */
  drag(to: Point): void {
    if (!this.held) return;
    const { size } = this.mirror.ground;
    const at = { x: clamp(to.x, 0, size), y: clamp(to.y, 0, size) };
    const stride = LEAST_STRIDE / Math.min(this.camera.scale, 1);
    const shortest = this.points.length === 1 || !this.held.first ? stride + this.reach : stride;
    this.held.at = at;
    if (distance(at, this.points[this.points.length - 1]) >= shortest) this.add(at);
  }

  release(): void {
    const { held } = this;
    this.held = null;
    if (!held?.first || this.points.length < 2) return;
    this.add(this.snapped(held.at));
    this.finish();
  }

  /** Takes back the last corner. */
  back(): void {
    this.replace(this.points.slice(0, -1));
  }

  finish(): void {
    const { points } = this;
    this.clear();
    if (points.length > 1) this.onFinish(points);
  }

  clear(): void {
    this.replace([]);
  }

  private get reach(): number {
    return SNAP / this.camera.scale;
  }

  /** A very long line keeps every other point. */
  private add(point: Point): void {
    const full = this.points.length === MOST_POINTS;
    this.points = [...this.points.filter((_, i) => !full || i % 2 === 0), point];
    this.changed.emit();
  }

  private replace(points: Point[]): void {
    Object.assign(this, { points, held: null });
    this.changed.emit();
  }
}
