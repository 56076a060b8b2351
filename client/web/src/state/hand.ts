// What pressing, dragging and right-clicking on the world do with each tool. The mouse, fingers
// and the keyboard all come through here, in terrain pixels.
import { clamp, distance, type Point } from "../maths";
import type { Edit } from "../net/protocol.gen";
import type { Obstacle } from "../net/scene";
import type { Room } from "./room";
import { brushEdit, Stroke } from "./stroke";
import { isBrush } from "./toolbox";

const SELECT_SLACK = 6; // View pixels.
const MOST_STRAY = 1000; // How far outside the world a stroke is followed, in terrain pixels.

export class Hand {
  /** Strokes that the server has not finished with. */
  strokes: Stroke[] = [];
  private current: Stroke | null = null;

  constructor(private readonly room: Room) {}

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
    else if (tool.kind === "eraser" && !this.showsAllAt(point))
      link.notices.show("info", "Zoom in to erase one animal, or use a wider eraser.");
    else if (this.inWorld(point)) void editor.once(this.clickEdit(point));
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

  /** Among the herds' sample, the animal at a point is seldom one that is drawn. */
  private showsAllAt(point: Point): boolean {
    const { scene, tables } = this.room.mirror;
    const under = (it: Obstacle) => distance(it, point) <= tables.obstacles[it.kind].radius;
    return scene.isExactAt(point) || [...scene.obstacles.values()].some(under);
  }

  private inspect(point: Point): void {
    const { selection, camera, mirror, transport } = this.room;
    const animal = selection.animalNear(point, SELECT_SLACK / camera.scale);
    if (animal || mirror.mayEdit) selection.select(animal?.id ?? null);
    else if (this.inWorld(point)) transport.freezeOrResume();
  }

  private clickEdit(point: Point): Edit {
    const { tool, spawnSize, shape } = this.room.toolbox;
    switch (tool.kind) {
      case "species":
        return { cmd: "spawn", species: tool.name, count: spawnSize, ...point };
      case "waypoint":
        return { cmd: "waypoint", species: tool.name, ...point };
      case "obstacle":
        return { cmd: "obstacle", kind: tool.name, ...point };
      case "biome":
        return { cmd: "fill", biome: tool.name, ...point };
      default:
        return brushEdit({ tool: { kind: "eraser" }, shape, size: 0, strength: 0 }, [point]);
    }
  }
}
