// The menu: sound, the tour, leaving, and for a teacher the rooms.
import { useState } from "preact/hooks";
import type { Soundtrack } from "../sound";
import type { Room } from "../state/room";
import type { Tour } from "../state/tour";
import { LONGEST_JOIN_CODE, type Visit, visitFind, visitLeave, visitMove } from "../visit";
import type { DialogName } from "./dialog";
import { Dialog, useQuestion } from "./dialog";
import { useSignals, useTask } from "./hooks";
import { Button, Field, Form, Message } from "./widgets";

interface MenuProps {
  visit: Visit;
  room: Room;
  tour: Tour;
  soundtrack: Soundtrack;
  onOpen(dialog: DialogName): void;
  onClose(): void;
}

function forfeit({ mirror }: Room): string {
  if (mirror.holdsKey) return "You will need the teacher's link to come back.";
  if (mirror.classroom.policy?.locked)
    return "Joins are locked, so you cannot come back until the teacher unlocks them.";
  return "If you come back, it is as someone new, who cannot undo what you did.";
}

export function MenuDialog({ visit, room, tour, soundtrack, onOpen, onClose }: MenuProps) {
  const { welcome, holdsKey, mayEdit } = room.mirror;
  const { playing } = soundtrack;
  useSignals(soundtrack.changed);
  const [question, ask] = useQuestion();
  const leave = () => visitLeave(visit.address);
  const bye = {
    title: "Leave, and be forgotten?",
    text: `This browser will be ready for someone else. ${forfeit(room)}`,
    action: "Leave",
    danger: true,
    onAgree: leave,
  };
  const startTour = () => {
    tour.goTo(0);
    onClose();
  };
  return (
    <Dialog title="Menu" onClose={onClose}>
      {holdsKey && (
        <Button look="main" icon="plus" label="New room" onClick={() => onOpen("loader")} />
      )}
      {holdsKey && (
        <Button look="wide" icon="rooms" label="Rooms" onClick={() => onOpen("rooms")} />
      )}
      {holdsKey && (
        <Button look="wide" icon="groups" label="Groups" onClick={() => onOpen("groups")} />
      )}
      {mayEdit && !holdsKey && (
        <Button look="wide" icon="rooms" label="Join another room" onClick={() => onOpen("code")} />
      )}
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
        onClick={() => (mayEdit ? ask(bye) : leave())}
      />
      <p class="help">
        Joined as <bdi>{welcome.name || "a guest"}</bdi> · HerdSim {welcome.server}
      </p>
      {question}
    </Dialog>
  );
}

/** For a student who is sent to a group: the browser would otherwise keep them where they are. */
export function CodeDialog({
  visit,
  room,
  onClose,
}: Pick<MenuProps, "visit" | "room" | "onClose">) {
  const [code, setCode] = useState("");
  const { busy, error, run } = useTask();
  const go = async () =>
    visitMove(await visitFind(visit.address, code.trim()), room.mirror.welcome.name);
  return (
    <Dialog title="Join another room" onClose={onClose}>
      <Form onSubmit={() => run(go)}>
        <Field
          label="Join code"
          value={code}
          most={LONGEST_JOIN_CODE}
          required
          first
          code
          onInput={setCode}
        />
        <Message level="error" text={error} />
        <Button look="main" label="Join" disabled={busy} />
      </Form>
    </Dialog>
  );
}
