// The ranges and angles that were changed lately, by anyone, and so are drawn round a few animals.
import type { Mirror } from "./mirror";

const OVERLAY_MS = 10000;
const FORK_TICKS = 8; // A change of branch this near the last frame is an edit in the past.

export interface Overlay {
  species: number;
  param: number;
  until: number;
}

export class Overlays {
  private all: Overlay[] = [];

  constructor(mirror: Mirror, now: () => number) {
    let seen = mirror.playhead;
    mirror.settingsChanged.listen((before) => {
      // A jump to another point in history may bring other values, but nobody changed them.
      const { branch, tick, epoch, review } = mirror.playhead;
      const forked = branch !== seen.branch && Math.abs(tick - seen.tick) <= FORK_TICKS;
      if (review !== seen.review || (epoch !== seen.epoch && !forked)) return;
      if (before.model !== mirror.scene.settings.model) return; // That moves many at once.
      before.params.forEach((values, species) => {
        mirror.tables.params.forEach(({ overlay }, param) => {
          if (!overlay || values[param] === mirror.scene.settings.params[species]?.[param]) return;
          this.all = this.all.filter((each) => each.species !== species || each.param !== param);
          this.all.push({ species, param, until: now() + OVERLAY_MS });
        });
      });
    });
    mirror.framed.listen(() => {
      seen = mirror.playhead;
    });
  }

  active(now: number): Overlay[] {
    return this.all.filter(({ until }) => until > now);
  }
}
