// The teacher's overview of groups: copies of one room, each live, and any one on the projector.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { isTyping } from "../input/shortcuts";
import { groupsOf } from "../net/address";
import type { RoomSummary } from "../net/http";
import type { Command } from "../net/protocol.gen";
import { countLabel } from "../state/labels";
import type { Room } from "../state/room";
import { type Visit, visitCommand, visitMove } from "../visit";
import { Dialog } from "./dialog";
import { GroupCard, GroupProjector } from "./group_views";
import { useTask } from "./hooks";
import { Button, Choice, Form, Message, Slider } from "./widgets";

const MOST_GROUPS = 20;
const USUAL_GROUPS = 6;
const LISTING_MS = 5000; // Between looks at the server's rooms, for new ones and new codes.
// A browser opens its sockets in turn, so the last of twenty could run out of time while it waits.
const TOLD_AT_ONCE = 4;
const TO_ALL: { label: string; icon?: string; command: Command }[] = [
  { label: "Play all", icon: "play", command: { cmd: "play" } },
  { label: "Pause all", icon: "pause", command: { cmd: "pause" } },
  { label: "Freeze all", icon: "freeze", command: { cmd: "policy", frozen: true } },
  { label: "Unfreeze all", command: { cmd: "policy", frozen: false } },
];
const SCOPES = [
  { name: "groups", label: "Groups" },
  { name: "all", label: "All rooms" },
];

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
      const told: Promise<void>[] = [];
      for (const group of shown) {
        told.push(visitCommand(placeOf(group), name, command));
        if (told.length % TOLD_AT_ONCE === 0) await Promise.allSettled(told);
      }
      await Promise.all(told);
    });

  const onShow = rooms?.find((each) => each.name === projected);
  if (onShow) {
    const leave = () => setProjected("");
    return (
      <GroupProjector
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
        <Button
          icon="left"
          label="Back"
          detail={`Back to ${address.room}`}
          first
          onClick={onClose}
        />
        <h1 class="grow">{scope === "all" ? "All rooms" : `Groups of ${parent}`}</h1>
        <Choice legend="Show" options={SCOPES} value={scope} onChoose={setScope} />
        {shown.length > 0 &&
          TO_ALL.map(({ label, icon, command }) => (
            <Button
              key={label}
              {...{ label, icon }}
              disabled={busy}
              onClick={() => tellAll(command)}
            />
          ))}
        <Button look="main" icon="plus" label="Make groups" onClick={() => setMaking(true)} />
      </div>
      <Message level="error" text={error} />
      {rooms && shown.length === 0 && (
        <p class="groups-none card">
          There are no groups yet. <b>Make groups</b> gives each one a copy of this world, with a
          join code of its own.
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
      {making && <GroupMaker visit={visit} onMade={refresh} onClose={() => setMaking(false)} />}
    </main>
  );
}

interface MakerProps {
  visit: Visit;
  onMade(): Promise<void>;
  onClose(): void;
}

function GroupMaker({ visit: { routes, address }, onMade, onClose }: MakerProps) {
  const [count, setCount] = useState(USUAL_GROUPS);
  const { busy, error, run } = useTask();
  const make = () => run(() => routes.makeGroups(address.room, count).then(onMade).then(onClose));
  return (
    <Dialog title="Make groups" onClose={onClose}>
      <Form onSubmit={make}>
        <p>
          Each gets a copy of <b>{address.room}</b> as it is now, with the same rules. They start
          paused.
        </p>
        <Slider label="Groups" value={count} min={1} max={MOST_GROUPS} onInput={setCount} />
        <Message level="error" text={error} />
        <Button
          look="main"
          label={busy ? "Copying…" : `Make ${countLabel(count, "group")}`}
          disabled={busy}
        />
      </Form>
    </Dialog>
  );
}
