// Everything that a member has once inside a room: the world, the view of it and the tools.
import type { Welcome } from "../net/messages";
import { Camera } from "./camera";
import { Editor } from "./editor";
import { Hand } from "./hand";
import type { Link } from "./link";
import { Mirror } from "./mirror";
import { Overlays } from "./overlays";
import { Selection } from "./selection";
import { Toolbox } from "./toolbox";
import { Transport } from "./transport";

const FOLLOW_ZOOM = 3;

export class Room {
  readonly mirror: Mirror;
  readonly camera: Camera;
  readonly toolbox: Toolbox;
  readonly editor: Editor;
  readonly transport: Transport;
  readonly selection: Selection;
  readonly overlays: Overlays;
  readonly hand = new Hand(this);

  constructor(
    welcome: Welcome,
    readonly link: Link,
  ) {
    this.mirror = new Mirror(welcome);
    this.camera = new Camera(welcome.size);
    this.toolbox = new Toolbox(welcome.tables.species[0].name, welcome.limits.brush);
    this.editor = new Editor(this.mirror, link);
    this.transport = new Transport(this.mirror, link);
    this.selection = new Selection(this.mirror);
    this.overlays = new Overlays(this.mirror, () => link.now());
  }

  /** Call this before drawing. Returns whether any animal has moved. */
  advance(now: number): boolean {
    const moved = this.mirror.motion.advance(now);
    const followed = this.selection.following && !this.hand.drawing && this.selection.pose;
    if (followed) this.camera.lookAt(followed);
    this.hand.poll();
    return moved;
  }

  /** With the whole world in view the camera has nowhere to go, so following moves in closer. */
  follow(wanted: boolean): void {
    const { selection, camera } = this;
    selection.follow(wanted);
    if (selection.following && camera.zoom === camera.levels[0]) camera.zoomTo(FOLLOW_ZOOM);
  }

  /** The user drags the ground, by so many view pixels, and so takes the camera back. */
  pan(dx: number, dy: number): void {
    if (this.selection.following) this.selection.follow(false);
    this.camera.panBy(dx, dy);
  }
}
