// The feed of who did what. An entry leads to its moment, and a teacher can undo from there on.
import type { Entry } from "../net/messages";
import { entryDeed, entryIsEdit } from "../state/feed";
import { clockLabel } from "../state/history";
import type { Room } from "../state/room";
import { useQuestion } from "./dialog";
import { useSignals, useWatch } from "./hooks";
import { revertQuestion } from "./member_dialog";
import { Button, Swatch } from "./widgets";

export function Feed({ room }: { room: Room }) {
  const { mirror, transport } = room;
  const { classroom, tables } = mirror;
  const [question, ask] = useQuestion();
  useSignals(classroom.entriesChanged);
  const reviewed = useWatch(mirror.framed, () => mirror.playhead.review && mirror.playhead.seq);

  const row = (entry: Entry) => {
    const { member, seq, tick } = entry;
    const name = classroom.nameOf(member);
    const deed = entryDeed(entry, tables, (whose) => classroom.nameOf(whose));
    const since = `since they ${deed} at ${clockLabel(tick)}, that included`;
    return (
      <li key={seq}>
        <button
          type="button"
          class="entry"
          aria-current={seq === reviewed}
          onClick={() => transport.review(entry)}
        >
          <Swatch colour={classroom.person(member)?.colour} />
          <span class="grow">
            <bdi class="name">{name}</bdi> {deed}.
          </span>
          <span class="help">{clockLabel(tick)}</span>
        </button>
        {mirror.isTeacher && entryIsEdit(entry) && (
          <Button
            look="icon"
            icon="undo"
            label={`Undo ${name}'s changes since here`}
            onClick={() => ask(revertQuestion(room, { member, seq }, since))}
          />
        )}
      </li>
    );
  };
  return (
    <>
      <p class="help">
        {classroom.entries.length > 0
          ? "Choose a line to review that moment by yourself."
          : "Nobody has changed anything yet."}
      </p>
      <ul class="feed" aria-label="Activity">
        {classroom.entries.map(row)}
      </ul>
      {question}
    </>
  );
}
