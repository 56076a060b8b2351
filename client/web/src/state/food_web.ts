// Where the species stand in the food web's diagram, and their totals at the moment in view.
import { groups, max, sort } from "d3-array";
import type { Point } from "../maths";
import type { Routes } from "../net/http";
import type { Measures } from "../net/lab";
import type { Relation, Species } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import type { SpeciesRow } from "../net/species";
import type { Mirror } from "./mirror";
import { Poller } from "./poller";
import { Signal } from "./signal";

const HIGHEST_LEVEL = 4; // Where those that eat each other in a circle end up.
const ROW_LENGTH = 11;
const GAP_MS = 500;
const LAG_TICKS = 3 * TICKS_PER_SECOND; // By which the measures may be behind the picture.

/** Stands for the plants, among species' names. */
export const PLANTS = "";

/** `x` is a share of the width, and `y` counts rows from the top. */
export interface Node extends Point {
  name: Species;
}

/** Each is a level above the highest that it eats. */
function levelsOf(rows: SpeciesRow[]): Map<Species, number> {
  let levels = new Map(rows.map(({ name }) => [name, 0]));
  for (let round = 0; round < HIGHEST_LEVEL; round++) {
    const below = levels;
    const above = ({ name, eats }: SpeciesRow) =>
      (max(eats, (prey) => (prey === name ? undefined : below.get(prey))) ?? -1) + 1;
    levels = new Map(rows.map((row) => [row.name, above(row)]));
  }
  return levels;
}

export function layOut(rows: SpeciesRow[]): Node[] {
  const levels = levelsOf(rows);
  const lines = sort(
    groups(levels.keys(), (name) => levels.get(name) ?? 0),
    ([level]) => -level,
  ).flatMap(([, names]) => {
    const count = Math.ceil(names.length / ROW_LENGTH);
    return Array.from({ length: count }, (_, line) => names.filter((_, i) => i % count === line));
  });
  return [...lines, [PLANTS]].flatMap((names, y) =>
    names.map((name, i) => ({ name, x: (i + 0.5) / names.length, y })),
  );
}

/** Whom a species has the relation with. */
export function othersOf(row: SpeciesRow, relation: Relation): Species[] {
  return relation === "eats" && row.traits.includes("grazes")
    ? [...row.eats, PLANTS]
    : row[relation];
}

export class Totals {
  readonly changed = new Signal();
  private measures: Measures | null = null;
  private readonly poller: Poller;

  constructor(
    private readonly mirror: Mirror,
    now: () => number,
  ) {
    this.poller = new Poller(now);
  }

  value(species: Species, measure: string): number | null {
    return this.measures?.series[species]?.[measure]?.at(-1) ?? null;
  }

  kills(hunter: Species, prey: Species): number {
    return this.measures?.kills.find((it) => it.hunter === hunter && it.prey === prey)?.count ?? 0;
  }

  /** Call this often while they are on show. */
  poll(routes: Routes): Promise<void> {
    const { branch, tick, seq } = this.mirror.playhead;
    const to = tick - (tick % TICKS_PER_SECOND);
    return this.poller.poll([branch, to, seq].join(), GAP_MS, async () => {
      const stretch = { branch, from: Math.max(to - LAG_TICKS, 0), to };
      this.measures = await routes.measures(this.mirror.welcome.room, stretch);
      this.changed.emit();
      return this.measures.ticks.at(-1) === to;
    });
  }
}
