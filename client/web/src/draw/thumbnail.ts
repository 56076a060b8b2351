// A small picture of a whole world, cheap enough to draw twenty at once. It does not glide or
// animate: the ground is shaded seldom, and each species has one tiny sprite.
import type { Point } from "../maths";
import type { Mirror } from "../state/mirror";
import type { Pictures } from "./art";
import { Shader } from "./shading";
import { type Pen, penCreate } from "./view";

export const THUMBNAIL_SIDE = 288;
const SPRITE_SIDE = 16;
const SHADING_MS = 1000; // The least time between two shadings of the ground.
const MOST_FIGURES = 1000; // Of a larger crowd, an even sample is drawn.

const sprites = new WeakMap<HTMLImageElement, HTMLCanvasElement>();

function spriteOf(picture: HTMLImageElement): HTMLCanvasElement {
  const known = sprites.get(picture);
  if (known) return known;
  const pen = penCreate(SPRITE_SIDE, SPRITE_SIDE);
  pen.drawImage(picture, 0, 0, SPRITE_SIDE, SPRITE_SIDE);
  sprites.set(picture, pen.canvas);
  return pen.canvas;
}

/** It lives as long as its mirror. */
export class Thumbnail {
  private readonly pen: Pen;
  private readonly shader: Shader;
  private readonly ground = new ImageData(THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  private readonly scale: number;
  private stale = { ground: true, figures: true };
  private nextShadingAt = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly mirror: Mirror,
    private readonly pictures: Pictures,
  ) {
    this.pen = canvas.getContext("2d") as Pen;
    this.shader = new Shader(mirror.ground, mirror.tables.biomes, mirror.grazing);
    this.scale = THUMBNAIL_SIDE / mirror.ground.size;
    mirror.groundChanged.listen(() => {
      this.stale.ground = true;
    });
    mirror.framed.listen(() => {
      this.stale.figures = true;
    });
  }

  /** Call this a few times a second. It draws only if something has changed. */
  draw(now: number): void {
    const { stale, scale, mirror } = this;
    const shading = stale.ground && now >= this.nextShadingAt;
    if (!shading && !stale.figures) return;
    if (shading) {
      const patch = { left: 0, top: 0, side: THUMBNAIL_SIDE, scale, density: 0.5 };
      this.shader.shade(patch, this.ground.data);
      this.nextShadingAt = now + SHADING_MS;
      stale.ground = false;
    }
    stale.figures = false;
    const { obstacles, species } = mirror.tables;
    this.pen.putImageData(this.ground, 0, 0);
    this.put([...mirror.scene.obstacles.values()], ({ kind, x, y }) => {
      const biome = mirror.tables.biomes[mirror.ground.biomeAt(x, y)];
      return `obstacles/${obstacles[kind].name}-${biome.name}`;
    });
    mirror.motion.advance(Number.POSITIVE_INFINITY);
    this.put(mirror.motion.poses, (animal) => `animals/${species[animal.species].name}-0`);
  }

  private put<Figure extends Point & { id: number }>(
    figures: Figure[],
    artOf: (figure: Figure) => string,
  ): void {
    const stride = Math.ceil(figures.length / MOST_FIGURES);
    const place = (at: number) => Math.round(at * this.scale - SPRITE_SIDE / 2);
    for (const figure of figures) {
      const picture = figure.id % stride === 0 && this.pictures.get(artOf(figure));
      if (picture) this.pen.drawImage(spriteOf(picture), place(figure.x), place(figure.y));
    }
  }
}
