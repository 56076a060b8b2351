// A small picture of a whole world, cheap enough to draw twenty at once. It does not glide or
// animate: the ground is shaded seldom, and each species has one tiny sprite.
import { type Point, scatter } from "../maths";
import type { Mirror } from "../state/mirror";
import { animalArt, type Pictures } from "./art";
import type { Sprite } from "./atlas";
import { dotSize, dotsOf, dotsWanted } from "./dots";
import { paintFeatures } from "./features";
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

function thinned<Figure extends { id: number }>(figures: Figure[]): Figure[] {
  const share = MOST_FIGURES / figures.length;
  return figures.filter(({ id }) => scatter(id, 0, 0) < share);
}

/** It lives as long as its mirror. */
export class Thumbnail {
  private readonly pen: Pen;
  private readonly shader: Shader;
  private readonly ground = new ImageData(THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  private readonly scale: number;
  /** By species and then by size, while the animals are too many for pictures. */
  private dots: Sprite[][] | null = null;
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
      const pane = { left: 0, top: 0, side: THUMBNAIL_SIDE, scale, density: 0.5 };
      this.shader.shade(pane, this.ground.data);
      this.nextShadingAt = now + SHADING_MS;
      stale.ground = false;
    }
    stale.figures = false;
    const { obstacles } = mirror.tables;
    this.pen.putImageData(this.ground, 0, 0);
    const { size } = mirror.ground;
    const [side, visible] = [THUMBNAIL_SIDE, { left: 0, top: 0, right: size, bottom: size }];
    const view = { width: side, height: side, density: 0.5, scale, left: 0, top: 0, side, visible };
    paintFeatures(this.pen, view, mirror.scene.features, "food");
    this.put(mirror.scene.features.sites, ({ kind }) => `sites/${kind}`);
    this.put([...mirror.scene.obstacles.values()], ({ kind, x, y }) => {
      const biome = mirror.tables.biomes[mirror.ground.biomeAt(x, y)];
      return `obstacles/${obstacles[kind].name}-${biome.name}`;
    });
    this.putAnimals();
  }

  private putAnimals(): void {
    const { scale } = this;
    const { motion, ground, tables } = this.mirror;
    const world = { left: 0, top: 0, right: ground.size, bottom: ground.size };
    motion.advance(Number.POSITIVE_INFINITY);
    if (!dotsWanted(motion.poses, world, this.dots !== null)) {
      this.dots = null;
      this.put(motion.poses, ({ species }) => animalArt(tables.species[species]));
      return;
    }
    if (this.dots?.length !== tables.species.length)
      this.dots = tables.species.map((row) => dotsOf(row, { scale, density: 1 }));
    for (const { x, y, species, weight } of thinned(motion.poses)) {
      const { image, dx, dy } = this.dots[species][dotSize(weight)];
      this.pen.drawImage(image, Math.round(x * scale) + dx, Math.round(y * scale) + dy);
    }
  }

  private put<Figure extends Point & { id: number }>(
    figures: Figure[],
    artOf: (figure: Figure) => string,
  ): void {
    const place = (at: number) => Math.round(at * this.scale - SPRITE_SIDE / 2);
    for (const figure of thinned(figures)) {
      const picture = this.pictures.get(artOf(figure));
      if (picture) this.pen.drawImage(spriteOf(picture), place(figure.x), place(figure.y));
      else this.stale.figures = true; // It is still loading.
    }
  }
}
