// Draws the ground from cached squares, and repaints a few of them in each frame as needed.
// Until a square is ready, a picture at another scale stands in for it.
import { type Box, boxGrown } from "../maths";
import type { Mirror } from "../state/mirror";
import { SHADING_REACH, Shader } from "./shading";
import { drawTexture, textureReach } from "./texture";
import { type Pen, penCreate, type View } from "./view";

const SIDE = 128; // Of a square, in device pixels.
const OVERVIEW_SIDE = 384;
const SPARE_SQUARES = 128; // Kept beyond those in view.

interface Square {
  pen: Pen;
  stale: boolean;
}

/** The ground at one scale. */
class GroundCache {
  /** By row × 65536 + column, with those painted longest ago first. */
  readonly squares = new Map<number, Square>();

  constructor(
    readonly side: number,
    readonly scale: number,
    readonly density: number,
  ) {}

  /** The squares that a box of terrain pixels touches. */
  keys(box: Box): number[] {
    const last = Math.ceil(this.side / SIDE) - 1;
    const index = (at: number) => Math.floor((at * this.scale) / SIDE);
    const keys: number[] = [];
    for (let row = Math.max(index(box.top), 0); row <= Math.min(index(box.bottom), last); row++) {
      for (
        let column = Math.max(index(box.left), 0);
        column <= Math.min(index(box.right), last);
        column++
      ) {
        keys.push(row * 65536 + column);
      }
    }
    return keys;
  }

  spoil(box: Box): void {
    const reach = Math.max(SHADING_REACH / Math.min(this.scale, 1), textureReach(this));
    for (const key of this.keys(boxGrown(box, reach))) {
      const square = this.squares.get(key);
      if (square) square.stale = true;
    }
  }

  draw(pen: Pen, view: View): void {
    pen.imageSmoothingEnabled = view.side !== this.side;
    const place = (index: number) => Math.round((index * SIDE * view.side) / this.side);
    for (const key of this.keys(inView(view))) {
      const square = this.squares.get(key);
      if (!square) continue;
      const [column, row] = [key & 65535, key >> 16];
      const [x, y] = [place(column), place(row)];
      pen.drawImage(
        square.pen.canvas,
        view.left + x,
        view.top + y,
        place(column + 1) - x,
        place(row + 1) - y,
      );
    }
  }
}

function inView(view: View): Box {
  return boxGrown(view.visible, 1 / view.scale);
}

export class Terrain {
  private readonly shader: Shader;
  private readonly pixels = new ImageData(SIDE, SIDE);
  private readonly overview: GroundCache;
  private previous: GroundCache | null = null;
  private current: GroundCache;

  constructor(private readonly mirror: Mirror) {
    this.shader = new Shader(mirror.ground, mirror.tables.biomes, mirror.grazing);
    this.overview = new GroundCache(OVERVIEW_SIDE, OVERVIEW_SIDE / mirror.ground.size, 0.5);
    this.current = this.overview;
  }

  /** Takes note that the ground has changed within a box. */
  spoil(box: Box): void {
    this.overview.spoil(box);
    this.current.spoil(box);
  }

  /**
   * Paints for up to `budgetMs`, and returns whether that changed the picture. Unless the view is
   * `steady`, it is not worth starting on a new scale.
   */
  paint(view: View, steady: boolean, budgetMs: number): boolean {
    if (steady && (view.side !== this.current.side || view.density !== this.current.density)) {
      this.previous = this.current;
      this.current = new GroundCache(view.side, view.scale, view.density);
    }
    const { overview, current } = this;
    const { size } = this.mirror.ground;
    const deadline = performance.now() + budgetMs;
    const wanted = steady ? current.keys(inView(view)) : [];
    const whole = overview.keys({ left: 0, top: 0, right: size, bottom: size });
    const first = overview.squares.size === 0;
    if (first) this.refresh(overview, whole, Number.POSITIVE_INFINITY);
    if (this.refresh(current, wanted, deadline)) {
      this.evict(wanted);
      return true;
    }
    if (steady) this.previous = null;
    return this.refresh(overview, whole, 0) || first;
  }

  draw(pen: Pen, view: View): void {
    const { current } = this;
    if (current.keys(inView(view)).some((key) => !current.squares.has(key))) {
      this.overview.draw(pen, view);
      this.previous?.draw(pen, view);
    }
    current.draw(pen, view);
  }

  /** Paints at least one square, if any needs it, and takes turns so that none is starved. */
  private refresh(cache: GroundCache, keys: number[], deadline: number): boolean {
    const missing = keys.filter((key) => !cache.squares.has(key));
    const stale = [...cache.squares].filter(([key, square]) => square.stale && keys.includes(key));
    const due = [...missing, ...stale.map(([key]) => key)];
    for (const key of due) {
      this.paintSquare(cache, key);
      if (performance.now() >= deadline) break;
    }
    return due.length > 0;
  }

  private paintSquare({ squares, scale, density }: GroundCache, key: number): void {
    const pen = squares.get(key)?.pen ?? penCreate(SIDE, SIDE, { alpha: false });
    const pane = {
      left: (key & 65535) * SIDE,
      top: (key >> 16) * SIDE,
      side: SIDE,
      scale,
      density,
    };
    this.shader.shade(pane, this.pixels.data);
    pen.putImageData(this.pixels, 0, 0);
    drawTexture(pen, this.mirror, pane);
    squares.delete(key);
    squares.set(key, { pen, stale: false });
  }

  private evict(wanted: number[]): void {
    const { squares } = this.current;
    for (const key of squares.keys()) {
      if (squares.size <= wanted.length + SPARE_SQUARES) return;
      if (!wanted.includes(key)) squares.delete(key);
    }
  }
}
