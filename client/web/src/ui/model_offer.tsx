// Offers a teacher the latest model, in a room that runs on an earlier one.

import { LATEST_MODEL } from "../net/protocol.gen";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { useSignals } from "./hooks";
import { Button, Section } from "./widgets";

export function ModelOffer({ room: { mirror, editor } }: { room: Room }) {
  useSignals(mirror.settingsChanged);
  if (!mirror.isTeacher || mirror.scene.settings.model >= LATEST_MODEL) return null;
  return (
    <Section title={say("tools.an_older_world")}>
      <p class="help">{say("tools.update_help")}</p>
      <Button
        label={say("tools.update", { model: LATEST_MODEL })}
        onClick={() => editor.once({ cmd: "model", model: LATEST_MODEL })}
      />
    </Section>
  );
}
