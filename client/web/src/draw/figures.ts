// Draws what stands on the ground, from the back to the front, and then what flies over it.
import { boxGrown, boxHolds, type Point, TURN, wrap } from "../maths";
import type { Mirror } from "../state/mirror";
import type { Pose } from "../state/motion";
import { INK, PAPER, type Pictures } from "./art";
import { Atlas, DIRECTIONS, FRAMES, figureWidth, type Sprite, TILTS } from "./atlas";
import type { Pen, View } from "./view";

const MARGIN = 60; // Terrain pixels beyond the view from which a figure or a shadow may reach in.
const WALKING_SPEED = 1; // Pixels a second.
const STRIDE = 0.075; // Of an animal's width, for each frame of its walk.
const WING_BEAT = 3.2; // Pixels flown for each frame.
const SHADOW_SLANT = { x: 0.16, y: 0.3 }; // For each pixel of altitude.
/** With more animals in view than this, pictures would hide each other, and dots are drawn. */
const MOST_PICTURES = 12000;
const DOT_COLOURS: Record<string, string> = {
  sheep: PAPER,
  elephant: "#7d86a8",
  fox: "#f07c22",
  flamingo: "#ff8fb1",
  swallow: "#3f66d0",
};

interface Placed extends Point {
  sprite: Sprite;
}

export class Figures {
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
    const crowded = poses.length > MOST_PICTURES;
    const [standing, shadows, flying]: Placed[][] = [[], [], []];
    for (const obstacle of this.mirror.scene.obstacles.values()) {
      const { x, y, kind } = obstacle;
      if (boxHolds(reach, x, y))
        standing.push({ x, y, sprite: this.obstacleSprite(kind, obstacle) });
    }
    this.mirror.tables.species.forEach(({ name, traits }, species) => {
      const own = poses.filter((pose) => pose.species === species);
      if (own.length === 0) return;
      if (crowded) drawDots(pen, view, own, DOT_COLOURS[name] ?? INK);
      else if (traits.includes("flies")) this.placeFliers(name, own, lively, shadows, flying);
      else this.placeWalkers(name, own, lively, standing);
    });
    standing.sort((a, b) => a.y - b.y);
    for (const layer of [standing, shadows, this.placeWaypoints(), flying]) {
      for (const placed of layer) this.put(pen, view, placed);
    }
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

  private put(pen: Pen, view: View, { x, y, sprite }: Placed): void {
    const { sheet, left, top, width, height, dx, dy } = sprite;
    const { stretch } = this;
    const toX = Math.round(view.left + x * view.scale) + dx * stretch;
    const toY = Math.round(view.top + y * view.scale) + dy * stretch;
    pen.drawImage(sheet, left, top, width, height, toX, toY, width * stretch, height * stretch);
  }
}

function drawDots(pen: Pen, view: View, poses: Pose[], colour: string): void {
  const side = Math.round(Math.max(2 * view.density, 3 * view.scale));
  const [left, top] = [view.left - side / 2, view.top - side / 2];
  pen.fillStyle = colour;
  for (const { x, y } of poses) {
    pen.fillRect(Math.round(left + x * view.scale), Math.round(top + y * view.scale), side, side);
  }
}
