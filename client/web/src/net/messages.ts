// What the server sends: docs/protocol.md. The commands that it takes are in protocol.gen.ts.
import { decode } from "@msgpack/msgpack";
import { translateLesson, translateMessage, translateProse } from "../translation";
import { GAME } from "./game";
import { LESSON } from "./lab";
import type { Action, Biome, ObstacleKind, Param, Preset, Role, Species } from "./protocol.gen";
import { ProtocolError } from "./reader";
import {
  amount,
  between,
  count,
  type Fit,
  fitted,
  flag,
  LONGEST_LIST,
  list,
  number,
  orNull,
  record,
  type Shape,
  text,
  tuple,
  whole,
  word,
} from "./shape";
import { LABELS, plainName, secret, TABLES } from "./tables";

const data = (value: unknown): value is Uint8Array => value instanceof Uint8Array;

const WELCOME = record(
  {
    server: text,
    room: plainName,
    role: word<Role>(),
    member: count,
    name: text,
    token: secret,
    size: whole(256, 4096),
    relief: amount,
    limits: record({ brush: amount, name: count }),
    tables: TABLES,
  },
  { join_code: secret, lesson: LESSON },
);

/** A point in history. With no `seq`, it is after all the edits made at its tick. */
export interface Moment {
  branch: number;
  tick: number;
  seq?: number;
}

const MOMENT = { branch: count, tick: count };

const FRAME = record(
  { ...MOMENT, epoch: count, head: count, paused: flag, speed: between(-4, 4), data },
  { seq: count, key: flag, past: flag, review: flag, pace: amount },
);

const BRANCH = record(
  {
    id: count,
    name: text,
    /** Where it leaves its parent. */
    tick: count,
    first: count,
    start_seq: count,
    head: count,
  },
  { parent: count, seq: count },
);

const BOOKMARK = record({ ...MOMENT, id: count, name: text }, { seq: count });

const TIMELINE = record(
  { branch: count, branches: list(BRANCH), bookmarks: list(BOOKMARK) },
  {
    moved_by: record({ member: count, name: text }),
    gone: record({ branches: list(count), bookmarks: list(count) }),
  },
);

const ALLOWED = {
  spawn: flag,
  ground: flag,
  erase: flag,
  waypoints: flag,
  parameters: flag,
  edges: flag,
  fill: flag,
  clear_all: flag,
  time: flag,
  experiments: flag,
  species: flag,
  fences: flag,
  zones: flag,
  nests: flag,
  steering: flag,
  disease: flag,
} satisfies Record<Action, unknown>;

const POLICY = record(
  {
    ...ALLOWED,
    frozen: flag,
    locked: flag,
    observers: flag,
    share: count,
    species_share: count,
    fence_share: count,
    place_share: count,
    brush: amount,
  },
  {
    /** Left out if the teacher has made a mix of their own. */
    preset: word<Preset>(),
    announcement: text,
    /** Changes with each one that is posted. */
    announcements: count,
    display: flag,
    /** The room has paused itself. */
    idle: flag,
    join_code: secret,
  },
);

const PERSON = record(
  { member: count, name: text, role: word<Role>(), colour: text, here: flag },
  { muted: flag, removed: flag, promoted: flag },
);

/** A line of the activity feed, with those of its command's fields that a sentence needs. */
const ENTRY = record(
  { ...MOMENT, seq: count, member: count, cmd: text },
  {
    species: word<Species>(),
    /** A zone's, or else these two are species, in the commands that design and relate them. */
    name: text,
    other: word<Species>(),
    count: amount,
    kind: word<ObstacleKind>(),
    biome: word<Biome>(),
    mode: text,
    param: word<Param>(),
    speed: number,
    whose: count,
    on: flag,
    mine: flag,
    regrowth: amount,
    /** The last edit of its gesture. */
    until: record({ tick: count, seq: count }),
    /** Left, top, right and bottom. */
    box: tuple(number, number, number, number),
    /** It started its branch. */
    began: flag,
  },
);

/** A camera: the middle of its view, and the terrain pixels that its shorter side spans. */
const CAMERA_VIEW = { camera_x: number, camera_y: number, camera_span: amount };
export type CameraView = Record<keyof typeof CAMERA_VIEW, number>;

/** A member, their pointer, and their camera. */
const CURSOR = tuple(count, orNull(number), orNull(number), number, number, amount);

export type Level = "info" | "warning" | "error";
const REASON = { code: text, message: text };

const MESSAGES = {
  /** `left` is what an undo could not take back. `entries` and `before` are a page of activity. */
  ack: record(
    {},
    {
      id: count,
      left: list(record(REASON, { branch: count })),
      entries: list(ENTRY),
      before: count,
    },
  ),
  error: record(REASON, { id: count }),
  /** `room` is where to go: the room's new name, or the room that its groups are called back to. */
  bye: record(REASON, { room: plainName }),
  welcome: WELCOME,
  policy: POLICY,
  labels: record({ labels: LABELS }),
  people: record(
    { people: list(PERSON), observers: count },
    { gone: record({ people: list(count) }) },
  ),
  activity: record({ entries: list(ENTRY) }),
  cursors: record({ cursors: list(CURSOR) }),
  gather: record({ member: count, ...CAMERA_VIEW }, { ...MOMENT, seq: count }),
  game: GAME,
  /** Each of `animals` is the first and the last of a run of ids. */
  mine: record({ branch: count, count, placed: count, animals: list(tuple(count, count)) }),
  frame: FRAME,
  timeline: TIMELINE,
  ground: record({ left: count, data }),
  notice: record({ ...REASON, level: word<Level>() }),
};
const TYPED = record({ type: text });

type Type = keyof typeof MESSAGES;
type Message<Of extends Type = Type> = Of extends Type
  ? { type: Of } & Fit<(typeof MESSAGES)[Of]>
  : never;

export type Welcome = Message<"welcome">;
export type Refusal = Message<"error">;
export type Bye = Message<"bye">;
export type Ack = Message<"ack">;
export type Mine = Message<"mine">;
export type Gather = Message<"gather">;
export type Answer = Message<"ack" | "error">;
/** Whatever is not the answer to a command. */
export type News = Exclude<Message, Answer>;
export type Frame = Fit<typeof FRAME>;
export type Playhead = Omit<Frame, "data">;
export type Branch = Fit<typeof BRANCH>;
export type Bookmark = Fit<typeof BOOKMARK>;
export type Timeline = Fit<typeof TIMELINE>;
export type Policy = Fit<typeof POLICY>;
export type Person = Fit<typeof PERSON>;
export type Entry = Fit<typeof ENTRY>;

/** Null for a type that this page does not know. Throws ProtocolError if it is not as it should be. */
export function messageRead(bytes: Uint8Array): Message | null {
  const message = fitted(TYPED, unpack(bytes), "message");
  if (!Object.hasOwn(MESSAGES, message.type)) return null;
  const shape: Shape<unknown> = MESSAGES[message.type as Type];
  return translated(fitted(shape, message, message.type) as Message);
}

function translated(sent: Message): Message {
  if (sent.type === "welcome") {
    translateProse(sent.tables);
    translateLesson(sent.lesson);
  }
  const isReason = sent.type === "error" || sent.type === "bye" || sent.type === "notice";
  for (const reason of isReason ? [sent] : (sent.type === "ack" && sent.left) || [])
    reason.message = translateMessage(reason.message);
  return sent;
}

function unpack(bytes: Uint8Array): unknown {
  try {
    // Room for a list is set aside before its items are read.
    return decode(bytes, { maxArrayLength: Math.min(bytes.length, LONGEST_LIST) });
  } catch {
    throw new ProtocolError("A message is not MessagePack");
  }
}
