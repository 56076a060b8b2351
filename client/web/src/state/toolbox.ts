// The tool in the user's hand, and its settings.
import { clamp } from "../maths";
import type { Biome, ObstacleKind, SculptMode, Shape, Species } from "../net/protocol.gen";
import { Signal } from "./signal";

const MAX_SPAWN_SIZE = 50;
const MAX_COLONY_SIZE = 300;
const LEAST_WIDTH = 4; // Of a gate, or of the brush that vaccinates.
export const USUAL_SIZE = 40;
export const LEAST_SCULPT_SIZE = 10; // A finer brush moves the ground too little to see.

export type BrushTool =
  | { kind: "biome"; name: Biome }
  | { kind: "sculpt"; name: SculptMode }
  | { kind: "eraser" | "vaccinate"; name?: undefined };

export type Tool =
  | BrushTool
  | { kind: "none" | "fence" | "zone" | "gate" | "nest" | "food" | "infect"; name?: undefined }
  | { kind: "species" | "waypoint"; name: Species }
  | { kind: "obstacle"; name: ObstacleKind };

export function isBrush(tool: Tool): tool is BrushTool {
  return ["biome", "sculpt", "eraser", "vaccinate"].includes(tool.kind);
}

export function isSketched({ kind }: Tool): boolean {
  return kind === "fence" || kind === "zone";
}

/** Each tool has its own. */
interface ToolSettings {
  /** A brush's, in terrain pixels. At 0 it fills, or takes one thing. */
  width: number;
  shape: Shape;
  /** For sculpting, from 0 to 1. */
  strength: number;
  spawnSize: number;
  /** The loads in a pile of food. */
  amount: number;
}

const USUAL: ToolSettings = {
  width: USUAL_SIZE,
  shape: "circle",
  strength: 0.5,
  spawnSize: 10,
  amount: 500,
};
const USUAL_NEST: ToolSettings = { ...USUAL, spawnSize: 100 };

export class Toolbox {
  tool: Tool = { kind: "none" };
  /** The species that the panels are about. */
  species: Species;
  /** For the next zone, as it is typed. */
  zoneName = "";
  /** Whether waypoints are for the user's own animals alone. */
  onlyMine = false;
  readonly changed = new Signal();
  private readonly adjusted = new Map<string, ToolSettings>();
  private speciesChosen = false;
  private share = Number.POSITIVE_INFINITY;

  constructor(
    firstSpecies: Species,
    public mostSize: number,
  ) {
    this.species = firstSpecies;
  }

  get leastSize(): number {
    const { kind } = this.tool;
    return kind === "sculpt"
      ? LEAST_SCULPT_SIZE
      : kind === "gate" || kind === "vaccinate"
        ? LEAST_WIDTH
        : 0;
  }

  get mostSpawnSize(): number {
    return clamp(this.share, 1, this.tool.kind === "nest" ? MAX_COLONY_SIZE : MAX_SPAWN_SIZE);
  }

  get amount(): number {
    return this.settings.amount;
  }

  /** The brush's or the gate's width, in terrain pixels. */
  get size(): number {
    return clamp(this.settings.width, this.leastSize, this.mostSize);
  }

  get shape(): Shape {
    return this.settings.shape;
  }

  get strength(): number {
    return this.settings.strength;
  }

  get spawnSize(): number {
    return Math.min(this.settings.spawnSize, this.mostSpawnSize);
  }

  /** Whether a click acts on the one animal or obstacle that is drawn there. */
  get picks(): boolean {
    const { kind } = this.tool;
    return kind === "none" || kind === "infect" || (kind === "eraser" && this.size === 0);
  }

  /** Holds the settings within a widest brush and a share of animals. */
  limit(brush: number, share: number): void {
    this.mostSize = brush;
    this.share = share;
    this.changed.emit();
  }

  /** Until the user has chosen a species, the panels are about one of these. */
  suggestSpecies(present: Species[]): void {
    if (this.speciesChosen || present.length === 0 || present.includes(this.species)) return;
    this.species = present[0];
    this.changed.emit();
  }

  /** Lets go of a species that has just left the list. */
  keepAmong(listed: Species[]): void {
    if (listed.includes(this.species) || listed.length === 0) return;
    [this.species] = listed;
    this.speciesChosen = false;
    if (this.tool.kind === "species" || this.tool.kind === "waypoint") this.tool = { kind: "none" };
    this.changed.emit();
  }

  holds(tool: Tool): boolean {
    return tool.kind === this.tool.kind && tool.name === this.tool.name;
  }

  pick(tool: Tool): void {
    this.tool = tool;
    if (tool.kind === "species" || tool.kind === "waypoint") {
      this.species = tool.name;
      this.speciesChosen = true;
    }
    this.changed.emit();
  }

  drop(): void {
    this.pick({ kind: "none" });
  }

  /** Changes the species that the panels are about, and any tool in hand with it. */
  chooseSpecies(name: Species): void {
    const { tool } = this;
    this.species = name;
    this.speciesChosen = true;
    this.pick(tool.kind === "species" || tool.kind === "waypoint" ? { ...tool, name } : tool);
  }

  adjust(settings: Partial<ToolSettings>): void {
    this.adjusted.set(this.key, { ...this.settings, ...settings });
    this.changed.emit();
  }

  setOnlyMine(onlyMine: boolean): void {
    this.onlyMine = onlyMine;
    this.changed.emit();
  }

  nameZone(name: string): void {
    this.zoneName = name;
    this.changed.emit();
  }

  resize(size: number): void {
    this.adjust({ width: clamp(size, this.leastSize, this.mostSize) });
  }

  /** One notch of the wheel, up (1) or down (-1). Notches are finer for a small brush. */
  notch(direction: number): void {
    const stride = this.size + direction / 2 < 20 ? 4 : 10;
    const round = direction > 0 ? Math.floor : Math.ceil;
    this.resize((round(this.size / stride) + direction) * stride);
  }

  private get key(): string {
    return `${this.tool.kind} ${this.tool.name}`;
  }

  private get settings(): ToolSettings {
    return this.adjusted.get(this.key) ?? (this.tool.kind === "nest" ? USUAL_NEST : USUAL);
  }
}
