// One animal's way from one frame to the next, and where that puts it on the screen.
import { mix, wrap } from "../maths";
import { type Animal, TICKS_PER_SECOND } from "../net/scene";

// Velocities on the wire are good to about 2 px/s, so a slow animal's heading needs smoothing.
const SMOOTHING = 0.3;
const TURN_SPEED = 0.8; // Sideways px/s at which an animal turns to face the other way.
const STILL_SPEED = 0.5;
const MENDING_TICKS = 6; // A sample that has strayed makes up two thirds of the way in this time.

/** A sample has a `weight`, and its place is a guess. */
export type AnimalState = Animal & { weight?: number };

/** `vx` and `vy` are smoothed. */
export interface Track extends Animal {
  weight: number;
  sampled: boolean;
  dx: number;
  dy: number;
  dz: number;
  /** Along the ground since the previous frame. Negative when rewinding. */
  stride: number;
  travelled: number;
  heading: number;
  facesLeft: boolean;
  /** When it began to fade in, in milliseconds. */
  since: number;
}

/** An animal as it is on screen. */
export class Pose {
  id = 0;
  species = 0;
  herd = 0;
  carrying = false;
  /** A sample has none. */
  attributes: Animal["attributes"] = undefined;
  /** Whether it is one of the herds' sample, and how many animals it stands for. */
  sampled = false;
  weight = 1;
  x = 0;
  y = 0;
  z = 0;
  speed = 0;
  /** Radians clockwise from the right. It is kept while the animal stands still. */
  heading = 0;
  facesLeft = false;
  /** Pixels along its path, which drive its legs. */
  travelled = 0;
  /** Below 1 while it fades in or out. */
  opacity = 1;

  /** `back` is the share of the track that is still to go, in a world of this size. */
  place(track: Track, back: number, size: number): void {
    const x = track.x - track.dx * back;
    const y = track.y - track.dy * back;
    this.id = track.id;
    this.species = track.species;
    this.herd = track.herd;
    this.carrying = track.carrying === true;
    this.attributes = track.attributes;
    this.sampled = track.sampled;
    this.weight = track.weight;
    this.x = x < 0 || x > size ? wrap(x, size) : x;
    this.y = y < 0 || y > size ? wrap(y, size) : y;
    this.z = track.z - track.dz * back;
    this.speed = Math.sqrt(track.vx ** 2 + track.vy ** 2);
    this.heading = track.heading;
    this.facesLeft = track.facesLeft;
    this.travelled = track.travelled - track.stride * back;
  }
}

/** For an animal that is new, or that jumps to its place. */
export function trackStart(animal: AnimalState, before?: Track): Track {
  const track = trackAt(animal, before);
  face(track, before);
  return track;
}

/** For one that glides on from where it was `ticks` ago, in a world of this size. */
export function trackOn(animal: AnimalState, before: Track, ticks: number, size: number): Track {
  const track = trackAt(animal, before);
  const share = ticks === 0 ? 0 : SMOOTHING;
  track.vx = mix(before.vx, animal.vx, share);
  track.vy = mix(before.vy, animal.vy, share);
  face(track, before);
  // The short way round, which in a wrapped world may be over the seam.
  track.dx = wrap(animal.x - before.x + size / 2, size) - size / 2;
  track.dy = wrap(animal.y - before.y + size / 2, size) - size / 2;
  if (track.sampled) track.z = before.z;
  if (track.sampled && ticks !== 0) ease(track, animal, ticks);
  track.dz = track.z - before.z;
  track.stride = Math.sign(ticks) * Math.sqrt(track.dx ** 2 + track.dy ** 2);
  track.travelled += track.stride;
  return track;
}

/** Each new sample shows that the last guess was a little out. This mends that by degrees. */
function ease(track: Track, { vx, vy }: AnimalState, ticks: number): void {
  const left = Math.exp(-Math.abs(ticks) / MENDING_TICKS);
  const lagX = left * (track.dx - (vx * ticks) / TICKS_PER_SECOND);
  const lagY = left * (track.dy - (vy * ticks) / TICKS_PER_SECOND);
  track.x -= lagX;
  track.y -= lagY;
  track.dx -= lagX;
  track.dy -= lagY;
}

function trackAt(animal: AnimalState, before?: Track): Track {
  const { id, species, herd, carrying, attributes, weight, x, y, z, vx, vy } = animal;
  return {
    id,
    species,
    herd,
    carrying,
    attributes,
    weight: weight ?? 1,
    sampled: weight !== undefined,
    x,
    y,
    z,
    vx,
    vy,
    dx: 0,
    dy: 0,
    dz: 0,
    stride: 0,
    travelled: before?.travelled ?? id * 1.7, // So that a herd does not march in step.
    heading: 0,
    facesLeft: vx < 0,
    since: before?.since ?? Number.NEGATIVE_INFINITY,
  };
}

function face(track: Track, before: Track = track): void {
  const { vx, vy } = track;
  track.facesLeft = Math.abs(vx) > TURN_SPEED ? vx < 0 : before.facesLeft;
  track.heading = vx ** 2 + vy ** 2 > STILL_SPEED ** 2 ? Math.atan2(vy, vx) : before.heading;
}
