// What one member did, or everyone: the latest entries as they come, and older pages on request.
import type { Entry } from "../net/messages";
import { entriesMerged } from "./classroom";
import type { Room } from "./room";
import { Signal } from "./signal";

const MOST_ENTRIES = 2000;

/** The moment at which all of it has been done. */
export function entryEnd({ branch, tick, seq, until }: Entry) {
  return { branch, tick, seq, ...until };
}

export class Activity {
  /** Newest first. */
  entries: Entry[] = [];
  readonly changed = new Signal();
  private before: number | undefined;

  constructor(
    private readonly room: Room,
    readonly member: number | undefined,
  ) {}

  get hasOlder(): boolean {
    return this.before !== undefined && this.entries.length < MOST_ENTRIES;
  }

  /** Keeps it up to date, until the function that this returns is called. */
  start(): () => void {
    const { classroom } = this.room.mirror;
    this.add(classroom.entries);
    void this.loadOlder();
    return classroom.entriesChanged.listen(() => this.add(classroom.entries));
  }

  async loadOlder(): Promise<void> {
    const { member, before } = this;
    const page = await this.room.link.send({ cmd: "activity", member, before });
    if (page.type !== "ack") return;
    this.before = page.before;
    this.add(page.entries ?? []);
  }

  /** Shows it to this member alone. */
  review(entry: Entry): void {
    const { playback, camera, selection, presence } = this.room;
    void playback.review(entryEnd(entry));
    if (!entry.box) return;
    const [left, top, right, bottom] = entry.box;
    selection.follow(false);
    presence.follow(null);
    camera.show({ left, top, right, bottom });
  }

  private add(fresh: Entry[]): void {
    const wanted = fresh.filter(({ member }) => member === (this.member ?? member));
    this.entries = entriesMerged(this.entries, wanted).slice(0, MOST_ENTRIES);
    this.changed.emit();
  }
}
