// Offers a teacher the latest model, in a room that runs on an earlier one.
import { LATEST_MODEL } from "../net/protocol.gen";
import type { Room } from "../state/room";
import { useSignals } from "./hooks";
import { Button, Section } from "./widgets";

export function ModelOffer({ room: { mirror, editor } }: { room: Room }) {
  useSignals(mirror.settingsChanged);
  if (!mirror.isTeacher || mirror.scene.settings.model >= LATEST_MODEL) return null;
  return (
    <Section title="An older world">
      <p class="help">
        With the update, walkers are solid, mind the ground and find their way out of traps. Your
        own settings stay, and Undo takes it back.
      </p>
      <Button
        label={`Update to model ${LATEST_MODEL}`}
        onClick={() => editor.once({ cmd: "model", model: LATEST_MODEL })}
      />
    </Section>
  );
}
