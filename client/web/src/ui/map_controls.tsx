// What sits in the corners of the map: undo and the zoom, the compass and scale, and the selected animal.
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
  const whole = zoom <= camera.levels[0];
  return (
    <div class="zoom card">
      {mirror.mayEdit && (
        <div class="undo">
          <Button
            icon="undo"
            label="Undo"
            reason={mirror.rules.against()}
            onClick={() => room.undo()}
          />
        </div>
      )}
      <Button
        look="icon"
        icon="zoom-in"
        label="Zoom in"
        disabled={zoom === camera.levels.at(-1)}
        onClick={() => camera.zoomBy(1)}
      />
      <output aria-label="Zoom level">{zoomLabel(zoom)}</output>
      <Button
        look="icon"
        icon="zoom-out"
        label="Zoom out"
        disabled={whole}
        onClick={() => camera.zoomBy(-1)}
      />
      <Button
        look="icon"
        icon="fit"
        label="Show the whole world"
        disabled={whole}
        onClick={() => camera.showAll()}
      />
    </div>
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

export function AnimalCard({ room }: { room: Room }) {
  useSignals(room.selection.changed);
  return room.selection.id === null ? null : <SelectedAnimal room={room} />;
}

function SelectedAnimal({ room }: { room: Room }) {
  const { selection, mirror } = room;
  useSignals(mirror.framed);
  const { pose, following } = selection;
  const species = pose && mirror.tables.species[pose.species];
  const facts = pose && {
    "Herd size": mirror.motion.poses.filter(
      (other) => other.herd === pose.herd && other.species === pose.species,
    ).length,
    Speed: valueLabel(Math.round(pose.speed), "px/s"),
    ...(species?.traits.includes("flies")
      ? { Height: valueLabel(Math.round(pose.z), "px") }
      : { Ground: mirror.tables.biomes[mirror.ground.biomeAt(pose.x, pose.y)].label }),
  };
  return (
    <section class="animal card stack" aria-label="Selected animal">
      <div class="row">
        {species && <Art name={`animals/${species.name}-0`} />}
        <h2 class="grow">{`${species?.label ?? "Animal"} ${selection.id}`}</h2>
      </div>
      {facts ? (
        <dl class="facts">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      ) : (
        <p class="help">It is not in the world at this moment.</p>
      )}
      <div class="row">
        <Button
          icon="follow"
          label="Follow"
          pressed={following}
          onClick={() => room.follow(!following)}
        />
        <Button look="icon" icon="close" label="Deselect" onClick={() => selection.select(null)} />
      </div>
    </section>
  );
}
