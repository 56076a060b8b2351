// The menu: sound, the tour, leaving, and for a teacher the rooms.

import { useState } from "preact/hooks";
import { LONGEST_JOIN_CODE } from "../net/address";
import { preferenceRead } from "../preferences";
import { say, sayWith } from "../sentences";
import type { Soundtrack } from "../sound";
import type { Room } from "../state/room";
import type { Tour } from "../state/tour";
import { type Visit, visitFind, visitLeave, visitMove } from "../visit";
import type { DialogName } from "./dialog";
import { Dialog, useQuestion } from "./dialog";
import { useSignals, useTask } from "./hooks";
import { LanguageSelect } from "./language_select";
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
  if (mirror.holdsKey) return say("menu.leave_teacher");
  if (mirror.classroom.policy?.locked) return say("menu.leave_locked");
  return say("menu.leave_student");
}

export function MenuDialog({ visit, room, tour, soundtrack, onOpen, onClose }: MenuProps) {
  const { welcome, holdsKey, mayEdit } = room.mirror;
  const { playing } = soundtrack;
  useSignals(soundtrack.changed);
  const [question, ask] = useQuestion();
  const leave = () => visitLeave(visit.address);
  const bye = {
    title: say("menu.forget_title"),
    text: `${say("menu.browser_ready")} ${forfeit(room)}`,
    action: say("menu.leave"),
    danger: true,
    onAgree: leave,
  };
  const startTour = () => {
    tour.goTo(0);
    onClose();
  };
  return (
    <Dialog title={say("common.menu")} onClose={onClose}>
      {holdsKey && (
        <Button
          look="main"
          icon="plus"
          label={say("common.new_room")}
          onClick={() => onOpen("loader")}
        />
      )}
      {holdsKey && (
        <Button
          look="wide"
          icon="rooms"
          label={say("common.rooms")}
          onClick={() => onOpen("rooms")}
        />
      )}
      {holdsKey && (
        <Button
          look="wide"
          icon="groups"
          label={say("common.groups")}
          onClick={() => onOpen("groups")}
        />
      )}
      {holdsKey && (
        <Button
          look="wide"
          icon="edit"
          label={
            preferenceRead("lessonDraft") ? say("menu.go_your_lesson") : say("menu.save_lesson")
          }
          onClick={() => onOpen("editor")}
        />
      )}
      {mayEdit && !holdsKey && (
        <Button
          look="wide"
          icon="rooms"
          label={say("menu.join_another_room")}
          onClick={() => onOpen("code")}
        />
      )}
      <Button
        look="wide"
        icon="message"
        label={say("words.title")}
        onClick={() => onOpen("words")}
      />
      <Button
        look="wide"
        icon={playing ? "sound-on" : "sound-off"}
        label={say("menu.sound")}
        pressed={playing}
        onClick={() => soundtrack.play(!playing)}
      />
      {mayEdit && (
        <Button look="wide" icon="help" label={say("common.take_the_tour")} onClick={startTour} />
      )}
      <Button
        look="wide"
        icon="left"
        label={mayEdit ? say("menu.forget_me") : say("menu.join_with_a_code")}
        onClick={() => (mayEdit ? ask(bye) : leave())}
      />
      <LanguageSelect />
      <p class="help">
        {sayWith("menu.joined_as", {
          name: <bdi>{welcome.name || say("menu.guest")}</bdi>,
          version: welcome.server,
        })}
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
    <Dialog title={say("menu.join_another_room")} onClose={onClose}>
      <Form onSubmit={() => run(go)}>
        <Field
          label={say("common.join_code")}
          value={code}
          most={LONGEST_JOIN_CODE}
          required
          first
          code
          onInput={setCode}
        />
        <Message level="error" text={error} />
        <Button look="main" label={say("common.join")} disabled={busy} />
      </Form>
    </Dialog>
  );
}
