// What the server sends: docs/protocol.md. The commands that it takes are in protocol.gen.ts.
import type { Lesson } from "./lab";
import type {
  Action,
  Biome,
  Edge,
  ObstacleKind,
  Param,
  Preset,
  Role,
  SculptMode,
  Shape,
  Species,
} from "./protocol.gen";

export interface Word<Name extends string = string> {
  name: Name;
  label: string;
  help: string;
}

export interface SpeciesRow extends Word<Species> {
  size: number;
  mass: number;
  traits: string[];
}

export interface ParamRow extends Word<Param> {
  unit: string;
  min: number;
  max: number;
  step: number;
  overlay?: "ring" | "cone";
  /** It matters only while foraging is on. */
  foraging?: boolean;
  initial: Partial<Record<Species, number>>;
}

export interface BiomeRow extends Word<Biome> {
  dark: number;
  light: number;
  flows: boolean;
}

export interface ObstacleRow extends Word<ObstacleKind> {
  radius: number;
}

export interface Tables {
  species: SpeciesRow[];
  params: ParamRow[];
  biomes: BiomeRow[];
  obstacles: ObstacleRow[];
  edges: Word<Edge>[];
  shapes: Word<Shape>[];
  sculpts: Word<SculptMode>[];
  roles: Word<Role>[];
  actions: Word<Action>[];
  presets: Word<Preset>[];
}

export interface Welcome {
  type: "welcome";
  server: string;
  room: string;
  role: Role;
  member: number;
  name: string;
  token: string;
  size: number;
  relief: number;
  join_code?: string;
  limits: { spawn: number; brush: number; stroke_points: number; name: number };
  tables: Tables;
  lesson?: Lesson;
}

/** A point in history. With no `seq`, it is after all the edits made at its tick. */
export interface Moment {
  branch: number;
  tick: number;
  seq?: number;
}

export interface Playhead extends Moment {
  epoch: number;
  head: number;
  paused: boolean;
  speed: number;
  key?: boolean;
  past?: boolean;
  review?: boolean;
  pace?: number;
}

export interface Branch {
  id: number;
  name: string;
  parent?: number;
  /** Where it leaves its parent. */
  tick: number;
  first: number;
  head: number;
}

export interface Bookmark extends Moment {
  id: number;
  name: string;
}

export interface Timeline {
  branch: number;
  branches: Branch[];
  bookmarks: Bookmark[];
  moved_by?: { member: number; name: string };
}

export interface Policy extends Record<Action, boolean> {
  /** Left out if the teacher has made a mix of their own. */
  preset?: Preset;
  frozen: boolean;
  locked: boolean;
  observers: boolean;
  share: number;
  brush: number;
  announcement?: string;
  join_code?: string;
}

export interface Person {
  member: number;
  name: string;
  role: Role;
  colour: string;
  here: boolean;
  muted?: boolean;
  removed?: boolean;
  promoted?: boolean;
}

/** A line of the activity feed, with those of its command's fields that a sentence needs. */
export interface Entry extends Required<Moment> {
  member: number;
  cmd: string;
  species?: Species;
  count?: number;
  kind?: ObstacleKind;
  biome?: Biome;
  mode?: string;
  param?: Param;
  speed?: number;
  whose?: number;
  on?: boolean;
  regrowth?: number;
}

/** A camera: the middle of its view, and the terrain pixels that its shorter side spans. */
export interface Outlook {
  camera_x: number;
  camera_y: number;
  camera_span: number;
}

/** A member, their pointer, and their camera. */
type CursorRow = [number, number | null, number | null, number, number, number];

export interface Bye {
  type: "bye";
  code: string;
  message: string;
  /** The room's new name, if it was renamed. */
  room?: string;
}

export type Level = "info" | "warning" | "error";

export interface Refusal {
  type: "error";
  id?: number;
  code: string;
  message: string;
}

export type Answer = Refusal | { type: "ack"; id: number; tick: number; bookmark?: number };

/** Whatever is not the answer to a command. */
export type News =
  | Welcome
  | Bye
  | ({ type: "policy" } & Policy)
  | { type: "people"; people: Person[]; observers: number }
  | { type: "activity"; entries: Entry[] }
  | { type: "cursors"; cursors: CursorRow[] }
  | ({ type: "gather"; member: number } & Outlook)
  | ({ type: "frame"; data: Uint8Array } & Playhead)
  | ({ type: "timeline" } & Timeline)
  | { type: "ground"; left: number; data: Uint8Array }
  | { type: "notice"; level: Level; code: string; message: string };
