// Turns frames, which come unevenly and at most 15 to a second, into smooth movement at any
// display rate.
//
// Each frame is given a time at which it is due on screen: one frame's worth after the last, and
// nudged towards a little slack after that. The slack grows when frames come late.
import { clamp, mix } from "../maths";
import type { Playhead } from "../net/messages";
import { TICKS_PER_SECOND } from "../net/scene";
import { type AnimalState, Pose, type Track, trackOn, trackStart } from "./track";

const LEAST_SLACK_MS = 33;
const MOST_SLACK_MS = 333;
const SLACK_DECAY_MS = 0.25; // Each frame.
const LONGEST_LEG_MS = 800;
const NUDGE = 0.06;
const MOST_QUEUED = 16;
const FADE_MS = 300;

/** The way from one frame to the next. */
interface Leg {
  playhead: Playhead;
  tracks: Track[];
  /** Those that the frame no longer has, and that fade out from its start. */
  dropped: Track[];
  /** Whether the frame has only some of the world's animals. */
  partial: boolean;
  fromTick: number;
  start: number;
  due: number;
}

/** Animals that drift on from a tick, and have faded out by a time. */
interface Departure {
  tracks: Track[];
  tick: number;
  until: number;
}

function poseAtEnd(track: Track, size: number): Pose {
  const pose = new Pose();
  pose.place(track, 0, size);
  return pose;
}

export class Motion {
  /** As of the last `advance`, which reuses the objects. */
  readonly poses: Pose[] = [];
  /** Animals that are no longer sent, while they fade out. They are only for drawing. */
  ghosts: Pose[] = [];
  tick = 0;

  private legs: Leg[] = [];
  private departures: Departure[] = [];
  private latest = new Map<number, Track>();
  private slack = LEAST_SLACK_MS;
  private fadesEnd = Number.NEGATIVE_INFINITY;
  private shown: { leg?: Leg; share: number; fading: boolean } = { share: 0, fading: false };

  constructor(private readonly size: number) {}

  get queued(): number {
    return this.legs.length;
  }

  /**
   * A `partial` frame has only some of the animals, so those that come and go are mostly not born
   * or killed, and they fade. Of two states of one animal, the first counts.
   */
  push(playhead: Playhead, animals: AnimalState[], now: number, partial = false): void {
    const last = this.legs.at(-1);
    const cut = !last || playhead.key || playhead.epoch !== last.playhead.epoch;
    const fromTick = cut ? playhead.tick : last.playhead.tick;
    const times = cut ? { start: now, due: now } : this.schedule(playhead, last, now);
    const fades = !cut && (partial || last.partial);
    const earlier = this.latest;
    this.latest = new Map();
    for (const animal of animals) {
      if (this.latest.has(animal.id)) continue;
      const before = earlier.get(animal.id);
      const track =
        cut || !before
          ? trackStart(animal, before)
          : trackOn(animal, before, playhead.tick - fromTick, this.size);
      if (fades && !before) track.since = times.start;
      this.latest.set(animal.id, track);
    }
    const dropped = fades ? last.tracks.filter(({ id }) => !this.latest.has(id)) : [];
    if (fades) this.fadesEnd = times.start + FADE_MS;
    if (cut) Object.assign(this, { legs: [], departures: [] });
    const tracks = [...this.latest.values()];
    this.legs.push({ playhead, tracks, dropped, partial, fromTick, ...times });
    this.dropPassed(now);
  }

  /** Where the latest frame has the animals, which `poses` may still be on their way to. */
  latestPoses(): Pose[] {
    return [...this.latest.values()].map((track) => poseAtEnd(track, this.size));
  }

  /** Brings `poses` and `ghosts` up to the given time. Returns whether they changed. */
  advance(now: number): boolean {
    this.dropPassed(now);
    const leg = this.legs[0];
    if (!leg) return false;
    const share = now >= leg.due ? 1 : clamp((now - leg.start) / (leg.due - leg.start), 0, 1);
    if (leg === this.shown.leg && share === this.shown.share && !this.shown.fading) return false;
    this.shown = { leg, share, fading: now < this.fadesEnd };
    this.tick = mix(leg.fromTick, leg.playhead.tick, share);
    this.poses.length = Math.min(this.poses.length, leg.tracks.length);
    leg.tracks.forEach((track, i) => {
      this.poses[i] ??= new Pose();
      this.poses[i].place(track, 1 - share, this.size);
      this.poses[i].opacity = clamp((now - track.since) / FADE_MS, 0, 1);
    });
    this.ghosts = this.departures.flatMap((departure) => this.ghostsOf(departure, now));
    return true;
  }

  private ghostsOf({ tracks, tick, until }: Departure, now: number): Pose[] {
    const seconds = (this.tick - tick) / TICKS_PER_SECOND;
    return tracks.map((track) => {
      const ghost = poseAtEnd(track, this.size);
      ghost.x += track.vx * seconds;
      ghost.y += track.vy * seconds;
      ghost.opacity = clamp(Math.min(until - now, now - track.since) / FADE_MS, 0, 1);
      return ghost;
    });
  }

  private schedule(playhead: Playhead, last: Leg, now: number): { start: number; due: number } {
    const ticks = Math.abs(playhead.tick - last.playhead.tick);
    const start = Math.max(last.due, now);
    if (ticks === 0 || (playhead.paused && last.playhead.paused)) return { start, due: start };

    const rate = TICKS_PER_SECOND * Math.abs(playhead.speed || 1) * (playhead.pace ?? 1);
    const length = Math.min((1000 * ticks) / rate, LONGEST_LEG_MS);
    const late = last.playhead.paused || last.playhead.key ? 0 : start - last.due;
    this.slack = clamp(this.slack + late - SLACK_DECAY_MS, LEAST_SLACK_MS, MOST_SLACK_MS);
    const due = mix(start, now + this.slack, NUDGE) + length;
    return { start, due: clamp(due, start, now + length + 2 * MOST_SLACK_MS) };
  }

  private dropPassed(now: number): void {
    const { legs } = this;
    while (legs.length > MOST_QUEUED || (legs.length > 1 && legs[0].due <= now)) {
      legs.shift();
      const { dropped: tracks, fromTick: tick, start } = legs[0];
      if (tracks.length > 0) this.departures.push({ tracks, tick, until: start + FADE_MS });
    }
    this.departures = this.departures.filter(({ until }) => until > now);
  }
}
