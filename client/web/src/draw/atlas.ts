// Every figure, drawn once for each pose at the size in use. Copying those to whole device pixels
// is several times quicker than scaling and turning each one as it is needed.
import { type Point, TURN } from "../maths";
import type { Site } from "../net/features";
import type { SpeciesRow } from "../net/species";
import type { BiomeRow, ObstacleRow } from "../net/tables";
import { animalArt, INK, PAPER, type Pictures, waypointArt } from "./art";
import { type Pen, penCreate } from "./view";

export const FRAMES = 4;
/** A walker's tilts, in radians, from heading up the map to heading down it. */
export const TILTS = [-0.28, -0.14, 0, 0.14, 0.28];
export const DIRECTIONS = 24;

const MOST_SHEETS = 1024; // More than one world needs. Designs that have gone leave theirs behind.
const BOX = 64; // The side of every drawing, in its own units.
// The width of that box in terrain pixels, and the points of it that stand on a figure's place.
const WAYPOINT_WIDTH = 32;
const NEST_WIDTH = 26;
const BADGE_WIDTH = 10;
const WIDEST_PILE = 40;
export const LOAD_WIDTH = 4;
const MIDDLE = { x: 32, y: 32 };
const FEET = { x: 32, y: 56 };
const TIP = { x: 32, y: 62 };

/** A picture, and where its corner goes from the figure's place. In device pixels. */
export interface Sprite {
  image: HTMLCanvasElement | ImageBitmap;
  /** The same picture, in rows of RGBA. */
  pixels: Int32Array;
  width: number;
  height: number;
  dx: number;
  dy: number;
}

interface Figure {
  art: string;
  width: number;
  anchor: Point;
  /** Whether it must match its footprint at every zoom. */
  toScale?: boolean;
  angle?: number;
  mirrored?: boolean;
  /** A walker has a shadow at its feet, and a flier's shadow is a figure of its own. */
  look?: "walker" | "flier" | "shadow";
}

/**
 * Animals and waypoints change size less than the map does. So they can still be named when it is
 * small, and a herd opens up when it is large. This is their size, as a share of the true one.
 */
export function symbolGrowth({ scale, density }: { scale: number; density: number }): number {
  return (density / scale) ** 0.25;
}

/** In terrain pixels. A pile's area goes by its loads. */
export function siteWidth({ kind, loads }: Pick<Site, "kind" | "loads">): number {
  return kind === "nest" ? NEST_WIDTH : Math.min(Math.round(7 + Math.sqrt(loads)), WIDEST_PILE);
}

export class Atlas {
  private readonly caches = new Map<string, Sprite[]>();
  /** Sheets of other scales, which stand in until there has been time to draw them at this one. */
  private readonly former: Map<string, Sprite[]>;
  private spareMs = 0;
  /** Some sheet of another scale has been used in this frame. */
  unfinished = false;

  /** `scale` is in device pixels to a terrain pixel, and `density` to a CSS pixel. */
  constructor(
    private readonly pictures: Pictures,
    readonly scale: number,
    readonly density: number,
    last?: Atlas,
  ) {
    this.former = new Map(last && [...last.former, ...last.caches].slice(-MOST_SHEETS));
  }

  beginFrame(budgetMs: number): void {
    this.spareMs = budgetMs;
    this.unfinished = false;
  }

  /**
   * By stance, then by frame. Seen from above, a stance is a direction, clockwise from the right.
   * From the side, it is a facing (right, then left) and a tilt. Empty until its drawings are ready.
   */
  animal(row: SpeciesRow, shadow = false): Sprite[] {
    const {
      look: { above },
      picture_width: width,
      traits,
    } = row;
    const look = shadow
      ? "shadow"
      : traits.includes("flies")
        ? "flier"
        : above
          ? undefined
          : "walker";
    return this.cache(`${animalArt(row)} ${width} ${look}`, () => {
      const stances = above
        ? Array.from({ length: DIRECTIONS }, (_, i) => ({ angle: (i * TURN) / DIRECTIONS }))
        : [false, true].flatMap((mirrored) => TILTS.map((angle) => ({ angle, mirrored })));
      const anchor = look === "walker" ? FEET : MIDDLE;
      return stances.flatMap((stance) =>
        Array.from({ length: FRAMES }, (_, i) => ({
          art: animalArt(row, i),
          width,
          anchor,
          look,
          ...stance,
        })),
      );
    });
  }

  /** By the biome under it. */
  obstacle({ name, picture_width, picture_foot }: ObstacleRow, biomes: BiomeRow[]): Sprite[] {
    const place = {
      width: picture_width,
      anchor: { x: MIDDLE.x, y: picture_foot },
      toScale: true,
    };
    return this.cache(`obstacle ${name}`, () =>
      biomes.map((biome) => ({ art: `obstacles/${name}-${biome.name}`, ...place })),
    );
  }

  waypoint(row: SpeciesRow): Sprite | undefined {
    const art = waypointArt(row);
    return this.cache(art, () => [{ art, width: WAYPOINT_WIDTH, anchor: TIP }])[0];
  }

  site(kind: Site["kind"] | "load", width: number): Sprite | undefined {
    const art = `sites/${kind}`;
    return this.cache(`${art} ${width}`, () => [{ art, width, anchor: MIDDLE }])[0];
  }

  badge(health: string): Sprite | undefined {
    const art = `health/${health}`;
    return this.cache(art, () => [{ art, width: BADGE_WIDTH, anchor: MIDDLE }])[0];
  }

  private cache(key: string, list: () => Figure[]): Sprite[] {
    const known = this.caches.get(key);
    if (known) return known;
    const former = this.former.get(key);
    if (former && this.spareMs <= 0) {
      this.unfinished = true;
      return former;
    }
    const start = performance.now();
    const figures = list();
    if (figures.filter(({ art }) => !this.pictures.get(art)).length > 0) return [];
    const sprites = this.render(figures);
    if (this.caches.size > MOST_SHEETS) this.caches.clear();
    this.caches.set(key, sprites);
    this.former.delete(key);
    this.spareMs -= performance.now() - start;
    return sprites;
  }

  private render(figures: Figure[]): Sprite[] {
    const { width: terrainWidth, toScale } = figures[0];
    const unit = (terrainWidth * this.scale * (toScale ? 1 : symbolGrowth(this))) / BOX;
    const cell = Math.ceil(1.5 * BOX * unit) + 4; // Room for any turn.
    const columns = Math.ceil(Math.sqrt(figures.length));
    const pen = penCreate(columns * cell, Math.ceil(figures.length / columns) * cell, {
      willReadFrequently: true,
    });
    const places = figures.map((figure, i) => {
      const [left, top] = [(i % columns) * cell, Math.floor(i / columns) * cell];
      const x = left + Math.round(cell / 2 + (figure.anchor.x - MIDDLE.x) * unit);
      const y = top + Math.round(cell / 2 + (figure.anchor.y - MIDDLE.y) * unit);
      pen.setTransform(1, 0, 0, 1, x, y);
      this.drawFigure(pen, figure, unit);
      return { left, top, x, y };
    });
    finish(pen, figures[0], unit);
    return places.map(({ left, top, x, y }) =>
      cutOut(pen.getImageData(left, top, cell, cell), x - left, y - top),
    );
  }

  private drawFigure(
    pen: Pen,
    { art, anchor, angle = 0, mirrored, look }: Figure,
    unit: number,
  ): void {
    if (look === "walker") {
      pen.fillStyle = `${INK}38`;
      pen.beginPath();
      pen.ellipse(0, 0, 23 * unit, 7 * unit, (mirrored ? -angle : angle) * 0.8, 0, TURN);
      pen.fill();
    }
    pen.scale(mirrored ? -1 : 1, 1);
    pen.rotate(angle);
    const picture = this.pictures.get(art) as HTMLImageElement;
    // Some browsers rasterise at the size given here, and would blur it under a scaled pen.
    pen.drawImage(picture, -anchor.x * unit, -anchor.y * unit, BOX * unit, BOX * unit);
  }
}

/** Turns a sheet of fliers into their shadows, or gives it a pale rim that shows on dark water. */
function finish(pen: Pen, { look }: Figure, unit: number): void {
  const { width, height } = pen.canvas;
  const tint = (target: Pen, colour: string) => {
    target.globalCompositeOperation = "source-in";
    target.fillStyle = colour;
    target.fillRect(0, 0, width, height);
  };
  pen.resetTransform();
  if (look === "shadow") tint(pen, `${INK}38`);
  if (look !== "flier") return;
  const rim = penCreate(width, height);
  const reach = Math.max(Math.round(1.5 * unit), 1);
  for (const [dx, dy] of [
    [reach, 0],
    [-reach, 0],
    [0, reach],
    [0, -reach],
  ])
    rim.drawImage(pen.canvas, dx, dy);
  tint(rim, `${PAPER}b0`);
  pen.globalCompositeOperation = "destination-over";
  pen.drawImage(rim.canvas, 0, 0);
}

/** What shows in a cell, as a picture of its own: whole pictures copy faster than parts do. */
export function cutOut(cell: ImageData, anchorX: number, anchorY: number): Sprite {
  let [left, top, right, bottom] = [anchorX, anchorY, anchorX + 1, anchorY + 1];
  for (let y = 0, alpha = 3; y < cell.height; y++) {
    for (let x = 0; x < cell.width; x++, alpha += 4) {
      if (cell.data[alpha] < 8) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = Math.max(bottom, y + 1);
    }
  }
  const [width, height] = [right - left, bottom - top];
  const whole = new Int32Array(cell.data.buffer);
  const pixels = new Int32Array(width * height);
  for (let y = 0, from = top * cell.width + left; y < height; y++, from += cell.width) {
    pixels.set(whole.subarray(from, from + width), y * width);
  }
  const pen = penCreate(width, height);
  pen.putImageData(cell, -left, -top);
  const sprite: Sprite = {
    image: pen.canvas,
    pixels,
    width,
    height,
    dx: left - anchorX,
    dy: top - anchorY,
  };
  // A bitmap cannot change, which spares the browser some work at every copy.
  void createImageBitmap(pen.canvas).then((image) => Object.assign(sprite, { image }));
  return sprite;
}
