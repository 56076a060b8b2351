// Where the others point and look, following someone's camera, and telling them of one's own.

import { distance, mix, type Point } from "../maths";
import type { CameraView, Gather, News } from "../net/messages";
import { say } from "../sentences";
import type { Camera } from "./camera";
import type { Mirror } from "./mirror";
import type { Playback } from "./playback";
import type { Selection } from "./selection";
import type { Sender } from "./sender";
import { Signal } from "./signal";
import type { ToolInput } from "./tool_input";

const REPORT_MS = 70; // The server takes 15 a second.
const GLIDE_MS = 90; // A following camera closes about two thirds of the gap in this time.

export interface PeerView {
  /** Null if it is off the map. */
  pointer: Point | null;
  cameraView: CameraView;
}

/** What it uses of a room. */
interface Parts {
  mirror: Mirror;
  link: Sender;
  camera: Camera;
  selection: Selection;
  playback: Playback;
  toolInput: ToolInput;
}

export class Presence {
  /** By member. */
  others = new Map<number, PeerView>();
  /** The member whose camera this one follows. */
  leader: number | null = null;
  showsCursors = true;
  readonly moved = new Signal();
  /** The leader, or whether cursors are shown. */
  readonly changed = new Signal();
  private reported = "";
  private nextReportAt = 0;
  private advancedAt = 0;

  constructor(private readonly room: Parts) {
    room.camera.steered.listen(() => this.leader !== null && this.follow(null));
  }

  follow(member: number | null): void {
    if (member !== null) this.room.selection.follow(false);
    this.leader = member;
    this.changed.emit();
  }

  showCursors(shown: boolean): void {
    this.showsCursors = shown;
    this.changed.emit();
  }

  /** Calls everyone to this member's camera, and to the moment that they are reviewing. */
  async gather(): Promise<void> {
    const { link, camera, mirror } = this.room;
    const { review, branch, tick, seq } = mirror.playhead;
    const moment = review ? { branch, tick, seq } : {};
    const { type } = await link.send({ cmd: "gather", ...camera.cameraView, ...moment });
    if (type === "ack") link.notices.show("info", say("notice.gathered"));
  }

  receive(news: News): void {
    const { mirror, link } = this.room;
    if (news.type === "welcome") this.reported = "";
    else if (news.type === "gather" && news.member !== mirror.welcome.member) this.answer(news);
    else if (news.type === "cursors") {
      this.others = new Map(
        news.cursors.map(([member, x, y, camera_x, camera_y, camera_span]) => {
          const pointer = x === null || y === null ? null : { x, y };
          return [member, { pointer, cameraView: { camera_x, camera_y, camera_span } }];
        }),
      );
      this.others.delete(mirror.welcome.member);
      this.moved.emit();
    } else if (news.type === "people" && this.leader !== null) {
      if (mirror.classroom.person(this.leader)?.here) return;
      link.notices.show("info", say("notice.leader_left"));
      this.follow(null);
    }
  }

  /** Call this before drawing. The camera keeps still under a stroke. */
  advance(now: number): void {
    const { camera, toolInput } = this.room;
    const share = 1 - Math.exp((this.advancedAt - now) / GLIDE_MS);
    const goal = this.leader === null ? undefined : this.others.get(this.leader)?.cameraView;
    this.advancedAt = now;
    if (!goal || toolInput.drawing) return;
    const { centre } = camera;
    const near = distance(centre, { x: goal.camera_x, y: goal.camera_y }) * camera.scale < 1;
    camera.adopt({
      camera_x: near ? goal.camera_x : mix(centre.x, goal.camera_x, share),
      camera_y: near ? goal.camera_y : mix(centre.y, goal.camera_y, share),
      camera_span: goal.camera_span,
    });
  }

  /** Call this often, with the pointer's place in the view. Only changes are sent. */
  report(aim: Point | null): void {
    const { mirror, camera, link, toolInput } = this.room;
    if (!mirror.mayEdit || !link.online || link.now() < this.nextReportAt) return;
    const pointer = aim && camera.toWorld(aim);
    const fields = {
      ...(pointer && toolInput.inWorld(pointer) ? pointer : {}),
      ...camera.cameraView,
    };
    const text = JSON.stringify(fields);
    if (text === this.reported) return;
    this.reported = text;
    this.nextReportAt = link.now() + REPORT_MS;
    link.tell({ cmd: "cursor", ...fields });
  }

  private answer(call: Gather): void {
    const { mirror, camera, selection, toolInput, playback, link } = this.room;
    toolInput.release(); // Or the jump would drag a stroke across the map.
    selection.follow(false);
    if (this.leader !== call.member) this.follow(null);
    camera.adopt(call);
    void (call.tick === undefined ? playback.rejoin() : playback.review(call));
    const caller = mirror.classroom.nameOf(call.member);
    link.notices.show("info", say("notice.called_here", { name: `\u2068${caller}\u2069` }));
  }
}
