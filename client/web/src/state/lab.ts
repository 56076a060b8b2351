// The Measure tab's choices, which are this member's own, and the measures that its charts show.
import {
  disease_charts as DISEASE_CHARTS,
  charts as USUAL_CHARTS,
} from "../../../../assets/controls.json";
import { groupsOf } from "../net/address";
import type { Routes } from "../net/http";
import type { Measures } from "../net/lab";
import type { Gene, Species } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import { entryChangesWorld } from "./activity_text";
import { MeasureLog } from "./measure_log";
import type { Mirror } from "./mirror";
import { Poller } from "./poller";
import { Signal } from "./signal";

export const MOST_CHARTS = 4;
const PAUSED_GAP_MS = 200;
const PLAYING_GAP_MS = 1000;
const GROUPS_GAP_MS = 3000; // Other rooms send this page no news, so they are asked by the clock.

export interface Choices {
  /** The name of each chart's measure. */
  charts: string[];
  /** Whether each species has a line, where the user has said. */
  shown: Partial<Record<Species, boolean>>;
  /** Groups are compared in one species at a time. */
  groupSpecies: Species | null;
  /** A branch's id, or all the group rooms. */
  compare: number | "groups" | null;
  trails: boolean;
  density: boolean;
  scent: "both" | "food" | "home" | "none";
  /** Whether there are arrows for who infected whom. */
  contacts: boolean;
  /** The gene whose histograms are shown, if the world has it, and the one that coats show. */
  gene: Gene | null;
  colouring: Gene | null;
}

const wholeSecond = (tick: number) => tick - (tick % TICKS_PER_SECOND);

export class Lab {
  choices: Choices;
  /** Of the branch in view, and of the one that it is compared with. */
  own: Measures | null = null;
  other: Measures | null = null;
  /** Null until the rooms have been listed. */
  groups: MeasureLog[] | null = null;
  /** Why the charts are not up to date. */
  failure = "";
  readonly chosen = new Signal();
  readonly measured = new Signal();

  private logs: MeasureLog[] = [];
  /** Of the same branches at one second, which their thinned lines may lack. */
  private readings: Measures[] = [];
  private readonly poller: Poller;
  private readonly reader: Poller;
  /** Of the latest edit that any picture has shown. Rewinding does not lower it. */
  private seq = 0;

  constructor(
    private readonly mirror: Mirror,
    now: () => number,
  ) {
    const wanted = mirror.welcome.lesson?.measures ?? [];
    this.choices = {
      charts: wanted.length > 0 ? wanted.slice(0, MOST_CHARTS) : USUAL_CHARTS,
      shown: {},
      groupSpecies: null,
      compare: null,
      trails: false,
      density: false,
      scent: "both",
      contacts: false,
      gene: null,
      colouring: null,
    };
    this.poller = new Poller(now);
    this.reader = new Poller(now);
    mirror.framed.listen(() => {
      this.seq = Math.max(this.seq, mirror.playhead.seq ?? 0);
      if (this.choices.charts === USUAL_CHARTS && mirror.scene.settings.disease)
        this.choose({ charts: DISEASE_CHARTS });
    });
  }

  /** The choice, unless that branch has been deleted or is now the one in view. */
  get compare(): Choices["compare"] {
    const { compare } = this.choices;
    const { timeline, playhead, holdsKey } = this.mirror;
    if (compare === "groups") return holdsKey ? compare : null;
    const exists = timeline.branches.some(({ id }) => id === compare);
    return exists && compare !== playhead.branch ? compare : null;
  }

  /** The member whose own measures are on offer. */
  private get owner(): number | undefined {
    return this.mirror.mayEdit ? this.mirror.welcome.member : undefined;
  }

  choose(choices: Partial<Choices>): void {
    this.choices = { ...this.choices, ...choices };
    this.chosen.emit();
  }

  /** The readings of that tick's second, if they have come. */
  readingsAt(tick: number): Measures[] {
    return this.readings[0]?.ticks[0] === wholeSecond(tick) ? this.readings : [];
  }

  /** Call this often while the charts are on show. */
  poll(routes: Routes): Promise<void> {
    const { playhead, timeline, classroom } = this.mirror;
    const { compare } = this;
    if (compare === "groups") {
      const gap = this.groups ? GROUPS_GAP_MS : 0;
      return this.poller.poll(compare, gap, () => this.report(this.askGroups(routes)));
    }
    const second = Math.floor(playhead.head / TICKS_PER_SECOND);
    const seq = Math.max(this.seq, classroom.entries.find(entryChangesWorld)?.seq ?? 0);
    const { first } = timeline.branches.find(({ id }) => id === playhead.branch) ?? {};
    const subject = [playhead.branch, first, second, seq, compare].join();
    const gap = playhead.paused && !playhead.review ? PAUSED_GAP_MS : PLAYING_GAP_MS;
    if (playhead.paused) void this.read(routes, wholeSecond(playhead.tick));
    else this.readings = [];
    return this.poller.poll(subject, gap, () => this.report(this.askBranches(routes, compare)));
  }

  private async read(routes: Routes, tick: number): Promise<void> {
    const lines = [this.own, this.other].filter((it) => it !== null);
    if (lines.every(({ every }) => tick % every === 0)) return;
    const subject = [
      tick,
      this.seq,
      this.readings.length,
      ...lines.map((it) => [it.branch, it.head]),
    ].join();
    await this.reader.poll(subject, PAUSED_GAP_MS, async () => {
      this.readings = await Promise.all(
        lines.map(({ branch }) =>
          routes.measures(this.mirror.welcome.room, {
            branch,
            owner: this.owner,
            from: tick,
            to: tick,
          }),
        ),
      );
      this.measured.emit();
      return true;
    });
  }

  private async askBranches(routes: Routes, compare: number | null): Promise<boolean> {
    const { welcome, playhead, timeline } = this.mirror;
    this.logs = [playhead.branch, ...(compare === null ? [] : [compare])].map(
      (id) =>
        this.logs.find(({ branch }) => branch === id) ??
        new MeasureLog(welcome.room, id, this.owner),
    );
    const [own, other = null] = await Promise.all(this.logs.map((log) => log.update(routes)));
    const otherGrows = compare === timeline.branch && other?.head !== this.other?.head;
    if (own.branch !== this.own?.branch || other?.branch !== this.other?.branch) this.readings = [];
    Object.assign(this, { own, other, groups: null });
    // The answer may be a second behind the picture.
    return !otherGrows && own.head >= wholeSecond(playhead.head);
  }

  private async askGroups(routes: Routes): Promise<boolean> {
    const open = (await routes.rooms()).filter(({ archived }) => !archived);
    const groups = groupsOf(this.mirror.welcome.room, open).groups.map(
      ({ name }) => this.groups?.find(({ room }) => room === name) ?? new MeasureLog(name),
    );
    await Promise.all(groups.map((log) => log.update(routes)));
    this.groups = groups;
    return false;
  }

  private async report(asking: Promise<boolean>): Promise<boolean> {
    try {
      const whole = await asking;
      this.failure = "";
      return whole;
    } catch (error) {
      this.failure = (error as Error).message;
      throw error;
    } finally {
      this.measured.emit();
    }
  }
}
