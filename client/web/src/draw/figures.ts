// Draws what stands on the ground, from the back to the front, and then what flies over it.
import { type Box, boxGrown, boxHolds, type Point, TURN, wrap } from "../maths";
import type { Mirror } from "../state/mirror";
import type { Pose } from "../state/motion";
import type { Pictures } from "./art";
import { Atlas, DIRECTIONS, FRAMES, figureWidth, type Sprite, symbolGrowth, TILTS } from "./atlas";
import { Crowd } from "./crowd";
import type { Pen, View } from "./view";

const MARGIN = 60; // Terrain pixels beyond the view from which a figure or a shadow may reach in.
const WIDEST = 40; // Of any figure, in terrain pixels.
const WALKING_SPEED = 1; // Pixels a second.
const STRIDE = 0.075; // Of an animal's width, for each frame of its walk.
const WING_BEAT = 3.2; // Pixels flown for each frame.
const SHADOW_SLANT = { x: 0.16, y: 0.3 }; // For each pixel of altitude.
/** With a figure for every so many device pixels, they are quicker to draw as one picture. */
const CROWDED_AREA = 600;
const MOST_SORTED = 30000; // In a thicker crowd, nobody can tell who stands in front.

interface Placed extends Point {
  sprite: Sprite;
}

export class Figures {
  private readonly crowd = new Crowd();
  private atlas: Atlas;
  /** More than 1 during a pinch that zooms in, when the atlas is not yet at the view's scale. */
  private stretch = 1;

  constructor(
    private readonly pictures: Pictures,
    private readonly mirror: Mirror,
  ) {
    this.atlas = new Atlas(pictures, mirror.tables, 1, 1);
  }

  /** Call this first in each frame. */
  prepare({ scale, density }: View, steady: boolean): void {
    if (steady && (scale !== this.atlas.scale || density !== this.atlas.density)) {
      this.atlas = new Atlas(this.pictures, this.mirror.tables, scale, density);
    }
    this.stretch = scale / this.atlas.scale;
  }

  /** `lively` is false for those who ask for less motion: legs and wings keep still. */
  draw(pen: Pen, view: View, lively: boolean): void {
    const reach = boxGrown(view.visible, MARGIN);
    const poses = this.mirror.motion.poses.filter(({ x, y }) => boxHolds(reach, x, y));
    const [standing, shadows, flying]: Placed[][] = [[], [], []];
    for (const obstacle of this.mirror.scene.obstacles.values()) {
      const { x, y, kind } = obstacle;
      if (boxHolds(reach, x, y))
        standing.push({ x, y, sprite: this.obstacleSprite(kind, obstacle) });
    }
    this.mirror.tables.species.forEach(({ name, traits }, species) => {
      const own = poses.filter((pose) => pose.species === species);
      if (own.length === 0) return;
      if (traits.includes("flies")) this.placeFliers(name, own, lively, shadows, flying);
      else this.placeWalkers(name, own, lively, standing);
    });
    pen.imageSmoothingEnabled = this.stretch !== 1; // It costs time even where it does nothing.
    if (standing.length <= MOST_SORTED) standing.sort((a, b) => a.y - b.y);
    const all = standing.concat(shadows, this.placeWaypoints(), flying);
    const box = crowdBox(view);
    const area = (box.right - box.left) * (box.bottom - box.top);
    if (this.stretch === 1 && all.length * CROWDED_AREA > area) this.putCrowd(pen, view, all, box);
    else for (const placed of all) this.put(pen, view, placed);
  }

  /** What a click would place, seen through. */
  drawGhost(pen: Pen, view: View, kind: "obstacle" | "waypoint", index: number, at: Point): void {
    const sprite =
      kind === "obstacle" ? this.obstacleSprite(index, at) : this.atlas.waypoints()[index];
    pen.globalAlpha = 0.6;
    this.put(pen, view, { ...at, sprite });
    pen.globalAlpha = 1;
  }

  private obstacleSprite(kind: number, { x, y }: Point): Sprite {
    const { tables, ground } = this.mirror;
    return this.atlas.obstacle(tables.obstacles[kind].name)[ground.biomeAt(x, y)];
  }

  private placeWalkers(name: string, poses: Pose[], lively: boolean, out: Placed[]): void {
    const sprites = this.atlas.walker(name);
    const stride = STRIDE * figureWidth(name);
    for (const { x, y, speed, heading, facesLeft, travelled } of poses) {
      const tilt = Math.round(((Math.sin(heading) * 0.9 + 1) * (TILTS.length - 1)) / 2);
      const frame =
        lively && speed > WALKING_SPEED ? Math.floor(wrap(travelled / stride, FRAMES)) : 0;
      out.push({
        x,
        y,
        sprite: sprites[((facesLeft ? TILTS.length : 0) + tilt) * FRAMES + (frame % FRAMES)],
      });
    }
  }

  private placeFliers(
    name: string,
    poses: Pose[],
    lively: boolean,
    shadows: Placed[],
    out: Placed[],
  ): void {
    const bodies = this.atlas.flier(name, "flier");
    const shades = this.atlas.flier(name, "shadow");
    for (const { x, y, z, heading, travelled } of poses.sort((a, b) => a.z - b.z)) {
      const direction = wrap(Math.round((heading / TURN) * DIRECTIONS), DIRECTIONS);
      const index =
        direction * FRAMES + (lively ? wrap(Math.floor(travelled / WING_BEAT), FRAMES) : 0);
      shadows.push({ x: x + z * SHADOW_SLANT.x, y: y + z * SHADOW_SLANT.y, sprite: shades[index] });
      out.push({ x, y, sprite: bodies[index] });
    }
  }

  private placeWaypoints(): Placed[] {
    return this.mirror.scene.settings.waypoints.flatMap((point, species) =>
      point ? [{ ...point, sprite: this.atlas.waypoints()[species] }] : [],
    );
  }

  private putCrowd(pen: Pen, { left, top, scale }: View, all: Placed[], box: Box): void {
    this.crowd.begin(box);
    for (const { x, y, sprite } of all) {
      this.crowd.add(
        sprite,
        Math.round(left + x * scale) + sprite.dx,
        Math.round(top + y * scale) + sprite.dy,
      );
    }
    this.crowd.finish(pen);
  }

  private put(pen: Pen, view: View, { x, y, sprite }: Placed): void {
    const { image, dx, dy } = sprite;
    const { stretch } = this;
    const left = Math.round(view.left + x * view.scale) + dx * stretch;
    const top = Math.round(view.top + y * view.scale) + dy * stretch;
    if (stretch === 1) pen.drawImage(image, left, top);
    else pen.drawImage(image, left, top, image.width * stretch, image.height * stretch);
  }
}

/** The part of the canvas that the world covers, and room for the figures that are partly in it. */
function crowdBox(view: View): Box {
  const { left, top, side, width, height, scale } = view;
  const map = {
    left: Math.max(left, 0),
    top: Math.max(top, 0),
    right: Math.min(left + side, width),
    bottom: Math.min(top + side, height),
  };
  return boxGrown(map, Math.ceil(WIDEST * scale * Math.max(symbolGrowth(view), 1)));
}
