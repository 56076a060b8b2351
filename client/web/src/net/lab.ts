// What the routes of the laboratory answer: docs/http.md.
import type { Word } from "./messages";
import type { Biome, Species } from "./protocol.gen";

export interface MeasureRow extends Word {
  unit: string;
  whole: boolean;
}

export interface EditMark {
  tick: number;
  kind: string;
  count: number;
}

/** One for each tick, and null where the measure has no value. */
export type Values = (number | null)[];

export interface Measures {
  branch: number;
  first: number;
  head: number;
  every: number;
  measures: MeasureRow[];
  ticks: number[];
  series: Partial<Record<Species, Record<string, Values>>>;
  edits: EditMark[];
}

/** Part of a branch's history. What is left out is the server's to choose. */
export interface Stretch {
  branch?: number;
  from?: number;
  every?: number;
}

export type ExportName = "measures" | "tracks" | "edits" | "scenario";

export type Vector = [x: number, y: number, z: number];

export interface RuleUse extends Word {
  asked: Vector;
  used: Vector;
}

/** What one animal sees, and why it moves as it does. */
export interface Insight {
  tick: number;
  exact: boolean;
  animal: Record<"id" | "herd" | "hunger" | "energy" | "energy_spent", number> &
    Record<"x" | "y" | "z" | "vx" | "vy" | "vz" | "heading_x" | "heading_y", number> & {
      species: Species;
      informed: boolean;
    };
  view: { angle: number; range: number };
  neighbours: (Word & { count: number; ids: number[] })[];
  rules: RuleUse[];
  ground: { biome: Biome; height: number; slope: [number, number] };
  /** An id, or 0. */
  target: number;
}

/** All of it is a user's text. Only teachers are sent the note. */
export interface Lesson {
  title: string;
  question?: string;
  steps?: string[];
  note?: string;
  /** The charts to start with. */
  measures?: string[];
}

export interface ListedLesson extends Lesson {
  name: string;
  terrain: string;
  biome: Biome;
  size: number;
}
