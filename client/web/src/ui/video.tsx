// Choosing a span of the timeline, and saving it as a video.
import { useEffect, useRef, useState } from "preact/hooks";
import { type Take, videoRecord } from "../draw/video";
import type { Speed } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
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
  { name: 1, label: "Normal speed" },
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
  if (playhead.head === first) return "Nothing has happened yet. Play the world first.";
  if (from < first || to > playhead.head)
    return `This branch runs from ${clockLabel(first)} to ${clockLabel(playhead.head)}.`;
  if (to <= from) return "The end must come after the start.";
  const tooLong = (to - from) / speed > LONGEST_TICKS;
  return tooLong
    ? `A video can last ${clockLabel(LONGEST_TICKS)}. Choose a shorter span, or a higher speed.`
    : "";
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
    <Dialog title="Save a video" onClose={onClose}>
      <canvas ref={canvas} class="filming" hidden={!busy} />
      {busy ? (
        <>
          <p role="status">
            Recording. Keep this tab in view. The others in the room are not disturbed.
          </p>
          <Button label="Cancel" first onClick={onClose} />
        </>
      ) : (
        <Form onSubmit={() => run(record)}>
          <div class="row fields">
            <ClockField
              label="From"
              tick={take.from}
              onTick={(from) => setTake({ ...take, from })}
            />
            <ClockField label="To" tick={take.to} onTick={(to) => setTake({ ...take, to })} />
          </div>
          <Choice
            legend="Speed"
            options={SPEEDS}
            value={take.speed}
            onChoose={(speed) => setTake({ ...take, speed })}
          />
          <p class="help" role="status">
            {fault ||
              `It shows the map as you have it now, lasts ${clockLabel((take.to - take.from) / take.speed)}, and takes as long to make.`}
          </p>
          <Message level="error" text={error} />
          <Button look="main" label="Record" disabled={fault !== ""} />
        </Form>
      )}
    </Dialog>
  );
}
