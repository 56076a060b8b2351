// The density map and the trails, on a layer of their own. They change slowly and are slow to draw,
// so the layer serves for several frames while the world plays and the view is still.
import type { Room } from "../state/room";
import { Trails } from "../state/trails";
import { Density } from "./density";
import { Layer } from "./layer";
import { drawTrails } from "./trails";
import type { Pen, View } from "./view";

const GAP_MS = 120;

export class Traces {
  private readonly layer = new Layer();
  private readonly trails = new Trails();
  private readonly density: Density;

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
    const moment = playhead.paused ? now : Math.floor(now / GAP_MS);
    this.layer.draw(pen, view, [trails, density, moment], (layer) => {
      if (density) this.density.draw(layer, view, motion.poses);
      drawTrails(layer, view, mirror, this.trails);
    });
  }
}
