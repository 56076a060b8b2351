// One member's link to a room. It mends itself, and resends whatever was not answered.
// Sockets and time are passed in, so it runs anywhere.

import { encode } from "@msgpack/msgpack";
import { say } from "../sentences";
import { type Answer, type Bye, messageRead, type News, type Refusal } from "./messages";
import { type Command, PROTOCOL_VERSION } from "./protocol.gen";
import { ProtocolError } from "./reader";

const QUIET_MS = 4000; // Silence before a ping.
const PATIENCE_MS = 8000; // Further silence before the link is given up.
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const ARRIVAL_MS = 15000; // How long a renamed room is given to appear.
const WARY_MS = 10000; // After nonsense, for how long a good frame does not speed up retries.
const MAX_UNANSWERED = 512;

export interface Socket {
  /** Does nothing until it has opened. */
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface SocketEvents {
  opened(): void;
  received(bytes: Uint8Array): void;
  closed(): void;
}

export interface Credentials {
  name: string;
  key: string;
  token: string;
}

/** What is in view: "Views" in docs/protocol.md. With no rectangle, it is the whole world. */
export type Sight = Omit<Extract<Command, { cmd: "view" }>, "cmd" | "all">;

export type Status = "connecting" | "online" | "offline" | "refused" | "closed";

export interface ConnectionOptions {
  credentials: Credentials;
  /** A student's from other rooms, any of which may be this one's group, or its old name. */
  otherTokens?: string[];
  /** Until `look` gives another. */
  sight?: Sight;
  /** Joins as an observer, whatever the key. */
  watch?: boolean;
  /** The room has just been given this name, and may not answer to it yet. */
  renamed?: boolean;
  dial(events: SocketEvents): Socket;
  /** In milliseconds. */
  now(): number;
  /** If this throws, the link starts afresh, which brings a key frame. */
  onNews(news: News): void;
  onStatus(): void;
}

export class Connection {
  status: Status = "connecting";
  /** Why the room will not have this member, once the status is "refused". */
  refusal: Refusal | Bye | null = null;
  /** Whether the link is down because the server sent something that made no sense. */
  garbled = false;

  /** With the token, once there has been a welcome. */
  readonly credentials: Credentials;

  private readonly run = Math.random().toString(36).slice(2);
  private readonly unanswered = new Map<
    number,
    { bytes: Uint8Array<ArrayBuffer>; settle(answer: Answer): void }
  >();
  private readonly awaitedUntil: number;
  private sight: Sight | undefined;
  private socket: Socket | null = null;
  private dialled = 0;
  private nextId = 1;
  private retryMs = FIRST_RETRY_MS;
  private waryUntil = 0;
  /** When to dial, to ping or to give up, whichever comes next. */
  private deadline = 0;
  private waiting = false;

  constructor(private readonly options: ConnectionOptions) {
    const { name, key, token } = options.credentials;
    this.credentials = { name, key, token };
    this.sight = options.sight;
    this.awaitedUntil = options.renamed ? options.now() + ARRIVAL_MS : 0;
  }

  /** Resolves with the answer, however many reconnections that takes. */
  send(command: Command): Promise<Answer> {
    if (this.unanswered.size >= MAX_UNANSWERED) {
      const message = say("notice.too_many_waiting");
      return Promise.resolve({ type: "error", code: "limit", message });
    }
    const id = this.nextId++;
    const bytes = pack({ ...command, id });
    if (this.status === "online") this.socket?.send(bytes);
    return new Promise((settle) => this.unanswered.set(id, { bytes, settle }));
  }

  /** For what needs no answer, and is not worth resending. */
  tell(command: Command): void {
    if (this.status === "online") this.socket?.send(pack(command));
  }

  /** It holds for later connections too. */
  look(sight: Sight): void {
    this.sight = sight;
    this.socket?.send(pack({ cmd: "view", ...sight }));
  }

  close(): void {
    this.drop("closed");
  }

  /** Call this a few times a second. Calls that come late, as in a hidden tab, do no harm. */
  poll(): void {
    const over = this.status === "refused" || this.status === "closed";
    if (over || this.options.now() < this.deadline) return;
    if (!this.socket) this.dial();
    else if (this.waiting) this.drop();
    else {
      this.socket.send(pack({ cmd: "ping" }));
      this.expectWord();
    }
  }

  /** Checks the link at once, for when the device has woken or found its network. */
  wake(): void {
    if (!this.socket || !this.waiting) this.deadline = 0;
    this.poll();
  }

  private dial(): void {
    const attempt = ++this.dialled;
    const current = () => attempt === this.dialled;
    this.expectWord();
    this.socket = this.options.dial({
      opened: () => current() && this.greet(),
      received: (bytes) => current() && this.receive(bytes),
      closed: () => current() && this.drop(),
    });
  }

  private greet(): void {
    const given = Object.entries(this.credentials).filter(([, value]) => value !== "");
    this.socket?.send(
      pack({
        cmd: "hello",
        ...Object.fromEntries(given),
        ...this.sight,
        tokens: this.options.otherTokens?.join(" ") || undefined,
        watch: this.options.watch,
        interactive: true,
        changes: true,
        mine: true,
        run: this.run,
        protocol: PROTOCOL_VERSION,
      }),
    );
  }

  private expectWord(): void {
    this.waiting = true;
    this.deadline = this.options.now() + PATIENCE_MS;
  }

  private receive(bytes: Uint8Array): void {
    this.waiting = false;
    this.deadline = this.options.now() + QUIET_MS;
    try {
      const message = messageRead(bytes);
      if (!message) return;
      if (message.type === "ack" || message.type === "error") this.answered(message);
      else if (message.type === "bye") this.refused(message);
      else this.heard(message);
    } catch (error) {
      this.waryUntil = this.options.now() + WARY_MS;
      this.drop("offline", error instanceof ProtocolError);
      if (!this.garbled) throw error;
      console.warn((error as ProtocolError).message);
    }
  }

  private heard(news: News): void {
    this.options.onNews(news);
    if (news.type === "frame" && this.options.now() >= this.waryUntil)
      this.retryMs = FIRST_RETRY_MS;
    if (news.type !== "welcome") return;
    this.credentials.token = news.token;
    this.credentials.name = news.name;
    for (const { bytes } of this.unanswered.values()) this.socket?.send(bytes);
    this.setStatus("online");
  }

  private answered(answer: Answer): void {
    if (answer.id !== undefined) {
      this.unanswered.get(answer.id)?.settle(answer);
      this.unanswered.delete(answer.id);
    } else if (answer.type === "error" && this.status !== "online") {
      // A member who was in already keeps trying while the trouble may pass.
      const passing = answer.code === "limit" || answer.code === "storage";
      if (passing && this.status === "offline" && this.credentials.token) return;
      const awaited = answer.code !== "forbidden" && this.options.now() < this.awaitedUntil;
      if (awaited) this.drop("connecting");
      else this.refused(answer);
    }
  }

  private refused(refusal: Refusal | Bye): void {
    this.refusal = refusal;
    this.drop("refused");
  }

  private drop(status: Status = "offline", garbled = false): void {
    this.dialled++;
    this.socket?.close();
    this.socket = null;
    // The spread keeps a whole class from dialling in the same instant.
    this.deadline = this.options.now() + this.retryMs * (0.5 + Math.random() / 2);
    this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
    this.setStatus(status, garbled);
  }

  private setStatus(status: Status, garbled = false): void {
    this.garbled = garbled;
    this.status = status;
    this.options.onStatus();
  }
}

function pack(message: object): Uint8Array<ArrayBuffer> {
  return encode(message, { ignoreUndefined: true }).slice();
}
