// One run of an experiment, watched privately, with its timeline and its chart.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import type { Experiment } from "../net/experiments";
import { Routes } from "../net/http";
import type { MeasureRow } from "../net/lab";
import { Refused } from "../net/request";
import type { SpeciesRow } from "../net/species";
import { say } from "../sentences";
import type { Dot } from "../state/experiment";
import { clockLabel } from "../state/lineage";
import { figureLabel } from "../state/plot";
import { Poller } from "../state/poller";
import type { Room } from "../state/room";
import type { Visit } from "../visit";
import { AnimalCard } from "./animal_card";
import { Chart } from "./chart";
import { Dialog } from "./dialog";
import { useWatching } from "./group_views";
import { usePolling } from "./hooks";
import { LargeChart } from "./large_chart";
import { MapCanvas } from "./map_canvas";
import { ZoomControls } from "./map_controls";
import { useLines } from "./measure_tab";
import { MediaBar } from "./media_bar";
import { Button, Message } from "./widgets";

const ASKING_MS = 200;

interface RunViewerProps {
  visit: Visit;
  pictures: Pictures;
  experiment: Experiment;
  dot: Dot;
  /** The run's values, in words. */
  treatment: string;
  species: SpeciesRow;
  row: MeasureRow;
  onClose(): void;
}

export function RunViewer(props: RunViewerProps) {
  const {
    visit: { routes, address },
    experiment,
    dot,
    treatment,
    onClose,
  } = props;
  const [replay, setReplay] = useState("");
  const [error, setError] = useState("");
  const [poller] = useState(() => new Poller(() => performance.now()));
  usePolling(() =>
    poller.poll("replay", ASKING_MS, async () => {
      const name = await routes.replay(experiment, dot.run.run).catch((failure: Error) => {
        setError(failure.message);
        if (failure instanceof Refused && !failure.passing) return "";
        throw failure;
      });
      if (name !== "") setError("");
      setReplay(name ?? "");
      return name !== undefined;
    }),
  );
  const { room, status } = useWatching({ ...address, room: replay, key: "" }, replay !== "");
  useLayoutEffect(
    () => room?.mirror.relabel(props.visit.session.room?.mirror.labels ?? {}),
    [room],
  );
  return (
    <Dialog
      title={[treatment, seedLabel(dot.run.seed)].filter(Boolean).join(", ")}
      width="full"
      onClose={onClose}
    >
      <Message level="error" text={error} />
      {!error && status && (
        <p role="status">{replay ? status : say("experiment.running_again_record")}</p>
      )}
      {room && <Replay {...props} room={room} />}
    </Dialog>
  );
}

function Replay({
  visit: { address },
  room,
  pictures,
  experiment,
  dot,
  treatment,
  species,
  row: first,
}: RunViewerProps & { room: Room }) {
  const { mirror, playback, link } = room;
  const routes = useMemo(() => new Routes(address.root), []);
  const [measure, setMeasure] = useState(first.name);
  const [large, setLarge] = useState(false);
  const lines = useLines(room, routes);
  usePolling(() => room.inspector.poll(routes));
  const again = () => link.send({ cmd: "review", tick: playback.first, speed: 1 });
  useEffect(() => void again(), []);
  const { own } = room.lab;
  const rows = own?.measures ?? [];
  const row = rows.find(({ name }) => name === measure) ?? first;
  const source = {
    label: `${treatment || say("experiment.one_run")}, ${seedLabel(dot.run.seed)}. ${say("chart.source", { room: experiment.room, branch: experiment.branch })}`,
    name: `${experiment.room}-branch-${experiment.branch}-experiment-${experiment.id}-run-${dot.run.run}`,
  };
  return (
    <div class="replay">
      <div class="view">
        <MapCanvas {...{ room, pictures }} />
        <ZoomControls room={room} />
      </div>
      <div class="stack">
        <p>
          {say("experiment.ends_at", { time: clockLabel(experiment.tick + experiment.ticks) })}{" "}
          <b>{`${species.label}: ${first.label} ${figureLabel(dot.value, first)}`}</b>
        </p>
        {own && lines.length > 0 && (
          <Chart
            {...{ room, rows, row, lines, own }}
            onChoose={setMeasure}
            onEnlarge={() => setLarge(true)}
          />
        )}
        <Button icon="reset" label={say("experiment.watch_again")} onClick={again} />
        <AnimalCard room={room} />
      </div>
      <MediaBar room={room} />
      {large && (
        <LargeChart
          tables={mirror.tables}
          {...{ row, lines, source }}
          onClose={() => setLarge(false)}
        />
      )}
    </div>
  );
}

function seedLabel(seed: number | string): string {
  return say("experiment.seed_seed", { seed: String(seed) });
}
