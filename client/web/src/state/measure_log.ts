// The measures of one branch, kept up to date by asking only for what is new.
import type { Routes } from "../net/http";
import type { Measures } from "../net/lab";

const MOST_TICKS = 2000; // With more, it is all fetched again, and the server thins it out.

/** The two as one, or null if `tail` does not carry on from the last tick of `old`. */
function measuresJoined(old: Measures, tail: Measures): Measures | null {
  const species = Object.keys(tail.series);
  const [from] = tail.ticks;
  const alike =
    (["branch", "first", "every"] as const).every((key) => old[key] === tail[key]) &&
    species.join() === Object.keys(old.series).join() &&
    tail.measures.every(({ name }) => old.measures.some((row) => row.name === name));
  if (!alike || from !== old.ticks.at(-1) || old.ticks.length > MOST_TICKS) return null;
  const series: Measures["series"] = {};
  for (const name of species) {
    const [before = {}, after = {}] = [old.series[name], tail.series[name]];
    series[name] = Object.fromEntries(
      Object.entries(before).map(([key, values = []]) => [
        key,
        [...values.slice(0, -1), ...(after[key] ?? tail.ticks.map(() => null))],
      ]),
    );
  }
  return {
    ...tail,
    measures: old.measures, // With those of any zone that has since gone.
    series,
    ticks: [...old.ticks.slice(0, -1), ...tail.ticks],
    edits: [...old.edits.filter(({ tick }) => tick < from), ...tail.edits],
  };
}

export class MeasureLog {
  /** Replaced, never changed. */
  measures: Measures | null = null;

  /** With no branch, it follows whichever the room is on. */
  constructor(
    readonly room: string,
    readonly branch?: number,
    private readonly owner?: number,
  ) {}

  async update(routes: Pick<Routes, "measures">): Promise<Measures> {
    const { room, branch, owner, measures: old } = this;
    const from = old?.ticks.at(-1);
    const joined =
      old &&
      from !== undefined &&
      // A room that has gone to a shorter branch may refuse a tick that it does not have.
      (await routes.measures(room, { branch, owner, from, every: old.every }).then(
        (tail) => measuresJoined(old, tail),
        () => null,
      ));
    this.measures = joined || (await routes.measures(room, { branch, owner }));
    return this.measures;
  }
}
