// The Class tab: who is here and who did what, and for a teacher the rules.

import { useState } from "preact/hooks";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { ActivityList } from "./class_activity";
import { People } from "./class_people";
import { RulesView, TeacherActions } from "./class_rules";
import { Choice } from "./widgets";

const VIEWS = [
  { name: "people", label: say("class.people"), Body: People },
  { name: "activity", label: say("class.activity"), Body: ActivityList },
  { name: "rules", label: say("common.rules"), Body: RulesView, teachersOnly: true },
];

export function ClassTab({ room }: { room: Room }) {
  const { isTeacher } = room.mirror;
  const [wanted, setWanted] = useState("people");
  const views = VIEWS.filter(({ teachersOnly }) => isTeacher || !teachersOnly);
  const { name, Body } = views.find((view) => view.name === wanted) ?? views[0];
  return (
    <div class="class-tab stack">
      {isTeacher && <TeacherActions room={room} />}
      <Choice legend={say("class.show")} options={views} value={name} onChoose={setWanted} />
      <Body room={room} />
    </div>
  );
}
