// The short messages on show: refusals, and the server's notices.
import type { Level } from "../net/messages";
import { Signal } from "./signal";

const MOST_SHOWN = 3;
const SHOW_MS = 7000;
export const RULES_TOPIC = "rules";

export interface Notice {
  /** A later notice on the same topic takes this one's place. */
  topic: string;
  level: Level;
  message: string;
  until: number;
}

export class Notices {
  shown: Notice[] = [];
  readonly changed = new Signal();

  constructor(private readonly now: () => number) {}

  /** A `lasting` notice stays until it is dismissed. */
  show(level: Level, message: string, { topic = message, lasting = false } = {}): void {
    const until = lasting ? Number.POSITIVE_INFINITY : this.now() + SHOW_MS;
    const all = [...this.without(topic), { topic, level, message, until }];
    const oldestPassing = all.findIndex((notice) => Number.isFinite(notice.until));
    if (all.length > MOST_SHOWN) all.splice(Math.max(oldestPassing, 0), 1);
    this.replace(all);
  }

  /** Says why the teacher's rules are in the way, until they change. */
  forbid(reason: string, level: Level = "info"): void {
    this.show(level, reason, { topic: RULES_TOPIC });
  }

  dismiss(topic: string): void {
    this.replace(this.without(topic));
  }

  poll(): void {
    const left = this.shown.filter((notice) => notice.until > this.now());
    if (left.length < this.shown.length) this.replace(left);
  }

  private without(topic: string): Notice[] {
    return this.shown.filter((notice) => notice.topic !== topic);
  }

  private replace(notices: Notice[]): void {
    this.shown = notices;
    this.changed.emit();
  }
}
