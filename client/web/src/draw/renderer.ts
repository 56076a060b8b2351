// Puts a room on a canvas, layer by layer, and only when something has changed.
import type { Point } from "../maths";
import type { Room } from "../state/room";
import type { Screen, Target } from "../state/screen";
import { isBrush, isSketched } from "../state/toolbox";
import type { Pictures } from "./art";
import { drawBorder } from "./border";
import { drawContacts } from "./contacts";
import { drawCaptions, paintFeatures } from "./features";
import { Figures } from "./figures";
import { drawCone, drawInspection } from "./inspection_marks";
import { Layer } from "./layer";
import {
  drawBrush,
  drawCrosshair,
  drawHover,
  drawOverlays,
  drawPointer,
  drawSelection,
  drawSketch,
  drawStrokes,
} from "./marks";
import { drawNames, drawRings, drawSteeringMark, drawVeil, veilOf, visibilityOf } from "./players";
import { Terrain } from "./terrain";
import { Traces } from "./traces";
import { type Pen, type View, viewOf } from "./view";

const PAINT_BUDGET_MS = 8;

/** Where the tool is held, in view pixels. */
export interface Aim extends Point {
  byKeyboard: boolean;
}

export interface Conditions {
  now: number;
  density: number;
  /** False for those who ask for less motion. */
  lively: boolean;
  aim: Aim | null;
}

export class Renderer implements Screen {
  private readonly pen: Pen;
  private readonly terrain: Terrain;
  private readonly figures: Figures;
  private readonly traces: Traces;
  private readonly features = new Layer();
  private readonly stops: (() => void)[];
  private dirty = true;
  private aim: Aim | null = null;
  private last: { view: View; conditions: Conditions } | null = null;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly room: Room,
    pictures: Pictures,
  ) {
    const { mirror, camera, toolbox, selection, inspector, lab } = room;
    this.pen = canvas.getContext("2d") as Pen;
    this.terrain = new Terrain(mirror);
    this.figures = new Figures(pictures, mirror);
    this.traces = new Traces(room);
    const changes = [
      camera,
      toolbox,
      selection,
      inspector,
      room.toolInput.sketch,
      room.steering,
      room.game,
      mirror.ownership,
    ].map(({ changed }) => changed);
    this.stops = [mirror.framed, pictures.arrived, lab.chosen, ...changes].map((signal) =>
      signal.listen(() => {
        this.dirty = true;
      }),
    );
    this.stops.push(mirror.groundChanged.listen((box) => this.terrain.spoil(box)));
  }

  close(): void {
    for (const stop of this.stops) stop();
  }

  /** Call this for each frame of the display. Returns whether the picture is still being painted. */
  frame(conditions: Conditions): boolean {
    const { room, pen } = this;
    const moved = room.advance(conditions.now);
    const view = viewOf(room.camera, conditions.density);
    const resized = pen.canvas.width !== view.width || pen.canvas.height !== view.height;
    if (resized) Object.assign(pen.canvas, { width: view.width, height: view.height });
    const painted = this.terrain.paint(view, !room.camera.pinching, PAINT_BUDGET_MS);
    const fleeting =
      room.toolInput.strokes.length + room.overlays.active(conditions.now).length > 0;
    if (this.dirty || moved || resized || painted || fleeting || conditions.aim !== this.aim) {
      this.draw(view, conditions, PAINT_BUDGET_MS);
    }
    this.dirty = fleeting || this.figures.unfinished; // One more frame rubs out what was fleeting.
    this.aim = conditions.aim;
    return painted || this.figures.unfinished;
  }

  targetAt(point: Point) {
    const { toolbox, mirror } = this.room;
    // One that is fading away has gone already.
    const counts = ({ kind, id }: Target) =>
      kind === "animal"
        ? !mirror.motion.ghosts.some((it) => it.id === id)
        : toolbox.tool.kind === "eraser";
    return this.last ? this.figures.at(this.last.view, point, counts) : undefined;
  }

  finish(): HTMLCanvasElement {
    if (this.last) {
      const { view, conditions } = this.last;
      this.room.advance(performance.now());
      this.terrain.paint(view, true, Number.POSITIVE_INFINITY);
      this.draw(view, { ...conditions, aim: null }, Number.POSITIVE_INFINITY);
      this.dirty = true;
    }
    return this.pen.canvas;
  }

  private draw(view: View, conditions: Conditions, budgetMs: number): void {
    const { now, lively, aim } = conditions;
    this.last = { view, conditions };
    const { pen, figures } = this;
    const { mirror, camera, toolInput, selection, overlays, inspector } = this.room;
    figures.prepare(view, !camera.pinching, budgetMs);
    pen.clearRect(0, 0, view.width, view.height);
    pen.save();
    pen.beginPath();
    pen.rect(view.left, view.top, view.side, view.side);
    pen.clip();
    this.terrain.draw(pen, view);
    this.drawFeatures(view);
    const veil = veilOf(this.room);
    if (veil) drawVeil(pen, view, veil);
    else this.traces.draw(pen, view, now);
    drawStrokes(pen, view, mirror, toolInput.strokes);
    pen.restore();

    drawBorder(pen, view);
    const own = this.room.steering.pose;
    const chosen = own || veil ? undefined : selection.pose;
    const inspection = inspector.finding?.inspection;
    const visibility = visibilityOf(this.room, veil);
    if (chosen && inspection) drawCone(pen, view, mirror, chosen, inspection);
    if (chosen) drawSelection(pen, view, mirror, chosen);
    drawRings(pen, view, this.room, visibility);
    drawSteeringMark(pen, view, this.room);
    figures.draw(pen, view, lively, visibility, this.room.lab.choices.colouring);
    drawCaptions(pen, view, mirror, this.room.game);
    drawNames(pen, view, this.room, visibility);
    const pointed = own ?? chosen;
    if (pointed) drawPointer(pen, view, mirror, pointed);
    if (chosen && inspection) drawInspection(pen, view, mirror, chosen, inspection);
    if (!veil) drawContacts(pen, view, this.room);
    drawOverlays(pen, view, mirror, overlays.active(now), now);
    const { sketch } = toolInput;
    if (isSketched(this.room.toolbox.tool))
      drawSketch(pen, view, sketch.points, aim ? sketch.snapped(camera.toWorld(aim)) : undefined);
    if (aim && !this.room.steering.inHand) this.drawAim(view, aim);
  }

  private drawFeatures(view: View): void {
    const { features } = this.room.mirror.scene;
    const { scent } = this.room.lab.choices;
    const lists = [features.glow, features.zones, features.fences];
    if (lists.some(({ length }) => length > 0))
      this.features.draw(this.pen, view, [scent, ...lists], (pen) =>
        paintFeatures(pen, view, features, scent),
      );
  }

  private drawAim(view: View, aim: Aim): void {
    const { pen, figures } = this;
    const { camera, toolbox, mirror, toolInput } = this.room;
    const { tool, shape, size } = toolbox;
    const at = camera.toWorld(aim);
    const target = toolbox.picks && this.targetAt(at);
    if (target) drawHover(pen, view, target);
    else if (isBrush(tool) && size > 0) drawBrush(pen, view, at, shape, size);
    else if (tool.kind === "gate") drawBrush(pen, view, toolInput.gateAt(at), "circle", size);
    else if (tool.kind === "nest" || tool.kind === "food")
      figures.drawSitePreview(pen, view, { ...at, kind: tool.kind, loads: toolbox.amount });
    else if (tool.kind === "obstacle" || tool.kind === "waypoint") {
      const rows = tool.kind === "obstacle" ? mirror.tables.obstacles : mirror.tables.species;
      figures.drawPreview(
        pen,
        view,
        tool.kind,
        rows.findIndex(({ name }) => name === tool.name),
        at,
      );
    }
    if (aim.byKeyboard) drawCrosshair(pen, view, at);
  }
}
