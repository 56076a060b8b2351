// Draws what stands on the ground, from the back to the front, and then what flies over it.
import { group } from "d3-array";
import { type Box, boxGrown, boxHolds, type Point, TURN, wrap } from "../maths";
import type { Site } from "../net/features";
import type { Gene } from "../net/protocol.gen";
import { deviationOf, healthOf, SICK, TICKS_PER_SECOND, WELL } from "../net/scene";
import { type SpeciesRow, speciesNamed } from "../net/species";
import { coatsOf, geneOnShow } from "../state/genes";
import type { Mirror } from "../state/mirror";
import type { Target } from "../state/screen";
import { Pose } from "../state/track";
import type { Pictures } from "./art";
import {
  Atlas,
  DIRECTIONS,
  FRAMES,
  LOAD_WIDTH,
  type Sprite,
  siteWidth,
  symbolGrowth,
  TILTS,
} from "./atlas";
import { type Batch, Crowd } from "./crowd";
import { dotSize, dotsOf, dotsWanted } from "./dots";
import { gpuBatch } from "./gpu_batch";
import { hitTest } from "./hit";
import { StreakSprites, streaksIn } from "./streaks";
import type { Pen, View } from "./view";

const MARGIN = 80; // Terrain pixels beyond the view from which a figure or a shadow may reach in.
const WIDEST = 90; // Of any figure, in terrain pixels.
const WALKING_SPEED = 1; // Pixels a second.
const STRIDE = 0.075; // Of an animal's width, for each frame of its walk.
const JAWS = 0.45; // Of its width, ahead of its middle.
const BADGE_RISE = { feet: 0.6, middle: 0.2 }; // Of its width, above where its picture is anchored.
const WING_BEAT = 3.2; // Pixels flown for each frame.
const SHADOW_SLANT = { x: 0.16, y: 0.3 }; // For each pixel of altitude.
/** With a figure for every so many device pixels, they are quicker to draw as one picture. */
const CROWDED_AREA = 600;
const FEWEST_IN_A_BATCH = 200;
const OTHERS_WAYPOINT = 0.6; // Its opacity.
const HIT_SLACK = 6; // CSS pixels by which a click may miss.

interface Placed extends Point {
  sprite: Sprite;
  opacity: number;
  /** Waypoints and shadows have neither. */
  kind?: Target["kind"];
  id?: number;
}

/** How much shows, from 0 to 1, of an animal or of anything else that stands at a place. */
export type Visibility = (at: Point, animal?: Pose) => number;

export class Figures {
  private readonly crowd = new Crowd();
  private atlas: Atlas;
  private streaks: StreakSprites;
  /** By colour and then by size, at the atlas's scale. Null while the animals are pictures. */
  private dots: Map<number, Sprite[]> | null = null;
  /** More than 1 during a pinch that zooms in, when the atlas is not yet at the view's scale. */
  private stretch = 1;
  /** The last picture, from the back to the front. */
  private drawn: Placed[] = [];

  constructor(
    private readonly pictures: Pictures,
    private readonly mirror: Mirror,
  ) {
    this.atlas = new Atlas(pictures, 1, 1);
    this.streaks = new StreakSprites(this.atlas);
  }

  /** The last picture had figures of another scale, so it should be drawn again. */
  get unfinished(): boolean {
    return this.atlas.unfinished;
  }

  /** Call this first in each frame, with the time that it may spend on rescaling. */
  prepare({ scale, density, visible }: View, steady: boolean, budgetMs: number): void {
    const { motion } = this.mirror;
    const dotted = dotsWanted(motion.poses, visible, this.dots !== null);
    const rescaled = steady && (scale !== this.atlas.scale || density !== this.atlas.density);
    if (rescaled) this.atlas = new Atlas(this.pictures, scale, density, this.atlas);
    if (rescaled) this.streaks = new StreakSprites(this.atlas);
    this.atlas.beginFrame(budgetMs);
    if (rescaled || !dotted) this.dots = null;
    if (dotted) this.dots ??= new Map();
    this.stretch = scale / this.atlas.scale;
  }

  /** `lively` is false for those who ask for less motion: legs and wings keep still. */
  draw(
    pen: Pen,
    view: View,
    lively: boolean,
    visibility?: Visibility,
    colouring: Gene | null = null,
  ): void {
    const reach = boxGrown(view.visible, MARGIN);
    const { motion } = this.mirror;
    let poses = motion.ghosts.concat(motion.poses).filter(({ x, y }) => boxHolds(reach, x, y));
    if (visibility) poses = poses.flatMap((pose) => dimmed(pose, visibility(pose, pose)));
    const [standing, shadows, flying]: Placed[][] = [[], [], []];
    for (const obstacle of this.mirror.scene.obstacles.values()) {
      const { x, y, kind, id } = obstacle;
      if (boxHolds(reach, x, y))
        standing.push({
          x,
          y,
          sprite: this.obstacleSprite(kind, obstacle),
          opacity: visibility?.(obstacle) ?? 1,
          kind: "obstacle",
          id,
        });
    }
    const bySpecies = this.mirror.tables.species.map((): Pose[] => []);
    for (const pose of poses) bySpecies[pose.species]?.push(pose);
    const coats = this.mirror.tables.species.flatMap((row) =>
      this.byCoat(row, bySpecies[row.place], colouring),
    );
    for (const [row, own] of coats) {
      if (this.dots) this.placeDots(this.dots, row, own, flying);
      else if (row.traits.includes("flies")) this.placeFliers(row, own, lively, shadows, flying);
      else this.placeWalkers(row, own, lively, standing);
    }
    pen.imageSmoothingEnabled = this.stretch !== 1; // It costs time even where it does nothing.
    standing.sort((a, b) => a.y - b.y);
    const sites = this.placeStreaks(view, lively, visibility).concat(this.placeSites());
    const all = this.dots
      ? sites.concat(standing, flying, this.placeBadges(view, poses), this.placeWaypoints())
      : sites.concat(
          standing,
          this.placeLoads(view, poses),
          shadows,
          this.placeWaypoints(),
          flying,
          this.placeBadges(view, poses),
        );
    this.drawn = all;
    const batch = this.batchFor(view, all.length);
    if (batch) this.putBatch(pen, view, all, batch);
    else for (const placed of all) this.put(pen, view, placed);
  }

  /** The figure at a point of the world, among those that pass a test. */
  at(view: View, point: Point, counts: (target: Target) => boolean) {
    const reach = boxGrown(
      { left: point.x, right: point.x, top: point.y, bottom: point.y },
      MARGIN + WIDEST / view.scale,
    );
    const pixel = ({ x, y }: Point) => ({
      x: view.left + x * view.scale,
      y: view.top + y * view.scale,
    });
    const near = this.drawn.flatMap(({ kind, id = 0, sprite, ...place }) => {
      if (!kind || !boxHolds(reach, place.x, place.y) || !counts({ kind, id })) return [];
      const { x, y } = pixel(place);
      return [{ kind, id, sprite, x: Math.round(x), y: Math.round(y) }];
    });
    return hitTest(near, pixel(point), Math.round(HIT_SLACK * view.density));
  }

  /** What a click would place, seen through. */
  drawPreview(pen: Pen, view: View, kind: "obstacle" | "waypoint", index: number, at: Point): void {
    const sprite =
      kind === "obstacle" ? this.obstacleSprite(index, at) : this.waypointSprite(index);
    if (sprite) this.put(pen, view, { ...at, sprite, opacity: 0.6 });
  }

  drawSitePreview(pen: Pen, view: View, site: Omit<Site, "id">): void {
    const sprite = this.atlas.site(site.kind, siteWidth(site));
    if (sprite) this.put(pen, view, { x: site.x, y: site.y, sprite, opacity: 0.6 });
  }

  /** A species' animals, by the look that a gene gives them. Its own serves until that is ready. */
  private byCoat(row: SpeciesRow, poses: Pose[], colouring: Gene | null): [SpeciesRow, Pose[]][] {
    if (poses.length === 0) return [];
    const gene = geneOnShow(this.mirror, row.place, colouring);
    if (gene === undefined) return [[row, poses]];
    const coatOf = coatsOf(this.mirror, row.place, gene);
    return [...group(poses, (pose) => coatOf(deviationOf(pose, gene)))].map(([css, own]) => {
      const coat = Number.parseInt(css.slice(1), 16);
      const dyed = { ...row, coat, dot: coat };
      return [this.dots || this.atlas.animal(dyed).length > 0 ? dyed : row, own];
    });
  }

  /** Over the backs of the sick and the immune. Among dots, only the sick have one. */
  private placeBadges(view: View, poses: Pose[]): Placed[] {
    const { tables, scene } = this.mirror;
    if (!scene.settings.disease) return [];
    const sprites = tables.healths.map(({ name }, health) =>
      health === WELL || (this.dots && health !== SICK) ? undefined : this.atlas.badge(name),
    );
    const growth = this.dots ? 0 : symbolGrowth(view);
    return poses.flatMap((pose) => {
      const [sprite, row] = [sprites[healthOf(pose)], tables.species[pose.species]];
      if (!sprite || !row) return [];
      const rise =
        row.look.above || row.traits.includes("flies") ? BADGE_RISE.middle : BADGE_RISE.feet;
      return [
        { x: pose.x, y: pose.y - rise * row.picture_width * growth, sprite, opacity: pose.opacity },
      ];
    });
  }

  private placeDots(
    known: Map<number, Sprite[]>,
    row: SpeciesRow,
    poses: Pose[],
    out: Placed[],
  ): void {
    const dots = known.get(row.dot) ?? dotsOf(row, this.atlas);
    known.set(row.dot, dots);
    for (const { id, x, y, weight, opacity } of poses)
      out.push({ x, y, sprite: dots[dotSize(weight)], opacity, kind: "animal", id });
  }

  private placeStreaks(view: View, lively: boolean, visibility?: Visibility): Placed[] {
    const seconds = lively ? this.mirror.motion.tick / TICKS_PER_SECOND : 0;
    return streaksIn(view, this.mirror, seconds).map((streak) => ({
      x: streak.x,
      y: streak.y,
      sprite: this.streaks.spriteOf(streak),
      opacity: streak.opacity * (visibility?.(streak) ?? 1),
    }));
  }

  /** The eraser takes one as it does an obstacle. */
  private placeSites(): Placed[] {
    return this.mirror.scene.features.sites.flatMap((site): Placed[] => {
      const sprite = this.atlas.site(site.kind, siteWidth(site));
      return sprite ? [{ ...site, sprite, opacity: 1, kind: "obstacle" }] : [];
    });
  }

  private placeLoads(view: View, poses: Pose[]): Placed[] {
    const carriers = poses.filter(({ carrying }) => carrying);
    const sprite = carriers.length > 0 && this.atlas.site("load", LOAD_WIDTH);
    if (!sprite) return [];
    const { species: rows } = this.mirror.tables;
    const growth = symbolGrowth(view);
    return carriers.map(({ x, y, heading, species, opacity }) => {
      const ahead = JAWS * (rows[species]?.picture_width ?? 0) * growth;
      return {
        x: x + ahead * Math.cos(heading),
        y: y + ahead * Math.sin(heading),
        sprite,
        opacity,
      };
    });
  }

  private obstacleSprite(kind: number, { x, y }: Point): Sprite {
    const { tables, ground } = this.mirror;
    return this.atlas.obstacle(tables.obstacles[kind], tables.biomes)[ground.biomeAt(x, y)];
  }

  private waypointSprite(species: number): Sprite | undefined {
    const row = this.mirror.tables.species[species];
    return row && this.atlas.waypoint(row);
  }

  private placeWalkers(row: SpeciesRow, poses: Pose[], lively: boolean, out: Placed[]): void {
    const sprites = this.atlas.animal(row);
    const stride = STRIDE * row.picture_width;
    for (const pose of sprites.length > 0 ? poses : []) {
      const { id, x, y, speed, travelled, opacity } = pose;
      const frame = lively && speed > WALKING_SPEED ? Math.floor(travelled / stride) : 0;
      out.push({
        x,
        y,
        opacity,
        kind: "animal",
        id,
        sprite: sprites[spriteIndex(row, pose, frame)],
      });
    }
  }

  private placeFliers(
    row: SpeciesRow,
    poses: Pose[],
    lively: boolean,
    shadows: Placed[],
    out: Placed[],
  ): void {
    const [bodies, shades] = [
      this.atlas.animal(row),
      this.atlas.animal(this.mirror.tables.species[row.place], true),
    ];
    for (const pose of bodies.length > 0 && shades.length > 0
      ? poses.sort((a, b) => a.z - b.z)
      : []) {
      const { id, x, y, z, travelled, opacity } = pose;
      const index = spriteIndex(row, pose, lively ? Math.floor(travelled / WING_BEAT) : 0);
      shadows.push({
        x: x + z * SHADOW_SLANT.x,
        y: y + z * SHADOW_SLANT.y,
        sprite: shades[index],
        opacity,
      });
      out.push({ x, y, sprite: bodies[index], opacity, kind: "animal", id });
    }
  }

  private placeWaypoints(): Placed[] {
    const { scene, tables, welcome } = this.mirror;
    const place = (point: Point | null, species: number, opacity: number): Placed[] => {
      const sprite = point && this.waypointSprite(species);
      return sprite ? [{ x: point.x, y: point.y, sprite, opacity }] : [];
    };
    return [
      ...scene.features.waypoints.flatMap((it) =>
        place(
          it,
          speciesNamed(tables, it.species)?.place ?? -1,
          it.owner === welcome.member ? 1 : OTHERS_WAYPOINT,
        ),
      ),
      ...scene.settings.waypoints.flatMap((point, species) => place(point, species, 1)),
    ];
  }

  private putBatch(pen: Pen, { left, top, scale }: View, all: Placed[], batch: Batch): void {
    for (const { x, y, sprite, opacity } of all) {
      batch.add(
        sprite,
        Math.round(left + x * scale) + sprite.dx,
        Math.round(top + y * scale) + sprite.dy,
        opacity,
      );
    }
    batch.finish(pen);
  }

  /** The quickest way to draw so many, already begun. None if that is one at a time. */
  private batchFor(view: View, count: number): Batch | undefined {
    if (this.stretch !== 1 || count < FEWEST_IN_A_BATCH) return undefined;
    const gpu = gpuBatch(WIDEST * view.scale);
    if (gpu) return gpu.begin({ left: 0, top: 0, right: view.width, bottom: view.height });
    const box = crowdBox(view);
    const area = (box.right - box.left) * (box.bottom - box.top);
    return count * CROWDED_AREA > area ? this.crowd.begin(box) : undefined;
  }

  private put(pen: Pen, view: View, { x, y, sprite, opacity }: Placed): void {
    const { image, dx, dy } = sprite;
    const { stretch } = this;
    const left = Math.round(view.left + x * view.scale) + dx * stretch;
    const top = Math.round(view.top + y * view.scale) + dy * stretch;
    const [width, height] = [sprite.width * stretch, sprite.height * stretch];
    if (left >= view.width || top >= view.height || left + width <= 0 || top + height <= 0) return;
    if (opacity < 1) pen.globalAlpha = opacity;
    if (stretch === 1) pen.drawImage(image, left, top);
    else pen.drawImage(image, left, top, width, height);
    if (opacity < 1) pen.globalAlpha = 1;
  }
}

function dimmed(pose: Pose, share: number): Pose[] {
  if (share === 1) return [pose];
  return share === 0 ? [] : [Object.assign(new Pose(), pose, { opacity: pose.opacity * share })];
}

function spriteIndex({ look }: SpeciesRow, { heading, facesLeft }: Pose, frame: number): number {
  const stance = look.above
    ? wrap(Math.round((heading / TURN) * DIRECTIONS), DIRECTIONS)
    : (facesLeft ? TILTS.length : 0) +
      Math.round(((Math.sin(heading) * 0.9 + 1) * (TILTS.length - 1)) / 2);
  return stance * FRAMES + wrap(frame, FRAMES);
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
