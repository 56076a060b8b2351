// Everything that a member has once inside a room: the world, the view of it and the tools.
import type { Point } from "../maths";
import type { News, Welcome } from "../net/messages";
import { type SpeciesRow, speciesNamed } from "../net/species";
import { Camera } from "./camera";
import { Editor } from "./editor";
import { Game } from "./game";
import { Inspector } from "./inspector";
import { Lab } from "./lab";
import { Mirror } from "./mirror";
import { Overlays } from "./overlays";
import { Playback } from "./playback";
import { Presence } from "./presence";
import type { Screen } from "./screen";
import { Selection } from "./selection";
import type { Sender } from "./sender";
import { Signal } from "./signal";
import { Steering } from "./steering";
import { ToolInput } from "./tool_input";
import { type Tool, Toolbox } from "./toolbox";
import { Undoing } from "./undoing";
import { Viewport } from "./viewport";

const FOLLOW_ZOOM = 3;

export class Room {
  readonly mirror: Mirror;
  readonly camera: Camera;
  readonly viewport: Viewport;
  readonly toolbox: Toolbox;
  readonly editor: Editor;
  readonly playback: Playback;
  readonly selection: Selection;
  readonly overlays: Overlays;
  readonly presence: Presence;
  readonly inspector: Inspector;
  readonly lab: Lab;
  readonly game: Game;
  readonly steering: Steering;
  /** Null while the map is not on show. */
  screen: Screen | null = null;
  readonly toolInput: ToolInput;
  /** Someone wants the crosshair at this point of the world. */
  readonly aimed = new Signal<Point>();
  readonly undoing = new Undoing(this);

  constructor(
    welcome: Welcome,
    readonly link: Sender,
  ) {
    this.mirror = new Mirror(welcome);
    this.camera = new Camera(welcome.size);
    this.viewport = new Viewport(this.camera, link);
    this.toolbox = new Toolbox(welcome.tables.species[0].name, welcome.limits.brush);
    this.editor = new Editor(this.mirror, link);
    this.playback = new Playback(this.mirror, link);
    this.selection = new Selection(this.mirror);
    this.overlays = new Overlays(this.mirror, () => link.now());
    this.inspector = new Inspector(this.mirror, this.selection, () => link.now());
    this.lab = new Lab(this.mirror, () => link.now());
    this.game = new Game(this.mirror);
    this.steering = new Steering(this);
    this.toolInput = new ToolInput(this);
    this.presence = new Presence(this);
    const { classroom, rules } = this.mirror;
    for (const { changed } of [this.selection, this.inspector])
      changed.listen(() => this.mirror.keep(this.inspector.finding?.inspection, link.now()));
    classroom.changed.listen(() => this.toolbox.limit(rules.brush, rules.share));
    this.mirror.tablesChanged.listen(() =>
      this.toolbox.keepAmong(this.mirror.tables.listed.map(({ name }) => name)),
    );
    this.mirror.framed.listen(() => {
      const { tables, populations } = this.mirror;
      const present = tables.listed.filter(({ place }) => populations[place] > 0);
      this.toolbox.suggestSpecies(present.map(({ name }) => name));
    });
  }

  /** The one that the panels are about. */
  get species(): SpeciesRow {
    const { tables } = this.mirror;
    return speciesNamed(tables, this.toolbox.species) ?? tables.species[0];
  }

  receive(news: News): void {
    this.mirror.receive(news, this.link.now());
    this.presence.receive(news);
    this.game.receive(news);
  }

  /** Tells the user why, if the tool is not allowed. */
  allows(tool: Tool): boolean {
    const reason = this.mirror.rules.againstTool(tool);
    if (reason) this.link.notices.forbid(reason);
    return !reason;
  }

  pick(tool: Tool): void {
    if (this.allows(tool)) this.toolbox.pick(tool);
  }

  /** In a lesson, the students may be in groups or in copies of their own. */
  freezeOrThaw(): void {
    const { classroom, welcome } = this.mirror;
    void this.link.send({
      cmd: "policy",
      frozen: !classroom.policy?.frozen,
      groups: Boolean(welcome.lesson),
    });
  }

  /** Call this before drawing. Returns whether any animal, or the steering mark, has moved. */
  advance(now: number): boolean {
    const moved = this.mirror.motion.advance(now);
    const followed = this.selection.following && !this.toolInput.drawing && this.selection.pose;
    if (followed) this.camera.lookAt(followed);
    this.presence.advance(now);
    this.toolInput.poll();
    return this.steering.advance() || moved;
  }

  /**
   * With the whole world in view the camera has nowhere to go, and among the herds' sample the
   * animal's place is a guess. So then following moves in closer.
   */
  follow(wanted: boolean): void {
    const { selection, camera } = this;
    selection.follow(wanted);
    const far = camera.zoom === camera.levels[0] || selection.pose?.sampled;
    if (selection.following && far) camera.zoomTo(Math.max(camera.zoom, FOLLOW_ZOOM));
  }

  /** The user drags the ground, by so many view pixels, and so takes the camera back. */
  pan(dx: number, dy: number): void {
    if (this.selection.following) this.selection.follow(false);
    this.camera.panBy(dx, dy);
  }
}
