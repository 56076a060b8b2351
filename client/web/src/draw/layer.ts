// A see-through picture of the view that is slow to paint, and so is kept from frame to frame.
import { type Pen, penCreate, type View } from "./view";

export class Layer {
  private readonly pen = penCreate(1, 1);
  private painted: unknown[] = [];

  /** It is painted again only if the view has moved, or one of `subjects` is not what it was. */
  draw(pen: Pen, view: View, subjects: unknown[], paint: (layer: Pen) => void): void {
    const { width, height, left, top, side } = view;
    const now = [width, height, left, top, side, ...subjects];
    if (now.some((it, i) => it !== this.painted[i])) {
      const { canvas } = this.pen;
      if (canvas.width === width && canvas.height === height)
        this.pen.clearRect(0, 0, width, height);
      else Object.assign(canvas, { width, height });
      paint(this.pen);
      this.painted = now;
    }
    pen.drawImage(this.pen.canvas, 0, 0);
  }
}
