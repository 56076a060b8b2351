// The others' pointers, each with its name. They lie on a sheet that covers the world, so the
// camera moves them at once, and the browser glides them from one report to the next.
import type { Room } from "../state/room";
import { useSignals } from "./hooks";

export function Cursors({ room: { presence, camera, mirror } }: { room: Room }) {
  useSignals(presence.moved, presence.changed, camera.changed);
  if (!presence.showsCursors) return null;
  const steering = mirror.scene.features.players.flatMap(({ member, animal }) =>
    animal ? member : [],
  ); // Their animals have their names.
  const corner = camera.toView({ x: 0, y: 0 });
  const side = `${camera.size * camera.scale}px`;
  const percent = (at: number) => `${(100 * at) / camera.size}%`;
  return (
    <div
      class="cursors"
      aria-hidden="true"
      style={{ left: `${corner.x}px`, top: `${corner.y}px`, width: side, height: side }}
    >
      {mirror.classroom.people.map(({ member, name, colour, here }) => {
        const at = here && !steering.includes(member) && presence.others.get(member)?.pointer;
        if (!at) return null;
        const style = { left: percent(at.x), top: percent(at.y), "--colour": colour };
        return (
          <div key={member} class="cursor" style={style}>
            <svg viewBox="0 0 16 18" aria-hidden="true">
              <path d="M1 1 14.5 9 8 10.5 4.5 16.5Z" />
            </svg>
            <bdi>{name}</bdi>
          </div>
        );
      })}
    </div>
  );
}
