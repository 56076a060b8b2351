// Which animals are this member's, and whether the map picks them out.
import { bisector } from "d3-array";
import type { Mine } from "../net/messages";
import { Signal } from "./signal";

const byLast = bisector(([, last]: [number, number]) => last);

export class Ownership {
  /** With their young. */
  count = 0;
  /** Without them: these count towards a share. */
  placed = 0;
  shown = false;
  readonly changed = new Signal();
  private branch = 0;
  private runs: [number, number][] = [];

  /** With null, they have none. */
  receive(news: Mine | null): void {
    this.count = news?.count ?? 0;
    this.placed = news?.placed ?? 0;
    this.branch = news?.branch ?? 0;
    this.runs = news?.animals ?? [];
    this.changed.emit();
  }

  /** It knows only those that are alive at the end of the room's branch. */
  has(id: number, branch: number): boolean {
    return branch === this.branch && this.runs[byLast.left(this.runs, id)]?.[0] <= id;
  }

  show(shown: boolean): void {
    this.shown = shown;
    this.changed.emit();
  }
}
