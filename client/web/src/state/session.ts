// One visit to a room, from the first hello: the connection, the room and the messages on show.

import { Connection, type ConnectionOptions, type Sight } from "../net/connection";
import type { Answer, News, Welcome } from "../net/messages";
import type { Command } from "../net/protocol.gen";
import { say } from "../sentences";
import { sentence } from "./labels";
import { Notices, RULES_TOPIC } from "./notices";
import { Room } from "./room";
import type { Sender } from "./sender";
import { Signal } from "./signal";

const USE_GAP_MS = 1000;

export class Session implements Sender {
  readonly connection: Connection;
  readonly notices: Notices;
  readonly now: () => number;
  /** Null until the first welcome. */
  room: Room | null = null;

  /** The status, the role or the room. */
  readonly changed = new Signal();
  readonly welcomed = new Signal<Welcome>();
  /** A command of this member's was carried out. */
  readonly succeeded = new Signal<Command>();
  /** Whether the user is in a private review, and has not asked to leave it. */
  private reviewing = false;
  private usedAt = Number.NEGATIVE_INFINITY;

  constructor(options: Omit<ConnectionOptions, "onNews" | "onStatus">) {
    this.now = options.now;
    this.notices = new Notices(options.now);
    this.connection = new Connection({
      ...options,
      onNews: (news) => this.receive(news),
      onStatus: () => this.changed.emit(),
    });
  }

  get online(): boolean {
    return this.connection.status === "online";
  }

  async send(command: Command, expected?: string): Promise<Answer> {
    if (command.cmd === "live") this.reviewing = false;
    const answer = await this.connection.send(command);
    if (answer.type === "ack") this.succeeded.emit(command);
    else if (answer.code === "in_past") {
      this.notices.show("warning", say("notice.change_left_out"));
    } else if (answer.code === "forbidden")
      this.notices.forbid(sentence(answer.message), "warning");
    else if (answer.code !== "interrupted" && answer.code !== expected)
      this.notices.show("warning", sentence(answer.message));
    return answer;
  }

  tell(command: Command): void {
    this.connection.tell(command);
  }

  look(sight: Sight): void {
    this.connection.look(sight);
  }

  /** Someone is at this page, so the room should play on. */
  noteUse(): void {
    if (!this.room?.mirror.mayEdit || this.now() < this.usedAt + USE_GAP_MS) return;
    this.usedAt = this.now();
    this.tell({ cmd: "active" });
  }

  /** Call this a few times a second. */
  poll(): void {
    this.connection.poll();
    this.notices.poll();
  }

  private receive(news: News): void {
    if (news.type === "notice") {
      if (news.code === "idle") return; // The policy says so too, for as long as it is true.
      const topic = news.code === "recovered" ? "storage" : news.code;
      this.notices.show(news.level, news.message, { topic, lasting: news.code !== "recovered" });
      return;
    }
    if (news.type === "welcome") this.enter(news);
    if (!this.room) return;
    const { mirror } = this.room;
    const [wasReady, wasReview, wasBarred] = [
      mirror.ready,
      mirror.playhead.review,
      mirror.rules.against(),
    ];
    this.room.receive(news);
    if (news.type === "policy" || mirror.rules.against() !== wasBarred)
      this.notices.dismiss(RULES_TOPIC);
    if (news.type === "frame")
      this.followReview(wasReview === true, mirror.playhead.review === true);
    if (mirror.ready !== wasReady) this.changed.emit();
  }

  private followReview(was: boolean, is: boolean): void {
    if (was && !is && this.reviewing) this.notices.show("info", say("notice.review_ended"));
    if (was !== is) this.reviewing = is;
  }

  /** A reconnection keeps the camera and the tools, unless it finds another world or role. */
  private enter(welcome: Welcome): void {
    const footing = ({ size, relief, role, tables }: Welcome) =>
      JSON.stringify([size, relief, role, tables]);
    if (!this.room || footing(this.room.mirror.welcome) !== footing(welcome))
      this.room = new Room(welcome, this);
    this.notices.dismiss("storage");
    if (this.reviewing) {
      // A review belongs to a connection, so the new one must ask for it again.
      this.reviewing = false;
      const { branch, tick, seq } = this.room.mirror.playhead;
      void this.send({ cmd: "review", branch, tick, seq });
    }
    this.welcomed.emit(welcome);
  }
}
