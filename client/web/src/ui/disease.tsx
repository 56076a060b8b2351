// The controls of a world that has a disease: its tools, its settings, and an animal's own case.
import { useState } from "preact/hooks";
import { stops } from "../../../../assets/controls.json";
import { healthOf } from "../net/scene";
import { say } from "../sentences";
import { caseOf, forgetsCases } from "../state/cases";
import { clockLabel } from "../state/lineage";
import type { Room } from "../state/room";
import { useWatch } from "./hooks";
import { SettingSlider } from "./setting_slider";
import { ToolTile } from "./tool_tray";
import { Art, Button, Reason, Section, Slider } from "./widgets";

export function DiseaseTools({ room }: { room: Room }) {
  const [percent, setPercent] = useState(50);
  const { name: species, label } = room.species;
  const reason = room.mirror.rules.against("disease");
  return (
    <Section title={say("disease.title")}>
      <Reason text={reason} />
      <div class="tiles">
        <ToolTile
          room={room}
          tool={{ kind: "infect" }}
          word={{ label: say("disease.infect"), help: say("disease.infect_help") }}
          art="health/sick"
        />
        <ToolTile
          room={room}
          tool={{ kind: "vaccinate" }}
          word={{ label: say("disease.vaccinate"), help: say("disease.vaccinate_help") }}
          art="tools/vaccinate"
        />
        <ul class="health-key">
          {room.mirror.tables.healths.slice(1).map(({ name, label, help }) => (
            <li key={name} title={help}>
              <Art name={`health/${name}`} />
              {label}
            </li>
          ))}
        </ul>
      </div>
      <Slider
        label={say("disease.share")}
        help={say("disease.share_help", { species: label })}
        unit="%"
        min={0}
        max={100}
        step={5}
        value={percent}
        onInput={setPercent}
      />
      <Button
        label={say("disease.vaccinate_share")}
        reason={reason}
        onClick={() => room.editor.once({ cmd: "vaccinate", species, share: percent / 100 })}
      />
    </Section>
  );
}

export function DiseaseSettings({ room, values }: { room: Room; values: number[] }) {
  const reason = room.mirror.rules.against("parameters");
  return (
    <Section title={say("disease.title")}>
      <div class="sliders">
        {room.mirror.tables.disease.map((row, i) => (
          <SettingSlider
            key={row.name}
            {...{ room, row, reason }}
            stops={row.name === "duration" ? stops.duration : undefined}
            value={values[i]}
            initial={row.initial}
            editOf={(value) => ({ cmd: "disease", [row.name]: value })}
          />
        ))}
      </div>
      <Button
        label={say("disease.remove")}
        reason={reason}
        onClick={() => room.editor.once({ cmd: "disease", on: false })}
      />
    </Section>
  );
}

/** Its button looks back to the moment of infection, and selects the one that gave it. */
export function CaseNote({ room: { mirror, selection, playback } }: { room: Room }) {
  const own = useWatch(mirror.framed, () => caseOf(mirror.scene.features.cases, selection.id ?? 0));
  const health = useWatch(mirror.framed, () => healthOf(selection.pose ?? {}));
  const word = mirror.tables.healths[health];
  if (!mirror.scene.settings.disease || !word || !(own || selection.pose)) return null;
  const goBack = (tick: number, id: number) => {
    void playback.review({ branch: mirror.playhead.branch, tick });
    selection.select(id);
  };
  const time = clockLabel(own?.tick ?? 0);
  const source = `${mirror.tables.species[own?.sourceSpecies ?? 0]?.label} ${own?.source}`;
  return (
    <div class="case">
      <b title={word.help}>
        {health > 0 && <Art name={`health/${word.name}`} />}
        {selection.pose && word.label}
      </b>
      {!own && health > 0 && forgetsCases(mirror.scene.features.cases) && (
        <p class="help">{say("disease.forgotten")}</p>
      )}
      {own && (
        <p class="help">
          {own.source ? say("disease.caught", { time, source }) : say("disease.first", { time })}
        </p>
      )}
      {own && (own.source > 0 || own.tick < mirror.playhead.tick) && (
        <Button
          icon="rewind"
          label={say("disease.go_back")}
          onClick={() => goBack(own.tick, own.source || own.animal)}
        />
      )}
    </div>
  );
}
