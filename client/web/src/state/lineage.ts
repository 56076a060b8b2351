// How a room's branches relate to the one in view, and how ticks read as times.

import type { Bookmark, Branch, Playhead, Timeline } from "../net/messages";
import { TICKS_PER_SECOND } from "../net/scene";
import { type SentenceKey, say } from "../sentences";

/** Such as "1:05", or "1:01:05" after an hour. */
export function clockLabel(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  const minutes = Math.floor(seconds / 60);
  const pad = (value: number) => String(value % 60).padStart(2, "0");
  const front = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`;
  return `${front}:${pad(seconds)}`;
}

/** The tick of a time as a clock shows it, such as "5:00". A bare "5" could mean two things. */
export function clockRead(text: string): number | null {
  if (!/^\d{1,6}(:[0-5]\d){1,2}$/.test(text.trim())) return null;
  return (
    TICKS_PER_SECOND * text.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0)
  );
}

/** One that nobody has named has a name in English from the server, or none. */
function ownOrNumbered({ id, name }: Branch | Bookmark, kind: string, key: SentenceKey): string {
  return name && name !== `${kind} ${id}` ? name : say(key, { id: String(id) });
}

export function branchLabel(branch: Branch): string {
  if (branch.id === 1 && branch.name === "Main") return say("history.main");
  return ownOrNumbered(branch, "Branch", "history.branch_number");
}

export function bookmarkLabel(bookmark: Bookmark): string {
  return ownOrNumbered(bookmark, "Bookmark", "history.bookmark_number");
}

/** For a branch and each of its ancestors, the last tick of it that the branch has. */
function ancestry(branches: Branch[], id: number): Map<number, number> {
  const shared = new Map<number, number>();
  let until = Number.POSITIVE_INFINITY;
  let branch = branches.find((each) => each.id === id);
  while (branch && !shared.has(branch.id)) {
    shared.set(branch.id, until);
    until = Math.min(until, branch.tick);
    const { parent } = branch;
    branch = branches.find((each) => each.id === parent);
  }
  return shared;
}

type Mark = { tick: number; seq?: number };

function isBefore(a: Mark, b: Mark): boolean {
  return a.tick < b.tick || (a.tick === b.tick && (a.seq ?? 0) < (b.seq ?? 0));
}

/** What a trim at a mark takes: some bookmarks, and all but the last moment of some branches. */
export function trimLoss({ branch, branches, bookmarks }: Timeline, cut: Mark) {
  return {
    bookmarks: bookmarks.filter((each) => isBefore(each, cut)),
    branches: branches.filter(
      ({ id, first, head }) => id !== branch && first < head && head <= cut.tick,
    ),
  };
}

/** The bookmarks that go with a branch, as no other has their moments. */
export function deletionLoss({ branches, bookmarks }: Timeline, branch: Branch): Bookmark[] {
  const forks = branches.filter(({ id, parent }) => parent && [id, parent].includes(branch.id));
  return bookmarks.filter(
    (each) => each.branch === branch.id && forks.every((fork) => isBefore(fork, each)),
  );
}

export interface Lane {
  branch: Branch;
  /** Where it parts from the branch in view. */
  from: number;
}

export interface Layout {
  /** The ticks at the scrubber's two ends, which take in every branch. */
  start: number;
  end: number;
  /** The other branches, newest first. */
  lanes: Lane[];
  /** Those that lie on the branch in view. */
  bookmarks: Bookmark[];
}

export function lineageLayout({ branches, bookmarks }: Timeline, playhead: Playhead): Layout {
  const mine = ancestry(branches, playhead.branch);
  const others = branches.filter(({ id }) => id !== playhead.branch).sort((a, b) => b.id - a.id);
  const lanes = others.map((branch) => {
    const common = [...ancestry(branches, branch.id)].find(([id]) => mine.has(id));
    const parting = common ? Math.min(common[1], mine.get(common[0]) ?? 0) : 0;
    return { branch, from: Math.min(Math.max(parting, branch.first), branch.head) };
  });
  const start = Math.min(playhead.tick, ...branches.map(({ first }) => first));
  return {
    start,
    end: Math.max(start + 1, playhead.head, ...others.map(({ head }) => head)),
    lanes,
    bookmarks: bookmarks.filter(({ branch, tick }) => tick <= (mine.get(branch) ?? -1)),
  };
}
