// A span of the history as a video. It is played as a private review, and the browser's own encoder
// takes the map as it is drawn. MediaRecorder does that on a plain HTTP page, as WebCodecs would not.
import { clamp } from "../maths";
import type { Speed } from "../net/protocol.gen";
import { say } from "../sentences";
import { clockLabel } from "../state/lineage";
import { sourceOf } from "../state/plot";
import type { Room } from "../state/room";
import { FONT, PAPER } from "./art";
import { type Pen, viewOf } from "./view";

const LONGEST_SIDE = 1080;
const CAPTION = 0.055; // Of the picture's width.
const FRAMES_PER_SECOND = 30;
const BITS_PER_SECOND = 6e6;
const HOLD_MS = 400; // The last picture stays for so long, or the encoder might not take it.
/** The first that a browser has. Every program for slides plays the first, and most now the last. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8"];

export interface Take {
  from: number;
  to: number;
  speed: Speed;
}

/** The part of the map's canvas that has the world in it. */
function cropOf({ camera }: Room): [number, number, number, number] {
  const { left, top, side, width, height } = viewOf(camera, devicePixelRatio);
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  return [x, y, Math.min(left + side, width) - x, Math.min(top + side, height) - y];
}

function fitCanvas(room: Room, canvas: HTMLCanvasElement): void {
  const [, , width, height] = cropOf(room);
  const scale = Math.min(LONGEST_SIDE / Math.max(width, height), 1);
  const even = (pixels: number) => 2 * Math.round((pixels * scale) / 2); // As H.264 needs.
  canvas.width = even(width);
  canvas.height = even(height + CAPTION * width);
}

function drawFrame(room: Room, pen: Pen, { from, to, speed }: Take): void {
  const map = room.screen?.finish();
  if (!map) throw new Error(say("video.map_not_show"));
  const { width, height } = pen.canvas;
  const strip = Math.round(CAPTION * width);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, width, height);
  pen.drawImage(map, ...cropOf(room), 0, 0, width, height - strip);
  Object.assign(pen, {
    fillStyle: "#2b2233",
    font: `800 ${0.55 * strip}px ${FONT}`,
    textBaseline: "middle",
  });
  const time =
    clockLabel(clamp(room.mirror.motion.tick, from, to)) + (speed > 1 ? ` (×${speed})` : "");
  pen.textAlign = "left";
  pen.fillText(sourceOf(room.mirror).label, strip / 3, height - strip / 2, 0.7 * width);
  pen.textAlign = "right";
  pen.fillText(time, width - strip / 3, height - strip / 2);
}

/** Draws on the canvas as it goes, and then puts the view back. Throws if it is aborted. */
export async function videoRecord(
  room: Room,
  take: Take,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): Promise<Blob> {
  const mimeType = TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error(say("video.browser_cannot_make"));
  const { mirror, link } = room;
  const { branch, tick, seq, review } = mirror.playhead;
  const pen = canvas.getContext("2d") as Pen;
  const drawUntil = async (done: () => boolean) => {
    do {
      await new Promise((next) => setTimeout(next, 500 / FRAMES_PER_SECOND));
      signal.throwIfAborted();
      if (document.hidden) throw new Error(say("video.video_was_stopped"));
      if (!link.online) throw new Error(say("video.video_was_stopped_link"));
      drawFrame(room, pen, take);
    } while (!done());
  };
  const show = async (command: { tick?: number; speed?: Speed; until?: number }) => {
    const answer = await link.send({ cmd: "review", branch, ...command });
    if (answer.type === "error") throw new Error(answer.message);
  };

  fitCanvas(room, canvas);
  const stream = canvas.captureStream(FRAMES_PER_SECOND);
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  const parts: Blob[] = [];
  recorder.addEventListener("dataavailable", ({ data }) => parts.push(data));
  const stopped = new Promise((done) => recorder.addEventListener("stop", done));
  try {
    await show({ tick: take.from });
    await drawUntil(
      () =>
        Boolean(mirror.playhead.review) &&
        mirror.playhead.tick === take.from &&
        mirror.groundToCome === 0,
    );
    recorder.start();
    await show({ speed: take.speed, until: take.to });
    await drawUntil(() => mirror.motion.tick >= take.to || !mirror.playhead.review);
    const end = performance.now() + HOLD_MS;
    await drawUntil(() => performance.now() >= end);
  } finally {
    if (recorder.state !== "inactive") recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    void link.send(review ? { cmd: "review", branch, tick, seq } : { cmd: "live" });
  }
  await stopped;
  if (!parts.some(({ size }) => size > 0)) throw new Error(say("video.browser_could_not"));
  return new Blob(parts, { type: mimeType.split(";")[0] });
}
