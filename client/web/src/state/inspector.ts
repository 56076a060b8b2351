// What the server says of the selected animal, at the moment in view.

import type { Routes } from "../net/http";
import type { Inspection } from "../net/lab";
import { Refused } from "../net/request";
import { say } from "../sentences";
import type { Mirror } from "./mirror";
import { Poller } from "./poller";
import type { Selection } from "./selection";
import { Signal } from "./signal";

const PLAYING_GAP_MS = 250;
const STEERING_GAP_MS = 1000; // A whole class may be asking, and only for energy and hunger.

interface Finding {
  id: number;
  inspection?: Inspection;
  /** Why there is no insight. */
  reason?: string;
  absent?: boolean;
}

export class Inspector {
  readonly changed = new Signal();
  private latest: Finding | null = null;
  private readonly poller: Poller;

  constructor(
    private readonly mirror: Mirror,
    private readonly selection: Selection,
    now: () => number,
  ) {
    this.poller = new Poller(now);
  }

  /** Null until the server has answered about the animal that is selected now. */
  get finding(): Finding | null {
    return this.latest?.id === this.selection.id ? this.latest : null;
  }

  /** Call this often. */
  async poll(routes: Pick<Routes, "inspection">): Promise<void> {
    const { id } = this.selection;
    if (id === null) return;
    const { branch, tick, seq, paused, past, review } = this.mirror.playhead;
    // The server has the playhead's world at hand, and must simulate its way to any other.
    const moment = paused || review ? { branch, tick, seq } : {};
    // In the present, one that has gone can come back only through an edit or a move in time.
    const gone = this.finding?.absent && !past;
    const subject = [id, branch, gone ? "gone" : tick, seq, paused].join();
    await this.poller.poll(
      subject,
      paused ? 0 : this.mirror.player?.animal === id ? STEERING_GAP_MS : PLAYING_GAP_MS,
      async () => {
        try {
          this.latest = {
            id,
            inspection: await routes.inspection(this.mirror.welcome.room, id, moment),
          };
        } catch (error) {
          const absent = error instanceof Refused && error.code === "not_found";
          const reason = absent ? say("inspector.absent") : (error as Error).message;
          this.latest = { id, reason, absent };
          if (!absent) throw error;
        } finally {
          this.changed.emit();
        }
        return true;
      },
    );
  }
}
