// The Behaviour tab: the edge mode, foraging, and a slider for each parameter that a species has.
import { useRef, useState } from "preact/hooks";
import type { Edit, Species } from "../net/protocol.gen";
import type { ParamRow } from "../net/tables";
import type { Gesture } from "../state/editor";
import { valueLabel } from "../state/labels";
import { Latest } from "../state/latest";
import type { Room } from "../state/room";
import { useSignals } from "./hooks";
import { Button, Choice, Reason, Section, Slider, Switch } from "./widgets";

const SETTLE_MS = 300; // An answer can come a little before the frame that shows its edit.
const REGROWTH_SECONDS = [1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600];

export function BehaviourTab({ room }: { room: Room }) {
  const { mirror, toolbox, editor } = room;
  const { tables } = mirror;
  const { species } = toolbox;
  // The last two put the edge mode back if a change to it is declined or refused.
  useSignals(toolbox.changed, mirror.settingsChanged, editor.changed, room.link.notices.changed);
  const { edge, foraging, params } = mirror.scene.settings;
  const chosen = tables.species.findIndex(({ name }) => name === species);
  const noEdges = mirror.rules.against("edges");
  return (
    <>
      <Section title="At the edge of the world">
        <Reason text={noEdges} />
        <Choice
          legend="Edge mode"
          disabled={noEdges !== ""}
          options={tables.edges}
          value={tables.edges[edge].name}
          onChoose={(mode) => editor.once({ cmd: "edge", mode })}
        />
        <p class="help">{tables.edges[edge].help}</p>
      </Section>
      <Foraging room={room} />
      <Section title={`${tables.species[chosen].label} behaviour`}>
        <Reason text={mirror.rules.against("parameters")} />
        <Choice
          legend="Species"
          options={tables.species.map((row) => ({ ...row, art: `animals/${row.name}-0` }))}
          value={species}
          onChoose={(name) => toolbox.chooseSpecies(name)}
        />
        <div class="sliders">
          {tables.params.map(
            (row, i) =>
              species in row.initial &&
              (foraging || !row.foraging) && (
                <ParamSlider
                  key={`${species} ${row.name}`}
                  {...{ room, species, row }}
                  value={params[chosen][i]}
                />
              ),
          )}
        </div>
      </Section>
    </>
  );
}

function Foraging({ room }: { room: Room }) {
  const { foraging, regrowth } = room.mirror.scene.settings;
  const { draft, slide, release } = useSliding(room, (seconds) => ({
    cmd: "foraging",
    on: true,
    regrowth: seconds,
  }));
  const disabled = room.mirror.rules.against("parameters") !== "";
  const shown = draft ?? regrowth;
  return (
    <div class="section">
      <Switch
        label="Foraging and life cycle"
        help="Animals eat, breed and starve. Grass is grazed down, and grows back."
        on={foraging}
        disabled={disabled}
        onFlip={(on) => room.editor.once({ cmd: "foraging", on })}
      />
      {foraging && (
        <Slider
          label="Regrowth"
          help="How long bare ground takes to grow back."
          min={0}
          max={REGROWTH_SECONDS.length - 1}
          value={REGROWTH_SECONDS.findIndex((seconds) => seconds >= shown)}
          text={valueLabel(shown, "s")}
          disabled={disabled}
          onInput={(notch) => slide(REGROWTH_SECONDS[notch])}
          onRelease={release}
        />
      )}
    </div>
  );
}

/** Sends a slider's values as edits, with each drag as one gesture. */
function useSliding(room: Room, editOf: (value: number) => Edit) {
  // The user's own value, shown until the server's has caught up.
  const [draft, setDraft] = useState<number | null>(null);
  const drag = useRef<{ gesture: Gesture | null; settling: number }>({
    gesture: null,
    settling: 0,
  }).current;
  const [sender] = useState(
    () =>
      new Latest<{ gesture: Gesture | null; value: number }>(async ({ gesture, value }) =>
        gesture?.add(editOf(value)),
      ),
  );

  const slide = async (wanted: number) => {
    drag.gesture ??= room.editor.begin("parameters");
    clearTimeout(drag.settling);
    setDraft(wanted);
    await sender.offer({ gesture: drag.gesture, value: wanted });
    if (!sender.pending) drag.settling = setTimeout(() => setDraft(null), SETTLE_MS);
  };
  const release = () => {
    drag.gesture?.end();
    drag.gesture = null;
  };
  return { draft, slide, release };
}

interface ParamProps {
  room: Room;
  species: Species;
  row: ParamRow;
  value: number;
}

function ParamSlider({ room, species, row, value }: ParamProps) {
  const { name: param, label, min, max, step, unit, help } = row;
  const initial = row.initial[species] ?? min;
  const { draft, slide, release } = useSliding(room, (value) => ({
    cmd: "set",
    species,
    param,
    value,
  }));
  const reset = () => {
    void slide(initial);
    release();
  };

  const reason = room.mirror.rules.against("parameters");
  const shown = draft ?? value;
  return (
    <Slider
      {...{ label, min, max, step, unit, help }}
      value={shown}
      disabled={reason !== ""}
      onInput={slide}
      onRelease={release}
    >
      <Button
        look="icon"
        icon="reset"
        reason={reason}
        label={`Reset ${label}`}
        disabled={Math.abs(shown - initial) < step / 100}
        onClick={reset}
      />
    </Slider>
  );
}
