// The fields that say what an experiment is: for running one, and for a lesson's step.
import { useEffect, useState } from "preact/hooks";
import type { Routes } from "../net/http";
import type { MeasureRow } from "../net/lab";
import type { Species } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { type ExperimentDraft, type Factor, factorDraft, factorsOf } from "../state/experiment";
import { valueLabel } from "../state/labels";
import { clockLabel } from "../state/lineage";
import { rowsInUse, rowsOnOffer, rowsWithZones } from "../state/measure_rows";
import type { Room } from "../state/room";
import { useWatch } from "./hooks";
import { Button, Field, Select } from "./widgets";

const MOST_FACTORS = 2;
const FIRST_FACTOR = "view-angle";

/** What can be measured, in any world. It is empty until the server has said, or if it cannot. */
export function useMeasureRows(routes: Routes, { mirror }: Room, owner?: number): MeasureRow[] {
  const { room, lesson } = mirror.welcome;
  const [rows, setRows] = useState<MeasureRow[]>([]);
  useEffect(() => {
    let timer = 0;
    const ask = () =>
      routes.measures(room, { from: 0, to: 0, owner, all: true }).then(
        ({ measures }) => setRows(measures),
        () => {
          timer = window.setTimeout(ask, 3000);
        },
      );
    void ask();
    return () => clearTimeout(timer);
  }, [room]);
  const zones = useWatch(mirror.framed, () => mirror.scene.features.zones).map(({ name }) => name);
  const { tables } = mirror;
  return rowsWithZones(rowsOnOffer(rows, tables, lesson?.measures ?? []), tables, zones);
}

/** Those that are in the world first. */
function speciesOf({ mirror: { tables, populations } }: Room) {
  const present = tables.listed.filter(({ place }) => populations[place] > 0);
  return [...new Set([...present, ...(tables.listed.length > 0 ? tables.listed : tables.species)])];
}

function offered({ mirror }: Room, species: Species): Factor[] {
  return factorsOf(mirror.tables, species, mirror.scene);
}

export function firstDraft(room: Room): ExperimentDraft {
  const [{ name: species }] = speciesOf(room);
  const factors = offered(room, species);
  const factor = factors.find(({ name }) => name === `${species}.${FIRST_FACTOR}`) ?? factors[0];
  const measure = room.mirror.welcome.lesson?.measures?.[0] ?? "herds";
  return {
    factors: [factorDraft(species, factor)],
    species,
    measure,
    duration: clockLabel(60 * TICKS_PER_SECOND),
    repeats: "10",
  };
}

interface FieldsProps {
  room: Room;
  rows: MeasureRow[];
  draft: ExperimentDraft;
  onChange(draft: ExperimentDraft): void;
}

function FactorFields({ room, draft, place, onChange }: FieldsProps & { place: number }) {
  const factor = draft.factors[place];
  const change = (...to: ExperimentDraft["factors"]) =>
    onChange({ ...draft, factors: draft.factors.flatMap((it) => (it === factor ? to : it)) });
  const known = factorsOf(room.mirror.tables, factor.species).find(
    ({ name }) => name === factor.name,
  );
  const options = offered(room, factor.species);
  if (known && !options.some(({ name }) => name === known.name)) options.push(known);
  const choose = (species: Species, name: string) => {
    const all = offered(room, species);
    change(factorDraft(species, all.find((it) => it.name === name) ?? all[0]));
  };
  const valuesLabel = known?.limits
    ? say("experiment.values_between", {
        least: valueLabel(known.suggested[0], ""),
        most: valueLabel(known.suggested.at(-1) ?? 0, known.unit),
      })
    : say(factor.name.endsWith(".count") ? "experiment.values_of_batches" : "experiment.values");
  return (
    <fieldset class="factor">
      <legend>{place === 0 ? say("experiment.vary") : say("experiment.and_vary")}</legend>
      <div class="row">
        <Select
          label={say("experiment.whose")}
          bare
          options={speciesOf(room)}
          value={factor.species}
          onChoose={(species) => choose(species, factor.name.replace(factor.species, species))}
        />
        <Select
          label={say("experiment.what")}
          bare
          options={options}
          value={factor.name}
          onChoose={(name) => choose(factor.species, name)}
        />
        {place > 0 && (
          <Button
            look="icon"
            icon="close"
            label={say("experiment.vary_only_one")}
            onClick={() => change()}
          />
        )}
      </div>
      <Field
        label={valuesLabel}
        value={factor.values}
        most={400}
        onInput={(values) => change({ ...factor, values })}
      />
    </fieldset>
  );
}

export function ExperimentFields(props: FieldsProps) {
  const { room, rows, draft, onChange } = props;
  const change = (part: Partial<ExperimentDraft>) => onChange({ ...draft, ...part });
  const addFactor = () => {
    const { species = draft.species, name } = draft.factors[0] ?? {};
    const [other] = offered(room, species).filter((it) => it.name !== name);
    change({ factors: [...draft.factors, factorDraft(species, other)] });
  };
  return (
    <>
      {draft.factors.map((_, place) => (
        <FactorFields key={place} {...props} place={place} />
      ))}
      {draft.factors.length < MOST_FACTORS && (
        <Button icon="plus" label={say("experiment.vary_another_thing")} onClick={addFactor} />
      )}
      <fieldset class="factor">
        <legend>{say("experiment.measure_end_each")}</legend>
        <div class="row">
          <Select
            label={say("experiment.whose")}
            bare
            options={speciesOf(room)}
            value={draft.species}
            onChoose={(species) => change({ species })}
          />
          <Select
            label={say("experiment.what")}
            bare
            options={rowsInUse(rows, room.mirror, draft.measure)}
            value={draft.measure}
            onChoose={(measure) => change({ measure })}
          />
        </div>
      </fieldset>
      <div class="row fields">
        <Field
          label={say("experiment.length_run")}
          value={draft.duration}
          most={8}
          onInput={(duration) => change({ duration })}
        />
        <Field
          label={say("experiment.repeats")}
          value={draft.repeats}
          most={4}
          onInput={(repeats) => change({ repeats })}
        />
      </div>
    </>
  );
}
