// The mouse, pens and fingers on the map.
import type { Aim } from "../draw/renderer";
import { distance, mix, type Point } from "../maths";
import type { Room } from "../state/room";
import { isBrush } from "../state/toolbox";

const SLOP = 8; // How far a press may wander and still be a click, in CSS pixels.
const WHEEL_NOTCH = 40; // A touchpad's small steps add up to this before they count.
const WHEEL_LINE = 40;
const LONG_PRESS_MS = 250;

/**
 * "unsure" may yet become a click, a drag or a pinch. "spent" waits for the last finger to lift.
 */
type Mode = "idle" | "unsure" | "tool" | "steer" | "pan" | "pinch" | "spent";

/** What the pointer and the keyboard share. */
export class Cursor {
  aim: Aim | null = null;
  spaceHeld = false;
}

export class PointerInput {
  private mode: Mode = "idle";
  private readonly touches = new Map<number, Point>();
  private start: Point = { x: 0, y: 0 };
  private wheeled = 0;
  private longPress = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly room: Room,
    private readonly cursor: Cursor,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    canvas.addEventListener("pointerdown", (event) => this.down(event), options);
    canvas.addEventListener("pointermove", (event) => this.move(event), options);
    canvas.addEventListener("pointerup", (event) => this.up(event), options);
    canvas.addEventListener("pointercancel", (event) => this.up(event), options);
    canvas.addEventListener("pointerleave", () => this.aimAt(null), options);
    canvas.addEventListener("wheel", (event) => this.wheel(event), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  /** The CSS cursor that says what a press would do. */
  get look(): string {
    if (this.mode === "pan") return "grabbing";
    if (this.cursor.spaceHeld) return "grab";
    const { toolbox, mirror } = this.room;
    if (mirror.rules.againstTool(toolbox.tool)) return "not-allowed";
    return toolbox.tool.kind === "none" && !this.room.steering.inHand ? "default" : "crosshair";
  }

  /** A slow computer can take a press before it has told of the canvas's new size. */
  private placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    this.room.camera.resize(width, height);
    return { x: clientX - left, y: clientY - top };
  }

  private aimAt(place: Point | null): void {
    this.cursor.aim = place && { ...place, byKeyboard: false };
  }

  private down(event: PointerEvent): void {
    const { toolInput, camera, toolbox, steering } = this.room;
    const place = this.placeOf(event);
    const byFinger = event.pointerType === "touch";
    // On a Mac, Ctrl and a click is a right click.
    if (event.button === 2 || (event.ctrlKey && !byFinger)) {
      if (!steering.inHand) toolInput.rightClick(camera.toWorld(place));
      return;
    }
    if (event.button > 2) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.touches.set(event.pointerId, place);
    this.start = place;
    if (this.touches.size > 1) {
      toolInput.release();
      camera.pinching = true;
      this.enter("pinch");
    } else if (this.cursor.spaceHeld || event.button === 1) this.enter("pan");
    else if (steering.inHand) {
      this.enter("steer");
      steering.hold(place);
    } else if (!byFinger && toolbox.tool.kind !== "none") this.useTool();
    else {
      // A finger waits, in case it is the first of two.
      this.enter("unsure");
      if (toolInput.drags) this.longPress = setTimeout(() => this.useTool(), LONG_PRESS_MS);
    }
  }

  private enter(mode: Mode): void {
    clearTimeout(this.longPress);
    if (this.mode === "steer") this.room.steering.hold(null);
    this.mode = mode;
  }

  private useTool(): void {
    this.enter("tool");
    this.room.toolInput.press(this.room.camera.toWorld(this.start));
  }

  private move(event: PointerEvent): void {
    const { toolInput, camera } = this.room;
    const place = this.placeOf(event);
    const before = [...this.touches.values()];
    let last = this.touches.get(event.pointerId);
    this.aimAt(this.mode === "pinch" || this.mode === "pan" ? null : place);
    if (!last) return;
    this.touches.set(event.pointerId, place);
    if (this.mode === "unsure" && distance(place, this.start) > SLOP) {
      last = this.start;
      if (toolInput.drags) this.useTool();
      else this.enter("pan");
    }
    if (this.mode === "tool" && this.cursor.spaceHeld) {
      toolInput.release();
      this.enter("pan");
    }
    if (this.mode === "pan") this.room.pan(place.x - last.x, place.y - last.y);
    else if (this.mode === "steer") this.room.steering.hold(place);
    else if (this.mode === "pinch") this.pinch(before, [...this.touches.values()]);
    else if (this.mode === "tool") {
      // Browsers merge quick moves, which would cut the corners of a curve.
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
        toolInput.drag(camera.toWorld(this.placeOf(each)));
      }
    }
  }

  private pinch(before: Point[], after: Point[]): void {
    const { camera } = this.room;
    const [from, to] = [before, after].map(([a, b]) => ({
      x: mix(a.x, b.x, 0.5),
      y: mix(a.y, b.y, 0.5),
      gap: Math.max(distance(a, b), 1),
    }));
    camera.zoomTo((camera.zoom * to.gap) / from.gap, from);
    this.room.pan(to.x - from.x, to.y - from.y);
    this.start = to;
  }

  private up(event: PointerEvent): void {
    const { toolInput, camera } = this.room;
    if (!this.touches.delete(event.pointerId)) return;
    if (this.mode === "unsure" && event.type === "pointerup")
      toolInput.click(camera.toWorld(this.start));
    toolInput.release();
    if (this.mode === "pinch") {
      camera.pinching = false;
      camera.zoomBy(0, this.start);
    }
    this.enter(this.touches.size > 0 ? "spent" : "idle");
  }

  private wheel(event: WheelEvent): void {
    const { camera, toolbox } = this.room;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    const zooming = event.ctrlKey || event.metaKey;
    event.preventDefault();
    if (!zooming && !isBrush(toolbox.tool) && toolbox.tool.kind !== "gate") {
      this.room.pan(-event.deltaX * unit, -event.deltaY * unit);
      return;
    }
    const turn = -event.deltaY * unit;
    this.wheeled = turn * this.wheeled < 0 ? turn : this.wheeled + turn;
    if (Math.abs(this.wheeled) < WHEEL_NOTCH) return;
    if (zooming) camera.zoomBy(Math.sign(turn), this.placeOf(event));
    else toolbox.notch(Math.sign(turn));
    this.wheeled = 0;
  }
}
