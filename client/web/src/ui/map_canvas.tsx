// The canvas that shows the world, with its inputs and its drawing loop.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { Renderer } from "../draw/renderer";
import { MapKeys } from "../input/map_keys";
import { Cursor, PointerInput } from "../input/pointer";
import type { Point } from "../maths";
import { say } from "../sentences";
import { pointInWords } from "../state/map_words";
import type { Room } from "../state/room";

export function MapCanvas({ room, pictures }: { room: Room; pictures: Pictures }) {
  const element = useRef<HTMLCanvasElement>(null);
  const [there, setThere] = useState("");
  const onMove = (at: Point) => setThere(pointInWords(room, at));
  useLayoutEffect(() => run(element.current as HTMLCanvasElement, room, pictures, onMove), [room]);
  return (
    <>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers pass keys to it. */}
      <canvas
        ref={element}
        class="map"
        tabIndex={0}
        role="application"
        aria-label={say("map.map_arrow_keys")}
      />
      <p class="unseen" aria-live="polite">
        {there}
      </p>
    </>
  );
}

/** Returns the function that stops it all. */
function run(
  canvas: HTMLCanvasElement,
  room: Room,
  pictures: Pictures,
  onMove: (at: Point) => void,
): () => void {
  const listening = new AbortController();
  const cursor = new Cursor();
  const pointer = new PointerInput(canvas, room, cursor, listening.signal);
  new MapKeys(canvas, room, cursor, listening.signal, onMove);
  const renderer = new Renderer(canvas, room, pictures);
  room.screen = renderer;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  const measure = () => {
    const { width, height } = canvas.getBoundingClientRect();
    room.camera.resize(width, height);
  };
  const sizes = new ResizeObserver(measure);
  sizes.observe(canvas);
  measure();

  // A hidden tab gets no animation frames, and so draws nothing.
  let request = requestAnimationFrame(function frame(now) {
    request = requestAnimationFrame(frame);
    const painting = renderer.frame({
      now,
      density: devicePixelRatio,
      lively: !calm.matches,
      aim: cursor.aim,
    });
    room.presence.report(cursor.aim);
    room.viewport.report();
    const busy = String(painting || room.mirror.groundToCome > 0);
    if (canvas.getAttribute("aria-busy") !== busy) canvas.setAttribute("aria-busy", busy);
    canvas.style.cursor = pointer.look;
  });
  return () => {
    cancelAnimationFrame(request);
    sizes.disconnect();
    listening.abort();
    renderer.close();
    room.screen = null;
    room.presence.report(null);
  };
}
