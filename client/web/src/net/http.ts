// The server's HTTP routes: docs/http.md. A failed call throws an Error to show to the user.
import type { ExportName, Insight, ListedLesson, Measures, Stretch } from "./lab";
import type { Moment, Word } from "./messages";

const MAX_UPLOAD_MB = 64;
const MAX_ROOM_MB = 512;

export interface Terrain extends Word {
  uploaded: boolean;
}

export interface RoomSummary {
  name: string;
  join_code: string;
  members: number;
  bytes: number;
  archived: boolean;
}

export type RoomPlan = { name: string; preset: string } & (
  | { lesson: string }
  | { terrain: string; biome: string; size: number; relief: number }
);

export interface UploadOptions {
  invert: boolean;
  /** Empty for plain brightness. */
  encoding: string;
}

/** A server that refuses a body part way through looks to a browser like a broken network. */
function checkSize({ name, size }: File, mostMb: number, advice: string): void {
  if (size > mostMb * 2 ** 20) throw new Error(`${name} is over ${mostMb} MB. ${advice}`);
}

function unreachable(): never {
  throw new Error("The server cannot be reached. Check the network, and try again.");
}

/** Leaves out what is undefined. */
function query(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** The server was reached, and said no. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly code: string,
    private readonly status: number,
  ) {
    super(message);
  }

  get tooLarge(): boolean {
    return this.status === 413;
  }
}

export class Routes {
  private deletions = 0;

  /** A `member` reads its own room by its token, which outlives a change of the join code. */
  constructor(
    private readonly root: string,
    private readonly key = "",
    private readonly member?: { room: string; token(): string },
  ) {}

  async roomOfCode(code: string): Promise<string> {
    return (await this.call<{ room: string }>("POST", "join", JSON.stringify({ code }))).room;
  }

  /** Whether the teacher has changed the join code that is this key. Students are not told. */
  async codeLapsed(): Promise<boolean> {
    if (!this.key) return true;
    return this.roomOfCode(this.key).then(
      () => false,
      (error) => error instanceof Refused && error.code === "not_found",
    );
  }

  /** By name, with "year-9" before "year-10". */
  async rooms(): Promise<RoomSummary[]> {
    const { rooms } = await this.read<{ rooms: RoomSummary[] }>("rooms");
    return rooms.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  createRoom(plan: RoomPlan): Promise<{ name: string }> {
    return this.call("POST", "rooms", JSON.stringify(plan));
  }

  makeGroups(room: string, count: number): Promise<unknown> {
    return this.call("POST", `rooms/${room}/groups`, JSON.stringify({ count }));
  }

  renameRoom(room: string, name: string): Promise<unknown> {
    return this.call("POST", `rooms/${room}/rename`, JSON.stringify({ name }));
  }

  shelveRoom(room: string, way: "archive" | "restore"): Promise<unknown> {
    return this.call("POST", `rooms/${room}/${way}`);
  }

  deleteRoom(room: string): Promise<unknown> {
    return this.call("DELETE", `rooms/${room}`);
  }

  downloadRoom(room: string): Promise<Blob> {
    return this.download(`r/${room}/backup`);
  }

  async uploadRoom(name: string, file: File): Promise<unknown> {
    checkSize(file, MAX_ROOM_MB, "Copy it into the server's rooms folder.");
    return this.call("PUT", `rooms/${name}`, file);
  }

  measures(room: string, stretch: Stretch): Promise<Measures> {
    return this.read(`r/${room}/measures${query(stretch)}`, this.keyTo(room));
  }

  insight(room: string, animal: number, moment: Partial<Moment>): Promise<Insight> {
    return this.read(`r/${room}/animals/${animal}${query(moment)}`, this.keyTo(room));
  }

  exported(room: string, name: ExportName, stretch: Stretch): Promise<Blob> {
    return this.download(`r/${room}/export/${name}${query(stretch)}`, this.keyTo(room));
  }

  async lessons(): Promise<ListedLesson[]> {
    return (await this.read<{ lessons: ListedLesson[] }>("lessons")).lessons;
  }

  async terrains(): Promise<Terrain[]> {
    return (await this.read<{ terrains: Terrain[] }>("terrains")).terrains;
  }

  previewUrl(terrain: string, biome: string, pixels: number): string {
    // A page keeps the images that it has seen, and a deleted upload's name may be used again.
    return `${this.root}terrains/${terrain}/preview?biome=${biome}&pixels=${pixels}&v=${this.deletions}`;
  }

  async upload(file: File, options: UploadOptions): Promise<{ name: string; notices: string[] }> {
    checkSize(file, MAX_UPLOAD_MB, "Save a smaller copy of it.");
    const invert = options.invert ? "&invert=1" : "";
    const encoding = options.encoding ? `&encoding=${options.encoding}` : "";
    return this.call(
      "POST",
      `terrains?name=${encodeURIComponent(file.name)}${invert}${encoding}`,
      file,
    );
  }

  deleteTerrain(name: string): Promise<unknown> {
    this.deletions++;
    return this.call("DELETE", `terrains/${name}`);
  }

  private keyTo(room: string): string {
    return (room === this.member?.room && this.member.token()) || this.key;
  }

  private async read<Result>(path: string, key = this.key): Promise<Result> {
    return (await this.request("GET", path, key)).json().catch(unreachable);
  }

  private async download(path: string, key = this.key): Promise<Blob> {
    return (await this.request("GET", path, key)).blob().catch(unreachable);
  }

  private async call<Result>(method: string, path: string, body?: BodyInit): Promise<Result> {
    return (await this.request(method, path, this.key, body)).json().catch(() => ({}));
  }

  private async request(
    method: string,
    path: string,
    key: string,
    body?: BodyInit,
  ): Promise<Response> {
    const headers: HeadersInit = key ? { Authorization: `Bearer ${key}` } : {};
    const response = await fetch(this.root + path, { method, headers, body }).catch(unreachable);
    if (response.ok) return response;
    // A proxy's own refusal is no JSON.
    const answer = await response.json().catch(() => ({}));
    const message = answer.message ?? `The server refused that, with status ${response.status}.`;
    throw new Refused(message, answer.code ?? "", response.status);
  }
}
