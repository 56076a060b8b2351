// Who is in the room, with the ways to follow them and, for a teacher, to manage them.
import { useState } from "preact/hooks";
import type { Person } from "../net/messages";
import { countLabel } from "../state/labels";
import type { Room } from "../state/room";
import { useSignals } from "./hooks";
import { MemberDialog } from "./member_dialog";
import { Button, Section, Swatch, Switch } from "./widgets";

export function People({ room }: { room: Room }) {
  const { mirror, presence } = room;
  const { classroom } = mirror;
  const [managed, setManaged] = useState<number>();
  useSignals(presence.changed);
  const person = mirror.isTeacher && classroom.person(managed);
  const sorted = classroom.peopleByName;
  const here = sorted.filter((each) => each.here);
  const away = sorted.filter((each) => !each.here);
  const list = (people: Person[]) => (
    <ul class="people">
      {people.map((each) => (
        <PersonRow key={each.member} room={room} person={each} onManage={setManaged} />
      ))}
    </ul>
  );
  return (
    <>
      <Section title={`${here.length} here · ${countLabel(classroom.observers, "observer")}`}>
        {list(here)}
      </Section>
      {mirror.isTeacher && away.length > 0 && (
        <Section title={`${away.length} away`}>{list(away)}</Section>
      )}
      <Switch
        label="Show their cursors"
        on={presence.showsCursors}
        onFlip={(on) => presence.showCursors(on)}
      />
      {person && <MemberDialog {...{ room, person }} onClose={() => setManaged(undefined)} />}
    </>
  );
}

interface RowProps {
  room: Room;
  person: Person;
  onManage(member: number): void;
}

function PersonRow({ room: { mirror, presence, link }, person, onManage }: RowProps) {
  const { member, name, role, here, muted = false, removed } = person;
  const isMe = member === mirror.welcome.member;
  const followed = presence.leader === member;
  const facts = [
    mirror.tables.roles.find((word) => word.name === role)?.label,
    isMe && "you",
    removed ? "removed" : muted && "muted",
  ];
  return (
    <li>
      <Swatch colour={person.colour} />
      <div class="grow">
        <bdi class="name" title={name}>
          {name}
        </bdi>
        <p class="help">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {here && !isMe && (
        <Button
          label="Follow"
          detail={`Follow ${name}`}
          pressed={followed}
          onClick={() => presence.follow(followed ? null : member)}
        />
      )}
      {mirror.isTeacher && here && role === "student" && (
        <Button
          label="Mute"
          detail={`Mute ${name}`}
          pressed={muted}
          onClick={() => link.send({ cmd: "member", member, muted: !muted })}
        />
      )}
      {mirror.isTeacher && (
        <Button look="icon" icon="more" label={`Manage ${name}`} onClick={() => onManage(member)} />
      )}
    </li>
  );
}
