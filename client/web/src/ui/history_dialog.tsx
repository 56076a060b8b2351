// Every branch and bookmark of the room, and what can be done with each.
import { useState } from "preact/hooks";
import type { Bookmark, Branch } from "../net/messages";
import { countLabel } from "../state/labels";
import { bookmarkLabel, branchLabel, clockLabel, deletionLoss, trimLoss } from "../state/lineage";
import type { Room } from "../state/room";
import { Dialog, DialogNotices, NamePrompt, type Question, useQuestion } from "./dialog";
import { useSignals, useWatch } from "./hooks";
import { Button, Icon, Section } from "./widgets";

interface RowProps {
  room: Room;
  ask(question: Question): void;
  onClose(): void;
}

export function HistoryDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const { mirror, link } = room;
  const { branches, bookmarks } = mirror.timeline;
  const [question, ask] = useQuestion();
  useSignals(mirror.timelineChanged);
  useWatch(mirror.framed, () => clockLabel(mirror.playhead.tick));
  const shared = { room, ask, onClose };
  return (
    <Dialog title="Branches and bookmarks" width="medium" onClose={onClose}>
      <DialogNotices notices={link.notices} />
      <Section title="Branches">
        <ul class="list">
          {branches.map((branch) => (
            <BranchRow key={branch.id} branch={branch} {...shared} />
          ))}
        </ul>
        {branches.length === 1 && (
          <p class="help">A change made in the past starts a new branch.</p>
        )}
      </Section>
      <Section title="Bookmarks">
        <ul class="list">
          {bookmarks.map((bookmark) => (
            <BookmarkRow key={bookmark.id} bookmark={bookmark} {...shared} />
          ))}
        </ul>
        {bookmarks.length === 0 && <p class="help">There are none yet.</p>}
      </Section>
      {mirror.isTeacher && <Trim {...shared} />}
      {question}
    </Dialog>
  );
}

const MOST_NAMED = 6;

/** A sentence that names what will go, if anything will. */
function Losses({ lead, noun, names }: { lead: string; noun: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <span class="losses">
      {lead} {countLabel(names.length, noun)}:{" "}
      {names.slice(0, MOST_NAMED).map((name, i) => (
        <>
          {i > 0 && ", "}
          <bdi class="name">{name}</bdi>
        </>
      ))}
      {names.length > MOST_NAMED ? ", and more." : "."}
    </span>
  );
}

function BranchRow({
  room: { mirror, playback, link },
  branch,
  ask,
  onClose,
}: RowProps & { branch: Branch }) {
  const [naming, setNaming] = useState(false);
  const { id } = branch;
  const label = branchLabel(branch);
  const current = id === mirror.timeline.branch;
  const parent = mirror.timeline.branches.find((each) => each.id === branch.parent);
  const head = id === mirror.playhead.branch ? mirror.playhead.head : branch.head;
  const remove = {
    title: "Delete this branch?",
    text: (
      <>
        <bdi>{label}</bdi> will be gone for good. Branches that grew from it keep their past.
        <Losses
          lead="It takes"
          noun="bookmark"
          names={deletionLoss(mirror.timeline, branch).map(bookmarkLabel)}
        />
      </>
    ),
    action: "Delete",
    danger: true,
    onAgree: () => link.send({ cmd: "delete_branch", branch: id }),
  };
  return (
    <li>
      <Icon name="branch" />
      <div class="grow">
        <b>
          <bdi>{label}</bdi>
        </b>{" "}
        {current && <span class="badge">The room is here</span>}
        <p class="help">
          {parent && branch.first <= branch.tick ? (
            <>
              Leaves <bdi>{branchLabel(parent)}</bdi> at {clockLabel(branch.tick)}
            </>
          ) : (
            `Starts at ${clockLabel(branch.first)}`
          )}
          {`, and runs to ${clockLabel(head)}.`}
        </p>
      </div>
      {mirror.rules.keepsTime && !current && (
        <Button
          label="Check out"
          detail={`Check out ${label}`}
          onClick={() => playback.moveRoom({ branch: id }).then(onClose)}
        />
      )}
      <Button
        look="icon"
        icon="eye"
        label={`Review ${label} privately`}
        onClick={() =>
          playback.review({ branch: id, tick: Math.max(branch.tick, branch.first) }).then(onClose)
        }
      />
      {mirror.rules.keepsTime && (
        <Button look="icon" icon="edit" label={`Rename ${label}`} onClick={() => setNaming(true)} />
      )}
      {mirror.isTeacher && (
        <Button
          look="icon"
          icon="trash"
          label={`Delete ${label}`}
          disabled={current}
          onClick={() => ask(remove)}
        />
      )}
      {naming && (
        <NamePrompt
          title="Name the branch"
          initial={branch.name}
          most={mirror.welcome.limits.name}
          required
          onName={(name) => link.send({ cmd: "name_branch", branch: id, name })}
          onClose={() => setNaming(false)}
        />
      )}
    </li>
  );
}

function BookmarkRow({
  room: { mirror, playback, link },
  bookmark,
  ask,
  onClose,
}: RowProps & { bookmark: Bookmark }) {
  const label = bookmarkLabel(bookmark);
  const branch = mirror.timeline.branches.find(({ id }) => id === bookmark.branch);
  const remove = {
    title: "Delete this bookmark?",
    text: (
      <>
        <bdi>{label}</bdi> will be gone for everyone. The history stays.
      </>
    ),
    action: "Delete",
    danger: true,
    onAgree: () => link.send({ cmd: "delete_bookmark", bookmark: bookmark.id }),
  };
  return (
    <li>
      <Icon name="bookmark" />
      <div class="grow">
        <b>
          <bdi>{label}</bdi>
        </b>
        <p class="help">
          {clockLabel(bookmark.tick)} on <bdi>{branch && branchLabel(branch)}</bdi>
        </p>
      </div>
      {mirror.rules.keepsTime && (
        <Button
          label="Take the room"
          detail={`Take the room to ${label}`}
          onClick={() => playback.moveRoom(bookmark).then(onClose)}
        />
      )}
      <Button
        look="icon"
        icon="eye"
        label={`Review ${label} privately`}
        onClick={() => playback.review(bookmark).then(onClose)}
      />
      {mirror.rules.keepsTime && (
        <Button look="icon" icon="trash" label={`Delete ${label}`} onClick={() => ask(remove)} />
      )}
    </li>
  );
}

function Trim({ room: { mirror, playback, link }, ask }: RowProps) {
  const { tick, seq, past } = mirror.playhead;
  const loss = trimLoss(mirror.timeline, mirror.playhead);
  const trim = {
    title: `Trim the history before ${clockLabel(tick)}?`,
    text: (
      <>
        Nobody will be able to rewind to before that, on any branch, or to undo what was done before
        it. This is for good.
        <Losses lead="It deletes" noun="bookmark" names={loss.bookmarks.map(bookmarkLabel)} />
        <Losses
          lead="It leaves only the end of"
          noun="branch"
          names={loss.branches.map(branchLabel)}
        />
      </>
    ),
    action: "Trim",
    danger: true,
    onAgree: () => link.send({ cmd: "trim", tick, seq }),
  };
  return (
    <Section title="Disk space">
      <div class="row">
        <p class="help grow">
          To free some, move the playhead to the oldest moment that you want to keep.
        </p>
        <Button
          icon="trash"
          label={`Trim before ${clockLabel(tick)}`}
          disabled={tick <= playback.first && (past || !seq)}
          onClick={() => ask(trim)}
        />
      </div>
    </Section>
  );
}
