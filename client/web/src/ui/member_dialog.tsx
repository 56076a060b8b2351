// All that a teacher can do about one member.

import { useState } from "preact/hooks";
import type { Person } from "../net/messages";
import type { Command } from "../net/protocol.gen";
import { say, sayWith } from "../sentences";
import type { Room } from "../state/room";
import type { Revert } from "../state/undoing";
import { Dialog, DialogNotices, NamePrompt, type Question, useQuestion } from "./dialog";
import { Button, Section, Switch } from "./widgets";

const SPANS = [
  { label: say("member.last_minute"), seconds: 60, when: say("member.in_the_last_minute") },
  {
    label: say("member.last_5_minutes"),
    seconds: 300,
    when: say("member.in_the_last_five_minutes"),
  },
  { label: say("member.everything"), seconds: undefined, when: say("member.in_this_room") },
];

/** `when` ends the sentence "This takes back all that they did…". */
export function revertQuestion(room: Room, revert: Revert, when: string): Question {
  return {
    title: say("member.undo_title"),
    text: sayWith("member.undo_help", {
      name: <bdi class="name">{room.mirror.classroom.nameOf(revert.member)}</bdi>,
      when,
    }),
    action: say("member.undo_their_changes"),
    danger: true,
    onAgree: () => room.undoing.revert(revert),
  };
}

interface MemberProps {
  room: Room;
  person: Person;
  onClose(): void;
}

export function MemberDialog({ room, person, onClose }: MemberProps) {
  const { mirror, link } = room;
  const { member, name, role, muted = false, removed, promoted = false } = person;
  const [step, setStep] = useState<"rename" | "remove" | null>(null);
  const [question, ask] = useQuestion();
  const change = (fields: Partial<Extract<Command, { cmd: "member" }>>) =>
    link.send({ cmd: "member", member, ...fields });
  // Nothing binds a holder of the teacher key, and nobody may turn on themselves.
  const bound = (role === "student" || promoted) && member !== mirror.welcome.member;
  const promote: Question = {
    title: say("member.promote_title"),
    text: say("member.promote_warning"),
    action: say("member.promote"),
    onAgree: () => change({ role: "teacher" }),
  };
  return (
    <Dialog title={name} onClose={onClose}>
      <DialogNotices notices={link.notices} />
      {bound && !removed && (
        <>
          <Switch
            label={say("member.muted")}
            help={say("member.muted_help")}
            on={muted}
            onFlip={(on) => change({ muted: on })}
          />
          <Switch
            label={say("member.teacher_in_this_room")}
            help={say("member.teacher_help")}
            on={promoted}
            onFlip={(on) => (on ? ask(promote) : change({ role: "student" }))}
          />
        </>
      )}
      <Section title={say("member.undo_heading")}>
        <div class="row wrap even">
          {SPANS.map(({ label, seconds, when }) => (
            <Button
              key={label}
              label={label}
              onClick={() => ask(revertQuestion(room, { member, seconds }, when))}
            />
          ))}
        </div>
      </Section>
      <div class="row even ruled">
        <Button icon="edit" label={say("common.rename")} onClick={() => setStep("rename")} />
        {removed && (
          <Button
            look="main"
            label={say("member.let_back_in")}
            onClick={() => change({ removed: false })}
          />
        )}
        {bound && !removed && (
          <Button look="danger" label={say("member.remove")} onClick={() => setStep("remove")} />
        )}
      </div>
      {step === "rename" && (
        <NamePrompt
          title={say("member.rename_them")}
          initial={name}
          most={mirror.welcome.limits.name}
          required
          onName={(name) => change({ name })}
          onClose={() => setStep(null)}
        />
      )}
      {step === "remove" && <Removal {...{ room, person }} onClose={() => setStep(null)} />}
      {question}
    </Dialog>
  );
}

function Removal({ room: { mirror, link }, person: { member, name }, onClose }: MemberProps) {
  const locked = mirror.classroom.policy?.locked;
  const [lock, setLock] = useState(true);
  const remove = () => {
    if (lock && !locked) void link.send({ cmd: "policy", locked: true });
    void link.send({ cmd: "remove", member });
    onClose();
  };
  return (
    <Dialog title={say("member.remove_title")} onClose={onClose}>
      <p>{sayWith("member.remove_help", { name: <bdi class="name">{name}</bdi> })}</p>
      {!locked && (
        <Switch
          label={say("member.lock_joins_as_well")}
          help={say("member.lock_joins_help")}
          on={lock}
          onFlip={setLock}
        />
      )}
      <div class="row end">
        <Button label={say("common.cancel")} onClick={onClose} />
        <Button look="danger" label={say("member.remove_them")} onClick={remove} />
      </div>
    </Dialog>
  );
}
