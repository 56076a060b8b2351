// Which part of the world is in view. The view is measured in CSS pixels from its top left.

import { numberText } from "../language";
import { type Box, boxWithin, clamp, distance, type Point } from "../maths";
import type { CameraView } from "../net/messages";
import { Signal } from "./signal";

const SIDE_AT_1X = 512; // Terrain pixels across the shorter side of the view.
const LEVELS = [1 / 6, 1 / 4, 1 / 3, 1 / 2, 3 / 4, 1, 1.5, 2, 3, 4];
/** Room round the whole world for the map's border, in view pixels. */
export const BORDER = 14;

export class Camera {
  width = SIDE_AT_1X;
  height = SIDE_AT_1X;
  zoom: number;
  /** The point of the world at the middle of the view. */
  centre: Point;
  /** True during a pinch, when the zoom is between levels. */
  pinching = false;
  /** Rising. The first shows the whole world. */
  readonly levels: number[];
  readonly changed = new Signal();
  /** The user has moved it, or tried to. */
  readonly steered = new Signal();

  constructor(readonly size: number) {
    this.zoom = SIDE_AT_1X / size;
    this.levels = [this.zoom, ...LEVELS.filter((level) => level > this.zoom * 1.1)];
    this.centre = { x: size / 2, y: size / 2 };
  }

  /** View pixels to a terrain pixel. */
  get scale(): number {
    return (this.zoom * this.side) / SIDE_AT_1X;
  }

  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** What the view covers, in terrain pixels. It may reach past the world's edges. */
  get visible(): Box {
    const { x: left, y: top } = this.toWorld({ x: 0, y: 0 });
    const { x: right, y: bottom } = this.toWorld({ x: this.width, y: this.height });
    return { left, top, right, bottom };
  }

  get cameraView(): CameraView {
    const { x, y } = this.centre;
    return { camera_x: x, camera_y: y, camera_span: SIDE_AT_1X / this.zoom };
  }

  toWorld({ x, y }: Point): Point {
    const { centre, middle, scale } = this;
    return { x: centre.x + (x - middle.x) / scale, y: centre.y + (y - middle.y) / scale };
  }

  toView({ x, y }: Point): Point {
    const { centre, middle, scale } = this;
    return { x: middle.x + (x - centre.x) * scale, y: middle.y + (y - centre.y) * scale };
  }

  resize(width: number, height: number): void {
    const [across, down] = [Math.max(width, 1), Math.max(height, 1)];
    if (across === this.width && down === this.height) return;
    this.width = across;
    this.height = down;
    this.place(this.zoom, this.centre);
    this.changed.emit();
  }

  /** Takes another's view, at the nearest level: each new scale means painting the ground again. */
  adopt({ camera_x: x, camera_y: y, camera_span }: CameraView): void {
    const { zoom, centre } = this;
    this.place(this.levels[this.levelNear(SIDE_AT_1X / Math.max(camera_span, 1))], { x, y });
    if (zoom !== this.zoom || distance(centre, this.centre) > 0) this.changed.emit();
  }

  /** Moves, and zooms out, only if some of the box is out of view. */
  show(wanted: Box): void {
    const { left, top, right, bottom } = boxWithin(wanted, this.size);
    const isInView = ({ visible } = this) =>
      visible.left <= left &&
      visible.top <= top &&
      visible.right >= right &&
      visible.bottom >= bottom;
    for (let level = this.levels.indexOf(this.zoom); level >= 0 && !isInView(); level--)
      this.place(this.levels[level], { x: (left + right) / 2, y: (top + bottom) / 2 });
    this.changed.emit();
  }

  /** Keeps the ground at `anchor` where it is, even if that leaves some margin in view. */
  zoomTo(zoom: number, anchor = this.middle): void {
    const held = this.toWorld(anchor);
    this.zoom = clamp(zoom, this.levels[0], this.levels[this.levels.length - 1]);
    const slipped = this.toWorld(anchor);
    const { x, y } = this.centre;
    this.place(this.zoom, { x: x + held.x - slipped.x, y: y + held.y - slipped.y });
    this.steered.emit();
    this.changed.emit();
  }

  /** Goes by whole levels. With 0, it settles on the nearest. */
  zoomBy(steps: number, anchor = this.middle): void {
    const nearest = this.levelNear(this.zoom);
    this.zoomTo(this.levels[clamp(nearest + steps, 0, this.levels.length - 1)], anchor);
  }

  showAll(): void {
    this.zoomTo(this.levels[0]);
  }

  /** Drags the ground by so many view pixels. */
  panBy(dx: number, dy: number): void {
    this.lookAt({ x: this.centre.x - dx / this.scale, y: this.centre.y - dy / this.scale });
  }

  /** Goes as near as it can without bringing more of the margin into view. */
  lookAt({ x, y }: Point): void {
    this.steered.emit();
    const was = this.centre;
    const centre = {
      x: this.confine(x, was.x, this.width),
      y: this.confine(y, was.y, this.height),
    };
    if (centre.x === was.x && centre.y === was.y) return;
    this.centre = centre;
    this.changed.emit();
  }

  private get side(): number {
    return Math.max(Math.min(this.width, this.height) - 2 * BORDER, 1);
  }

  private levelNear(zoom: number): number {
    const gaps = this.levels.map((level) => Math.abs(Math.log(level / zoom)));
    return gaps.indexOf(Math.min(...gaps));
  }

  private place(zoom: number, { x, y }: Point): void {
    this.zoom = zoom;
    const reach = Math.min(this.side / 2 / this.scale, this.size / 2);
    this.centre = { x: clamp(x, reach, this.size - reach), y: clamp(y, reach, this.size - reach) };
  }

  private confine(wanted: number, current: number, extent: number): number {
    const reach = Math.min((extent / 2 - BORDER) / this.scale, this.size / 2);
    return clamp(wanted, Math.min(reach, current), Math.max(this.size - reach, current));
  }
}

/** Such as "1.5×" or "½×". */
export function zoomLabel(zoom: number): string {
  const fractions: Record<string, string> = {
    0.13: "⅛",
    0.17: "⅙",
    0.25: "¼",
    0.33: "⅓",
    0.5: "½",
    0.75: "¾",
  };
  const rounded = Number(zoom.toFixed(zoom < 1 ? 2 : 1));
  return `${fractions[rounded] ?? numberText(rounded)}×`;
}
