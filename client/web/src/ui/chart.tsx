// One chart of the Measure tab: its measure, its graph with the playhead and edits, and its figures.

import { useId, useMemo, useState } from "preact/hooks";
import { clamp, mix } from "../maths";
import type { MeasureRow, Measures } from "../net/lab";
import { say } from "../sentences";
import { branchLabel, clockLabel, lineageLayout } from "../state/lineage";
import {
  commonTick,
  figureLabel,
  type Line,
  lineSummary,
  lineValueAt,
  marksOf,
  spanOf,
} from "../state/plot";
import type { Room } from "../state/room";
import { Graph } from "./graph";
import { useSignals } from "./hooks";
import { scrubByKey } from "./scrubber";
import { Button } from "./widgets";

interface ChartProps {
  room: Room;
  rows: MeasureRow[];
  row: MeasureRow;
  lines: Line[];
  /** The branch in view. Null in a chart of other rooms, whose time is not this room's. */
  own: Measures | null;
  onChoose(name: string): void;
  onEnlarge(): void;
  /** Without this, it stays. */
  onRemove?(): void;
}

export function Chart({ room, rows, row, lines, own, onChoose, onEnlarge, onRemove }: ChartProps) {
  const { mirror, playback, lab } = room;
  useSignals(mirror.framed, playback.changed);
  const id = useId();
  const [hovered, setHovered] = useState<number | null>(null);
  const span = spanOf([...(own ? [own] : []), ...lines.map(({ measures }) => measures)]);
  const [start, end] = span;
  const summary = useMemo(
    () => lines.map((line) => lineSummary(line, row)).join(" "),
    [lines, row],
  );
  const marks = useMemo(() => marksOf(own?.edits ?? [], span), [own, start, end]);

  const at = (tick: number) => ({ left: `${100 * clamp((tick - start) / (end - start), 0, 1)}%` });
  const tickUnder = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return mix(start, end, clamp((clientX - left) / width, 0, 1));
  };
  const hovering = {
    onPointerMove: (event: PointerEvent) =>
      setHovered(event.pointerType === "mouse" ? tickUnder(event) : null),
    onPointerLeave: () => setHovered(null),
  };
  const all = lines.map(({ measures }) => measures);
  const wanted = Math.min(playback.tick, own?.head ?? end);
  const readings = hovered === null && own ? lab.readingsAt(wanted) : [];
  const tick = readings[0]?.ticks[0] ?? commonTick(all, hovered ?? wanted);
  const latest = !own && hovered === null; // Each group's clock is its own.
  const figures = lines.map((line) => {
    const its = latest ? (line.measures.ticks.at(-1) ?? 0) : tick;
    const text = figureLabel(lineValueAt(line, row.name, its, readings), row);
    return {
      ...line,
      text: latest ? say("chart.value_at", { value: text, time: clockLabel(its) }) : text,
    };
  });
  const when = latest ? say("chart.latest") : say("chart.at", { time: clockLabel(tick) });
  const fork = lineageLayout(mirror.timeline, mirror.playhead).lanes.find(
    ({ branch }) => branch.id === lab.compare,
  );
  return (
    <section class="chart" aria-label={row.label}>
      <div class="row">
        <select
          aria-label={say("room.measure")}
          value={row.name}
          onChange={(event) => onChoose(event.currentTarget.value)}
        >
          {(mirror.rules.limited ? [row] : rows).map(({ name, label, unit }) => (
            <option key={name} value={name}>{`${label} (${unit || say("measure.0_to_1")})`}</option>
          ))}
        </select>
        <Button
          look="icon"
          icon="fit"
          label={say("chart.open_name_large", { name: row.label })}
          onClick={onEnlarge}
        />
        {onRemove && !mirror.rules.limited && (
          <Button
            look="icon"
            icon="close"
            label={say("measure.remove_chart", { measure: row.label })}
            onClick={onRemove}
          />
        )}
      </div>
      <p class="help">{row.help}</p>
      <Graph {...{ row, lines, span }}>
        {own && <div class="future" style={at(playback.tick)} />}
        {fork && (
          <div class="fork" style={at(fork.from)}>
            <span>{say("chart.fork")}</span>
          </div>
        )}
        {hovered !== null && <div class="hovered" style={at(hovered)} />}
        {own ? (
          <div
            class="touch"
            role="slider"
            tabIndex={0}
            aria-label={say("chart.time_in", { measure: row.label })}
            aria-describedby={id}
            aria-valuemin={start}
            aria-valuemax={Math.max(end, playback.tick)}
            aria-valuenow={playback.tick}
            aria-valuetext={`${when}: ${figures.map(({ label, text }) => `${label} ${text}`).join(", ")}`}
            onClick={(event) => playback.scrub(tickUnder(event))}
            onKeyDown={(event) => scrubByKey(event, room)}
            {...hovering}
          />
        ) : (
          <div class="touch" role="img" aria-labelledby={id} {...hovering} />
        )}
        {marks.map(({ tick, name }) => (
          <span
            key={tick}
            class="edit-mark"
            role="img"
            aria-label={name}
            title={name}
            style={at(tick)}
          />
        ))}
      </Graph>
      <p id={id} hidden>
        {summary}
      </p>
      <ul class={fork ? "figures paired" : "figures"}>
        <li class="when">
          {when}
          {fork && (
            <bdi>{`. ${say("chart.dashed_branch", { branch: branchLabel(fork.branch) })}`}</bdi>
          )}
        </li>
        {figures.map(({ label, colour, dashed, text }) => (
          <li key={label} class={dashed ? "dashed" : undefined} title={label}>
            <span class="stroke" style={{ "--colour": colour }} />
            <bdi class={dashed ? "unseen" : undefined}>{label}</bdi> <b>{text}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
