// The one way to add ants, a disease or genes, whose controls a room has only once it uses them.
import type { ComponentChildren } from "preact";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { Dialog } from "./dialog";
import { GeneChoice } from "./genes";
import { SpeciesChoice } from "./tool_tray";
import { Art, Button } from "./widgets";

function Offer({
  art,
  title,
  help,
  children,
}: {
  art: string;
  title: string;
  help: string;
  children: ComponentChildren;
}) {
  return (
    <section class="offer">
      <Art name={art} />
      <div class="stack">
        <h3>{title}</h3>
        <p class="help">{help}</p>
        {children}
      </div>
    </section>
  );
}

export function MoreDialog({
  room,
  onFoodWeb,
  onClose,
}: {
  room: Room;
  onFoodWeb(): void;
  onClose(): void;
}) {
  const { mirror, editor } = room;
  const addAnts = () => {
    room.pick({ kind: "nest" });
    onClose();
  };
  const addDisease = async () => {
    onClose();
    if (await editor.once({ cmd: "disease" })) room.pick({ kind: "infect" });
  };
  return (
    <Dialog title={say("more.title")} onClose={onClose}>
      <Offer art="animals/fox-0" title={say("web.title")} help={say("web.about")}>
        <Button
          icon="web"
          label={say("web.title")}
          onClick={() => {
            onClose();
            onFoodWeb();
          }}
        />
      </Offer>
      <Offer art="sites/nest" title={say("ants.add")} help={say("ants.about")}>
        <Button
          label={say("ants.add_title")}
          reason={mirror.rules.against("nests")}
          onClick={addAnts}
        />
      </Offer>
      <Offer art="health/sick" title={say("disease.title")} help={say("disease.about")}>
        <Button
          label={say("disease.add")}
          disabled={mirror.scene.settings.disease !== null}
          reason={mirror.rules.against("parameters")}
          onClick={addDisease}
        />
      </Offer>
      <Offer art="tools/genes" title={say("genes.title")} help={say("genes.about")}>
        <SpeciesChoice room={room} />
        <GeneChoice room={room} />
      </Offer>
    </Dialog>
  );
}
