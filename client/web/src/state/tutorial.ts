// The tour that a first visit offers: short hints, each of which ends when it has been tried.
import type { Command } from "../net/protocol.gen";
import { Signal } from "./signal";

/** Something the user did. */
export type Deed = Command | { cmd: "zoom" };

export interface Hint {
  title: string;
  text: string;
  /** Each must be met, in any order, by a deed of its own. */
  goals: ((deed: Deed) => boolean)[];
}

const spawns = (name: string) => (deed: Deed) => deed.cmd === "spawn" && deed.species === name;
const paints = (name: string) => (deed: Deed) => deed.cmd === "paint" && deed.biome === name;
const does = (cmd: Deed["cmd"]) => (deed: Deed) => deed.cmd === cmd;

const LANDSCAPE: Hint = {
  title: "Choose a landscape",
  text: "Menu, then New room, lets you pick a terrain and a biome, or upload your own. Or stay here.",
  goals: [],
};

const HINTS: Hint[] = [
  {
    title: "Make some herds",
    text: "Pick the sheep under Animals, and click the map in three places. Watch them form herds.",
    goals: [spawns("sheep"), spawns("sheep"), spawns("sheep")],
  },
  {
    title: "Get in their way",
    text: "Under Terrain, pick the boulder and put it in front of a herd. They flow round it.",
    goals: [does("obstacle")],
  },
  {
    title: "Ice and water",
    text: "Drag ice across their path, and see them slide. Then pick water, choose Fill and click a band.",
    goals: [paints("ice"), does("fill")],
  },
  {
    title: "Add a fox",
    text: "Set Spawn Size to 1, and add a fox. It waits until it is hungry, and then picks one sheep.",
    goals: [spawns("fox")],
  },
  {
    title: "Lead them somewhere",
    text: "Pick the sheep, and right-click the map or use Place waypoint. Watch them drift, then clear it.",
    goals: [does("waypoint"), does("clear_waypoint")],
  },
  {
    title: "Change the past",
    text: "Rewind to before the ice, and paint sand instead. A new branch begins, and the old one is kept.",
    goals: [(deed) => deed.cmd === "paint" && deed.branch === true],
  },
  {
    title: "Look closer",
    text: "Zoom with Ctrl and the wheel, or pinch. Pan with Space and a drag, or two fingers. Then paint.",
    goals: [does("zoom"), does("paint")],
  },
  {
    title: "Change the rules",
    text: "Under Behaviour, narrow the sheep's view angle and see the arc. Then try another edge.",
    goals: [(deed) => deed.cmd === "set" && deed.param === "view-angle", does("edge")],
  },
];

export const OFFERED = -1;
export const OVER = 99;

export class Tutorial {
  readonly hints: Hint[];
  readonly changed = new Signal();
  private met = new Set<number>();

  /** `place` is OFFERED, a hint's index or OVER. Only teachers can choose a landscape. */
  constructor(
    isTeacher: boolean,
    public place: number,
  ) {
    this.hints = isTeacher ? [LANDSCAPE, ...HINTS] : HINTS;
  }

  get hint(): Hint | undefined {
    return this.hints[this.place];
  }

  /** The hint stays up once it has been tried, as there is usually something to watch. */
  get tried(): boolean {
    return this.met.size > 0 && this.met.size === this.hint?.goals.length;
  }

  goTo(place: number): void {
    this.place = place < this.hints.length ? place : OVER;
    this.met = new Set();
    this.changed.emit();
  }

  notice(deed: Deed): void {
    const goal = this.hint?.goals.findIndex((meets, i) => !this.met.has(i) && meets(deed)) ?? -1;
    if (goal < 0) return;
    this.met.add(goal);
    this.changed.emit();
  }
}
