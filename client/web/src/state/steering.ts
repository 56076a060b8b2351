// Being an animal: taking one, steering it by the pointer or the keys, and losing it.
import { steering as FEEL } from "../../../../assets/controls.json";
import { clamp, distance, type Point } from "../maths";
import type { Player } from "../net/features";
import { say } from "../sentences";
import type { Camera } from "./camera";
import type { Editor } from "./editor";
import type { Mirror } from "./mirror";
import type { Selection } from "./selection";
import type { Sender } from "./sender";
import { paramOf } from "./senses";
import { Signal } from "./signal";
import type { Toolbox } from "./toolbox";
import type { Pose } from "./track";

const LEAST_MOVE = 1; // Terrain pixels, by which an aim must change to be sent.
const TURNING_GAP = 6; // An aim so far to one side turns the animal's picture.

/** What it uses of a room. */
interface Parts {
  mirror: Mirror;
  link: Sender;
  camera: Camera;
  editor: Editor;
  selection: Selection;
  toolbox: Toolbox;
}

export class Steering {
  /** The id of the animal that this member has in the room's present, or 0. */
  animal = 0;
  /** How they lost the last, until they take another or dismiss it. */
  loss: { text: string; species: string } | null = null;
  seesAsItSees = false;
  /** Where it is to go. This is drawn at once, long before the animal answers. */
  aim: Point | null = null;
  readonly changed = new Signal();

  /** In view pixels, so that the aim moves on with the camera. */
  private held: Point | null = null;
  private pushed: Point | null = null;
  private sent: Point | null = null;
  private nextSendAt = 0;
  /** The branch on which it would be news to lose the animal, or 0 once they have let go. */
  private branch = 0;

  constructor(private readonly room: Parts) {
    room.mirror.framed.listen(() => this.takeFrame());
  }

  /** Whether the picture is of the present, with their animal in it. */
  get active(): boolean {
    const { past, review } = this.room.mirror.playhead;
    return this.animal !== 0 && !past && !review;
  }

  /** Whether the map's pointer and arrows steer. */
  get inHand(): boolean {
    return this.active && this.room.toolbox.tool.kind === "none";
  }

  get pose(): Pose | undefined {
    return this.active
      ? this.room.mirror.motion.poses.find(({ id }) => id === this.animal)
      : undefined;
  }

  take(which: { animal: number } | { species: string }): void {
    void this.room.editor.once({ cmd: "take", ...which });
  }

  /** It adds one in the middle of the view, unless one of theirs is in the picture. */
  become(species: string): void {
    const { mirror, camera, editor } = this.room;
    const isTheirs = (pose: Pose) =>
      mirror.tables.species[pose.species].name === species && mirror.owns(pose.id);
    if (mirror.motion.poses.some(isTheirs)) this.take({ species });
    else
      void editor.all(
        [
          { cmd: "spawn", species, ...camera.centre },
          { cmd: "take", species },
        ],
        "spawn",
      );
  }

  release(): void {
    this.branch = 0;
    void this.room.link.send({ cmd: "release" });
  }

  toggle(): void {
    const { id } = this.room.selection;
    if (this.active) this.release();
    else if (id !== null) this.take({ animal: id });
  }

  dismissLoss(): void {
    this.loss = null;
    this.changed.emit();
  }

  seeAsItSees(on: boolean): void {
    this.seesAsItSees = on;
    this.changed.emit();
  }

  /** With null the pointer is lifted, and the animal goes on to the last aim. */
  hold(place: Point | null): void {
    this.held = place && this.begin() ? place : null;
    if (this.held) this.aim = this.room.camera.toWorld(this.held);
  }

  /** A way, as the arrow keys give it. With none, it stops about where it will be when it hears. */
  push({ x, y }: Point): void {
    const { pose, pushed } = this;
    const length = Math.hypot(x, y);
    this.pushed = length > 0 && this.begin() ? { x: x / length, y: y / length } : null;
    if (pushed && !this.pushed && pose)
      this.aim = ahead(
        pose,
        { x: Math.cos(pose.heading), y: Math.sin(pose.heading) },
        FEEL.lead * pose.speed,
      );
  }

  /** Call this before drawing, once the camera has moved. Returns whether the mark has. */
  advance(): boolean {
    const { camera, link, mirror } = this.room;
    const { pose, aim: was } = this;
    if (!pose || mirror.rules.against("steering")) return false;
    if (this.held) this.aim = camera.toWorld(this.held);
    else if (this.pushed) this.aim = ahead(pose, this.pushed, FEEL.reach);
    const { aim, sent } = this;
    if (!aim) return false;
    if (Math.abs(aim.x - pose.x) > TURNING_GAP) pose.facesLeft = aim.x < pose.x;
    if ((!sent || distance(aim, sent) >= LEAST_MOVE) && link.now() >= this.nextSendAt) {
      const far = (at: number) => clamp(at, -camera.size, 2 * camera.size);
      link.tell({ cmd: "steer", x: far(aim.x), y: far(aim.y) });
      this.sent = aim;
      this.nextSendAt = link.now() + 1000 * FEEL.gap;
    }
    return aim !== was;
  }

  /** Tells the user why, if they cannot steer now. The camera comes back to the animal. */
  private begin(): boolean {
    const { mirror, link, selection } = this.room;
    const reason = mirror.rules.against("steering");
    if (reason) link.notices.forbid(reason);
    else if (this.active && !(selection.following && selection.id === this.animal)) {
      selection.select(this.animal);
      selection.follow(true);
    }
    return this.active && !reason;
  }

  private takeFrame(): void {
    const { mirror, link, selection } = this.room;
    const { past, review, branch } = mirror.playhead;
    const { player } = mirror;
    const animal = player?.animal ?? 0;
    if (this.loss && branch !== this.branch && !review) this.dismissLoss();
    if (past || review || animal === this.animal) return;
    if (selection.id === this.animal) selection.select(null);
    this.animal = animal;
    this.aim = this.sent = this.held = this.pushed = null;
    this.loss = player?.loss ? this.describe(player) : null;
    if (player?.animal) this.start(player);
    else if (!this.loss && branch === this.branch) link.notices.show("info", say("steering.ended"));
    this.branch = branch;
    this.changed.emit();
  }

  /** The view is a little wider than the animal sees. */
  private start({ animal, species }: Player): void {
    const { mirror, camera, selection, toolbox } = this.room;
    toolbox.drop();
    selection.select(animal);
    selection.follow(true);
    camera.adopt({
      ...camera.cameraView,
      camera_span: clamp(
        3 * paramOf(mirror, species, "flockmate-range"),
        FEEL.least_span,
        FEEL.most_span,
      ),
    });
  }

  private describe({ loss, species, eatenBy }: Player) {
    const rows = this.room.mirror.tables.species;
    const texts = {
      eaten: say("steering.eaten", { hunter: rows[eatenBy]?.one ?? "" }),
      starved: say("steering.starved"),
      fallen: say("steering.fallen"),
      removed: say("steering.removed"),
      disease: say("steering.died_sick"),
    };
    return { text: texts[loss ?? "removed"], species: rows[species]?.name ?? "" };
  }
}

function ahead(from: Point, way: Point, length: number): Point {
  return { x: from.x + way.x * length, y: from.y + way.y * length };
}
