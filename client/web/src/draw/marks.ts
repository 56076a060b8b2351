// What is drawn over the world for the user's sake: strokes, the brush, the selection and ranges.
import { boxGrown, boxHolds, boxWithin, clamp, type Point, scatter, TURN, wrap } from "../maths";
import type { Shape } from "../net/protocol.gen";
import { valueLabel } from "../state/labels";
import type { Mirror } from "../state/mirror";
import type { Overlay } from "../state/overlays";
import { cssColour } from "../state/palette";
import type { Stroke } from "../state/stroke";
import type { Pose } from "../state/track";
import { FONT, HIGHLIGHT, INK, PAPER } from "./art";
import { symbolGrowth } from "./atlas";
import type { Drawn } from "./hit";
import { inWorld, type Pen, type View } from "./view";

const ANIMALS_PER_OVERLAY = 3;
const FADE_MS = 600;

/** Strokes the current path, pale on dark, so that it shows on any ground. */
export function outline(pen: Pen, pixel: number, colour = PAPER): void {
  pen.strokeStyle = INK;
  pen.lineWidth = 3.6 * pixel;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = 1.8 * pixel;
  pen.stroke();
}

/** Begins a path that reaches `spread` radians to each side of a heading. */
export function traceFan(
  pen: Pen,
  { x, y }: Point,
  radius: number,
  heading: number,
  spread: number,
): void {
  pen.beginPath();
  if (spread < Math.PI) pen.moveTo(x, y);
  pen.arc(x, y, Math.max(radius, 0), heading - spread, heading + spread);
  pen.closePath();
}

/** In a world that wraps, the short way to another animal may be over the seam. */
export function nearestImage(
  { tables, scene, ground: { size } }: Mirror,
  from: Point,
  to: Point,
): Point {
  if (tables.edges[scene.settings.edge].name !== "wrap") return to;
  const near = (a: number, b: number) => a + wrap(b - a + size / 2, size) - size / 2;
  return { x: near(from.x, to.x), y: near(from.y, to.y) };
}

export function tracePath(pen: Pen, points: Point[]): void {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

/** A fence or a zone so far, on to the `next` corner, with a ring there and at its start. */
export function drawSketch(pen: Pen, view: View, points: Point[], next?: Point): void {
  const all = next ? [...points, next] : points;
  inWorld(pen, view, (pixel) => {
    tracePath(pen, all);
    outline(pen, pixel, HIGHLIGHT);
    for (const end of all.filter((_, i) => i === 0 || i === all.length - 1)) {
      traceFan(pen, end, 5 * pixel, 0, Math.PI);
      outline(pen, pixel, HIGHLIGHT);
    }
  });
}

function traceBrush(pen: Pen, { x, y }: Point, shape: Shape, size: number): void {
  if (shape === "square") pen.rect(x - size / 2, y - size / 2, size, size);
  else {
    pen.moveTo(x + size / 2, y);
    pen.arc(x, y, size / 2, 0, TURN);
  }
}

/** The area between a brush's two positions. It winds as the brush does, so overlaps stay filled. */
function traceStroke(pen: Pen, from: Point, to: Point, shape: Shape, size: number): void {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const widest = (along: number) => ((shape === "square" ? Math.sign(along) : along) * size) / 2;
  const [dx, dy] = [widest(Math.sin(angle)), widest(-Math.cos(angle))];
  pen.moveTo(from.x + dx, from.y + dy);
  pen.lineTo(to.x + dx, to.y + dy);
  pen.lineTo(to.x - dx, to.y - dy);
  pen.lineTo(from.x - dx, from.y - dy);
}

/** The user's own strokes, until the server's ground shows them. */
export function drawStrokes(pen: Pen, view: View, { tables }: Mirror, strokes: Stroke[]): void {
  inWorld(pen, view, () => {
    for (const { brush, points } of strokes) {
      const biome = tables.biomes.find(({ name }) => name === brush.tool.name);
      const middle = biome && ((biome.dark & 0xfefefe) >> 1) + ((biome.light & 0xfefefe) >> 1);
      pen.fillStyle = middle === undefined ? `${PAPER}40` : `${cssColour(middle)}d0`;
      pen.beginPath();
      points.forEach((point, i) => {
        traceBrush(pen, point, brush.shape, brush.size);
        if (i > 0) traceStroke(pen, points[i - 1], point, brush.shape, brush.size);
      });
      pen.fill();
    }
  });
}

export function drawBrush(pen: Pen, view: View, at: Point, shape: Shape, size: number): void {
  inWorld(pen, view, (pixel) => {
    pen.beginPath();
    traceBrush(pen, at, shape, size);
    outline(pen, pixel);
  });
}

/** A frame round the figure that a click would pick. */
export function drawHover(pen: Pen, { density }: View, { x, y, sprite }: Drawn): void {
  const gap = 2 * density;
  pen.beginPath();
  pen.roundRect(
    x + sprite.dx - gap,
    y + sprite.dy - gap,
    sprite.width + 2 * gap,
    sprite.height + 2 * gap,
    3 * gap,
  );
  outline(pen, 0.8 * density);
}

/** Stands in for the mouse pointer when the keyboard is in use. */
export function drawCrosshair(pen: Pen, view: View, { x, y }: Point): void {
  inWorld(pen, view, (pixel) => {
    pen.beginPath();
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      pen.moveTo(x + 5 * dx * pixel, y + 5 * dy * pixel);
      pen.lineTo(x + 14 * dx * pixel, y + 14 * dy * pixel);
    }
    outline(pen, pixel, HIGHLIGHT);
  });
}

/** Begins a path round an animal's feet. At a `size` of 1 it is about as wide as the animal. */
export function traceRing(
  pen: Pen,
  view: View,
  { tables }: Mirror,
  pose: Pose,
  size: number,
): void {
  const { picture_width, look } = tables.species[pose.species];
  const radius = size * 0.55 * picture_width * symbolGrowth(view);
  pen.beginPath();
  pen.ellipse(pose.x, pose.y, radius, look.above ? radius : radius / 2, 0, 0, TURN);
}

/** A bright ring under the chosen animal, and faint ones under the rest of its herd. */
export function drawSelection(pen: Pen, view: View, mirror: Mirror, chosen: Pose): void {
  inWorld(pen, view, (pixel) => {
    pen.fillStyle = `${HIGHLIGHT}90`;
    for (const pose of mirror.motion.poses) {
      if (pose.herd !== chosen.herd || pose.species !== chosen.species) continue;
      traceRing(pen, view, mirror, pose, 0.85);
      pen.fill();
    }
    traceRing(pen, view, mirror, chosen, 1.2);
    outline(pen, 1.4 * pixel, HIGHLIGHT);
  });
}

/** An arrow over the chosen animal, whose ring a herd may hide. */
export function drawPointer(
  pen: Pen,
  view: View,
  { tables }: Mirror,
  { x, y, species }: Pose,
): void {
  const { picture_width, traits, look } = tables.species[species];
  const tip =
    y - (look.above || traits.includes("flies") ? 0.6 : 0.9) * picture_width * symbolGrowth(view);
  inWorld(pen, view, (pixel) => {
    pen.beginPath();
    pen.moveTo(x, tip);
    pen.lineTo(x - 6 * pixel, tip - 10 * pixel);
    pen.lineTo(x + 6 * pixel, tip - 10 * pixel);
    pen.closePath();
    outline(pen, 1.3 * pixel, HIGHLIGHT);
    pen.fillStyle = HIGHLIGHT;
    pen.fill();
  });
}

/** Each changed range as a ring, and each angle as a fan, round a few animals that are in view. */
export function drawOverlays(
  pen: Pen,
  view: View,
  mirror: Mirror,
  overlays: Overlay[],
  now: number,
): void {
  const { tables, scene } = mirror;
  inWorld(pen, view, (pixel) => {
    overlays.forEach(({ species, param, until }, order) => {
      const { name, label, unit, overlay, radius: sizedBy = name } = tables.params[param];
      const values = scene.settings.params[species];
      if (!values) return;
      const radius = values[tables.params.findIndex((row) => row.name === sizedBy)];
      const spread = overlay === "cone" ? (values[param] * Math.PI) / 180 : Math.PI;
      const examples = examplesOf(mirror, view, species);
      pen.globalAlpha = clamp((until - now) / FADE_MS, 0, 1);
      for (const pose of examples) {
        traceFan(pen, pose, radius, pose.heading, spread);
        pen.fillStyle = `${HIGHLIGHT}48`;
        pen.fill();
        outline(pen, pixel, HIGHLIGHT);
      }
      if (examples.length === 0) return;
      const line = overlays.slice(0, order).filter((other) => other.species === species).length;
      const above = examples[0].y - Math.max(radius, 20) - 8 * pixel;
      const y = Math.max(above, view.visible.top + 80 * pixel) - 16 * line * pixel;
      drawLabel(pen, `${label} ${valueLabel(values[param], unit)}`, { x: examples[0].x, y }, pixel);
    });
  });
}

/**
 * A few of a species: one to a herd, clear of the view's edges if possible, and much the same from
 * frame to frame.
 */
function examplesOf({ motion, ground }: Mirror, { visible }: View, species: number): Pose[] {
  const map = boxWithin(visible, ground.size);
  const middle = boxGrown(map, -(map.bottom - map.top) / 8);
  const candidates = motion.poses
    .filter((pose) => pose.species === species && boxHolds(map, pose.x, pose.y))
    .map((pose) => ({
      pose,
      rank: scatter(pose.id, 0, 0) - Number(boxHolds(middle, pose.x, pose.y)),
    }))
    .sort((a, b) => a.rank - b.rank);
  const examples: Pose[] = [];
  for (const { pose } of candidates) {
    if (examples.every(({ herd }) => herd !== pose.herd)) examples.push(pose);
    if (examples.length === ANIMALS_PER_OVERLAY) break;
  }
  return examples;
}

export function drawLabel(pen: Pen, text: string, { x, y }: Point, pixel: number): void {
  pen.save();
  pen.transform(pixel, 0, 0, pixel, x, y);
  pen.font = `800 14px ${FONT}`;
  pen.textAlign = "center";
  pen.lineWidth = 4;
  pen.strokeStyle = INK;
  pen.strokeText(text, 0, 0);
  pen.fillStyle = PAPER;
  pen.fillText(text, 0, 0);
  pen.restore();
}
