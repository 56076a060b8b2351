// Turns frames, which come unevenly and 15 to a second, into smooth movement at any display rate.
//
// Each frame is given a time at which it is due on screen: one frame's worth after the last, and
// nudged towards a short delay after its arrival. The delay grows when frames come late.
import { clamp, mix, wrap } from "../maths";
import type { Playhead } from "../net/messages";
import { type Animal, TICKS_PER_SECOND } from "../net/scene";

const LEAST_DELAY_MS = 100;
const MOST_DELAY_MS = 400;
const DELAY_DECAY_MS = 0.25; // Each frame.
const NUDGE = 0.06;
const MOST_QUEUED = 16;
// Velocities on the wire are good to about 2 px/s, so a slow animal's heading needs smoothing.
const SMOOTHING = 0.3;
const TURN_SPEED = 0.8; // Sideways px/s at which an animal turns to face the other way.
const STILL_SPEED = 0.5;

/** An animal on its way from the previous frame to this one. `vx` and `vy` are smoothed. */
interface Track extends Animal {
  dx: number;
  dy: number;
  dz: number;
  /** Along the ground since the previous frame. Negative when rewinding. */
  stride: number;
  travelled: number;
  heading: number;
  facesLeft: boolean;
}

/** An animal as it is on screen. */
export interface Pose {
  id: number;
  species: number;
  herd: number;
  x: number;
  y: number;
  z: number;
  speed: number;
  /** Radians clockwise from the right. It is kept while the animal stands still. */
  heading: number;
  facesLeft: boolean;
  /** Pixels along its path, which drive its legs. */
  travelled: number;
}

interface Leg {
  playhead: Playhead;
  tracks: Track[];
  fromTick: number;
  start: number;
  due: number;
}

export class Motion {
  /** As of the last `advance`, which reuses the objects. */
  readonly poses: Pose[] = [];
  tick = 0;

  private legs: Leg[] = [];
  private latest = new Map<number, Track>();
  private delay = LEAST_DELAY_MS;
  private shown: { leg?: Leg; share: number } = { share: 0 };

  constructor(private readonly size: number) {}

  get queued(): number {
    return this.legs.length;
  }

  push(playhead: Playhead, animals: Animal[], now: number): void {
    const last = this.legs.at(-1);
    const cut = !last || playhead.key || playhead.epoch !== last.playhead.epoch;
    const fromTick = cut ? playhead.tick : last.playhead.tick;
    const direction = Math.sign(playhead.tick - fromTick);
    const tracks = animals.map((animal) => {
      const before = this.latest.get(animal.id);
      return cut || !before
        ? firstTrack(animal, before)
        : this.nextTrack(animal, before, direction);
    });
    this.latest = new Map();
    for (const track of tracks) this.latest.set(track.id, track);
    if (cut) this.legs = [];
    const times = cut ? { start: now, due: now } : this.schedule(playhead, last, now);
    this.legs.push({ playhead, tracks, fromTick, ...times });
    this.dropPassed(now);
  }

  /** Brings `poses` up to the given time. Returns whether they changed. */
  advance(now: number): boolean {
    this.dropPassed(now);
    const leg = this.legs[0];
    if (!leg) return false;
    const share = now >= leg.due ? 1 : clamp((now - leg.start) / (leg.due - leg.start), 0, 1);
    if (leg === this.shown.leg && share === this.shown.share) return false;
    this.shown = { leg, share };
    this.tick = mix(leg.fromTick, leg.playhead.tick, share);
    this.poses.length = Math.min(this.poses.length, leg.tracks.length);
    leg.tracks.forEach((track, i) => {
      this.poses[i] ??= blankPose();
      this.place(this.poses[i], track, 1 - share);
    });
    return true;
  }

  private schedule(playhead: Playhead, last: Leg, now: number): { start: number; due: number } {
    const ticks = Math.abs(playhead.tick - last.playhead.tick);
    const start = Math.max(last.due, now);
    if (ticks === 0 || (playhead.paused && last.playhead.paused)) return { start, due: start };

    const rate = TICKS_PER_SECOND * Math.abs(playhead.speed || 1) * (playhead.pace ?? 1);
    const length = Math.min((1000 * ticks) / rate, MOST_DELAY_MS);
    const late = last.playhead.paused || last.playhead.key ? 0 : start - last.due;
    this.delay = clamp(this.delay + late - DELAY_DECAY_MS, LEAST_DELAY_MS, MOST_DELAY_MS);
    const due = mix(start + length, now + this.delay, NUDGE);
    return { start, due: clamp(due, start, now + 2 * MOST_DELAY_MS) };
  }

  private dropPassed(now: number): void {
    const { legs } = this;
    while (legs.length > MOST_QUEUED || (legs.length > 1 && legs[0].due <= now)) legs.shift();
  }

  private nextTrack(animal: Animal, before: Track, direction: number): Track {
    const track = firstTrack(animal, before);
    const share = direction === 0 ? 0 : SMOOTHING;
    track.vx = mix(before.vx, animal.vx, share);
    track.vy = mix(before.vy, animal.vy, share);
    face(track, before);
    // The short way round, which in a wrapped world may be over the seam.
    const half = this.size / 2;
    track.dx = wrap(animal.x - before.x + half, this.size) - half;
    track.dy = wrap(animal.y - before.y + half, this.size) - half;
    track.dz = animal.z - before.z;
    track.stride = direction * Math.sqrt(track.dx ** 2 + track.dy ** 2);
    track.travelled = before.travelled + track.stride;
    return track;
  }

  private place(pose: Pose, track: Track, back: number): void {
    const x = track.x - track.dx * back;
    const y = track.y - track.dy * back;
    pose.id = track.id;
    pose.species = track.species;
    pose.herd = track.herd;
    pose.x = x < 0 || x > this.size ? wrap(x, this.size) : x;
    pose.y = y < 0 || y > this.size ? wrap(y, this.size) : y;
    pose.z = track.z - track.dz * back;
    pose.speed = Math.sqrt(track.vx ** 2 + track.vy ** 2);
    pose.heading = track.heading;
    pose.facesLeft = track.facesLeft;
    pose.travelled = track.travelled - track.stride * back;
  }
}

function firstTrack({ id, species, herd, x, y, z, vx, vy }: Animal, before?: Track): Track {
  const travelled = before?.travelled ?? id * 1.7; // So that a herd does not march in step.
  const track = {
    id,
    species,
    herd,
    x,
    y,
    z,
    vx,
    vy,
    travelled,
    dx: 0,
    dy: 0,
    dz: 0,
    stride: 0,
    heading: 0,
    facesLeft: vx < 0,
  };
  face(track, before);
  return track;
}

function face(track: Track, before: Track = track): void {
  const { vx, vy } = track;
  track.facesLeft = Math.abs(vx) > TURN_SPEED ? vx < 0 : before.facesLeft;
  track.heading = vx ** 2 + vy ** 2 > STILL_SPEED ** 2 ? Math.atan2(vy, vx) : before.heading;
}

function blankPose(): Pose {
  return {
    id: 0,
    species: 0,
    herd: 0,
    x: 0,
    y: 0,
    z: 0,
    speed: 0,
    heading: 0,
    facesLeft: false,
    travelled: 0,
  };
}
