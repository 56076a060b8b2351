// One experiment: its progress, its plot and its table, and the ways to take it away.
import { useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import type { Experiment, ExperimentId } from "../net/experiments";
import type { Routes } from "../net/http";
import type { MeasureRow } from "../net/lab";
import { say } from "../sentences";
import { withUnit } from "../state/axis";
import {
  cautionsOf,
  type Dot,
  factorNamed,
  type Treatment,
  treatmentsOf,
  waitLabel,
} from "../state/experiment";
import { valueLabel } from "../state/labels";
import { rowsWithZones, zoneOf } from "../state/measure_rows";
import { figureLabel, meanLabel } from "../state/plot";
import { Poller } from "../state/poller";
import type { Room } from "../state/room";
import { translateMessage } from "../translation";
import type { Visit } from "../visit";
import { ExperimentPlot } from "./experiment_plot";
import { saveDownload, useTableFormat } from "./files";
import { usePolling, useTask } from "./hooks";
import { RunViewer } from "./run_viewer";
import { Button, Message, Select } from "./widgets";

const ASKING_MS = 200;
const SHARDS = 8;

export const isUnderWay = ({ state }: Pick<Experiment, "state">) =>
  state === "waiting" || state === "running";

/** Asks for the results that are new, for as long as more may come. */
function useExperiment(routes: Routes, id: ExperimentId) {
  const [experiment, setExperiment] = useState<Experiment | null>(null);
  const [failure, setFailure] = useState("");
  const [poller] = useState(() => new Poller(() => performance.now()));
  const ask = async () => {
    const known = experiment?.results ?? [];
    const news = await routes.experiment(id, known.length);
    setExperiment({ ...news, results: [...known, ...news.results] });
    setFailure("");
    return !isUnderWay(news);
  };
  usePolling(() =>
    poller.poll("results", ASKING_MS, () =>
      ask().catch((error: Error) => {
        setFailure(error.message);
        throw error;
      }),
    ),
  );
  return { experiment, failure };
}

interface ResultProps {
  visit: Visit;
  room: Room;
  pictures: Pictures;
  id: ExperimentId;
  rows: MeasureRow[];
}

export function ExperimentResult({
  visit,
  room: { mirror },
  pictures,
  id,
  rows: usual,
}: ResultProps) {
  const { routes } = visit;
  const { tables } = mirror;
  const { experiment, failure } = useExperiment(routes, id);
  const [view, setView] = useState<Pick<Experiment, "species" | "measure">>({});
  const [chosen, setChosen] = useState<number | null>(null);
  const [watched, setWatched] = useState<Dot | null>(null);
  const [listing, setListing] = useState(false);
  const [format, formats] = useTableFormat();
  const { error, run } = useTask();
  if (!experiment || usual.length === 0)
    return <p role="status">{failure || say("common.loading")}</p>;

  const { axes, results, done, runs, state, seconds = 0 } = experiment;
  const wanted = {
    species: experiment.species ?? axes[0]?.name.split(".")[0],
    measure: experiment.measure,
    ...view,
  };
  const present = tables.species.filter(({ name }) =>
    results.some(({ measures }) => measures[name]),
  );
  const kinds = present.length > 0 ? present : tables.species.filter(({ name }) => name);
  const species = kinds.find(({ name }) => name === wanted.species) ?? kinds[0];
  const zones = results.flatMap(({ measures }) =>
    Object.keys(measures[species.name] ?? {}).flatMap(zoneOf),
  );
  const rows = rowsWithZones(usual, tables, zones).filter(
    ({ name, uses }) =>
      !uses || name === wanted.measure || name in (results[0]?.measures[species.name] ?? {}),
  );
  const row = rows.find(({ name }) => name === wanted.measure) ?? rows[0];
  const treatments = treatmentsOf(experiment, species.name, row.name);
  const factors = axes.map(({ name }) => factorNamed(tables, name));
  const inWords = (values: number[]) =>
    factors.map(({ label, unit }, i) => `${label} ${valueLabel(values[i], unit)}`).join(", ");
  const buttons = ({ dots, values }: Treatment) =>
    dots.map((dot) => (
      <Button
        key={dot.run.run}
        label={figureLabel(dot.value, row)}
        detail={say("experiment.watch_run", {
          value: figureLabel(dot.value, row),
          values: inWords(values),
          seed: String(dot.run.seed),
        })}
        onClick={() => setWatched(dot)}
      />
    ));
  const actions = (
    <>
      <Button
        icon="download"
        label={say("experiment.table")}
        onClick={() => run(() => saveDownload(routes.experimentTable(id, format)))}
      />
      {formats}
    </>
  );
  return (
    <>
      <div class="row wrap">
        <Select
          label={say("experiment.species_to_plot")}
          bare
          options={kinds}
          value={species.name}
          onChoose={(name) => setView({ ...view, species: name })}
        />
        <Select
          label={say("experiment.measure_to_plot")}
          bare
          options={rows}
          value={row.name}
          onChoose={(name) => setView({ ...view, measure: name })}
        />
        {isUnderWay(experiment) && (
          <progress max={runs} value={done} aria-label={say("experiment.runs_done")} />
        )}
        <p class="help grow" role="status" aria-busy={isUnderWay(experiment)}>
          {isUnderWay(experiment)
            ? say("experiment.to_go", { done, runs, wait: waitLabel(seconds) })
            : state === "cancelled"
              ? say("experiment.cancelled_after_done", { done, runs })
              : axes.length === 2
                ? say("experiment.click_square_see")
                : say("experiment.click_dot_watch")}
        </p>
        {isUnderWay(experiment) && (experiment.yours || mirror.isTeacher) && (
          <Button
            label={say("common.cancel")}
            onClick={() => run(() => routes.cancelExperiment(id))}
          />
        )}
        {chosen !== null && (
          <div class="row wrap runs">
            <b>{say("experiment.watch_a_run")}</b>
            {buttons(treatments[chosen])}
          </div>
        )}
      </div>
      <Message level="error" text={error || failure || translateMessage(experiment.error ?? "")} />
      <p class="unseen">{cautionsOf(experiment, treatments).join(" ")}</p>

      <ExperimentPlot
        {...{ experiment, treatments, tables, species, row, chosen, actions }}
        onChoose={setChosen}
        onWatch={setWatched}
      />
      <details onToggle={(event) => setListing(event.currentTarget.open)}>
        <summary>{say("experiment.as_a_table")}</summary>
        {listing && (
          <table class="runs">
            <thead>
              <tr>
                {[
                  ...factors.map(withUnit),
                  say("experiment.mean"),
                  say("experiment.standard_deviation"),
                  say("experiment.runs_to_watch"),
                ].map((heading) => (
                  <th key={heading} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {treatments.map((treatment, i) => (
                <tr key={i}>
                  {treatment.values.map((value, axis) => (
                    <th key={axis} scope="row">
                      {value}
                    </th>
                  ))}
                  <td>{meanLabel(treatment.mean, row)}</td>
                  <td>{meanLabel(treatment.spread, row)}</td>
                  <td>
                    <div class="row wrap">{buttons(treatment)}</div>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </details>
      <details>
        <summary>{say("experiment.run_other_computers")}</summary>
        <Elsewhere
          command={experiment.command}
          shards={Math.min(SHARDS, runs)}
          onDownload={() => run(() => saveDownload(routes.experimentScenario(id)))}
        />
      </details>
      {watched && (
        <RunViewer
          {...{ visit, pictures, experiment, species, row }}
          dot={watched}
          treatment={inWords(watched.run.values)}
          onClose={() => setWatched(null)}
        />
      )}
    </>
  );
}

function Elsewhere({
  command,
  shards,
  onDownload,
}: {
  command: string;
  shards: number;
  onDownload(): void;
}) {
  const join = "awk 'NR == 1 || !/^seed,/'";
  const lines = {
    [say("experiment.on_one_computer")]: `${command} > runs.csv`,
    [say("experiment.with_gnu_parallel")]:
      `seq ${shards} | parallel --keep-order ${command} --threads 1 --shard {}/${shards} | ${join} > runs.csv`,
    [say("experiment.with_slurm")]:
      `sbatch --wait --array=1-${shards} --output=part-%a.csv --error=errors.txt --wrap '${command} --threads 1 --shard $SLURM_ARRAY_TASK_ID/${shards}' && ${join} part-?.csv > runs.csv`,
  };
  return (
    <div class="stack">
      <div class="row wrap">
        <Button icon="download" label={say("export.scenario")} onClick={onDownload} />
        <p class="help">{say("experiment.beside_file_each")}</p>
      </div>
      {Object.entries(lines).map(([label, line]) => (
        <p key={label}>
          <b>{label}</b>
          <code>{line}</code>
        </p>
      ))}
    </div>
  );
}
