// Who is in the room, with the ways to follow them and, for a teacher, to manage them.

import { useState } from "preact/hooks";
import type { Person } from "../net/messages";
import { say } from "../sentences";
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
      <Section
        title={say("class.here", {
          count: here.length,
          observers: say("count.observer", { count: classroom.observers }),
        })}
      >
        {list(here)}
      </Section>
      {mirror.isTeacher && away.length > 0 && (
        <Section title={say("class.away", { count: away.length })}>{list(away)}</Section>
      )}
      <Switch
        label={say("class.show_their_cursors")}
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
    isMe && say("class.you"),
    removed ? say("class.removed") : muted && say("class.muted"),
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
          label={say("common.follow")}
          detail={say("class.follow_person", { name })}
          pressed={followed}
          onClick={() => presence.follow(followed ? null : member)}
        />
      )}
      {mirror.isTeacher && here && role === "student" && (
        <Button
          label={say("class.mute")}
          detail={say("class.mute_person", { name })}
          pressed={muted}
          onClick={() => link.send({ cmd: "member", member, muted: !muted })}
        />
      )}
      {mirror.isTeacher && (
        <Button
          look="icon"
          icon="more"
          label={say("class.manage_person", { name })}
          onClick={() => onManage(member)}
        />
      )}
    </li>
  );
}
