// What pressing, dragging and right-clicking on the world do with each tool. The mouse, fingers
// and the keyboard all come through here, in terrain pixels.
import { clamp, type Point } from "../maths";
import type { Edit } from "../net/protocol.gen";
import type { Editor } from "./editor";
import type { Mirror } from "./mirror";
import type { Playback } from "./playback";
import type { Screen } from "./screen";
import type { Selection } from "./selection";
import type { Sender } from "./sender";
import { Stroke } from "./stroke";
import type { Toolbox } from "./toolbox";
import { isBrush, type Tool } from "./toolbox";

const MOST_STRAY = 1000; // How far outside the world a stroke is followed, in terrain pixels.

/** What it uses of a room. */
interface Parts {
  mirror: Mirror;
  link: Sender;
  toolbox: Toolbox;
  editor: Editor;
  playback: Playback;
  selection: Selection;
  screen: Screen | null;
  allows(tool: Tool): boolean;
}

export class ToolInput {
  /** Strokes that the server has not finished with. */
  strokes: Stroke[] = [];
  private current: Stroke | null = null;

  constructor(private readonly room: Parts) {}

  /** Whether the tool works by dragging. If not, a drag is free to pan. */
  get drags(): boolean {
    return isBrush(this.room.toolbox.tool) && this.room.toolbox.size > 0;
  }

  get drawing(): boolean {
    return this.current !== null;
  }

  press(point: Point): void {
    const { toolbox, editor, link } = this.room;
    const { tool, shape, size, strength } = toolbox;
    this.release();
    if (!this.room.allows(tool)) return;
    if (isBrush(tool) && size > 0) {
      const gesture = editor.begin();
      if (!gesture) return;
      this.current = new Stroke({ tool, shape, size, strength }, point, gesture, () => link.now());
      this.strokes.push(this.current);
    } else if (tool.kind === "none") this.inspect(point);
    else if (tool.kind === "eraser") this.erase(point);
    else if (this.inWorld(point)) this.place(point);
    // A waypoint is placed once, and then the species is back in hand.
    if (tool.kind === "waypoint") toolbox.pick({ kind: "species", name: tool.name });
  }

  drag({ x, y }: Point): void {
    const far = this.room.mirror.ground.size + MOST_STRAY;
    this.current?.extend({ x: clamp(x, -MOST_STRAY, far), y: clamp(y, -MOST_STRAY, far) });
  }

  release(): void {
    this.current?.release();
    this.current = null;
  }

  click(point: Point): void {
    this.press(point);
    this.release();
  }

  rightClick(point: Point): void {
    const { toolbox, editor, mirror } = this.room;
    const { tool } = toolbox;
    const { waypoints } = mirror.scene.settings;
    if (tool.kind === "species" || tool.kind === "waypoint") {
      const species = tool.name;
      if (waypoints[mirror.tables.species.findIndex(({ name }) => name === species)]) {
        void editor.once({ cmd: "clear_waypoint", species });
      } else if (this.inWorld(point)) void editor.once({ cmd: "waypoint", species, ...point });
    } else if (tool.kind === "none" && mirror.mayEdit && waypoints.some(Boolean)) {
      void editor.once({ cmd: "clear_waypoint" });
    }
  }

  poll(): void {
    for (const stroke of this.strokes) stroke.poll();
    this.strokes = this.strokes.filter((stroke) => !stroke.finished);
  }

  inWorld({ x, y }: Point): boolean {
    return Math.min(x, y) >= 0 && Math.max(x, y) <= this.room.mirror.ground.size;
  }

  private inspect(point: Point): void {
    const { selection, screen, mirror, playback } = this.room;
    const animal = screen?.targetAt(point);
    if (animal || mirror.mayEdit) selection.select(animal?.id ?? null);
    else if (this.inWorld(point)) playback.freezeOrResume();
  }

  private erase({ x, y }: Point): void {
    const { editor, screen } = this.room;
    const target = screen?.targetAt({ x, y });
    if (target)
      void editor.once({ cmd: "erase", size: 0, points: [[x, y]], [target.kind]: target.id });
  }

  private place(point: Point): void {
    const { editor, toolbox } = this.room;
    const { tool, spawnSize: count } = toolbox;
    const make = (edit: Edit) => void editor.once(edit);
    if (tool.kind === "species") make({ cmd: "spawn", species: tool.name, count, ...point });
    if (tool.kind === "waypoint") make({ cmd: "waypoint", species: tool.name, ...point });
    if (tool.kind === "obstacle") make({ cmd: "obstacle", kind: tool.name, ...point });
    if (tool.kind === "biome") make({ cmd: "fill", biome: tool.name, ...point });
  }
}
