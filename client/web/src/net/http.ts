// The server's HTTP routes: docs/http.md. A failed call throws an Error to show to the user.
import type { Word } from "./messages";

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

export interface RoomPlan {
  name: string;
  terrain: string;
  biome: string;
  size: number;
  relief: number;
  preset: string;
}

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

export class Routes {
  private deletions = 0;

  constructor(
    private readonly root: string,
    private readonly key = "",
  ) {}

  async roomOfCode(code: string): Promise<string> {
    return (await this.call<{ room: string }>("POST", "join", JSON.stringify({ code }))).room;
  }

  /** By name, with "year-9" before "year-10". */
  async rooms(): Promise<RoomSummary[]> {
    const { rooms } = await this.call<{ rooms: RoomSummary[] }>("GET", "rooms");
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

  async downloadRoom(room: string): Promise<Blob> {
    return (await this.request("GET", `r/${room}/backup`)).blob().catch(unreachable);
  }

  async uploadRoom(name: string, file: File): Promise<unknown> {
    checkSize(file, MAX_ROOM_MB, "Copy it into the server's rooms folder.");
    return this.call("PUT", `rooms/${name}`, file);
  }

  async terrains(): Promise<Terrain[]> {
    return (await this.call<{ terrains: Terrain[] }>("GET", "terrains")).terrains;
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

  private async call<Result>(method: string, path: string, body?: BodyInit): Promise<Result> {
    return (await this.request(method, path, body)).json().catch(() => ({}));
  }

  private async request(method: string, path: string, body?: BodyInit): Promise<Response> {
    const headers: HeadersInit = this.key ? { Authorization: `Bearer ${this.key}` } : {};
    const response = await fetch(this.root + path, { method, headers, body }).catch(unreachable);
    if (response.ok) return response;
    // A proxy's own refusal is no JSON.
    const answer = await response.json().catch(() => ({}));
    throw new Error(answer.message ?? `The server refused that, with status ${response.status}.`);
  }
}
