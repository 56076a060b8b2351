// The Measure tab: charts of the measures, what to draw on the map, and what to take home.

import { useMemo, useState } from "preact/hooks";
import { animalArt } from "../draw/art";
import type { Routes } from "../net/http";
import type { MeasureRow } from "../net/lab";
import type { Species } from "../net/protocol.gen";
import { isInvented } from "../net/species";
import { say } from "../sentences";
import { MOST_CHARTS } from "../state/lab";
import { branchLabel } from "../state/lineage";
import { rowsOnOffer } from "../state/measure_rows";
import { cssColour } from "../state/palette";
import { type Line, linesOf, sourceOf, speciesOnShow, USUAL_LINES } from "../state/plot";
import type { Room } from "../state/room";
import { Chart } from "./chart";
import { Exports } from "./exports";
import { Histograms } from "./genes";
import { usePolling, useSignals, useWatch } from "./hooks";
import { LargeChart } from "./large_chart";
import { RunUntil } from "./run_until";
import { Art, Button, Choice, Message, Section, Switch } from "./widgets";

/** Keeps the room's measures fresh, and gives the lines of its charts. */
export function useLines({ lab, mirror }: Room, routes: Routes): Line[] {
  const { choices, own, other, groups } = lab;
  useSignals(lab.chosen, lab.measured, mirror.timelineChanged, mirror.tablesChanged);
  const compare = useWatch(mirror.framed, () => lab.compare);
  useWatch(mirror.framed, () => mirror.populations.some(Boolean));
  usePolling(() => lab.poll(routes));
  return useMemo(
    () => linesOf(lab, mirror),
    [choices, own, other, groups, compare, mirror.timeline, mirror.tables],
  );
}

interface MeasureTabProps {
  room: Room;
  routes: Routes;
  onExperiments(): void;
  onFoodWeb(): void;
}

export function MeasureTab({ room, routes, onExperiments, onFoodWeb }: MeasureTabProps) {
  const { lab, mirror, playback } = room;
  const { choices } = lab;
  const lines = useLines(room, routes);
  const diseased = useWatch(mirror.settingsChanged, () => mirror.scene.settings.disease !== null);
  const empty = speciesOnShow(lab, mirror.tables).length === 0;
  return (
    <div class="measure-tab stack">
      <Message level="error" text={lab.failure} />
      <Histograms room={room} />
      {empty ? (
        <p class="help">{emptyAdvice(room)}</p>
      ) : (
        <Charts {...{ room, lines, onExperiments }} />
      )}
      {mirror.rules.keepsTime && (
        <RunUntil
          now={mirror.playhead.tick}
          onRun={(until, speed) => playback.runUntil(until, speed)}
        />
      )}

      {!(mirror.mayEdit && mirror.rules.shows("species")) &&
        mirror.tables.listed.some(isInvented) && (
          <Button icon="web" label={say("web.title")} onClick={onFoodWeb} />
        )}
      <Compare room={room} />
      <Section title={say("common.on_the_map")}>
        <Switch
          label={say("measure.trails")}
          help={say("measure.trails_help")}
          on={choices.trails}
          onFlip={(trails) => lab.choose({ trails })}
        />
        <Switch
          label={say("measure.density")}
          help={say("measure.density_help")}
          on={choices.density}
          onFlip={(density) => lab.choose({ density })}
        />
        {diseased && (
          <Switch
            label={say("disease.contacts")}
            help={say("disease.contacts_help")}
            on={choices.contacts}
            onFlip={(contacts) => lab.choose({ contacts })}
          />
        )}
        <ScentChoice room={room} />
      </Section>
      <Exports {...{ room, routes }} />
    </div>
  );
}

function ScentChoice({ room: { lab, mirror } }: { room: Room }) {
  const nests = useWatch(mirror.framed, () =>
    mirror.scene.features.sites.some(({ kind }) => kind === "nest"),
  );
  if (!nests) return null;
  return (
    <>
      <b>{say("scent.title")}</b>
      <Choice
        legend={say("scent.title")}
        options={[
          { name: "both", label: say("scent.both") },
          { name: "food", label: say("scent.food") },
          { name: "home", label: say("scent.home") },
          { name: "none", label: say("scent.none") },
        ]}
        value={lab.choices.scent}
        onChoose={(scent) => lab.choose({ scent })}
      />
      <p class="help">{say("scent.help")}</p>
    </>
  );
}

function emptyAdvice({ lab, mirror, game }: Room): string {
  const ofGroups = lab.compare === "groups";
  if (!(ofGroups ? lab.groups : lab.own)) return say("common.loading");
  if (ofGroups && lab.groups?.length === 0) return say("measure.room_no_groups");
  if (game.plan) return say("game.waiting");
  if (!ofGroups && mirror.populations.some(Boolean)) return say("measure.press_play");
  return mirror.mayEdit && !ofGroups ? say("measure.add_animals") : say("measure.no_animals");
}

function Charts({
  room,
  lines,
  onExperiments,
}: {
  room: Room;
  lines: Line[];
  onExperiments(): void;
}) {
  const { lab, mirror } = room;
  const { charts, shown } = lab.choices;
  const [large, setLarge] = useState<MeasureRow | null>(null);
  const ofGroups = lab.compare === "groups";
  const own = ofGroups ? null : lab.own;
  const rows = rowsOnOffer((own ?? lines[0]?.measures)?.measures ?? [], mirror.tables, charts);
  const rowOf = (measure: string) => rows.find(({ name }) => name === measure) ?? rows[0];
  const isOn = (name: Species) => lines.some(({ species }) => species === name);
  const flip = (name: Species) => {
    if (ofGroups) lab.choose({ groupSpecies: name });
    else lab.choose({ shown: { ...shown, [name]: !isOn(name) } });
  };
  const kinds = speciesOnShow(lab, mirror.tables);
  const many = kinds.length > USUAL_LINES;
  const clear = () =>
    lab.choose({ shown: Object.fromEntries(kinds.map(({ name }) => [name, false])) });
  const add = () => {
    const fresh = rows.find(({ name }) => !charts.includes(name)) ?? rows[0];
    lab.choose({ charts: [...charts, fresh.name] });
  };
  const chips = (
    <fieldset class={many ? "chips many" : "chips"}>
      <legend class="unseen">{say("measure.species_charts")}</legend>
      {many && !ofGroups && <Button label={say("measure.none")} onClick={clear} />}
      {kinds.map((row) => (
        <button
          key={row.name}
          type="button"
          class="chip"
          style={{ "--colour": cssColour(row.colour) }}
          aria-pressed={isOn(row.name)}
          onClick={() => flip(row.name)}
        >
          {isInvented(row) && <Art name={animalArt(row)} />}
          <bdi>{row.label}</bdi>
        </button>
      ))}
    </fieldset>
  );
  const { room: name } = mirror.welcome;
  const source = ofGroups
    ? { label: say("measure.groups_name", { name }), name: `${name}-groups` }
    : sourceOf(mirror);
  return (
    <>
      <div class="row wrap">
        <div class="chip-row">{chips}</div>
        {mirror.mayEdit && mirror.rules.shows("experiments") && (
          <Button icon="dots" label={say("measure.experiments")} onClick={onExperiments} />
        )}
      </div>{" "}
      {large && (
        <LargeChart
          tables={mirror.tables}
          row={large}
          {...{ lines, source }}
          onClose={() => setLarge(null)}
        >
          {chips}
        </LargeChart>
      )}
      <div class="charts">
        {charts.map((measure, i) => (
          <Chart
            key={i}
            {...{ room, rows, lines, own }}
            row={rowOf(measure)}
            onEnlarge={() => setLarge(rowOf(measure))}
            onChoose={(name) =>
              lab.choose({ charts: charts.map((old, j) => (j === i ? name : old)) })
            }
            onRemove={() => lab.choose({ charts: charts.filter((_, j) => j !== i) })}
          />
        ))}
      </div>
      {!mirror.rules.limited && (
        <Button
          icon="plus"
          label={say("measure.add_a_chart")}
          reason={
            charts.length < MOST_CHARTS ? "" : say("measure.there_room_most", { most: MOST_CHARTS })
          }
          onClick={add}
        />
      )}
    </>
  );
}

function Compare({ room: { lab, mirror } }: { room: Room }) {
  const others = mirror.timeline.branches.filter(({ id }) => id !== mirror.playhead.branch);
  const choose = (value: string) =>
    lab.choose({ compare: value === "groups" ? value : Number(value) || null });
  const help =
    lab.compare === "groups"
      ? say("measure.each_group_line")
      : others.length > 0
        ? say("measure.other_branch_dashed")
        : say("measure.rewind_change_something");
  return (
    <Section title={say("measure.compare")}>
      <select
        aria-label={say("measure.compare_with")}
        value={String(lab.compare ?? "")}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="">{say("measure.nothing")}</option>
        {others.map((branch) => (
          <option key={branch.id} value={branch.id}>
            {branchLabel(branch)}
          </option>
        ))}
        {mirror.holdsKey && <option value="groups">{say("measure.all_the_groups")}</option>}
      </select>
      <p class="help">{help}</p>
    </Section>
  );
}
