// What sits in the corners of the map: undo, "mine" and the zoom, the compass and scale, and a note.
import { say } from "../sentences";
import { zoomLabel } from "../state/camera";
import { valueLabel } from "../state/labels";
import type { Room } from "../state/room";
import { useSignals, useWatch } from "./hooks";
import { Art, Button } from "./widgets";

const SCALE_LENGTHS = [10, 20, 50, 100, 200, 500, 1000]; // Terrain pixels.
const LONGEST_SCALE_BAR = 140; // CSS pixels.

export function ZoomControls({ room }: { room: Room }) {
  const { camera, mirror } = room;
  const zoom = useWatch(camera.changed, () => camera.zoom);
  const { ownership } = mirror;
  useSignals(ownership.changed);
  const whole = zoom <= camera.levels[0];
  return (
    <div class="zoom card">
      {mirror.mayEdit && (
        <div class="captioned">
          <Button
            icon="undo"
            label={say("map.undo")}
            reason={mirror.rules.against()}
            onClick={() => room.undoing.undo()}
          />
          {ownership.count > 0 && (
            <Button
              icon="eye"
              label={say("mine.title")}
              pressed={ownership.shown}
              onClick={() => ownership.show(!ownership.shown)}
            />
          )}
        </div>
      )}
      <Button
        look="icon"
        icon="zoom-in"
        label={say("map.zoom_in")}
        disabled={zoom === camera.levels.at(-1)}
        onClick={() => camera.zoomBy(1)}
      />
      <output aria-label={say("map.zoom_level")}>{zoomLabel(zoom)}</output>
      <Button
        look="icon"
        icon="zoom-out"
        label={say("map.zoom_out")}
        disabled={whole}
        onClick={() => camera.zoomBy(-1)}
      />
      <Button
        look="icon"
        icon="fit"
        label={say("map.show_the_whole_world")}
        disabled={whole}
        onClick={() => camera.showAll()}
      />
    </div>
  );
}

/** Says so while some of the animals in view are only a sample. */
export function SampleNote({ room: { camera, mirror } }: { room: Room }) {
  const sampled = useWatch(mirror.framed, () => mirror.scene.herds.samples.size > 0);
  const closest = useWatch(camera.changed, () => camera.zoom === camera.levels.at(-1));
  if (!sampled) return null;
  return (
    <p class="sample-note">{closest ? say("banner.sample_crowded") : say("banner.sample_far")}</p>
  );
}

/** It lies on the paper beside the map, which covers it as the view zooms in. */
export function Legend({ room: { camera } }: { room: Room }) {
  const scale = useWatch(camera.changed, () => camera.scale);
  const length =
    SCALE_LENGTHS.findLast((each) => each * scale <= LONGEST_SCALE_BAR) ?? SCALE_LENGTHS[0];
  return (
    <div class="legend" aria-hidden="true">
      <Art name="tools/compass" />
      <div class="scale-bar" style={{ width: `${length * scale}px` }} />
      {valueLabel(length, "px")}
    </div>
  );
}
