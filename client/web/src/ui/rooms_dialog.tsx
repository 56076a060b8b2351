// Every room of the server, for the holder of the teacher key.
import { useEffect, useState } from "preact/hooks";
import { freeName, ROOM_NAME_LENGTH, roomName } from "../net/address";
import type { RoomSummary } from "../net/http";
import { bytesLabel, countLabel } from "../state/labels";
import type { Room } from "../state/room";
import { type Visit, visitMove } from "../visit";
import { Dialog, NamePrompt, useQuestion } from "./dialog";
import { save, UploadButton } from "./files";
import { useTask } from "./hooks";
import { Button, Message, Section } from "./widgets";

export function RoomsDialog({
  visit,
  room,
  onClose,
}: {
  visit: Visit;
  room: Room;
  onClose(): void;
}) {
  const { routes } = visit;
  const [rooms, setRooms] = useState<RoomSummary[]>([]);
  const [news, setNews] = useState("");
  const { busy, error, run } = useTask();
  const act = (task: () => Promise<unknown>) =>
    run(async () => {
      setNews("");
      await task();
      setRooms(await routes.rooms());
    });
  useEffect(() => void act(async () => {}), []);

  const upload = (file: File) => {
    const stem = roomName(file.name.replace(/\.herd$/i, "")) || "room";
    const name = freeName(
      stem,
      rooms.map((each) => each.name),
    );
    return act(() => routes.uploadRoom(name, file).then(() => setNews(`Uploaded as ${name}.`)));
  };
  const withGroups = (parent: RoomSummary) => [
    parent,
    ...rooms.filter((each) => each.parent === parent.name),
  ];
  const list = (archived: boolean) => (
    <ul class="list">
      {rooms
        .filter((each) => !each.parent)
        .flatMap(withGroups)
        .filter((each) => each.archived === archived)
        .map((summary) => (
          <RoomRow
            key={summary.name}
            groups={withGroups(summary).length - 1}
            {...{ visit, room, summary, act }}
          />
        ))}
    </ul>
  );
  return (
    <Dialog title="Rooms" width="medium" onClose={onClose}>
      <div class="row">
        <p class="help grow" role="status">
          {busy ? "Working…" : news || "A downloaded room holds its whole history."}
        </p>
        <UploadButton label="Upload a room" disabled={busy} onFile={upload} />
      </div>
      <Message level="error" text={error} />
      {list(false)}
      {rooms.some((each) => each.archived) && <Section title="Archived">{list(true)}</Section>}
    </Dialog>
  );
}

interface RowProps {
  visit: Visit;
  room: Room;
  summary: RoomSummary;
  /** How many it has. */
  groups: number;
  /** Runs a call to the server, and lists the rooms again. */
  act(task: () => Promise<unknown>): void;
}

function RoomRow({ visit: { routes, address }, room, summary, groups, act }: RowProps) {
  const { name, join_code, members, bytes, archived, parent } = summary;
  const whole = groups > 0 ? `${name} and its ${countLabel(groups, "group")}` : name;
  const [naming, setNaming] = useState(false);
  const [question, ask] = useQuestion();
  const fixed = name === "main" ? "The main room always stays." : "";
  const archive = {
    title: `Archive ${whole}?`,
    text: "Anyone in it is sent away. It keeps its history, and you can restore it.",
    action: "Archive",
    onAgree: () => act(() => routes.shelveRoom(name, "archive")),
  };
  const remove = {
    title: `Delete ${whole}?`,
    text: "Its world and all its history will be gone for good, and anyone in it is sent away.",
    action: "Delete",
    danger: true,
    onAgree: () => act(() => routes.deleteRoom(name)),
  };
  const download = () => act(async () => save(await routes.downloadRoom(name), `${name}.herd`));
  const rename = (title: string) =>
    title !== name && act(() => routes.renameRoom(name, roomName(title) || title));
  const open = () => visitMove({ ...address, room: name }, room.mirror.welcome.name);
  return (
    <li class={parent && "nested"}>
      <div class="grow">
        <b>{name}</b> {name === address.room && <span class="badge">You are here</span>}
        <p class="help">
          {!archived && (
            <>
              <b class="code">{join_code}</b> · {countLabel(members, "member")} ·{" "}
            </>
          )}
          {bytesLabel(bytes)}
          {parent && ` · a group of ${parent}`}
        </p>
      </div>
      <div class="row actions">
        {archived ? (
          <Button
            label="Restore"
            detail={`Restore ${name}`}
            onClick={() => act(() => routes.shelveRoom(name, "restore"))}
          />
        ) : (
          <>
            {name !== address.room && (
              <Button label="Open" detail={`Open ${name}`} onClick={open} />
            )}
            <Button
              look="icon"
              icon="edit"
              label={`Rename ${name}`}
              reason={fixed}
              onClick={() => setNaming(true)}
            />
            <Button
              look="icon"
              icon="archive"
              label={`Archive ${name}`}
              reason={fixed}
              onClick={() => ask(archive)}
            />
          </>
        )}
        <Button look="icon" icon="download" label={`Download ${name}`} onClick={download} />
        <Button
          look="icon"
          icon="trash"
          label={`Delete ${name}`}
          reason={fixed}
          onClick={() => ask(remove)}
        />
      </div>
      {naming && (
        <NamePrompt
          title="Rename the room"
          initial={name}
          most={ROOM_NAME_LENGTH}
          required
          onName={rename}
          onClose={() => setNaming(false)}
        />
      )}
      {question}
    </li>
  );
}
