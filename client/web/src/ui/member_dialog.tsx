// All that a teacher can do about one member.
import { useState } from "preact/hooks";
import type { Person } from "../net/messages";
import type { Command } from "../net/protocol.gen";
import type { Room } from "../state/room";
import type { Revert } from "../state/undoing";
import { Dialog, DialogNotices, NamePrompt, type Question, useQuestion } from "./dialog";
import { Button, Section, Switch } from "./widgets";

const SPANS = [
  { label: "Last minute", seconds: 60, when: "in the last minute" },
  { label: "Last 5 minutes", seconds: 300, when: "in the last five minutes" },
  { label: "Everything", seconds: undefined, when: "in this room" },
];

/** `when` ends the sentence "This takes back all that they did…". */
export function revertQuestion(room: Room, revert: Revert, when: string): Question {
  return {
    title: "Undo their changes?",
    text: (
      <>
        This takes back all that{" "}
        <bdi class="name">{room.mirror.classroom.nameOf(revert.member)}</bdi> did {when}, with the
        young of their animals. Everyone else's work stays.
      </>
    ),
    action: "Undo their changes",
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
    title: "Make them a teacher?",
    text: "They will have every control that you have in this room, deleting history included.",
    action: "Promote",
    onAgree: () => change({ role: "teacher" }),
  };
  return (
    <Dialog title={name} onClose={onClose}>
      <DialogNotices notices={link.notices} />
      {bound && !removed && (
        <>
          <Switch
            label="Muted"
            help="They can watch, but change nothing."
            on={muted}
            onFlip={(on) => change({ muted: on })}
          />
          <Switch
            label="Teacher in this room"
            help="They get these controls, but not your other rooms."
            on={promoted}
            onFlip={(on) => (on ? ask(promote) : change({ role: "student" }))}
          />
        </>
      )}
      <Section title="Undo what they did">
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
        <Button icon="edit" label="Rename" onClick={() => setStep("rename")} />
        {removed && (
          <Button look="main" label="Let back in" onClick={() => change({ removed: false })} />
        )}
        {bound && !removed && (
          <Button look="danger" label="Remove" onClick={() => setStep("remove")} />
        )}
      </div>
      {step === "rename" && (
        <NamePrompt
          title="Rename them"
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
    <Dialog title="Remove them?" onClose={onClose}>
      <p>
        <bdi class="name">{name}</bdi> will be sent out of the room and its groups. What they made
        stays, and you can let them back in.
      </p>
      {!locked && (
        <Switch
          label="Lock joins as well"
          help="Or they can join again as someone new."
          on={lock}
          onFlip={setLock}
        />
      )}
      <div class="row end">
        <Button label="Cancel" onClick={onClose} />
        <Button look="danger" label="Remove them" onClick={remove} />
      </div>
    </Dialog>
  );
}
