// The tour that a first visit offers: short hints, each of which ends when it has been tried.
import tour from "../../../../assets/tour.json";
import type { Action, Command } from "../net/protocol.gen";
import { Signal } from "./signal";

/** Something the user did. */
export type UserAction = Command | { cmd: "zoom" | "select" };

export interface Hint {
  title: string;
  text: string;
  /** It is only for the holder of the teacher key. */
  teacher?: boolean;
  needs: Action[];
  /** Each must be met, in any order, by an action of its own that has all its fields. */
  goals: object[];
}

const HINTS = tour as Hint[];
export const OFFERED = -1;
export const OVER = 99;

export class Tour {
  readonly changed = new Signal();
  private met = new Set<object>();

  /** `place` is OFFERED, a hint's index or OVER. Hints that do not suit the user are passed over. */
  constructor(
    private readonly suits: (hint: Hint) => boolean,
    public place: number,
  ) {}

  get hints(): Hint[] {
    return HINTS.filter(this.suits);
  }

  get hint(): Hint | undefined {
    return this.place === OFFERED ? undefined : HINTS.slice(this.place).find(this.suits);
  }

  /** The hint stays up once it has been tried, as there is usually something to watch. */
  get tried(): boolean {
    const goals = this.hint?.goals ?? [];
    return goals.length > 0 && goals.every((goal) => this.met.has(goal));
  }

  goTo(place: number): void {
    this.place = place;
    if (!this.hint) this.place = OVER;
    this.met = new Set();
    this.changed.emit();
  }

  next(): void {
    this.goTo(this.hint ? HINTS.indexOf(this.hint) + 1 : 0);
  }

  notice(action: UserAction): void {
    const fields: Record<string, unknown> = { ...action };
    const goal = this.hint?.goals.find(
      (it) => !this.met.has(it) && Object.entries(it).every(([key, is]) => fields[key] === is),
    );
    if (!goal) return;
    this.met.add(goal);
    this.changed.emit();
  }
}
