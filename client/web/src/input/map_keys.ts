// The keyboard as a pointer: a crosshair that the arrows move while the map has the focus.
// For one who is an animal, they steer it instead, wherever nothing else wants them.
import { sum } from "d3-array";
import { clamp, type Point } from "../maths";
import type { Room } from "../state/room";
import type { Cursor } from "./pointer";
import { isTyping } from "./shortcuts";

const STEP = 16; // CSS pixels.
const FINE_STEP = 2;
const EDGE = 40; // This near the view's edge, the map moves in place of the crosshair.
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class MapKeys {
  private place: Point | null = null;
  /** Whether the pointer was used more lately than the Tab key. */
  private pointing = false;
  private readonly arrows = new Set<string>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly room: Room,
    private readonly cursor: Cursor,
    signal: AbortSignal,
    /** Is told each point of the world that the crosshair comes to. */
    private readonly onMove: (at: Point) => void,
  ) {
    const options = { signal };
    signal.addEventListener(
      "abort",
      room.aimed.listen((at) => this.jump(at)),
    );
    canvas.addEventListener("keydown", (event) => this.mapKeyDown(event), options);
    canvas.addEventListener(
      "focus",
      () => canvas.matches(":focus-visible") && this.show(),
      options,
    );
    canvas.addEventListener("blur", () => this.hide(), options);
    canvas.addEventListener("pointermove", () => this.setPointing(true), options);
    window.addEventListener("keydown", (event) => this.keyDown(event), options);
    window.addEventListener("keyup", (event) => this.keyUp(event), options);
    window.addEventListener("blur", () => this.letGo(), options);
  }

  private setPointing(pointing: boolean): void {
    this.pointing = pointing;
  }

  /** Space pans when the pointer is on the map. Otherwise it is left to press buttons. */
  private keyDown(event: KeyboardEvent): void {
    if (event.key === "Tab") this.setPointing(false);
    const isFree =
      !event.defaultPrevented &&
      !event.altKey &&
      !isTyping(event) &&
      !(event.target instanceof HTMLInputElement);
    if (event.key in ARROWS && isFree && this.room.steering.inHand) {
      event.preventDefault();
      this.arrows.add(event.key);
      this.steer();
    }
    const onMap = event.target === this.canvas || (this.pointing && this.canvas.matches(":hover"));
    if (event.key !== " " || !onMap || isTyping(event)) return;
    event.preventDefault();
    this.cursor.spaceHeld = true;
  }

  private steer(): void {
    const ways = [...this.arrows].map((key) => ARROWS[key]);
    this.room.steering.push({ x: sum(ways, ({ x }) => x), y: sum(ways, ({ y }) => y) });
  }

  private keyUp(event: KeyboardEvent): void {
    if (this.arrows.delete(event.key)) this.steer();
    if (event.key === "Enter") this.room.toolInput.release();
    if (event.key !== " " || !this.cursor.spaceHeld) return;
    event.preventDefault();
    this.cursor.spaceHeld = false;
  }

  private letGo(): void {
    this.cursor.spaceHeld = false;
    this.room.toolInput.release();
    this.arrows.clear();
    this.steer();
  }

  private mapKeyDown(event: KeyboardEvent): void {
    const { toolInput, camera } = this.room;
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || this.room.steering.inHand) return;
    if (arrow) this.move(arrow, event.shiftKey ? FINE_STEP : STEP);
    else if (event.key === "Enter") {
      if (!event.repeat) toolInput.press(camera.toWorld(this.show()));
    } else if (event.key.toLowerCase() === "w") {
      if (!event.repeat) toolInput.rightClick(camera.toWorld(this.show()));
    } else return;
    event.preventDefault();
  }

  private move(arrow: Point, step: number): void {
    const { camera, toolInput } = this.room;
    if (this.cursor.spaceHeld) {
      this.room.pan(-arrow.x * 3 * step, -arrow.y * 3 * step);
      return;
    }
    const from = this.show();
    const to = { x: from.x + arrow.x * step, y: from.y + arrow.y * step };
    const target = camera.toWorld(to);
    const pushX = clamp(to.x, EDGE, camera.width - EDGE) - to.x;
    const pushY = clamp(to.y, EDGE, camera.height - EDGE) - to.y;
    if (pushX || pushY) this.room.pan(pushX, pushY);
    const last = camera.size - 0.01;
    this.place = camera.toView({ x: clamp(target.x, 0, last), y: clamp(target.y, 0, last) });
    const at = camera.toWorld(this.show());
    toolInput.drag(at);
    this.onMove(at);
  }

  private jump(at: Point): void {
    const { camera, selection } = this.room;
    selection.follow(false);
    camera.lookAt(at);
    this.place = camera.toView(at);
    this.canvas.focus();
    this.onMove(camera.toWorld(this.show()));
  }

  private show(): Point {
    const { camera } = this.room;
    const { x, y } = this.place ?? camera.middle;
    this.place = { x: clamp(x, 0, camera.width), y: clamp(y, 0, camera.height) };
    this.cursor.aim = { ...this.place, byKeyboard: true };
    return this.place;
  }

  private hide(): void {
    if (this.cursor.aim?.byKeyboard) this.cursor.aim = null;
  }
}
