// The terrain loader, with which a teacher makes a room: from a landscape, or from a lesson.

import { useEffect, useState } from "preact/hooks";
import { freeName, ROOM_NAME_LENGTH, roomName } from "../net/address";
import type { Terrain } from "../net/http";
import type { ListedLesson } from "../net/lab";
import { LATEST_MODEL } from "../net/protocol.gen";
import { say, sayWith } from "../sentences";
import type { Room } from "../state/room";
import { type Visit, visitMove } from "../visit";
import { Confirm, Dialog } from "./dialog";
import { nameForFile, UploadButton } from "./files";
import { useTask } from "./hooks";
import { Flipper, Previews } from "./landscapes";
import { Shelf } from "./shelf";
import { Upload } from "./upload";
import { Button, Choice, Field, Form, Message, Section } from "./widgets";

const SIZES = [
  { name: 256, label: "256", help: say("loader.size_pen") },
  { name: 512, label: "512", help: say("loader.size_small") },
  { name: 1024, label: "1024", help: say("loader.size_class") },
  { name: 2048, label: "2048", help: say("loader.size_year_group") },
  { name: 4096, label: "4096", help: say("loader.size_largest") },
];
const SIZE_PER_RELIEF = 4; // So that a landscape is as steep at any size.
const FIRST_TERRAIN = "hills";
const STARTS = [
  { name: "landscape", label: say("loader.landscape") },
  { name: "lesson", label: say("common.lesson") },
];

interface LoaderProps {
  visit: Visit;
  room: Room;
  /** The name of a lesson to start with, or "". */
  first: string;
  onEdit(): void;
  onClose(): void;
}

export function Loader({ visit, room, first, onEdit, onClose }: LoaderProps) {
  const { routes, address } = visit;
  const { tables, welcome } = room.mirror;
  const [terrains, setTerrains] = useState<Terrain[]>([]);
  const [lessons, setLessons] = useState<ListedLesson[]>([]);
  const [lesson, setLesson] = useState<ListedLesson | null>(null);
  const [taken, setTaken] = useState<string[]>([]);
  const [place, setPlace] = useState(0);
  const [biome, setBiome] = useState(0);
  const [size, setSize] = useState(512);
  const [preset, setPreset] = useState(tables.presets[0].name);
  const [title, setTitle] = useState("");
  const [deleting, setDeleting] = useState(false);
  const task = useTask();
  const { busy, error, run } = task;

  const refresh = async (wanted: string) => {
    const [all, rooms] = await Promise.all([routes.terrains(), routes.rooms()]);
    setTerrains(all);
    setTaken(rooms.map(({ name }) => name));
    const index = all.findIndex(({ name }) => name === wanted);
    setPlace(Math.max(index, 0));
  };
  const listLessons = async (wanted: string) => {
    const all = await routes.lessons();
    setLessons(all);
    if (wanted) setLesson(all.find(({ name }) => name === wanted) ?? all[0]);
  };
  useEffect(() => void run(() => Promise.all([refresh(FIRST_TERRAIN), listLessons(first)])), []);

  const terrain: Terrain | undefined = terrains[place];
  const name = roomName(title) || freeName((lesson ?? terrain)?.name ?? "", taken);
  const start = async () => {
    const world = lesson
      ? { lesson: lesson.name }
      : {
          model: LATEST_MODEL,
          terrain: terrain.name,
          biome: tables.biomes[biome].name,
          size,
          relief: size / SIZE_PER_RELIEF,
        };
    const made = await routes.createRoom({ name, preset, ...world });
    visitMove({ ...address, room: made.name }, welcome.name);
  };
  const openScenario = (file: File) =>
    run(async () => {
      const made = roomName(title) || nameForFile(file, taken);
      await routes.openScenario(made, preset, file);
      visitMove({ ...address, room: made }, welcome.name);
    });
  const remove = () =>
    run(() => routes.deleteTerrain(terrain.name).then(() => refresh(FIRST_TERRAIN)));

  return (
    <Dialog title={say("common.new_room")} width="broad" onClose={onClose}>
      <div class="starts row wrap">
        <Choice
          legend={say("loader.start_from")}
          options={STARTS}
          value={lesson ? "lesson" : "landscape"}
          disabled={lessons.length === 0}
          onChoose={(start) => setLesson(start === "lesson" ? lessons[0] : null)}
        />
        {!lesson && (
          <UploadButton
            label={say("loader.open_scenarios_file")}
            disabled={busy}
            onFile={openScenario}
          />
        )}
      </div>
      <div class="loader">
        {lesson ? (
          <Shelf
            {...{ routes, task, lessons, onEdit }}
            topics={tables.topics}
            chosen={lesson}
            onChoose={setLesson}
            onChanged={listLessons}
          />
        ) : (
          <div class="stack">
            <Flipper {...{ terrains, place }} onPlace={setPlace} />
            {terrain && (
              <Previews {...{ routes, terrain, biome }} biomes={tables.biomes} onBiome={setBiome} />
            )}
            {terrain?.uploaded && (
              <Button
                icon="trash"
                label={say("loader.delete_this_upload")}
                onClick={() => setDeleting(true)}
              />
            )}
          </div>
        )}
        <div class="stack">
          {lesson?.own_ground ? (
            <p class="help">{say("loader.own_ground_size", { size: lesson.size })}</p>
          ) : lesson ? (
            <div class="preview lesson-ground">
              <img
                src={routes.previewUrl(lesson.terrain, lesson.biome, 384)}
                alt={say("loader.the_lessons_terrain")}
              />
              {say("loader.lesson_ground", {
                terrain: terrains.find((each) => each.name === lesson.terrain)?.label ?? "",
                size: String(lesson.size),
              })}
            </div>
          ) : (
            <Upload {...{ routes, task }} shown={terrain?.name} onUploaded={refresh} />
          )}
          <Form onSubmit={() => run(start)}>
            {!lesson && (
              <Section title={say("loader.size_in_pixels")}>
                <Choice
                  legend={say("common.size")}
                  options={SIZES}
                  value={size}
                  onChoose={setSize}
                />
                <p class="help">{SIZES.find((each) => each.name === size)?.help}</p>
              </Section>
            )}
            {lesson?.tools ? (
              <Message level="info" text={say("loader.lesson_chooses_students")} />
            ) : (
              <Section title={say("loader.rules_for_students")}>
                <Choice
                  legend={say("common.rules")}
                  options={tables.presets}
                  value={preset}
                  onChoose={setPreset}
                />
                <p class="help about">
                  {tables.presets.find((each) => each.name === preset)?.help}
                </p>
                {lesson && preset === "lesson" && (
                  <Message level="info" text={say("loader.teacher_steps_help")} />
                )}
              </Section>
            )}
            <Field
              label={say("loader.room_name")}
              value={title}
              placeholder={name}
              most={ROOM_NAME_LENGTH}
              onInput={setTitle}
            />
            {title && title !== name && (
              <p class="help">{sayWith("loader.called", { name: <b>{name}</b> })}</p>
            )}
            <Message level="error" text={error} />
            <Button
              look="main"
              icon="play"
              label={say("loader.start_simulation")}
              disabled={busy || !terrain}
            />
          </Form>
        </div>
      </div>
      {deleting && (
        <Confirm
          title={say("loader.delete_upload_title")}
          text={say("loader.delete_upload_help")}
          action={say("common.delete")}
          danger
          onAgree={remove}
          onClose={() => setDeleting(false)}
        />
      )}
    </Dialog>
  );
}
