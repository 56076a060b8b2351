// What lies on the ground under the animals: the scent's glow, zones and fences. And the captions
// that count what is in a zone, a nest or a pile.

import { translate } from "../language";
import {
  boxesMeet,
  boxGrown,
  boxHolds,
  boxRound,
  clamp,
  type Point,
  polygonHolds,
  TURN,
} from "../maths";
import {
  type Features,
  type Fence,
  GLOW_SIDE,
  type GlowTile,
  glowCell,
  type Zone,
} from "../net/features";
import { say } from "../sentences";
import type { Game } from "../state/game";
import type { Choices } from "../state/lab";
import type { Mirror } from "../state/mirror";
import { featureColour, scentColour } from "../state/palette";
import type { Pose } from "../state/track";
import { INK } from "./art";
import { siteWidth, symbolGrowth } from "./atlas";
import { drawLabel, tracePath } from "./marks";
import { inWorld, type Pen, penCreate, type View } from "./view";

const SCENTS = [
  { kind: "home", shift: 0, opacity: 0.55 },
  { kind: "food", shift: 4, opacity: 0.9 },
];
const TOP_LEVEL = 15;
const RAIL = 2.2; // Its width, in terrain pixels.
const POST = 1.9; // Its radius.
const LEAST_CAPTIONED = 0.6; // CSS pixels to a terrain pixel, for a site to have a caption.

function paintGlow(pen: Pen, view: View, tiles: GlowTile[], shown: Choices["scent"]): void {
  const size = Math.round(view.side / view.scale);
  const along = Math.ceil(size / (GLOW_SIDE * glowCell(size)));
  const side = along * GLOW_SIDE;
  const grid = penCreate(side, side);
  for (const { kind, shift, opacity } of SCENTS) {
    if (shown !== "both" && shown !== kind) continue;
    const picture = new ImageData(side, side);
    for (const { number, levels } of tiles) {
      const corner = GLOW_SIDE * (Math.floor(number / along) * side + (number % along));
      levels.forEach((both, i) => {
        const cell = corner + Math.floor(i / GLOW_SIDE) * side + (i % GLOW_SIDE);
        picture.data[4 * cell + 3] =
          255 * opacity * (((both >> shift) & TOP_LEVEL) / TOP_LEVEL) ** 2;
      });
    }
    grid.putImageData(picture, 0, 0);
    grid.globalCompositeOperation = "source-in";
    grid.fillStyle = scentColour(kind);
    grid.fillRect(0, 0, side, side);
    const width = side * glowCell(size) * view.scale;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(grid.canvas, view.left, view.top, width, width);
  }
}

function paintZone(pen: Pen, pixel: number, { corners }: Zone): void {
  tracePath(pen, corners);
  pen.closePath();
  pen.fillStyle = `${featureColour("zone")}38`;
  pen.fill("evenodd");
  pen.strokeStyle = featureColour("boundary");
  pen.lineWidth = 1.3 * pixel;
  pen.stroke();
}

function paintFences(pen: Pen, view: View, pixel: number, all: Fence[]): void {
  const reach = boxGrown(view.visible, 40);
  const fences = all.filter(({ from }) => boxHolds(reach, from.x, from.y));
  const growth = symbolGrowth(view);
  const rim = Math.min(2 * pixel, 1.6 * growth);
  pen.beginPath();
  for (const { from, to } of fences) {
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.strokeStyle = INK;
  pen.lineWidth = RAIL * growth + rim;
  pen.stroke();
  pen.strokeStyle = featureColour("rail");
  pen.lineWidth = RAIL * growth;
  pen.stroke();
  pen.beginPath();
  for (const { x, y } of fences.flatMap(({ from, to }) => [from, to])) {
    pen.moveTo(x + POST * growth, y);
    pen.arc(x, y, POST * growth, 0, TURN);
  }
  pen.strokeStyle = INK;
  pen.lineWidth = rim;
  pen.stroke();
  pen.fillStyle = featureColour("post");
  pen.fill();
}

export function paintFeatures(
  pen: Pen,
  view: View,
  { glow, zones, fences }: Features,
  scent: Choices["scent"],
): void {
  if (glow.length > 0) paintGlow(pen, view, glow, scent);
  inWorld(pen, view, (pixel) => {
    for (const zone of zones) paintZone(pen, pixel, zone);
    paintFences(pen, view, pixel, fences);
  });
}

/** Such as "Pen: 12". Among the herds' sample it is an estimate. */
function zoneCaption({ name: whole, corners }: Zone, poses: Pose[] | null): string {
  const name = translate(whole, "zone").replace(/^(.{19}).{2,}$/u, "$1…");
  if (!poses) return name;
  const box = boxGrown(boxRound(corners), 1);
  const inside = poses.filter((it) => boxHolds(box, it.x, it.y) && polygonHolds(corners, it));
  const count = inside.reduce((sum, { weight }) => sum + weight, 0);
  return inside.some(({ sampled }) => sampled)
    ? say("map.zone_estimate", { name, count })
    : say("map.zone_count", { name, count });
}

/** While a game hides the animals, zones do not count them. */
export function drawCaptions(pen: Pen, view: View, { scene, motion }: Mirror, game: Game): void {
  const { zones, sites } = scene.features;
  const { visible } = view;
  const counted = game.hides ? null : game.counted(motion.poses);
  inWorld(pen, view, (pixel) => {
    for (const zone of zones) {
      const box = boxRound(zone.corners);
      if (!boxesMeet(box, visible)) continue;
      const at: Point = {
        x: (Math.max(box.left, visible.left) + Math.min(box.right, visible.right)) / 2,
        y: clamp(box.top - 7 * pixel, Math.max(visible.top, 0) + 18 * pixel, visible.bottom),
      };
      drawLabel(pen, zoneCaption(zone, counted), at, pixel);
    }
    for (const site of 1 / pixel >= LEAST_CAPTIONED ? sites : []) {
      const y = site.y + (siteWidth(site) * symbolGrowth(view)) / 2 + 12 * pixel;
      if (boxHolds(visible, site.x, site.y))
        drawLabel(pen, String(site.loads), { x: site.x, y }, pixel);
    }
  });
}
