// The server's HTTP routes: docs/http.md. A failed call throws an Error to show to the user.

import { compareNames } from "../language";
import { say } from "../sentences";
import {
  translateLesson,
  translateMeasure,
  translateMessage,
  translateProse,
} from "../translation";
import { LONGEST_JOIN_CODE } from "./address";
import { type Answer, type Pace, SHEET, type Sheet } from "./answers";
import {
  ESTIMATE,
  type Estimate,
  EXPERIMENT,
  EXPERIMENT_LIST,
  type Experiment,
  type ExperimentForm,
  type ExperimentId,
  type ExperimentList,
} from "./experiments";
import {
  type ExportName,
  INSPECTION,
  type Inspection,
  type Lesson,
  LISTED_LESSON,
  type ListedLesson,
  MEASURES,
  type Measures,
  OPENED_SPECIES,
  type OpenedSpecies,
  type Stretch,
  type TableFormat,
} from "./lab";
import type { Moment } from "./messages";
import { type Ask, Refused, request, requestFile, requestJson } from "./request";
import { count, type Fit, flag, list, record, text, word } from "./shape";
import { plainName, secret, wordFields } from "./tables";

const MAX_UPLOAD_MB = 64;
const MAX_SPECIES_BYTES = 64 * 1024;
const MAX_ROOM_MB = 512;
const MAX_SCENARIO_MB = 32;

const TERRAIN = record({ ...wordFields(), name: plainName, uploaded: flag });
const ROOM_SUMMARY = record(
  {
    name: plainName,
    join_code: secret,
    members: count,
    bytes: count,
    archived: flag,
  },
  { owner: plainName, parent: plainName, luck: word<"same" | "different" | "shared_start">() },
);
const COLLEAGUE = record({ name: text, key: secret });
export type Colleague = Fit<typeof COLLEAGUE>;
export type Terrain = Fit<typeof TERRAIN>;
export type RoomSummary = Fit<typeof ROOM_SUMMARY>;

export type RoomPlan = { name: string; preset: string } & (
  | { lesson: string }
  | { model: number; terrain: string; biome: string; size: number; relief: number }
);

/** Where a lesson's world comes from: a moment in a room, or another lesson. */
export type LessonStart = ({ room: string } & Moment) | { lesson: string };

export interface UploadOptions {
  invert: boolean;
  /** Empty for plain brightness. */
  encoding: string;
  missing: string;
}

/** A server that refuses a body part way through looks to a browser like a broken network. */
function checkSize({ name, size }: File, mostMb: number, advice: string): void {
  if (size > mostMb * 2 ** 20)
    throw new Error(`${say("file.too_large", { name, size: mostMb })} ${advice}`);
}

/** Leaves out what is undefined. */
function query(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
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
    return (await requestJson(this.post("join", { code }), record({ room: plainName }))).room;
  }

  /** Whether this key has ceased to be the member's room's join code. Students are not told. */
  async codeLapsed(): Promise<boolean> {
    if (!this.key) return true;
    return this.roomOfCode(this.key).then(
      (room) => room !== this.member?.room,
      (error) => error instanceof Refused && error.code === "not_found",
    );
  }

  /** By name, with "year-9" before "year-10". */
  async rooms(): Promise<RoomSummary[]> {
    const { rooms } = await requestJson(this.at("rooms"), record({ rooms: list(ROOM_SUMMARY) }));
    return rooms.sort((a, b) => compareNames(a.name, b.name));
  }

  createRoom(plan: RoomPlan): Promise<{ name: string }> {
    return requestJson(this.post("rooms", plan), record({ name: plainName }));
  }

  makeGroups(room: string, count: number, varySeed: boolean): Promise<unknown> {
    return request(this.post(`rooms/${room}/groups`, { count, vary_seed: varySeed }));
  }

  deleteGroups(room: string): Promise<unknown> {
    return request(this.at(`rooms/${room}/groups`, "DELETE"));
  }

  renameRoom(room: string, name: string): Promise<unknown> {
    return request(this.post(`rooms/${room}/rename`, { name }));
  }

  /** This and deleting take the room's groups too. */
  shelveRoom(room: string, way: "archive" | "restore"): Promise<unknown> {
    return request(this.at(`rooms/${room}/${way}?groups=true`, "POST"));
  }

  deleteRoom(room: string): Promise<unknown> {
    return request(this.at(`rooms/${room}?groups=true`, "DELETE"));
  }

  downloadRoom(room: string): Promise<Blob> {
    return requestFile(this.at(`r/${room}/backup`));
  }

  async uploadRoom(name: string, file: File): Promise<unknown> {
    checkSize(file, MAX_ROOM_MB, say("file.copy_into_servers"));
    return request(this.at(`rooms/${name}`, "PUT", file));
  }

  async measures(room: string, stretch: Stretch): Promise<Measures> {
    const answer = await requestJson(this.inRoom(room, `measures${query(stretch)}`), MEASURES);
    for (const row of answer.measures)
      Object.assign(row, translateProse({ ...row }), {
        label: translateMeasure(row.name, row.label),
      });
    return answer;
  }

  speciesFile(room: string, species: string): Promise<File> {
    return requestFile(this.inRoom(room, `species/${species}`));
  }

  async openSpecies(room: string, file: File): Promise<OpenedSpecies> {
    if (file.size > MAX_SPECIES_BYTES) throw new Error(say("file.too_large_species"));
    const ask = { ...this.inRoom(room, "species"), method: "POST" as const, body: file };
    return requestJson(ask, OPENED_SPECIES);
  }

  inspection(room: string, animal: number, moment: Partial<Moment>): Promise<Inspection> {
    return requestJson(this.inRoom(room, `animals/${animal}${query(moment)}`), INSPECTION).then(
      translateProse,
    );
  }

  exported(
    room: string,
    name: ExportName,
    options: Stretch & { format?: TableFormat; groups?: boolean },
  ): Promise<File> {
    return requestFile(this.inRoom(room, `export/${name}${query(options)}`));
  }

  experiments(room: string): Promise<ExperimentList> {
    return requestJson(this.inRoom(room, "experiments"), EXPERIMENT_LIST);
  }

  estimate(room: string, form: ExperimentForm, moment: Moment): Promise<Estimate> {
    return requestJson(
      this.postInRoom(room, `experiments${query({ ...moment, estimate: true })}`, form),
      ESTIMATE,
    );
  }

  startExperiment(room: string, form: ExperimentForm, moment: Moment): Promise<Experiment> {
    return requestJson(this.postInRoom(room, `experiments${query(moment)}`, form), EXPERIMENT);
  }

  /** Without the first `skip` of its results. */
  experiment({ room, id }: ExperimentId, skip: number): Promise<Experiment> {
    return requestJson(this.inRoom(room, `experiments/${id}${query({ skip })}`), EXPERIMENT);
  }

  cancelExperiment({ room, id }: ExperimentId): Promise<unknown> {
    return request({ ...this.inRoom(room, `experiments/${id}`), method: "DELETE" });
  }

  experimentTable({ room, id }: ExperimentId, format: TableFormat): Promise<File> {
    return requestFile(this.inRoom(room, `experiments/${id}/csv${query({ format })}`));
  }

  experimentScenario({ room, id }: ExperimentId): Promise<File> {
    return requestFile(this.inRoom(room, `experiments/${id}/scenario`));
  }

  /** The room that shows a run, once it has been recorded. */
  async replay({ room, id }: ExperimentId, run: number): Promise<string | undefined> {
    const ask = this.postInRoom(room, `experiments/${id}/watch`, { run });
    return (await requestJson(ask, record({}, { room: plainName }))).room;
  }

  async lessons(): Promise<ListedLesson[]> {
    const shape = record({ lessons: list(LISTED_LESSON) });
    const { lessons } = await requestJson(this.at("lessons"), shape);
    return lessons.map(translateLesson);
  }

  /** Joins the words to a start, and puts it on the shelf. */
  async saveLesson(name: string, lesson: Lesson, start: LessonStart): Promise<unknown> {
    let path = "lesson" in start ? `lessons/${start.lesson}` : "";
    if ("room" in start) {
      const { room, ...moment } = start;
      path = `r/${room}/start${query(moment)}`;
    }
    const scenario = await requestJson(this.at(path), record({}));
    return request(this.at(`lessons/${name}`, "PUT", JSON.stringify({ ...scenario, lesson })));
  }

  async uploadLesson(name: string, file: File): Promise<unknown> {
    checkSize(file, MAX_SCENARIO_MB, say("file.not_lessons_file"));
    return request(this.at(`lessons/${name}`, "PUT", file));
  }

  async openScenario(name: string, preset: string, file: File): Promise<unknown> {
    checkSize(file, MAX_SCENARIO_MB, say("file.not_scenarios_file"));
    return request(this.at(`rooms${query({ name, preset })}`, "POST", file));
  }

  downloadLesson(name: string): Promise<Blob> {
    return requestFile(this.at(`lessons/${name}`));
  }

  deleteLesson(name: string): Promise<unknown> {
    return request(this.at(`lessons/${name}`, "DELETE"));
  }

  worksheet(room: string): Promise<Sheet> {
    return requestJson(this.inRoom(room, "answers"), SHEET);
  }

  answer(room: string, answer: Answer): Promise<Sheet> {
    return this.putSheet(room, `answers/${answer.step}`, answer);
  }

  place(room: string, step: number, stuck: boolean): Promise<Sheet> {
    return this.putSheet(room, "place", { step, stuck });
  }

  pace(room: string, pace: Partial<Pace>): Promise<Sheet> {
    return this.putSheet(room, "pace", pace);
  }

  ownCopy(room: string) {
    const shape = record({ name: plainName, join_code: secret });
    return requestJson({ ...this.inRoom(room, "copy"), method: "POST" }, shape);
  }

  gradebook(room: string, format: TableFormat): Promise<File> {
    return requestFile(this.inRoom(room, `gradebook${query({ format })}`));
  }

  async colleagues(): Promise<Colleague[]> {
    const shape = record({ colleagues: list(COLLEAGUE) });
    return (await requestJson(this.at("colleagues"), shape)).colleagues;
  }

  addColleague(name: string): Promise<unknown> {
    return request(this.post("colleagues", { name }));
  }

  revokeColleague(name: string): Promise<unknown> {
    return request(this.at(`colleagues/${name}`, "DELETE"));
  }

  async terrains(): Promise<Terrain[]> {
    const shape = record({ terrains: list(TERRAIN) });
    return translateProse((await requestJson(this.at("terrains"), shape)).terrains);
  }

  previewUrl(terrain: string, biome: string, pixels: number): string {
    // A page keeps the images that it has seen, and a deleted upload's name may be used again.
    return `${this.root}terrains/${terrain}/preview${query({ biome, pixels, v: this.deletions })}`;
  }

  async upload(file: File, options: UploadOptions) {
    checkSize(file, MAX_UPLOAD_MB, say("file.save_smaller_copy"));
    const invert = options.invert ? "&invert=1" : "";
    const encoding = options.encoding ? `&encoding=${options.encoding}` : "";
    const path = `terrains?name=${encodeURIComponent(file.name)}${invert}${encoding}&missing=${options.missing}`;
    const shape = record({ name: plainName, notices: list(text), could_be_sea: flag });
    const answer = await requestJson(this.at(path, "POST", file), shape);
    return { ...answer, notices: answer.notices.map((notice) => translateMessage(notice)) };
  }

  deleteTerrain(name: string): Promise<unknown> {
    this.deletions++;
    return request(this.at(`terrains/${name}`, "DELETE"));
  }

  private at(path: string, method?: Ask["method"], body?: BodyInit): Ask {
    return { url: this.root + path, key: this.key, method, body };
  }

  private post(path: string, json: object): Ask {
    return this.at(path, "POST", JSON.stringify(json));
  }

  private postInRoom(room: string, path: string, json: object): Ask {
    return { ...this.inRoom(room, path), method: "POST", body: JSON.stringify(json) };
  }

  private putSheet(room: string, path: string, json: object): Promise<Sheet> {
    const body = JSON.stringify(json);
    return requestJson({ ...this.inRoom(room, path), method: "PUT", body }, SHEET);
  }

  private inRoom(room: string, path: string): Ask {
    // A student's token holds in all the rooms of their class, and their code in only one.
    const token =
      (room === this.member?.room || this.key.length <= LONGEST_JOIN_CODE) && this.member?.token();
    return { url: `${this.root}r/${room}/${path}`, key: token || this.key };
  }
}
