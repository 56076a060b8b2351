// The Behaviour tab: the world's switches, and a slider for each setting that a species has.

import { useState } from "preact/hooks";
import { stops } from "../../../../assets/controls.json";
import { hasSetting } from "../net/species";
import { inSentence, say } from "../sentences";
import { geneNumber, genesInUse } from "../state/genes";
import type { Room } from "../state/room";
import { DiseaseSettings } from "./disease";
import { GeneSettings } from "./genes";
import { useSignals } from "./hooks";
import { notched, SettingSlider, useSliding } from "./setting_slider";
import { SpeciesChoice } from "./tool_tray";
import { Choice, Reason, Section, Slider, Switch } from "./widgets";

export function BehaviourTab({ room }: { room: Room }) {
  const { mirror, toolbox, editor, species: chosen } = room;
  const { tables, rules } = mirror;
  const species = chosen.name;
  // The last two put the edge mode back if a change to it is declined or refused.
  useSignals(toolbox.changed, mirror.settingsChanged, editor.changed, room.link.notices.changed);
  useSignals(mirror.tablesChanged);
  const { model, edge, foraging, newcomers, params, disease, heredity } = mirror.scene.settings;
  const noEdges = mirror.rules.against("edges");
  return (
    <>
      {disease && rules.showsSlider("disease") && <DiseaseSettings room={room} values={disease} />}
      {rules.shows("edges") && (
        <Section title={say("behaviour.edge_title")}>
          <Reason text={noEdges} />
          <Choice
            legend={say("behaviour.edge_mode")}
            deliberate
            disabled={noEdges !== ""}
            options={tables.edges}
            value={tables.edges[edge].name}
            onChoose={(mode) => editor.once({ cmd: "edge", mode })}
          />
          <p class="help">{tables.edges[edge].help}</p>
        </Section>
      )}
      {rules.showsSlider("newcomers") && (
        <div class="section">
          <Switch
            label={say("behaviour.newcomers")}
            help={say("behaviour.newcomers_help")}
            on={newcomers}
            disabled={mirror.rules.against("parameters") !== ""}
            onFlip={(on) => editor.once({ cmd: "newcomers", on })}
          />
        </div>
      )}
      {rules.showsSlider("foraging") && <Foraging room={room} />}
      {rules.shows("parameters", "species") && (
        <Section title={say("behaviour.title", { species: chosen.label })}>
          <Reason text={rules.againstChanging(chosen, rules.actionFor(chosen, { design: true }))} />
          <SpeciesChoice room={room} />
          {genesInUse(mirror).length > 0 && rules.showsSlider("inherit") && (
            <GeneSettings room={room} />
          )}
          {rules.showsSlider("habitat") && <Habitat room={room} />}
          <div class="sliders">
            {tables.params.map(
              (row, i) =>
                hasSetting(chosen, row) &&
                rules.showsSlider(row.name, rules.actionFor(chosen, row)) &&
                (foraging || !row.foraging) &&
                (newcomers || !row.newcomers) &&
                (!row.inherited || heredity[chosen.place]?.[geneNumber(mirror, row.name)]) && (
                  <SettingSlider
                    key={`${species} ${row.name}`}
                    {...{ room, row }}
                    initial={(row.defaults?.[model - 1] ?? row.initial)[chosen.origin] ?? row.min}
                    editOf={(value, reset) => ({
                      cmd: "set",
                      species,
                      param: row.name,
                      value,
                      reset,
                    })}
                    value={params[chosen.place]?.[i]}
                  />
                ),
            )}
          </div>
        </Section>
      )}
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
  return (
    <div class="section">
      <Switch
        label={say("behaviour.foraging_and_life_cycle")}
        help={say("behaviour.foraging_help")}
        on={foraging}
        disabled={disabled}
        onFlip={(on) => room.editor.once({ cmd: "foraging", on })}
      />
      {foraging && (
        <Slider
          label={say("behaviour.regrowth")}
          help={say("behaviour.regrowth_help")}
          {...notched(stops.regrowth, draft ?? regrowth, "s", slide)}
          disabled={disabled}
          onRelease={release}
        />
      )}
    </div>
  );
}

function Habitat({ room }: { room: Room }) {
  const { tables, scene } = room.mirror;
  const [biome, setBiome] = useState(0);
  const { name: species, label, origin, place } = room.species;
  const ground = tables.biomes[biome];
  return (
    <details class="habitat">
      <summary>{say("behaviour.habitat")}</summary>
      <div class="stack">
        <Choice
          legend={say("behaviour.biome")}
          options={tables.biomes.map(({ name, label }, i) => ({
            name: i,
            label,
            art: `tools/biome-${name}`,
          }))}
          value={biome}
          onChoose={setBiome}
        />
        <p class="help">
          {say("behaviour.habitat_help", {
            species: inSentence(label),
            biome: inSentence(ground.label),
          })}
        </p>
        <div class="sliders">
          {tables.habitats?.map((row, i) => {
            const initial = row.defaults[scene.settings.model - 1]?.[origin]?.[biome] ?? 0;
            return (
              hasSetting(room.species, row) && (
                <SettingSlider
                  key={`${species} ${ground.name} ${row.name}`}
                  {...{ room, row, initial }}
                  value={scene.settings.habitats[place]?.[i]?.[biome]}
                  editOf={(value) => ({
                    cmd: "habitat",
                    species,
                    biome: ground.name,
                    [row.name]: value,
                  })}
                />
              )
            );
          })}
        </div>
      </div>
    </details>
  );
}
