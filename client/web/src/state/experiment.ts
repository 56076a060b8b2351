// An experiment as it is typed, and what its runs come to.
import { deviation, mean, sum } from "d3-array";
import { designer, stops } from "../../../../assets/controls.json";
import { numberText } from "../language";
import type { Experiment, ExperimentForm, Run } from "../net/experiments";
import type { Species } from "../net/protocol.gen";
import type { Scene } from "../net/scene";
import { hasSetting, isInvented, speciesNamed, type Tables } from "../net/species";
import type { Word } from "../net/tables";
import { say } from "../sentences";
import { clockLabel, clockRead } from "./lineage";

const SUGGESTED_VALUES = 5;
const SUGGESTED_COUNTS = [10, 20, 40, 80];
const REGROWTH = "foraging.regrowth";

/** Something that can be varied. */
export interface Factor {
  /** As a sweep has it: "sheep.view-angle". */
  name: string;
  label: string;
  unit: string;
  /** To start the form with. The first and the last are its limits, if it has `limits`. */
  suggested: number[];
  limits: boolean;
}

const GATE: Factor = {
  name: "gate.width",
  label: say("experiment.width_each_gate"),
  unit: "px",
  suggested: [15, 30, 60, 120],
  limits: false,
};

function spread({ min, max, step }: { min: number; max: number; step: number }) {
  const values = Array.from({ length: SUGGESTED_VALUES }, (_, i) => {
    const value = min + ((max - min) * i) / (SUGGESTED_VALUES - 1);
    return Number((i === 0 ? min : Math.round(value / step) * step).toPrecision(6));
  });
  return { suggested: [...new Set(values)], limits: true };
}

function heredityFactors(species: Species, { name, label: gene }: Word): Factor[] {
  return [
    {
      name: `${species}.${name}.spread`,
      label: say("genes.spread", { gene }),
      suggested: [0, 0.1, 0.2, 0.4],
    },
    {
      name: `${species}.${name}.mutation`,
      label: say("genes.mutation", { gene }),
      suggested: [0, 0.02, 0.05, 0.1],
    },
  ].map((it) => ({ ...it, unit: "", limits: false }));
}

function diseaseFactors(tables: Tables, species: Species): Factor[] {
  const own = tables.disease.map((row) => ({
    name: `disease.${row.name}`,
    label: `${say("disease.title")}: ${row.label}`,
    unit: row.unit,
    ...(row.unit ? { suggested: [5, 10, 20, 40], limits: false } : spread(row)),
  }));
  const shares = spread({ min: 0, max: 1, step: 0.05 });
  return [
    ...own,
    { name: `${species}.vaccinated`, label: say("disease.share"), unit: "", ...shares },
  ];
}

/** A species' own, and the world's. With a `scene`, only those that would make a difference. */
export function factorsOf(
  tables: Tables,
  species: Species,
  scene?: Pick<Scene, "settings" | "features">,
): Factor[] {
  const { foraging = true, newcomers = true } = scene?.settings ?? {};
  const own = speciesNamed(tables, species) ?? { traits: [] };
  const place = speciesNamed(tables, species)?.place ?? -1;
  const genes = tables.genes.filter((_, gene) => !scene || scene.settings.heredity[place]?.[gene]);
  const params = tables.params
    .filter(
      (row) => hasSetting(own, row) && (foraging || !row.foraging) && (newcomers || !row.newcomers),
    )
    .filter((row) => !row.inherited || genes.some(({ name }) => name === row.name))
    .map((row) => ({
      name: `${species}.${row.name}`,
      label: row.label,
      unit: row.unit,
      ...spread(row),
    }));
  const habitats = (tables.habitats ?? [])
    .filter((row) => hasSetting(own, row) && (!scene || row.name === "liking"))
    .flatMap((row) =>
      tables.biomes.map((biome) => ({
        name: `${species}.${biome.name}.${row.name}`,
        label: `${row.label}: ${biome.label}`,
        unit: "",
        ...spread(row),
      })),
    );
  const number = {
    name: `${species}.count`,
    label: say("experiment.number_placed"),
    unit: "animals",
    suggested: SUGGESTED_COUNTS,
    limits: false,
  };
  const [least, most] = designer.size;
  const size = {
    name: `${species}.size`,
    label: say("common.size"),
    unit: "px",
    ...spread({ min: least, max: most, step: 1 }),
    limits: false,
  };
  const regrowth = {
    name: REGROWTH,
    label: say("experiment.time_food_grow"),
    unit: "s",
    suggested: stops.regrowth.filter((_, i) => i % 2 === 0),
    limits: false,
  };
  return [
    ...genes.flatMap((gene) => heredityFactors(species, gene)),
    ...(scene?.settings.disease === null ? [] : diseaseFactors(tables, species)),
    ...params,
    ...(isInvented(own) ? [size] : []),
    number,
    ...habitats,
    ...(foraging ? [regrowth] : []),
    ...(scene?.features.fences.length === 0 ? [] : [GATE]),
  ];
}

/** With a label that says whose it is. */
export function factorNamed(tables: Tables, name: string): Pick<Factor, "label" | "unit"> {
  const [owner] = name.split(".");
  const { label = name, unit = "" } =
    factorsOf(tables, owner as Species).find((it) => it.name === name) ?? {};
  const species = tables.species.find((it) => it.name === owner);
  return { label: species ? `${species.label}: ${label}` : label, unit };
}

/** The form's fields, as they were typed. It is plain data, so that a lesson's draft can hold it. */
export interface ExperimentDraft {
  /** `species` is whose factors are on offer. */
  factors: { species: Species; name: string; values: string }[];
  species: Species;
  measure: string;
  duration: string;
  repeats: string;
}

export function factorDraft(
  species: Species,
  { name, suggested }: Factor,
): ExperimentDraft["factors"][0] {
  return { species, name, values: valuesText(suggested.join()) };
}

export function experimentDraft(form: ExperimentForm, species: Species): ExperimentDraft {
  const factors = form.vary.map((text) => {
    const [name, values = ""] = text.toLowerCase().replaceAll(" ", "").split("=");
    return {
      name,
      species:
        name === REGROWTH || name === GATE.name || name.startsWith("disease.")
          ? species
          : (name.split(".")[0] as Species),
      values: valuesText(values),
    };
  });
  return {
    factors,
    species: form.species ?? factors[0]?.species ?? species,
    measure: form.measure ?? "population",
    duration: clockLabel(form.ticks),
    repeats: String(form.seeds),
  };
}

const writesDecimalCommas = () => numberText(0.5).includes(",");

/** From the server's form, such as "0.5,1", to that of the language in use. */
function valuesText(values: string): string {
  const parts = values.split(",");
  return writesDecimalCommas() ? parts.join("; ").replaceAll(".", ",") : parts.join(", ");
}

/** Where semicolons or bare spaces part the numbers, a comma is a decimal one. In a language that writes them, so is a lone one. */
function valuesRead(typed: string): string {
  const isUsual = writesDecimalCommas() && !/,\d+,/.test(typed);
  const hasDecimalCommas = (isUsual || /;|\d\s+[-\d]/.test(typed)) && !/,\s/.test(typed);
  const text = hasDecimalCommas ? typed.replaceAll(",", ".") : typed;
  return text
    .replace(/\s*:\s*/g, ":")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .join(",");
}

/** Or else what must be mended first. The server checks the rest. */
export function experimentForm({
  factors,
  species,
  measure,
  duration,
  repeats,
}: ExperimentDraft): ExperimentForm | string {
  const ticks = clockRead(duration);
  const seeds = Number(repeats);
  if (factors.some(({ values }) => !valuesRead(values))) return say("experiment.give_some_values");
  if (!ticks) return say("experiment.give_length_run");
  if (!Number.isInteger(seeds) || seeds < 1) return say("experiment.give_whole_number");
  return {
    vary: factors.map(({ name, values }) => `${name}=${valuesRead(values)}`),
    ticks,
    seeds,
    species,
    measure,
  };
}

/** Such as "about 40 seconds". */
export function waitLabel(seconds: number): string {
  if (seconds >= 90) return say("experiment.about_minutes", { count: Math.round(seconds / 60) });
  const count = seconds < 10 ? Math.max(Math.round(seconds), 1) : 5 * Math.round(seconds / 5);
  return say("experiment.about_seconds", { count });
}

export interface Dot {
  run: Run;
  value: number;
}

/** The runs that have one mix of values. */
export interface Treatment {
  values: number[];
  /** Leaves out a run that is the same as another, or has no value for the measure. */
  dots: Dot[];
  /** How many were the same as another. */
  twins: number;
  mean: number | null;
  /** The sample's standard deviation. It takes two dots. */
  spread: number | null;
}

export function treatmentsOf(
  { axes, results }: Experiment,
  species: Species,
  measure: string,
): Treatment[] {
  const mixes = axes.reduce<number[][]>(
    (all, axis) => all.flatMap((mix) => axis.values.map((value) => [...mix, value])),
    [[]],
  );
  const dots = mixes.map((): Dot[] => []);
  const seen = new Set<string>();
  const twins = mixes.map(() => 0);
  for (const run of [...results].sort((a, b) => a.run - b.run)) {
    const value = run.measures[species]?.[measure] ?? null;
    const mix = run.run % mixes.length;
    // Chance that touched only another species makes this one's run no further evidence.
    const outcome = JSON.stringify([mix, run.measures[species]]);
    if (value === null) continue;
    if (seen.has(outcome)) twins[mix]++;
    else dots[mix].push({ run, value });
    seen.add(outcome);
  }
  return mixes.map((values, i) => {
    const outcomes = dots[i].map(({ value }) => value);
    return {
      values,
      dots: dots[i],
      twins: twins[i],
      mean: mean(outcomes) ?? null,
      spread: deviation(outcomes) ?? null,
    };
  });
}

/** Why the plot has fewer dots than there are runs, or why they are not wholly separate trials. */
export function cautionsOf(
  { results, shared_start, tick }: Experiment,
  treatments: Treatment[],
): string[] {
  const twins = sum(treatments, (it) => it.twins);
  const blank = results.length - twins - sum(treatments, ({ dots }) => dots.length);
  return [
    shared_start && say("experiment.every_run_starts", { time: clockLabel(tick) }),
    twins > 0 && say("experiment.twins_total_runs", { twins, total: results.length }),
    blank > 0 && say("experiment.blank_total_runs", { blank, total: results.length }),
  ].filter((text) => text !== false);
}
