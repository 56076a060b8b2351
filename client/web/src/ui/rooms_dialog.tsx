// Every room of the server, for the holder of the teacher key.

import { useEffect, useState } from "preact/hooks";
import { isColleaguesKey, ROOM_NAME_LENGTH, roomName } from "../net/address";
import type { RoomSummary } from "../net/http";
import { say } from "../sentences";
import { bytesLabel } from "../state/labels";
import type { Room } from "../state/room";
import { type Visit, visitMove } from "../visit";
import { Dialog, NamePrompt, useQuestion } from "./dialog";
import { nameForFile, save, UploadButton } from "./files";
import { useTask } from "./hooks";
import { Button, Message, Section } from "./widgets";

export function RoomsDialog({
  visit,
  room,
  onColleagues,
  onClose,
}: {
  visit: Visit;
  room: Room;
  onColleagues(): void;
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
    const name = nameForFile(
      file,
      rooms.map((each) => each.name),
    );
    return act(() =>
      routes.uploadRoom(name, file).then(() => setNews(say("rooms.uploaded", { name }))),
    );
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
    <Dialog title={say("common.rooms")} width="medium" onClose={onClose}>
      <div class="row">
        <p class="help grow" role="status">
          {busy ? say("common.working") : news || say("rooms.download_help")}
        </p>
        {!isColleaguesKey(visit.address.key) && (
          <Button icon="people" label={say("rooms.colleagues")} onClick={onColleagues} />
        )}
        <UploadButton label={say("rooms.upload_a_room")} disabled={busy} onFile={upload} />
      </div>
      <Message level="error" text={error} />
      {list(false)}
      {rooms.some((each) => each.archived) && (
        <Section title={say("rooms.archived")}>{list(true)}</Section>
      )}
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
  const { name, join_code, members, bytes, archived, parent, owner } = summary;
  const whole =
    groups > 0
      ? say("rooms.with_groups", { room: name, groups: say("count.group", { count: groups }) })
      : name;
  const [naming, setNaming] = useState(false);
  const [question, ask] = useQuestion();
  const fixed = name === "main" ? say("rooms.main_stays") : "";
  const archive = {
    title: say("rooms.archive_title", { room: whole }),
    text: say("rooms.archive_warning"),
    action: say("rooms.archive"),
    onAgree: () => act(() => routes.shelveRoom(name, "archive")),
  };
  const remove = {
    title: say("rooms.delete_title", { room: whole }),
    text: say("rooms.delete_warning"),
    action: say("common.delete"),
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
        <b>{name}</b>{" "}
        {name === address.room && <span class="badge">{say("rooms.you_are_here")}</span>}
        <p class="help">
          {!archived && (
            <>
              <b class="code">{join_code}</b> · {say("count.member", { count: members })} ·{" "}
            </>
          )}
          {bytesLabel(bytes)}
          {owner && !parent && !isColleaguesKey(address.key) && ` · ${owner}'s`}
          {parent && ` · ${say("rooms.group_of", { room: parent })}`}
        </p>
      </div>
      <div class="row actions">
        {archived ? (
          <Button
            label={say("rooms.restore")}
            detail={say("rooms.restore_name", { name })}
            onClick={() => act(() => routes.shelveRoom(name, "restore"))}
          />
        ) : (
          <>
            {name !== address.room && (
              <Button
                label={say("common.open")}
                detail={say("join.open_named", { name })}
                onClick={open}
              />
            )}
            <Button
              look="icon"
              icon="edit"
              label={say("history.rename_named", { name })}
              reason={fixed}
              onClick={() => setNaming(true)}
            />
            <Button
              look="icon"
              icon="archive"
              label={say("rooms.archive_name", { name })}
              reason={fixed}
              onClick={() => ask(archive)}
            />
          </>
        )}
        <Button
          look="icon"
          icon="download"
          label={say("rooms.download_name", { name })}
          onClick={download}
        />
        <Button
          look="icon"
          icon="trash"
          label={say("history.delete_named", { name })}
          reason={fixed}
          onClick={() => ask(remove)}
        />
      </div>
      {naming && (
        <NamePrompt
          title={say("rooms.rename_the_room")}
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
