// Choosing a span of the timeline, and saving it as a video.
import { useEffect, useRef, useState } from "preact/hooks";
import { type Take, videoRecord } from "../draw/video";
import type { Speed } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { clockLabel } from "../state/lineage";
import { sourceOf } from "../state/plot";
import type { Room } from "../state/room";
import { ClockField } from "./clock_field";
import { Dialog } from "./dialog";
import { save } from "./files";
import { useTask } from "./hooks";
import { Button, Choice, Form, Message } from "./widgets";

const USUAL_TICKS = 10 * TICKS_PER_SECOND;
const LONGEST_TICKS = 120 * TICKS_PER_SECOND;
const SPEEDS: { name: Speed; label: string }[] = [
  { name: 1, label: say("video.normal_speed") },
  { name: 2, label: "×2" },
  { name: 4, label: "×4" },
];

/** The seconds that lead up to the playhead, or those after it if it is near the start. */
function usualTake({ mirror: { playhead }, playback: { first } }: Room): Take {
  const from = Math.max(playhead.tick - (playhead.tick % TICKS_PER_SECOND) - USUAL_TICKS, first);
  return { from, to: Math.min(from + USUAL_TICKS, playhead.head), speed: 1 };
}

function faultOf(
  { from, to, speed }: Take,
  { mirror: { playhead }, playback: { first } }: Room,
): string {
  if (playhead.head === first) return say("video.nothing_happened_yet");
  if (from < first || to > playhead.head)
    return say("video.branch_span", { from: clockLabel(first), to: clockLabel(playhead.head) });
  if (to <= from) return say("video.end_must_come");
  const tooLong = (to - from) / speed > LONGEST_TICKS;
  return tooLong ? say("video.video_can_last", { time: clockLabel(LONGEST_TICKS) }) : "";
}

export function VideoDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const [take, setTake] = useState(() => usualTake(room));
  const [closing] = useState(() => new AbortController());
  const canvas = useRef<HTMLCanvasElement>(null);
  const { busy, error, run } = useTask();
  useEffect(() => () => closing.abort(), []);
  const fault = faultOf(take, room);
  const record = async () => {
    if (fault) return;
    const video = await videoRecord(
      room,
      take,
      canvas.current as HTMLCanvasElement,
      closing.signal,
    );
    const seconds = [take.from, take.to].map((tick) => Math.floor(tick / TICKS_PER_SECOND));
    save(
      video,
      `${sourceOf(room.mirror).name}-${seconds.join("-to-")}s.${video.type.split("/")[1]}`,
    );
    onClose();
  };
  return (
    <Dialog title={say("video.save_a_video")} onClose={onClose}>
      <canvas ref={canvas} class="filming" hidden={!busy} />
      {busy ? (
        <>
          <p role="status">{say("video.recording_keep_tab")}</p>
          <Button label={say("common.cancel")} first onClick={onClose} />
        </>
      ) : (
        <Form onSubmit={() => run(record)}>
          <div class="row fields">
            <ClockField
              label={say("video.from")}
              tick={take.from}
              onTick={(from) => setTake({ ...take, from })}
            />
            <ClockField
              label={say("video.to")}
              tick={take.to}
              onTick={(to) => setTake({ ...take, to })}
            />
          </div>
          <Choice
            legend={say("video.speed")}
            options={SPEEDS}
            value={take.speed}
            onChoose={(speed) => setTake({ ...take, speed })}
          />
          <p class="help" role="status">
            {fault ||
              say("video.shows_map_you", { time: clockLabel((take.to - take.from) / take.speed) })}
          </p>
          <Message level="error" text={error} />
          <Button look="main" label={say("video.record")} disabled={fault !== ""} />
        </Form>
      )}
    </Dialog>
  );
}
