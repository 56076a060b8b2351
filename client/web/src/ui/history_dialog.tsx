// Every branch and bookmark of the room, and what can be done with each.

import { useState } from "preact/hooks";
import type { Bookmark, Branch } from "../net/messages";
import { type SentenceKey, say, sayWith } from "../sentences";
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
    <Dialog title={say("common.branches_and_bookmarks")} width="medium" onClose={onClose}>
      <DialogNotices notices={link.notices} />
      <Section title={say("history.branches")}>
        <ul class="list">
          {branches.map((branch) => (
            <BranchRow key={branch.id} branch={branch} {...shared} />
          ))}
        </ul>
        {branches.length === 1 && <p class="help">{say("history.branches_help")}</p>}
      </Section>
      <Section title={say("history.bookmarks")}>
        <ul class="list">
          {bookmarks.map((bookmark) => (
            <BookmarkRow key={bookmark.id} bookmark={bookmark} {...shared} />
          ))}
        </ul>
        {bookmarks.length === 0 && <p class="help">{say("history.no_bookmarks")}</p>}
      </Section>
      {mirror.isTeacher && <Trim {...shared} />}
      {question}
    </Dialog>
  );
}

const MOST_NAMED = 6;

/** A sentence that names what will go, if anything will. */
function Losses({ sentence, names }: { sentence: SentenceKey; names: string[] }) {
  if (names.length === 0) return null;
  const list = names
    .slice(0, MOST_NAMED)
    .map((name, i) => [i > 0 && ", ", <bdi class="name">{name}</bdi>]);
  const named = names.length > MOST_NAMED ? sayWith("common.and_more", { list }) : list;
  return <span class="losses">{sayWith(sentence, { count: names.length, names: named })}</span>;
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
    title: say("history.delete_branch_title"),
    text: (
      <>
        {sayWith("history.delete_branch_warning", { name: <bdi>{label}</bdi> })}
        <Losses
          sentence="history.takes_bookmarks"
          names={deletionLoss(mirror.timeline, branch).map(bookmarkLabel)}
        />
      </>
    ),
    action: say("common.delete"),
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
        {current && <span class="badge">{say("history.the_room_is_here")}</span>}
        <p class="help">
          {sayWith("history.runs_to", {
            start:
              parent && branch.first <= branch.tick
                ? sayWith("history.leaves", {
                    branch: <bdi>{branchLabel(parent)}</bdi>,
                    time: clockLabel(branch.tick),
                  })
                : say("history.starts_at", { time: clockLabel(branch.first) }),
            time: clockLabel(head),
          })}
        </p>
      </div>
      {mirror.rules.keepsTime && !current && (
        <Button
          label={say("history.check_out")}
          detail={say("history.check_out_branch", { branch: label })}
          onClick={() => playback.moveRoom({ branch: id }).then(onClose)}
        />
      )}
      <Button
        look="icon"
        icon="eye"
        label={say("history.review_named", { name: label })}
        onClick={() =>
          playback.review({ branch: id, tick: Math.max(branch.tick, branch.first) }).then(onClose)
        }
      />
      {mirror.rules.keepsTime && (
        <Button
          look="icon"
          icon="edit"
          label={say("history.rename_named", { name: label })}
          onClick={() => setNaming(true)}
        />
      )}
      {mirror.isTeacher && (
        <Button
          look="icon"
          icon="trash"
          label={say("history.delete_named", { name: label })}
          disabled={current}
          onClick={() => ask(remove)}
        />
      )}
      {naming && (
        <NamePrompt
          title={say("history.name_the_branch")}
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
    title: say("history.delete_bookmark_title"),
    text: sayWith("history.delete_bookmark_warning", { name: <bdi>{label}</bdi> }),
    action: say("common.delete"),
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
          {sayWith("history.time_on_branch", {
            time: clockLabel(bookmark.tick),
            branch: <bdi>{branch && branchLabel(branch)}</bdi>,
          })}
        </p>
      </div>
      {mirror.rules.keepsTime && (
        <Button
          label={say("history.take_the_room")}
          detail={say("history.take_room_to", { bookmark: label })}
          onClick={() => playback.moveRoom(bookmark).then(onClose)}
        />
      )}
      <Button
        look="icon"
        icon="eye"
        label={say("history.review_named", { name: label })}
        onClick={() => playback.review(bookmark).then(onClose)}
      />
      {mirror.rules.keepsTime && (
        <Button
          look="icon"
          icon="trash"
          label={say("history.delete_named", { name: label })}
          onClick={() => ask(remove)}
        />
      )}
    </li>
  );
}

function Trim({ room: { mirror, playback, link }, ask }: RowProps) {
  const { tick, seq, past } = mirror.playhead;
  const loss = trimLoss(mirror.timeline, mirror.playhead);
  const trim = {
    title: say("history.trim_title", { time: clockLabel(tick) }),
    text: (
      <>
        {say("history.trim_warning")}
        <Losses sentence="history.deletes_bookmarks" names={loss.bookmarks.map(bookmarkLabel)} />
        <Losses sentence="history.cuts_branches" names={loss.branches.map(branchLabel)} />
      </>
    ),
    action: say("history.trim"),
    danger: true,
    onAgree: () => link.send({ cmd: "trim", tick, seq }),
  };
  return (
    <Section title={say("history.disk_space")}>
      <div class="row">
        <p class="help grow">{say("history.trim_help")}</p>
        <Button
          icon="trash"
          label={say("history.trim_before", { time: clockLabel(tick) })}
          disabled={tick <= playback.first && (past || !seq)}
          onClick={() => ask(trim)}
        />
      </div>
    </Section>
  );
}
