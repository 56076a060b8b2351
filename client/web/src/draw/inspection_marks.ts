// The inspector on the map: what the selected animal sees, and the rules that steer it.
import { clamp, type Point, TURN } from "../maths";
import type { Inspection } from "../net/lab";
import { type Arrow, arrowsOf, LABEL_HEIGHT } from "../state/arrows";
import { shownChain } from "../state/cases";
import type { Mirror } from "../state/mirror";
import { neighbourColour, ruleColour, scentColour } from "../state/palette";
import type { Pose } from "../state/track";
import { FONT, INK, PAPER } from "./art";
import { nearestImage, outline, traceFan } from "./marks";
import { inWorld, type Pen, type View } from "./view";

const HEAD = 9; // Of an arrow, in CSS pixels.
const LABEL_PADDING = 5;

/** It lies on the ground, under the animals. */
export function drawCone(
  pen: Pen,
  view: View,
  mirror: Mirror,
  chosen: Pose,
  inspection: Inspection,
) {
  const { heading_x, heading_y } = inspection.animal;
  // Answers come only a few times a second, and the cone should turn as smoothly as the animal.
  const heading = mirror.playhead.paused ? Math.atan2(heading_y, heading_x) : chosen.heading;
  inWorld(pen, view, (pixel) => {
    traceFan(pen, chosen, inspection.view.range, heading, (inspection.view.angle * Math.PI) / 180);
    pen.fillStyle = `${PAPER}48`;
    pen.fill();
    outline(pen, 0.7 * pixel);
  });
}

export function drawInspection(
  pen: Pen,
  view: View,
  mirror: Mirror,
  chosen: Pose,
  inspection: Inspection,
) {
  // Dots would bury a chain of infection. Of an animal's two kinds, the later is the more urgent.
  const dotted = shownChain(mirror.scene, chosen.id).length > 1 ? [] : inspection.neighbours;
  const kinds = new Map(dotted.flatMap(({ name, ids }) => ids.map((id) => [id, name])));
  inWorld(pen, view, (pixel) => {
    for (const pose of mirror.motion.poses) {
      if (pose.id === inspection.target)
        drawChase(pen, pixel, chosen, nearestImage(mirror, chosen, pose));
      const kind = kinds.get(pose.id);
      if (!kind) continue;
      pen.beginPath();
      pen.arc(pose.x, pose.y, 3.5 * pixel, 0, TURN);
      outline(pen, 0.7 * pixel, neighbourColour(kind));
      pen.fillStyle = neighbourColour(kind);
      pen.fill();
    }
    if (inspection.smell) drawProbes(pen, pixel, chosen, inspection.animal, inspection.smell);
    pen.transform(pixel, 0, 0, pixel, chosen.x, chosen.y);
    pen.font = `800 12px ${FONT}`;
    const { left, top, right, bottom } = view.visible;
    const arrows = arrowsOf(
      inspection.rules,
      (text) => pen.measureText(text).width + 2 * LABEL_PADDING,
      {
        left: (left - chosen.x) / pixel,
        top: (top - chosen.y) / pixel,
        right: (right - chosen.x) / pixel,
        bottom: (bottom - chosen.y) / pixel,
      },
    );
    for (const arrow of arrows) drawLeader(pen, arrow);
    for (const arrow of arrows) drawArrow(pen, arrow);
    for (const arrow of arrows) drawName(pen, arrow);
  });
}

/** Each is larger where the scent is stronger. They keep their places about the moving animal. */
function drawProbes(
  pen: Pen,
  pixel: number,
  chosen: Point,
  then: Point,
  { probes, follows }: NonNullable<Inspection["smell"]>,
): void {
  for (const { x, y, strength } of probes) {
    const at = { x: chosen.x + x - then.x, y: chosen.y + y - then.y };
    traceFan(pen, at, (2.5 + 5 * Math.sqrt(strength)) * pixel, 0, Math.PI);
    outline(pen, 0.7 * pixel);
    pen.fillStyle = scentColour(follows);
    pen.fill();
  }
}

function drawChase(pen: Pen, pixel: number, from: Point, to: Point): void {
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.setLineDash([5 * pixel, 6 * pixel]);
  outline(pen, pixel, ruleColour("hunt"));
  pen.setLineDash([]);
}

function drawArrow(pen: Pen, { rule, tip }: Arrow): void {
  const length = Math.hypot(tip.x, tip.y);
  pen.save();
  pen.rotate(Math.atan2(tip.y, tip.x));
  pen.beginPath();
  pen.moveTo(0, -2);
  pen.lineTo(length - HEAD, -2);
  pen.lineTo(length - HEAD, -6);
  pen.lineTo(length + 2, 0);
  pen.lineTo(length - HEAD, 6);
  pen.lineTo(length - HEAD, 2);
  pen.lineTo(0, 2);
  pen.closePath();
  fillInked(pen, ruleColour(rule.name));
  pen.restore();
}

/** Ties a label to its arrow, from which others may have pushed it away. */
function drawLeader(pen: Pen, { tip, label }: Arrow): void {
  pen.beginPath();
  pen.moveTo(tip.x, tip.y);
  pen.lineTo(clamp(tip.x, label.left, label.right), clamp(tip.y, label.top, label.bottom));
  pen.strokeStyle = INK;
  pen.lineWidth = 1;
  pen.stroke();
}

function drawName(pen: Pen, { rule, label }: Arrow): void {
  pen.beginPath();
  pen.roundRect(label.left, label.top + 1, label.right - label.left, LABEL_HEIGHT - 2, 5);
  fillInked(pen, ruleColour(rule.name));
  pen.fillStyle = INK;
  pen.fillText(rule.label, label.left + LABEL_PADDING, label.bottom - 5);
}

function fillInked(pen: Pen, colour: string): void {
  pen.strokeStyle = INK;
  pen.lineWidth = 2.4;
  pen.stroke();
  pen.fillStyle = colour;
  pen.fill();
}
