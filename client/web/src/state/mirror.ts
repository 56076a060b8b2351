// This client's copy of a room, as the server's messages describe it.

import { type Box, clamp } from "../maths";
import type { Player } from "../net/features";
import { GroundCopy } from "../net/ground_copy";
import type { Sample } from "../net/herds";
import type { Inspection } from "../net/lab";
import { listsWhole } from "../net/lists";
import type { Frame, News, Person, Playhead, Timeline, Welcome } from "../net/messages";
import { ProtocolError } from "../net/reader";
import { Scene, TICKS_PER_SECOND } from "../net/scene";
import type { Settings } from "../net/settings";
import { type Tables, tablesFor } from "../net/species";
import type { Labels } from "../net/tables";
import { say } from "../sentences";
import { Classroom } from "./classroom";
import { Grazing } from "./grazing";
import { Motion } from "./motion";
import { Ownership } from "./ownership";
import { Rules } from "./rules";
import { Signal } from "./signal";
import type { AnimalState } from "./track";

const LONGEST_GUESS = 3; // Seconds for which a sample is taken to keep its course.

export class Mirror {
  readonly classroom = new Classroom();
  readonly ownership = new Ownership();
  readonly rules: Rules = new Rules(this);
  readonly scene: Scene;
  readonly ground: GroundCopy;
  readonly grazing: Grazing;
  readonly motion: Motion;
  /** Replaced when the world's species or their labels change. */
  tables: Tables;
  playhead: Playhead = { branch: 0, tick: 0, epoch: 0, head: 0, paused: true, speed: 1 };
  timeline: Timeline = { branch: 0, branches: [], bookmarks: [] };
  /** By species, in the whole world. */
  populations: number[] = [];
  /** Whether there is a picture yet. */
  ready = false;
  /** Pieces of ground in view that the server has yet to send. */
  groundToCome = 0;
  labels: Labels = {};
  private kept: Inspection | undefined;

  readonly framed = new Signal();
  readonly tablesChanged = new Signal();
  readonly timelineChanged = new Signal();
  readonly groundChanged = new Signal<Box>();
  /** With the settings as they were. */
  readonly settingsChanged = new Signal<Settings>();

  /** The welcome's role, name and join code are kept up to date. */
  constructor(public welcome: Welcome) {
    const { size, relief, tables } = welcome;
    this.tables = tablesFor(tables, null, {});
    this.scene = new Scene({
      size,
      species: tables.species.length,
      params: tables.params.length,
      obstacles: tables.obstacles.length,
      edges: tables.edges.length,
    });
    this.ground = new GroundCopy(size, relief, tables.biomes.length);
    this.grazing = new Grazing(size);
    this.motion = new Motion(size);
  }

  get mayEdit(): boolean {
    return this.welcome.role !== "observer";
  }

  get isTeacher(): boolean {
    return this.welcome.role === "teacher";
  }

  /** A promoted student runs this room, but has no key to the server's rooms and uploads. */
  get holdsKey(): boolean {
    return this.isTeacher && !this.me?.promoted;
  }

  /** Undefined for an observer. */
  get me(): Person | undefined {
    return this.mayEdit ? this.classroom.person(this.welcome.member) : undefined;
  }

  /** This member's record, at the moment in view. */
  get player(): Player | undefined {
    return this.scene.features.players.find(({ member }) => member === this.welcome.member);
  }

  owns(id: number): boolean {
    return this.ownership.has(id, this.playhead.branch);
  }

  /** By its name: the species' waypoint, or this member's own for it. */
  hasWaypoint(species: string, mine: boolean): boolean {
    const { features, settings } = this.scene;
    return mine
      ? features.waypoints.some((it) => it.species === species && it.owner === this.welcome.member)
      : Boolean(settings.waypoints[this.tables.species.findIndex(({ name }) => name === species)]);
  }

  get hasAnyWaypoint(): boolean {
    return this.scene.settings.waypoints.some(Boolean) || this.scene.features.waypoints.length > 0;
  }

  /** Whether this member made the playhead's last jump. */
  get movedByMe(): boolean {
    return this.timeline.moved_by?.member === this.welcome.member;
  }

  /** Who made that jump, by the name that they have now. */
  get mover(): string {
    const { member, name } = this.timeline.moved_by ?? {};
    return this.classroom.person(member)?.name || name || say("class.someone");
  }

  receive(sent: News, now: number): void {
    const news = listsWhole(sent, this.timeline, this.classroom.people);
    if (news.type === "welcome") {
      this.welcome = news;
      this.ownership.receive(null);
    } else if (news.type === "mine") this.ownership.receive(news);
    else if (news.type === "labels") this.relabel(news.labels);
    else if (news.type === "frame") this.receiveFrame(news, now);
    else if (news.type === "ground") {
      this.groundToCome = news.left;
      for (const box of this.ground.decode(news.data)) this.groundChanged.emit(box);
    } else if (news.type === "timeline") {
      this.timeline = news;
      this.timelineChanged.emit();
    } else if (news.type === "policy")
      this.welcome = { ...this.welcome, join_code: news.join_code };
    else if (news.type === "people") {
      const me = news.people.find(({ member }) => member === this.welcome.member);
      if (me && this.mayEdit) this.welcome = { ...this.welcome, name: me.name, role: me.role };
    }
    this.classroom.receive(news);
  }

  relabel(labels: Labels): void {
    this.labels = labels;
    this.tables = tablesFor(this.welcome.tables, this.scene.settings.species, labels);
    this.tablesChanged.emit();
  }

  /** Keeps the inspector's animal in the picture, even where the herds' sample leaves it out. */
  keep(inspection: Inspection | undefined, now: number): void {
    if (inspection === this.kept) return;
    this.kept = inspection;
    if (this.scene.census && this.playhead.paused) this.show(now); // No frame will come to do it.
  }

  private receiveFrame({ data, ...playhead }: Frame, now: number): void {
    const { settings } = this.scene;
    this.scene.decode(data, playhead.key === true);
    if (this.scene.settings.params.length === 0) throw new ProtocolError("There are no settings");
    const { species } = this.scene.settings;
    const differs =
      species !== settings.species && JSON.stringify(species) !== JSON.stringify(settings.species);
    if (differs) this.tables = tablesFor(this.welcome.tables, species, this.labels);
    this.playhead = playhead;
    this.show(now);
    for (const box of this.grazing.follow(this.scene.grass, now, playhead.paused))
      this.groundChanged.emit(box);
    this.ready = true;
    if (differs) this.tablesChanged.emit();
    if (this.scene.settings !== settings) this.settingsChanged.emit(settings);
    this.framed.emit();
  }

  private show(now: number): void {
    const { census } = this.scene;
    const animals = this.scene.animals();
    this.populations = this.tables.species.map((_, species) => census?.populations[species] ?? 0);
    if (!census) for (const { species } of animals) this.populations[species]++;
    this.motion.push(this.playhead, [...animals, ...this.samples()], now, census !== null);
  }

  private samples(): AnimalState[] {
    const { tick, samples } = this.scene.herds;
    const all = [...samples.values()].flat().map((sample) => this.carriedOn(sample, tick));
    if (!this.kept || this.scene.isExactAt(this.kept.animal)) return all;
    const { animal } = this.kept;
    const species = this.tables.species.findIndex(({ name }) => name === animal.species);
    if (species >= 0) all.push(this.carriedOn({ ...animal, species, weight: 1 }, this.kept.tick));
    return all;
  }

  /** Where a sample that was taken at a tick should be by now. Each is a herd of its own. */
  private carriedOn({ id, species, weight, x, y, vx, vy }: Sample, tick: number): AnimalState {
    const age = (this.playhead.tick - tick) / TICKS_PER_SECOND;
    const seconds = clamp(age, -LONGEST_GUESS, LONGEST_GUESS);
    const carried = (at: number, speed: number) => clamp(at + speed * seconds, 0, this.ground.size);
    return { id, species, herd: -id, x: carried(x, vx), y: carried(y, vy), z: 0, vx, vy, weight };
  }
}
