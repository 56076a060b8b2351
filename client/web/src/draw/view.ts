// The camera as the canvas sees it: in device pixels, with the world's corner on a whole one.
import type { Box } from "../maths";
import type { Camera } from "../state/camera";

export type Pen = CanvasRenderingContext2D;

export interface View {
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
  /** Device pixels to a terrain pixel. */
  scale: number;
  /** Where the world's top left corner is, and the length of its side. */
  left: number;
  top: number;
  side: number;
  /** In terrain pixels. */
  visible: Box;
}

export function viewOf(camera: Camera, density: number): View {
  const corner = camera.toView({ x: 0, y: 0 });
  const side = Math.max(Math.round(camera.size * camera.scale * density), 1);
  return {
    width: Math.round(camera.width * density),
    height: Math.round(camera.height * density),
    density,
    scale: side / camera.size,
    left: Math.round(corner.x * density),
    top: Math.round(corner.y * density),
    side,
    visible: camera.visible,
  };
}

/** Runs `draw` with the pen in terrain pixels. `pixel` is a CSS pixel in that measure. */
export function inWorld(pen: Pen, view: View, draw: (pixel: number) => void): void {
  pen.save();
  pen.setTransform(view.scale, 0, 0, view.scale, view.left, view.top);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  draw(view.density / view.scale);
  pen.restore();
}

export function penCreate(
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext("2d", settings) as Pen;
}
