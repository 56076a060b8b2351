// The tool in the user's hand, and its settings.
import { clamp } from "../maths";
import type { Biome, ObstacleKind, SculptMode, Shape, Species } from "../net/protocol.gen";
import { Signal } from "./signal";

const MAX_SPAWN_SIZE = 50;
export const USUAL_SIZE = 40;
export const LEAST_SCULPT_SIZE = 10; // A finer brush moves the ground too little to see.

export type BrushTool =
  | { kind: "biome"; name: Biome }
  | { kind: "sculpt"; name: SculptMode }
  | { kind: "eraser"; name?: undefined };

export type Tool =
  | BrushTool
  | { kind: "none"; name?: undefined }
  | { kind: "species" | "waypoint"; name: Species }
  | { kind: "obstacle"; name: ObstacleKind };

export function isBrush(tool: Tool): tool is BrushTool {
  return tool.kind === "biome" || tool.kind === "sculpt" || tool.kind === "eraser";
}

export class Toolbox {
  tool: Tool = { kind: "none" };
  /** The species chosen last, which the panels are about. */
  species: Species;
  spawnSize = 10;
  mostSpawnSize = MAX_SPAWN_SIZE;
  shape: Shape = "circle";
  /** For sculpting, from 0 to 1. */
  strength = 0.5;
  readonly changed = new Signal();
  private width = USUAL_SIZE;

  constructor(
    firstSpecies: Species,
    public mostSize: number,
  ) {
    this.species = firstSpecies;
  }

  get leastSize(): number {
    return this.tool.kind === "sculpt" ? LEAST_SCULPT_SIZE : 0;
  }

  /** The brush's width in terrain pixels. */
  get size(): number {
    return clamp(this.width, this.leastSize, this.mostSize);
  }

  /** Holds the settings within a widest brush and a share of animals. */
  limit(brush: number, share: number): void {
    this.mostSize = brush;
    this.mostSpawnSize = clamp(share, 1, MAX_SPAWN_SIZE);
    this.adjust({ spawnSize: Math.min(this.spawnSize, this.mostSpawnSize) });
  }

  holds(tool: Tool): boolean {
    return tool.kind === this.tool.kind && tool.name === this.tool.name;
  }

  pick(tool: Tool): void {
    this.tool = tool;
    if (tool.kind === "species" || tool.kind === "waypoint") this.species = tool.name;
    this.changed.emit();
  }

  drop(): void {
    this.pick({ kind: "none" });
  }

  /** Changes the species that the panels are about, and any tool in hand with it. */
  chooseSpecies(name: Species): void {
    const { tool } = this;
    this.species = name;
    this.pick(tool.kind === "species" || tool.kind === "waypoint" ? { ...tool, name } : tool);
  }

  adjust(settings: Partial<Pick<Toolbox, "spawnSize" | "shape" | "strength">>): void {
    Object.assign(this, settings);
    this.changed.emit();
  }

  resize(size: number): void {
    this.width = clamp(size, this.leastSize, this.mostSize);
    this.changed.emit();
  }

  /** One notch of the wheel, up (1) or down (-1). Notches are finer for a small brush. */
  notch(direction: number): void {
    const stride = this.size + direction / 2 < 20 ? 4 : 10;
    const round = direction > 0 ? Math.floor : Math.ceil;
    this.resize((round(this.size / stride) + direction) * stride);
  }
}
