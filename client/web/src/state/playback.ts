// The media bar's actions. They move the room's playhead, or else only this member's own review.
import { clamp } from "../maths";
import type { Moment } from "../net/messages";
import type { Speed } from "../net/protocol.gen";
import { Latest } from "./latest";
import type { Mirror } from "./mirror";
import type { Sender } from "./sender";
import { Signal } from "./signal";

export class Playback {
  readonly changed = new Signal();
  private readonly scrubbing = new Latest<number>((tick) => {
    const seq = tick <= this.first ? this.branch?.start_seq : undefined;
    return this.goTo({ branch: this.mirror.playhead.branch, tick, seq });
  });

  constructor(
    private readonly mirror: Mirror,
    private readonly link: Sender,
  ) {}

  get isPrivate(): boolean {
    return !this.mirror.rules.keepsTime || this.mirror.playhead.review === true;
  }

  /** Where the scrubber's knob belongs. */
  get tick(): number {
    return this.scrubbing.pending ?? this.mirror.playhead.tick;
  }

  /** The earliest tick that can be reached on the branch in view. */
  get first(): number {
    return this.branch?.first ?? 0;
  }

  /** Where the branch in view begins: as the room was set up, before anyone's edits. */
  get start(): Moment {
    return { branch: this.mirror.playhead.branch, tick: this.first, seq: this.branch?.start_seq };
  }

  get seeking(): boolean {
    return this.scrubbing.pending != null;
  }

  private get branch() {
    const { timeline, playhead } = this.mirror;
    return timeline.branches.find(({ id }) => id === playhead.branch);
  }

  /** A review only replays, so it has nothing to run forward into at a branch's end. */
  canPlay(speed: Speed): boolean {
    const { tick, seq = 0, past } = this.mirror.playhead;
    if (speed > 0) return !this.isPrivate || past === true;
    return tick > this.first || seq > (this.branch?.start_seq ?? 0);
  }

  play(speed: Speed): void {
    void this.link.send({ cmd: this.isPrivate ? "review" : "play", speed });
  }

  /** Plays the room on to a tick, and stops it there. One that has passed is gone back to. */
  async runUntil(until: number, speed: Speed): Promise<unknown> {
    await this.rejoin();
    return this.link.send(
      until > this.mirror.playhead.tick
        ? { cmd: "play", speed, until }
        : { cmd: "seek", tick: until },
    );
  }

  pause(): void {
    void this.link.send({ cmd: this.isPrivate ? "review" : "pause" });
  }

  pauseOrPlay(): void {
    if (!this.mirror.playhead.paused) this.pause();
    else if (this.canPlay(1)) this.play(1);
    else void this.link.send({ cmd: "live" });
  }

  step(ticks: number): void {
    if (this.isPrivate) void this.scrub(this.tick + ticks);
    else void this.link.send({ cmd: "step", ticks });
  }

  async scrub(tick: number): Promise<void> {
    const done = this.scrubbing.offer(
      clamp(Math.round(tick), this.first, this.mirror.playhead.head),
    );
    this.changed.emit();
    await done;
    this.changed.emit();
  }

  /** With no tick, to the branch's end. */
  goTo(moment: Partial<Moment> & { branch: number }): Promise<unknown> {
    return this.isPrivate ? this.review(moment) : this.moveRoom(moment);
  }

  review({ branch, tick, seq }: Partial<Moment> = {}): Promise<unknown> {
    const head = this.mirror.timeline.branches.find(({ id }) => id === branch)?.head;
    return this.link.send({ cmd: "review", branch, tick: tick ?? head, seq });
  }

  /** Takes everyone there, and ends any review of this member's. */
  moveRoom({ branch, tick, seq }: Partial<Moment> & { branch: number }): Promise<unknown> {
    const near = branch === this.mirror.timeline.branch && tick !== undefined;
    const moved = this.link.send(
      near ? { cmd: "seek", tick, seq } : { cmd: "checkout", branch, tick, seq },
    );
    return this.mirror.playhead.review ? this.link.send({ cmd: "live" }) : moved;
  }

  freezeOrResume(): void {
    void this.link.send({ cmd: this.mirror.playhead.review ? "live" : "review" });
  }

  /** Ends any review, and resolves once the room's own picture is back. */
  async rejoin(): Promise<void> {
    const { mirror, link } = this;
    if (!mirror.playhead.review) return;
    void link.send({ cmd: "live" });
    await new Promise<void>((resolve) => {
      const stop = mirror.framed.listen(() => {
        if (mirror.playhead.review) return;
        stop();
        resolve();
      });
    });
  }

  /** Anyone with a key may set an idle room going again, as it was. */
  async resume(): Promise<void> {
    await this.rejoin();
    await this.link.send({ cmd: "play", speed: this.mirror.playhead.speed as Speed });
  }

  /** From a review, back to the room. From the room's past, on to its present. */
  goLive(): void {
    if (this.isPrivate) {
      void this.link.send({ cmd: "live" });
      return;
    }
    const { past, head } = this.mirror.playhead;
    if (past) void this.link.send({ cmd: "seek", tick: head });
    this.play(1);
  }
}
