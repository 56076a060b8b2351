// The density map and the trails, on a layer of their own. They change slowly and are slow to draw,
// so the layer serves for several frames while the world plays and the view is still.
import type { Room } from "../state/room";
import { Trails } from "../state/trails";
import { Density } from "./density";
import { drawTrails } from "./trails";
import { type Pen, penCreate, type View } from "./view";

const GAP_MS = 120;

export class Traces {
  private readonly layer = penCreate(1, 1);
  private readonly trails = new Trails();
  private readonly density: Density;
  private painted = { look: "", until: 0 };

  constructor(private readonly room: Room) {
    this.density = new Density(room.mirror.ground.size);
  }

  draw(pen: Pen, view: View, now: number): void {
    const { mirror, lab, selection } = this.room;
    const { playhead, motion } = mirror;
    const { trails, density } = lab.choices;
    if (trails) this.trails.follow(motion.poses, playhead.branch, motion.tick, selection.id);
    else this.trails.clear();
    if (!trails && !density) return;
    const look = [trails, density, view.width, view.height, view.left, view.top, view.side].join();
    if (playhead.paused || look !== this.painted.look || now >= this.painted.until) {
      this.paint(view);
      this.painted = { look, until: now + GAP_MS };
    }
    pen.drawImage(this.layer.canvas, 0, 0);
  }

  private paint(view: View): void {
    const { layer } = this;
    const { mirror, lab } = this.room;
    const { width, height } = view;
    if (layer.canvas.width === width && layer.canvas.height === height)
      layer.clearRect(0, 0, width, height);
    else Object.assign(layer.canvas, { width, height });
    if (lab.choices.density) this.density.draw(layer, view, mirror.motion.poses);
    drawTrails(layer, view, mirror, this.trails);
  }
}
