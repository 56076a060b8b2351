// The server's HTTP routes: docs/http.md. A failed call throws an Error to show to the user.
import type { Word } from "./messages";

const MAX_UPLOAD_MB = 64;

export interface Terrain extends Word {
  uploaded: boolean;
}

export interface RoomSummary {
  name: string;
  join_code: string;
  members: number;
}

export interface RoomPlan {
  name: string;
  terrain: string;
  biome: string;
  size: number;
}

export interface UploadOptions {
  invert: boolean;
  /** Empty for plain brightness. */
  encoding: string;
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

  async rooms(): Promise<RoomSummary[]> {
    return (await this.call<{ rooms: RoomSummary[] }>("GET", "rooms")).rooms;
  }

  createRoom(plan: RoomPlan): Promise<{ name: string }> {
    return this.call("POST", "rooms", JSON.stringify(plan));
  }

  async terrains(): Promise<Terrain[]> {
    return (await this.call<{ terrains: Terrain[] }>("GET", "terrains")).terrains;
  }

  previewUrl(terrain: string, biome: string, pixels: number): string {
    // A page keeps the images that it has seen, and a deleted upload's name may be used again.
    return `${this.root}terrains/${terrain}/preview?biome=${biome}&pixels=${pixels}&v=${this.deletions}`;
  }

  async upload(file: File, options: UploadOptions): Promise<{ name: string; notices: string[] }> {
    // A server that refuses a body part way through looks to a browser like a broken network.
    if (file.size > MAX_UPLOAD_MB * 2 ** 20) {
      throw new Error(`${file.name} is over ${MAX_UPLOAD_MB} MB. Save a smaller copy of it.`);
    }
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
    const headers: HeadersInit = this.key ? { Authorization: `Bearer ${this.key}` } : {};
    const response = await fetch(this.root + path, { method, headers, body }).catch(() => {
      throw new Error("The server cannot be reached. Check the network, and try again.");
    });
    // A proxy's own refusal is no JSON.
    const answer = await response.json().catch(() => ({}));
    if (response.ok) return answer;
    throw new Error(answer.message ?? `The server refused that, with status ${response.status}.`);
  }
}
