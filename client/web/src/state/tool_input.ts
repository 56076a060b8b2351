// What pressing, dragging and right-clicking on the world do with each tool. The mouse, fingers
// and the keyboard all come through here, in terrain pixels.
import { clamp, nearestOnLine, type Point } from "../maths";
import type { Edit } from "../net/protocol.gen";
import { say } from "../sentences";
import type { Camera } from "./camera";
import type { Editor } from "./editor";
import type { Mirror } from "./mirror";
import type { Playback } from "./playback";
import type { Screen } from "./screen";
import type { Selection } from "./selection";
import type { Sender } from "./sender";
import { fenceNear, Sketch } from "./sketch";
import { Stroke } from "./stroke";
import type { Toolbox } from "./toolbox";
import { isBrush, isSketched, type Tool } from "./toolbox";

const MOST_STRAY = 1000; // How far outside the world a stroke is followed, in terrain pixels.
const GATE_SLACK = 8;

/** What it uses of a room. */
interface Parts {
  mirror: Mirror;
  camera: Camera;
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

  readonly sketch: Sketch;

  constructor(private readonly room: Parts) {
    const { mirror, camera, toolbox } = room;
    this.sketch = new Sketch(mirror, camera, (points) => void this.build(points));
    let { tool } = toolbox;
    toolbox.changed.listen(() => {
      if (!toolbox.holds(tool)) this.sketch.clear();
      ({ tool } = toolbox);
    });
  }

  /** What the next zone is called if the user types nothing. */
  get freeZoneName(): string {
    const taken = this.room.mirror.scene.features.zones.map(({ name }) => name.toLowerCase());
    for (let number = 1; ; number++) {
      const name = say("tools.zone_number", { number: String(number) });
      if (!taken.includes(name.toLowerCase())) return name;
    }
  }

  /** A gate is cut with its middle in line with the fence, so that it has just its width. */
  gateAt(point: Point): Point {
    const { mirror, toolbox } = this.room;
    const fence = fenceNear(mirror.scene.features.fences, point, toolbox.size / 2 + GATE_SLACK);
    return fence ? nearestOnLine(fence.from, fence.to, point, Number.POSITIVE_INFINITY) : point;
  }

  /** Whether the tool works by dragging. If not, a drag is free to pan. */
  get drags(): boolean {
    const { tool, size } = this.room.toolbox;
    return isSketched(tool) || (isBrush(tool) && size > 0);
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
    } else if (isSketched(tool)) this.sketch.press(point);
    else if (tool.kind === "none") this.inspect(point);
    else if (tool.kind === "eraser") this.erase(point);
    else if (this.inWorld(point)) this.place(point);
    // A waypoint is placed once, and then the species is back in hand.
    if (tool.kind === "waypoint") toolbox.pick({ kind: "species", name: tool.name });
  }

  drag({ x, y }: Point): void {
    const far = this.room.mirror.ground.size + MOST_STRAY;
    this.current?.extend({ x: clamp(x, -MOST_STRAY, far), y: clamp(y, -MOST_STRAY, far) });
    this.sketch.drag({ x, y });
  }

  release(): void {
    this.current?.release();
    this.current = null;
    this.sketch.release();
  }

  click(point: Point): void {
    this.press(point);
    this.release();
  }

  rightClick(point: Point): void {
    const { toolbox, editor, mirror } = this.room;
    const { tool } = toolbox;
    const mine = toolbox.onlyMine || undefined;
    if (isSketched(tool)) this.sketch.finish();
    else if (tool.kind === "species" || tool.kind === "waypoint") {
      const species = tool.name;
      if (mirror.hasWaypoint(species, toolbox.onlyMine))
        void editor.once({ cmd: "clear_waypoint", species, mine });
      else if (this.inWorld(point)) void editor.once({ cmd: "waypoint", species, mine, ...point });
    } else if (tool.kind === "none" && mirror.mayEdit && mirror.hasAnyWaypoint) {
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
    const { editor, toolbox, mirror } = this.room;
    const { tool, spawnSize: count } = toolbox;
    const make = (edit: Edit) => void editor.once(edit);
    if (tool.kind === "species") make({ cmd: "spawn", species: tool.name, count, ...point });
    if (tool.kind === "waypoint")
      make({ cmd: "waypoint", species: tool.name, mine: toolbox.onlyMine || undefined, ...point });
    if (tool.kind === "obstacle") make({ cmd: "obstacle", kind: tool.name, ...point });
    if (tool.kind === "biome") make({ cmd: "fill", biome: tool.name, ...point });
    if (tool.kind === "gate") make({ cmd: "gate", width: toolbox.size, ...this.gateAt(point) });
    if (tool.kind === "food") make({ cmd: "food", amount: toolbox.amount, ...point });
    if (tool.kind === "infect") {
      const animal = this.room.screen?.targetAt(point)?.id;
      make(animal ? { cmd: "infect", animal } : { cmd: "infect", ...point });
    }
    if (tool.kind === "nest") {
      const ants: Edit[] = mirror.rules.grant(["spawn"])
        ? [
            {
              cmd: "spawn",
              species: "ant",
              count: clamp(mirror.rules.share - mirror.ownership.placed, 1, count),
              ...point,
            },
          ]
        : [];
      void editor.all([...ants, { cmd: "nest", ...point }], "nests");
    }
  }

  private async build(corners: Point[]): Promise<void> {
    const { editor, toolbox, link } = this.room;
    const points = corners.map(({ x, y }): [number, number] => [x, y]);
    const name = toolbox.zoneName.trim() || this.freeZoneName;
    if (toolbox.tool.kind === "fence") await editor.once({ cmd: "fence", points });
    else if (points.length < 3) link.notices.forbid(say("notice.zone_too_small"));
    else if (await editor.once({ cmd: "zone", name, points })) toolbox.nameZone("");
  }
}
