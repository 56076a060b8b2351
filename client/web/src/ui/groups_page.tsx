// The teacher's overview of groups: copies of one room, each live, and any one on the projector.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { isTyping } from "../input/shortcuts";
import { groupsOf } from "../net/address";
import type { RoomSummary } from "../net/http";
import type { Command } from "../net/protocol.gen";
import { say, sayWith } from "../sentences";
import type { Room } from "../state/room";
import { type Visit, visitCommand, visitMove } from "../visit";
import { MESSAGE_LENGTH } from "./class_rules";
import { Dialog, NamePrompt, useQuestion } from "./dialog";
import { saveDownload, useTableFormat } from "./files";
import { GroupCard, GroupProjector } from "./group_views";
import { useTask } from "./hooks";
import { RunUntil } from "./run_until";
import { BackButton, Button, Choice, Form, Message, Slider } from "./widgets";

const MOST_GROUPS = 40;
const USUAL_GROUPS = 6;
const LISTING_MS = 5000; // Between looks at the server's rooms, for new ones and new codes.
// A browser opens its sockets in turn, so the last of many could run out of time while it waits.
const TOLD_AT_ONCE = 4;
const TO_ALL: { label: string; icon?: string; command: Command }[] = [
  { label: say("groups.play_all"), icon: "play", command: { cmd: "play" } },
  { label: say("groups.pause_all"), icon: "pause", command: { cmd: "pause" } },
  { label: say("groups.freeze_all"), icon: "freeze", command: { cmd: "policy", frozen: true } },
  { label: say("groups.unfreeze_all"), command: { cmd: "policy", frozen: false } },
];
const SCOPES = [
  { name: "groups", label: say("common.groups") },
  { name: "all", label: say("groups.all_rooms") },
];
const LUCK = [
  { name: "different", label: say("groups.different_luck") },
  { name: "same", label: say("groups.the_same_luck") },
];
const LUCK_HELP = {
  different: say("groups.independent_trials"),
  same: say("groups.same_luck_help"),
  shared_start: say("groups.different_luck_help"),
};

interface GroupsProps {
  visit: Visit;
  room: Room;
  pictures: Pictures;
  onClose(): void;
}

export function GroupsPage({ visit, room, pictures, onClose }: GroupsProps) {
  const { address, routes } = visit;
  const { name } = room.mirror.welcome;
  const [rooms, setRooms] = useState<RoomSummary[] | null>(null);
  const [scope, setScope] = useState("groups");
  const [making, setMaking] = useState(false);
  const [projected, setProjected] = useState("");
  const { busy, error, run } = useTask();

  const refresh = async () => setRooms((await routes.rooms()).filter((each) => !each.archived));
  useEffect(() => {
    void run(refresh);
    const timer = setInterval(() => refresh().catch(() => {}), LISTING_MS); // The cards show a loss.
    return () => clearInterval(timer);
  }, []);
  useLayoutEffect(() => {
    const keyDown = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || event.repeat || isTyping(event)) return;
      if (projected) setProjected("");
      else onClose();
    };
    window.addEventListener("keydown", keyDown);
    return () => window.removeEventListener("keydown", keyDown);
  }, [projected]);

  const { parent, groups } = groupsOf(address.room, rooms ?? []);
  const shown = scope === "all" ? (rooms ?? []) : groups;
  const placeOf = (group: RoomSummary) => ({ ...address, room: group.name });

  const tellAll = (command: Command) =>
    run(async () => {
      const told: Promise<string>[] = [];
      for (const group of shown) {
        told.push(visitCommand(placeOf(group), name, command));
        if (told.length % TOLD_AT_ONCE === 0) await Promise.all(told);
      }
      const failures = await Promise.all(told);
      const failed = shown.filter((_, i) => failures[i]).map((group) => group.name);
      if (failed.length > 0)
        throw new Error(
          say("groups.failed_in", {
            rooms: failed.join(", "),
            reason: failures.find(Boolean) ?? "",
          }),
        );
    });

  const onShow = rooms?.find((each) => each.name === projected);
  if (onShow) {
    const leave = () => setProjected("");
    return (
      <GroupProjector
        routes={visit.routes}
        address={placeOf(onShow)}
        group={onShow}
        pictures={pictures}
        onLeave={leave}
      />
    );
  }
  return (
    <main class="groups">
      <div class="groups-top row wrap">
        <BackButton to={address.room} onClick={onClose} />
        <h1 class="grow">
          {scope === "all" ? say("groups.all_rooms") : say("groups.groups_of_parent", { parent })}
        </h1>
        <Choice legend={say("class.show")} options={SCOPES} value={scope} onChoose={setScope} />
        {shown.length > 0 &&
          TO_ALL.map(({ label, icon, command }) => (
            <Button
              key={label}
              {...{ label, icon }}
              disabled={busy}
              onClick={() => tellAll(command)}
            />
          ))}
        <Button
          look="main"
          icon="plus"
          label={say("groups.make_groups")}
          onClick={() => setMaking(true)}
        />
      </div>
      {scope === "groups" && groups.length > 0 && (
        <ClassActions {...{ visit, room, parent, groups }} onChanged={refresh}>
          <RunUntil
            now={0}
            disabled={busy}
            onRun={(until, speed) => tellAll({ cmd: "play", until, speed })}
          />
        </ClassActions>
      )}
      <Message level="error" text={error} />
      {rooms && shown.length === 0 && (
        <p class="groups-none card">
          {sayWith("groups.none_yet", { button: <b>{say("groups.make_groups")}</b> })}
        </p>
      )}
      <ul class={`group-cards ${shown.length > 10 ? "many" : ""}`}>
        {shown.map((group) => (
          <GroupCard
            key={group.name}
            {...{ group, pictures }}
            address={placeOf(group)}
            onProject={() => setProjected(group.name)}
            onOpen={() => visitMove(placeOf(group), name)}
          />
        ))}
      </ul>
      {making && (
        <GroupMaker {...{ visit, room }} onMade={refresh} onClose={() => setMaking(false)} />
      )}
    </main>
  );
}

interface ActionsProps {
  visit: Visit;
  room: Room;
  parent: string;
  groups: RoomSummary[];
  children: ComponentChildren;
  onChanged(): Promise<void>;
}

/** What is done to a room's groups as one class. */
function ClassActions({
  visit: { routes },
  room,
  parent,
  groups,
  children,
  onChanged,
}: ActionsProps) {
  const [writing, setWriting] = useState(false);
  const [news, setNews] = useState("");
  const [format, formats] = useTableFormat();
  const [question, ask] = useQuestion();
  const { busy, error, run } = useTask();
  const send = (command: Command, done: string) =>
    run(async () => {
      setNews("");
      const answer = await room.link.send(command);
      if (answer.type === "error") throw new Error(answer.message);
      setNews(done);
    });
  const recall = {
    title: say("groups.call_back_title"),
    text: say("groups.call_back_help", { room: parent }),
    action: say("groups.call_them_back"),
    onAgree: () => send({ cmd: "recall" }, say("groups.everyone_been_called", { parent })),
  };
  const remove = {
    title: say("groups.delete_title", { room: parent }),
    text: say("groups.delete_warning"),
    action: say("common.delete"),
    danger: true,
    onAgree: () => run(() => routes.deleteGroups(parent).then(onChanged)),
  };
  const { luck } = groups[0];
  const aboutLuck = luck && groups.every((each) => each.luck === luck) && LUCK_HELP[luck];
  return (
    <>
      <div class="row wrap class-actions">
        {" "}
        <p class="help grow" role="status">
          {news || aboutLuck}
        </p>
        {children}
        {formats}
        <Button
          icon="download"
          label={say("groups.one_table")}
          detail={say("groups.one_table_all")}
          disabled={busy}
          onClick={() =>
            run(() => saveDownload(routes.exported(parent, "measures", { groups: true, format })))
          }
        />
        <Button
          icon="message"
          label={say("groups.message_all")}
          disabled={busy}
          onClick={() => setWriting(true)}
        />
        <Button
          icon="call"
          label={say("groups.call_back")}
          disabled={busy}
          onClick={() => ask(recall)}
        />
        <Button
          icon="trash"
          label={say("groups.delete_groups")}
          disabled={busy}
          onClick={() => ask(remove)}
        />
      </div>
      <Message level="error" text={error} />
      {writing && (
        <NamePrompt
          title={say("groups.message_all_title")}
          label={say("common.message")}
          action={say("common.post")}
          initial={room.mirror.classroom.policy?.announcement ?? ""}
          most={MESSAGE_LENGTH}
          onName={(text) =>
            send(
              { cmd: "announce", text, groups: true },
              say(text ? "groups.message_up" : "groups.message_down"),
            )
          }
          onClose={() => setWriting(false)}
        />
      )}
      {question}
    </>
  );
}

interface MakerProps {
  visit: Visit;
  room: Room;
  onMade(): Promise<void>;
  onClose(): void;
}

function GroupMaker({ visit: { routes, address }, room, onMade, onClose }: MakerProps) {
  const [count, setCount] = useState(USUAL_GROUPS);
  const { busy, error, run } = useTask();
  const [luck, setLuck] = useState("different");
  const varies = luck === "different";
  const outcome = !varies ? "same" : room.mirror.playhead.tick > 0 ? "shared_start" : "different";
  const make = () =>
    run(() => routes.makeGroups(address.room, count, varies).then(onMade).then(onClose));
  return (
    <Dialog title={say("groups.make_groups")} onClose={onClose}>
      <Form onSubmit={make}>
        <p>{sayWith("groups.make_help", { room: <b>{address.room}</b> })}</p>
        <Slider
          label={say("common.groups")}
          value={count}
          min={1}
          max={MOST_GROUPS}
          onInput={setCount}
        />
        <Choice legend={say("groups.luck")} options={LUCK} value={luck} onChoose={setLuck} />
        <p class="help">{LUCK_HELP[outcome]}</p>
        <Message level="error" text={error} />
        <Button
          look="main"
          label={
            busy
              ? say("groups.copying")
              : say("groups.make", { groups: say("count.group", { count }) })
          }
          disabled={busy}
        />
      </Form>
    </Dialog>
  );
}
