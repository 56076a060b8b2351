// What a room can ask of whatever is drawing it.
import type { Point } from "../maths";

export interface Target {
  kind: "animal" | "obstacle";
  id: number;
}

export interface Screen {
  /** What the tool in hand would pick at a point of the world, going by the last picture. */
  targetAt(point: Point): Target | undefined;
  /** Draws the moment in view whole, however long that takes, and with no pointer on it. */
  finish(): HTMLCanvasElement;
}
