// The menu: sound, the tour, leaving, and for a teacher the rooms.
import { useEffect, useState } from "preact/hooks";
import type { RoomSummary } from "../net/http";
import type { Soundtrack } from "../sound";
import { countLabel } from "../state/labels";
import type { Room } from "../state/room";
import type { Tutorial } from "../state/tutorial";
import { type Visit, visitLeave, visitMove } from "../visit";
import { Dialog } from "./dialog";
import { useSignals, useTask } from "./hooks";
import type { DialogName } from "./room_page";
import { Button, Message, Section } from "./widgets";

interface MenuProps {
  visit: Visit;
  room: Room;
  tutorial: Tutorial;
  soundtrack: Soundtrack;
  onOpen(dialog: DialogName): void;
  onClose(): void;
}

export function MenuDialog({ visit, room, tutorial, soundtrack, onOpen, onClose }: MenuProps) {
  const { welcome, holdsKey, mayEdit } = room.mirror;
  const { playing } = soundtrack;
  useSignals(soundtrack.changed);
  const startTour = () => {
    tutorial.goTo(0);
    onClose();
  };
  return (
    <Dialog title="Menu" onClose={onClose}>
      {holdsKey && (
        <Button look="main" icon="plus" label="New room" onClick={() => onOpen("loader")} />
      )}
      {holdsKey && <RoomList visit={visit} name={welcome.name} />}
      <Button
        look="wide"
        icon={playing ? "sound-on" : "sound-off"}
        label="Sound"
        pressed={playing}
        onClick={() => soundtrack.play(!playing)}
      />
      {mayEdit && <Button look="wide" icon="help" label="Take the tour" onClick={startTour} />}
      <Button
        look="wide"
        icon="left"
        label={mayEdit ? "Leave, and forget me here" : "Join with a code"}
        onClick={() => visitLeave(visit.address)}
      />
      <p class="help">
        Joined as <bdi>{welcome.name || "a guest"}</bdi> · HerdSim {welcome.server}
      </p>
    </Dialog>
  );
}

function RoomList({ visit, name }: { visit: Visit; name: string }) {
  const [rooms, setRooms] = useState<RoomSummary[]>([]);
  const { error, run } = useTask();
  useEffect(() => void run(async () => setRooms(await visit.routes.rooms())), []);
  return (
    <Section title="Rooms">
      <Message level="error" text={error} />
      <ul class="list">
        {rooms.map((room) => (
          <li key={room.name}>
            <div class="grow">
              <b>{room.name}</b>
              <p class="help">{countLabel(room.members, "member")}</p>
            </div>
            {room.name === visit.address.room ? (
              <span class="badge">You are here</span>
            ) : (
              <Button
                label="Open"
                detail={`Open ${room.name}`}
                onClick={() => visitMove({ ...visit.address, room: room.name }, name)}
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
