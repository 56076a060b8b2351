// What is drawn for those who own and steer: rings and names, the steering mark, and the veil over
// whatever an animal cannot sense.
import { steering as FEEL } from "../../../../assets/controls.json";
import { distance, TURN } from "../maths";
import { speciesNamed } from "../net/species";
import { colourOf } from "../state/game";
import type { Room } from "../state/room";
import { Senses } from "../state/senses";
import type { Pose } from "../state/track";
import { HIGHLIGHT, INK, PAPER } from "./art";
import { symbolGrowth } from "./atlas";
import type { Visibility } from "./figures";
import { drawLabel, outline, traceFan, tracePath, traceRing } from "./marks";
import { inWorld, type Pen, type View } from "./view";

const ARRIVED = 5; // Terrain pixels from its aim, within which an animal needs no mark.

/** What the picture is limited to. With no senses, a game hides all but the players. */
export interface Veil {
  senses?: Senses;
  /** The opacity of what is not sensed. */
  rest: number;
}

export function veilOf({ mirror, steering, game }: Room): Veil | null {
  const { pose } = steering;
  if (!game.hides && !(pose && steering.seesAsItSees)) return null;
  return { senses: pose && new Senses(mirror, pose), rest: game.hides ? 0 : FEEL.unsensed };
}

/** Undefined while everything is in plain sight. */
export function visibilityOf({ mirror }: Room, veil: Veil | null): Visibility | undefined {
  if (veil) {
    const { senses, rest } = veil;
    const always = senses
      ? [senses.pose.id]
      : mirror.scene.features.players.map(({ animal }) => animal);
    return (at, animal) =>
      senses?.reach(at, animal?.species) || (animal && always.includes(animal.id))
        ? 1
        : animal
          ? rest
          : FEEL.others;
  }
  if (!mirror.ownership.shown || mirror.ownership.count === 0) return undefined;
  return (_, animal) => (!animal || mirror.owns(animal.id) ? 1 : FEEL.others);
}

export function drawVeil(pen: Pen, view: View, { senses }: Veil): void {
  inWorld(pen, view, () => {
    pen.beginPath();
    if (senses) traceFan(pen, senses.pose, senses.range, senses.pose.heading, senses.spread);
    pen.rect(0, 0, view.side / view.scale, view.side / view.scale);
    pen.fillStyle = `${INK}90`;
    pen.fill("evenodd");
  });
}

function steered({ mirror }: Room, visibility?: Visibility) {
  const players = new Map(mirror.scene.features.players.map((it) => [it.animal, it]));
  players.delete(0);
  return (players.size > 0 ? mirror.motion.poses : []).flatMap((pose) => {
    const player = players.get(pose.id);
    return player && visibility?.(pose, pose) !== 0 ? [{ pose, player }] : [];
  });
}

/** Under each steered animal and, if they are asked for, each of the user's own. */
export function drawRings(pen: Pen, view: View, room: Room, visibility?: Visibility): void {
  const { mirror } = room;
  inWorld(pen, view, (pixel) => {
    const ring = (pose: Pose, size: number, colour: string, width: number) => {
      traceRing(pen, view, mirror, pose, size);
      pen.fillStyle = colour;
      pen.fill();
      pen.strokeStyle = PAPER;
      pen.lineWidth = width * pixel;
      pen.stroke();
    };
    const own = colourOf(mirror, { team: 0, member: mirror.welcome.member });
    for (const pose of mirror.ownership.shown ? mirror.motion.poses : [])
      if (mirror.owns(pose.id) && visibility?.(pose, pose) !== 0) ring(pose, 1, own, 1.2);
    for (const { pose, player } of steered(room, visibility))
      ring(pose, 1.2, colourOf(mirror, player), 2);
  });
}

/** Over the others' animals, and under members' own waypoints. */
export function drawNames(pen: Pen, view: View, room: Room, visibility?: Visibility): void {
  const { classroom, tables, scene } = room.mirror;
  inWorld(pen, view, (pixel) => {
    const write = (member: number, x: number, y: number) => {
      const person = classroom.person(member);
      if (person) drawLabel(pen, person.name, { x, y }, 0.85 * pixel);
    };
    for (const { pose, player } of steered(room, visibility))
      if (pose.id !== room.steering.animal || !room.steering.active)
        write(
          player.member,
          pose.x,
          pose.y - 0.9 * tables.species[pose.species].picture_width * symbolGrowth(view),
        );
    for (const { owner, species, x, y } of scene.features.waypoints)
      if (speciesNamed(tables, species)) write(owner, x, y + 13 * pixel);
  });
}

export function drawSteeringMark(pen: Pen, view: View, { steering: { pose, aim } }: Room): void {
  if (!pose || !aim || distance(pose, aim) < ARRIVED) return;
  inWorld(pen, view, (pixel) => {
    pen.setLineDash([0.1, 9 * pixel]);
    tracePath(pen, [aim, pose]);
    outline(pen, 1.5 * pixel, HIGHLIGHT);
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(aim.x, aim.y, 9 * pixel, 0, TURN);
    outline(pen, 1.4 * pixel, HIGHLIGHT);
  });
}
