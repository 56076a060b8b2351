// Arrows from each animal that gave the disease to the one that caught it.
import { colours } from "../../../../assets/controls.json";
import { distance, type Point } from "../maths";
import { healthOf, SICK } from "../net/scene";
import { shownChain } from "../state/cases";
import type { Room } from "../state/room";
import { INK } from "./art";
import { nearestImage, outline, traceFan } from "./marks";
import { inWorld, type Pen, type View } from "./view";

const MOST_ARROWS = 300; // The latest.
const [HEAD, GAP] = [8, 5]; // In CSS pixels. An arrow stops short of the animal's middle.
const SHORT = 24; // Under this length, both shrink.

function traceArrow(pen: Pen, from: Point, to: Point, pixel: number): void {
  const length = distance(from, to);
  if (length < pixel) return;
  const unit = Math.min(pixel / length, 1 / SHORT);
  const [dx, dy] = [(to.x - from.x) * unit, (to.y - from.y) * unit];
  const back = (along: number, aside: number) =>
    [to.x - dx * along - dy * aside, to.y - dy * along + dx * aside] as const;
  pen.moveTo(from.x, from.y);
  pen.lineTo(...back(GAP, 0));
  pen.moveTo(...back(GAP + HEAD, HEAD / 2));
  pen.lineTo(...back(GAP, 0));
  pen.lineTo(...back(GAP + HEAD, -HEAD / 2));
}

/** In the selected animal's chain, one that has gone is where it fell sick. The first has a ring. */
export function drawContacts(pen: Pen, view: View, { mirror, lab, selection }: Room): void {
  const { cases } = mirror.scene.features;
  const chain = shownChain(mirror.scene, selection.id ?? 0);
  if (!mirror.scene.settings.disease || !(lab.choices.contacts || chain.length > 0)) return;
  const poses = new Map(mirror.motion.poses.map((pose) => [pose.id, pose]));
  inWorld(pen, view, (pixel) => {
    const arrow = (from: Point, to: Point) =>
      traceArrow(pen, nearestImage(mirror, to, from), to, pixel);
    pen.beginPath();
    for (const { animal, source } of lab.choices.contacts ? cases.slice(-MOST_ARROWS) : []) {
      const [from, to] = [poses.get(source), poses.get(animal)];
      if (from && to && healthOf(to) === SICK) arrow(from, to);
    }
    pen.strokeStyle = chain.length > 0 ? `${INK}55` : colours.contacts.arrow;
    pen.lineWidth = 1.6 * pixel;
    pen.stroke();

    const places = chain.map((it) => poses.get(it.animal) ?? it);
    pen.beginPath();
    for (let i = 1; i < places.length; i++) arrow(places[i], places[i - 1]);
    outline(pen, 1.3 * pixel, colours.contacts.chain);
    if (chain.at(-1)?.source !== 0) return;
    traceFan(pen, places[places.length - 1], 14 * pixel, 0, Math.PI);
    outline(pen, 1.3 * pixel, colours.contacts.arrow);
  });
}
