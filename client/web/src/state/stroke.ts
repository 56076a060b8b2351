// One drag of a brush. It goes to the server in pieces that join end to end, so it has no gaps.
import { distance, type Point } from "../maths";
import type { Edit, Shape } from "../net/protocol.gen";
import type { Gesture } from "./editor";
import type { BrushTool } from "./toolbox";

const PIECE_MS = 70;
const PIECE_POINTS = 256;
const LEAST_MOVE = 0.5; // Terrain pixels.

export interface Brush {
  tool: BrushTool;
  shape: Shape;
  size: number;
  strength: number;
}

export class Stroke {
  /** The part that the server's ground may not show yet, to be drawn in its place. */
  points: Point[];
  finished = false;

  private held = true;
  private busy = false;
  private nextPieceAt = 0;
  /** How many of `points` the server has. */
  private delivered = 0;

  constructor(
    readonly brush: Brush,
    start: Point,
    private readonly gesture: Gesture,
    private readonly now: () => number,
  ) {
    this.points = [start];
    this.poll();
  }

  extend(point: Point): void {
    if (distance(point, this.points[this.points.length - 1]) >= LEAST_MOVE) this.points.push(point);
  }

  release(): void {
    this.held = false;
    this.gesture.end();
  }

  /** Call this often, until the stroke is `finished`. */
  poll(): void {
    if (this.finished || this.busy || this.now() < this.nextPieceAt) return;
    if (this.delivered > 1) {
      this.points.splice(0, this.delivered - 1);
      this.delivered = 1;
    }
    // Held still, a sculpting brush goes on building, and the others act on whatever walks in.
    const repeats = this.held && this.brush.tool.kind !== "biome";
    if (this.points.length > this.delivered || repeats) void this.sendPiece();
    else this.finished = !this.held;
  }

  private async sendPiece(): Promise<void> {
    const piece = this.points.slice(0, PIECE_POINTS);
    this.busy = true;
    this.finished = !(await this.gesture.add(brushEdit(this.brush, piece)));
    this.busy = false;
    this.delivered = piece.length;
    this.nextPieceAt = this.now() + PIECE_MS;
  }
}

function brushEdit({ tool, shape, size, strength }: Brush, path: Point[]): Edit {
  const area = { shape, size, points: path.map(({ x, y }): [number, number] => [x, y]) };
  if (tool.kind === "biome") return { cmd: "paint", biome: tool.name, ...area };
  if (tool.kind === "sculpt") return { cmd: "sculpt", mode: tool.name, strength, ...area };
  return tool.kind === "eraser" ? { cmd: "erase", ...area } : { cmd: "vaccinate", ...area };
}
