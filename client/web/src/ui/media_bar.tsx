// The bar under the map: rewind, play, step, the scrubber, and the ways into the history.

import type { Speed } from "../net/protocol.gen";
import { say } from "../sentences";
import { clockLabel } from "../state/lineage";
import type { Room } from "../state/room";
import { useSignals, useWatch } from "./hooks";
import { Scrubber } from "./scrubber";
import { Button } from "./widgets";

interface MediaBarProps {
  room: Room;
  /** Without these it is of a recording, which has no present to go to and takes no marks. */
  onBookmark?(): void;
  onHistory?(): void;
}

export function MediaBar({ room, onBookmark, onHistory }: MediaBarProps) {
  const { mirror, playback } = room;
  const { paused, speed, past, review } = mirror.playhead;
  useSignals(mirror.timelineChanged);
  useWatch(mirror.framed, () => {
    const now = mirror.playhead;
    return [now.paused, now.speed, now.past, now.review, playback.canPlay(-1)].join();
  });
  const running = (at: Speed) => !paused && speed === at;
  const speedButton = (at: Speed, icon: string, label: string) => (
    <Button
      look="icon"
      {...{ icon, label }}
      pressed={running(at)}
      disabled={!playback.canPlay(at)}
      onClick={() => playback.play(running(at) ? 1 : at)}
    />
  );
  const live = !past && !review;
  return (
    <section class="media" aria-label={say("playback.media_bar")}>
      <div class="playback">
        {speedButton(-4, "rewind-fast", say("playback.rewind_x4"))}
        {speedButton(-1, "rewind", say("playback.rewind"))}
        <Button
          look="icon"
          icon="step-back"
          label={say("playback.step_back")}
          disabled={!playback.canPlay(-1)}
          onClick={() => playback.step(-1)}
        />
        <Button
          look="icon main"
          icon={paused ? "play" : "pause"}
          label={paused ? say("playback.play") : say("playback.pause")}
          disabled={paused && !review && !playback.canPlay(1)}
          onClick={() => playback.pauseOrPlay()}
        />
        <Button
          look="icon"
          icon="step-forward"
          label={say("playback.step_forward")}
          disabled={!playback.canPlay(1)}
          onClick={() => playback.step(1)}
        />
        {speedButton(2, "forward", say("playback.forward_x2"))}
        {speedButton(4, "forward-fast", say("playback.forward_x4"))}
      </div>
      <Clock room={room} />
      <Scrubber room={room} />
      {onHistory && (
        <>
          <button
            type="button"
            class={`live ${live && !paused ? "on" : ""}`}
            aria-disabled={live && (!paused || !mirror.rules.keepsTime)}
            onClick={() => playback.goLive()}
          >
            {!live
              ? say("playback.go_live")
              : paused
                ? say("playback.paused")
                : say("playback.live")}
          </button>
          <div class="extras">
            {mirror.mayEdit && (
              <Button
                look="icon"
                icon="eye"
                label={say("playback.review_privately")}
                pressed={review === true}
                onClick={() => playback.freezeOrResume()}
              />
            )}
            {!mirror.rules.against() && (
              <Button
                look="icon"
                icon="bookmark"
                label={say("playback.add_a_bookmark")}
                onClick={onBookmark}
              />
            )}
            <Button
              look="icon"
              icon="branch"
              label={say("common.branches_and_bookmarks")}
              onClick={onHistory}
            />{" "}
          </div>
        </>
      )}
    </section>
  );
}

function Clock({ room: { mirror } }: { room: Room }) {
  const now = useWatch(mirror.framed, () => clockLabel(mirror.playhead.tick));
  const end = useWatch(mirror.framed, () => clockLabel(mirror.playhead.head));
  return (
    <p class="clock" role="timer">
      <b>{now}</b> <span>/ {end}</span>
      {!mirror.rules.keepsTime && <small>{say("playback.your_view_only")}</small>}
    </p>
  );
}
