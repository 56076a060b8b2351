// The scrubber: the branch in view as a track, its bookmarks above, and other branches below.

import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { bookmarkLabel, branchLabel, clockLabel, lineageLayout } from "../state/lineage";
import type { Room } from "../state/room";
import { useSignals } from "./hooks";
import { Icon } from "./widgets";

const MOST_LANES = 3; // The history dialog lists them all.
const KEY_SECONDS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

/** The keys of a slider through time. */
export function scrubByKey(event: KeyboardEvent, { playback }: Room): void {
  if (!(event.key in KEY_SECONDS)) return;
  event.preventDefault();
  void playback.scrub(playback.tick + KEY_SECONDS[event.key] * TICKS_PER_SECOND);
}

export function Scrubber({ room }: { room: Room }) {
  const { mirror, playback } = room;
  useSignals(mirror.framed, mirror.timelineChanged, playback.changed);
  const { playhead, timeline } = mirror;
  const { start, end, lanes, bookmarks } = lineageLayout(timeline, playhead);
  const { tick, first } = playback;
  const percent = (ticks: number) => `${(100 * ticks) / (end - start)}%`;
  const span = (from: number, to: number) => ({
    left: percent(from - start),
    width: percent(to - from),
  });
  const branch = timeline.branches.find(({ id }) => id === playhead.branch);

  return (
    <div class={`scrubber ${playhead.review ? "review" : playhead.past ? "past" : ""}`}>
      <input
        type="range"
        aria-label={say("playback.playhead")}
        aria-valuetext={say("history.time_on_branch", {
          time: clockLabel(tick),
          branch: branch ? branchLabel(branch) : say("playback.this_branch"),
        })}
        min={start}
        max={end}
        value={tick}
        onInput={(event) => playback.scrub(event.currentTarget.valueAsNumber)}
        onKeyDown={(event) => scrubByKey(event, room)}
      />
      <div class="tracks">
        {lanes.slice(0, MOST_LANES).map((lane, i) => {
          const label = say("playback.review_branch", { branch: branchLabel(lane.branch) });
          const style = { ...span(lane.from, lane.branch.head), "--lane": String(i) };
          return (
            <button
              key={lane.branch.id}
              type="button"
              class="lane"
              style={style}
              title={label}
              aria-label={label}
              onClick={() => playback.review({ branch: lane.branch.id, tick: lane.from })}
            />
          );
        })}
        <div class="track" style={span(first, playhead.head)} />
        <div class="track played" style={span(first, tick)} />
        {bookmarks.map((bookmark) => {
          const label = say("playback.go_to_bookmark", {
            bookmark: bookmarkLabel(bookmark),
            time: clockLabel(bookmark.tick),
          });
          const moment = { ...bookmark, branch: playhead.branch };
          return (
            <button
              key={bookmark.id}
              type="button"
              class="flag"
              style={{ left: percent(bookmark.tick - start) }}
              title={label}
              aria-label={label}
              onClick={() => playback.goTo(moment)}
            >
              <Icon name="bookmark" />
            </button>
          );
        })}
        <div class="knob" style={{ left: percent(tick - start) }} />
      </div>
    </div>
  );
}
