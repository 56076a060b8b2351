// The feed of who did what. An entry leads to its moment, and a teacher can undo from there on.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Entry } from "../net/messages";
import { say } from "../sentences";
import { Activity, entryEnd } from "../state/activity";
import { activityText, entryIsEdit } from "../state/activity_text";
import { clockLabel } from "../state/lineage";
import type { Room } from "../state/room";
import { useQuestion } from "./dialog";
import { useSignals, useWatch } from "./hooks";
import { revertQuestion } from "./member_dialog";
import { Button, Swatch } from "./widgets";

export function ActivityList({ room }: { room: Room }) {
  const { mirror } = room;
  const { classroom, tables } = mirror;
  const [question, ask] = useQuestion();
  const [whose, setWhose] = useState<number>();
  const activity = useMemo(() => new Activity(room, whose), [room, whose]);
  useSignals(activity.changed);
  useLayoutEffect(() => activity.start(), [activity]);
  const reviewed = useWatch(mirror.framed, () => mirror.playhead.review && mirror.playhead.seq);

  const row = (entry: Entry) => {
    const { member, seq, tick } = entry;
    const name = classroom.nameOf(member);
    const action = activityText(entry, tables, (other) => classroom.nameOf(other));
    const since = say("class.since", { what: action, time: clockLabel(tick) });
    return (
      <li key={seq}>
        <button
          type="button"
          class="entry"
          aria-current={entryEnd(entry).seq === reviewed}
          onClick={() => activity.review(entry)}
        >
          <Swatch colour={classroom.person(member)?.colour} />
          <span class="grow">
            <bdi class="name">{name}</bdi> {action}.
          </span>
          <span class="help">{clockLabel(tick)}</span>
        </button>
        {mirror.isTeacher && entryIsEdit(entry) && (
          <Button
            look="icon"
            icon="undo"
            label={say("class.undo_since", { name })}
            onClick={() => ask(revertQuestion(room, { member, seq }, since))}
          />
        )}
      </li>
    );
  };
  return (
    <>
      <select
        aria-label={say("class.whose_activity")}
        value={whose ?? ""}
        onChange={({ currentTarget }) => setWhose(Number(currentTarget.value) || undefined)}
      >
        <option value="">{say("class.everyone")}</option>
        {classroom.peopleByName.map(({ member, name }) => (
          <option key={member} value={member}>
            {name}
          </option>
        ))}
      </select>
      <p class="help">
        {activity.entries.length > 0
          ? say("class.activity_help")
          : say(whose ? "class.no_activity_of_theirs" : "class.no_activity")}
      </p>
      <ul class="feed" aria-label={say("class.activity")}>
        {activity.entries.map(row)}
      </ul>
      {activity.hasOlder && (
        <Button label={say("class.show_older")} onClick={() => activity.loadOlder()} />
      )}
      {question}
    </>
  );
}
