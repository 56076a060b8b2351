// Tells the server what is in view, so that in a large world it sends only that.
import { boxGrown, boxWithin } from "../maths";
import type { Sight } from "../net/connection";
import type { Camera } from "./camera";
import type { Sender } from "./sender";

const GAP_MS = 100;
const MARGIN = 48; // View pixels, which give regions time to arrive during a pan.

/** The part of the world in the camera's view, and a margin. */
function sightOf({ visible, scale, size }: Camera): Sight {
  const { left, top, right, bottom } = boxWithin(boxGrown(visible, MARGIN / scale), size);
  const [x, y] = [Math.floor(left), Math.floor(top)];
  const [width, height] = [Math.ceil(right) - x, Math.ceil(bottom) - y];
  return { x, y, width, height, pixels: Math.ceil(width * scale) };
}

export class Viewport {
  private reported = "";
  private nextReportAt = 0;

  constructor(
    private readonly camera: Camera,
    private readonly link: Pick<Sender, "now" | "look">,
  ) {}

  /** Call this often while the camera's view is on show. Only changes are sent. */
  report(): void {
    const { camera, link } = this;
    if (link.now() < this.nextReportAt) return;
    const sight = sightOf(camera);
    const text = JSON.stringify(sight);
    if (text === this.reported) return;
    this.reported = text;
    this.nextReportAt = link.now() + GAP_MS;
    link.look(sight);
  }
}
