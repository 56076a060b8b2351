// A chart opened large, for a projector or a report.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp, mix } from "../maths";
import type { MeasureRow } from "../net/lab";
import type { Species } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import type { Tables } from "../net/species";
import { say } from "../sentences";
import { measureAxis, timeAxis } from "../state/axis";
import { clockLabel } from "../state/lineage";
import { rowsOnOffer } from "../state/measure_rows";
import {
  dwarfedSpecies,
  type Line,
  lineMean,
  lineValues,
  meanLabel,
  spanOf,
  tableOf,
} from "../state/plot";
import { ClockField } from "./clock_field";
import { DataTable } from "./data_table";
import { Dialog } from "./dialog";
import { Figure, type LegendEntry, pathOf, type Scales } from "./figure";
import { Button, Select } from "./widgets";

const BAND = "#fdeed3";

type Span = [number, number];

interface LargeChartProps {
  tables: Tables;
  lines: Line[];
  /** To start with. */
  row: MeasureRow;
  /** Whose it is, for the line under the title and for a file's name. */
  source: { label: string; name: string };
  /** Controls that choose the lines. */
  children?: ComponentChildren;
  onClose(): void;
}

export function LargeChart({
  tables,
  lines: all,
  row: first,
  source,
  children,
  onClose,
}: LargeChartProps) {
  const rows = rowsOnOffer(all[0]?.measures.measures ?? [first], tables, [first.name]);
  const [measure, setMeasure] = useState(first.name);
  const [across, setAcross] = useState(""); // A measure, in place of time,
  const [whose, setWhose] = useState<Species | "">(""); // and of which species, if not each line's own.
  const [chosenSecond, setSecond] = useState<Species | "">();
  const [span, setSpan] = useState<Span | null>(null);
  const dragged = useRef<number | null>(null);

  const row = rows.find(({ name }) => name === measure) ?? first;
  const xRow = rows.find(({ name }) => name === across);
  const species = tables.species.filter(({ name }) => all.some((line) => line.species === name));
  const labelOf = (wanted: Species | "") => species.find(({ name }) => name === wanted)?.label;
  const lines = all.filter((line) => across !== measure || line.species !== whose);
  const others = species.filter(({ name }) => lines.some((line) => line.species === name));
  const wanted = chosenSecond ?? dwarfedSpecies(lines, measure);
  const second = others.length > 1 ? others.find(({ name }) => name === wanted) : undefined;
  const isSecond = (line: Line) => line.species === second?.name;
  const whole: Span =
    all.length > 0 ? spanOf(all.map(({ measures }) => measures)) : [0, TICKS_PER_SECOND];

  const xValues = (line: Line) =>
    xRow ? lineValues({ ...line, species: whose || line.species }, across) : line.measures.ticks;
  const yAxis = (own: Line[]) => {
    const names = new Set(own.map((line) => line.species));
    const only = (second || xRow) && names.size === 1 ? labelOf([...names][0]) : "";
    return measureAxis(
      row,
      own.flatMap((line) => lineValues(line, measure)),
      only,
    );
  };
  const x = xRow ? measureAxis(xRow, lines.flatMap(xValues), labelOf(whose)) : timeAxis(whole);
  const y = yAxis(lines.filter((line) => !isSecond(line)));
  const right = second && yAxis(lines.filter(isSecond));

  const legend = lines.map((line): LegendEntry => {
    const name = isSecond(line) ? say("chart.name_right_axis", { name: line.label }) : line.label;
    const label = span
      ? say("chart.name_mean_mean", { name, mean: meanLabel(lineMean(line, measure, span), row) })
      : name;
    return { label, colour: line.colour, shape: line.dashed ? "dashed" : "line" };
  });
  const spanText =
    span && say("chart.span", { from: clockLabel(span[0]), to: clockLabel(span[1]) });
  if (spanText && !xRow) legend.push({ label: spanText, colour: BAND, shape: "patch" });

  const tickUnder = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return (
      TICKS_PER_SECOND *
      Math.round(mix(...whole, clamp((clientX - left) / width, 0, 1)) / TICKS_PER_SECOND)
    );
  };
  const choose = (a: number, b: number) => setSpan([Math.min(a, b), Math.max(a, b)]);
  const drawLine = (line: Line, scales: Scales) => {
    const height = (value: number) => scales.y(value, isSecond(line) ? right : y);
    const xs = xValues(line);
    const points = lineValues(line, measure).map((value, i): [number, number] | null => {
      const [at, tick] = [xs[i], line.measures.ticks[i]];
      const isOut = xRow && span && (tick < span[0] || tick > span[1]);
      return value === null || at === null || isOut ? null : [scales.x(at), height(value)];
    });
    const mean = span && !xRow ? lineMean(line, measure, span) : null;
    const end = xRow && points.filter((point) => point !== null).at(-1);
    return (
      <g
        key={line.label}
        stroke={line.colour}
        fill="none"
        stroke-linecap="round"
        stroke-linejoin="round"
      >
        <path
          d={pathOf(points)}
          stroke-width={2.5}
          stroke-dasharray={line.dashed ? "7 6" : undefined}
        />
        {span && mean !== null && (
          <path
            d={pathOf(span.map((tick) => [scales.x(clamp(tick, ...whole)), height(mean)]))}
            stroke-width={2}
            stroke-dasharray="1 5"
          />
        )}
        {end && <circle cx={end[0]} cy={end[1]} r={5} fill={line.colour} />}
      </g>
    );
  };
  const draw = (scales: Scales) => {
    const { left, right: far, top, bottom } = scales.area;
    const [from, to] = (span ?? whole).map((tick) => scales.x(clamp(tick, ...whole)));
    const upright = { y: top, height: bottom - top };
    return (
      <>
        {span && !xRow && (
          <rect {...upright} x={from} width={to - from} fill={BAND} fill-opacity={0.75} />
        )}
        {lines.map((line) => drawLine(line, scales))}
        {!xRow && (
          <rect
            {...upright}
            class="brush"
            x={left}
            width={far - left}
            fill="none"
            pointer-events="all"
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              dragged.current = tickUnder(event);
            }}
            onPointerMove={(event) =>
              event.buttons > 0 &&
              dragged.current !== null &&
              dragged.current !== tickUnder(event) &&
              choose(dragged.current, tickUnder(event))
            }
            onPointerUp={() => {
              dragged.current = null;
            }}
          />
        )}
      </>
    );
  };

  const named = ({ label }: MeasureRow, of: Species | "") =>
    of ? `${labelOf(of)}: ${label}` : label;
  const [from, to] = span ?? whole;
  const time = xRow
    ? `, ${say("chart.span", { from: clockLabel(from), to: clockLabel(to) })}. ${say("chart.dot_end")}`
    : "";
  return (
    <Dialog title={say("chart.large_chart")} width="full" onClose={onClose}>
      <div class="large-chart">
        <Figure
          title={
            xRow
              ? say("chart.against", {
                  up: named(row, whose && others.length === 1 ? others[0].name : ""),
                  along: named(xRow, whose),
                })
              : say("chart.name_over_time", { name: row.label })
          }
          notes={[source.label + time]}
          name={`${source.name}-${measure}`}
          {...{ legend, x, y, draw }}
          second={right}
        />
        <div class="stack">
          {children}
          <Select
            label={say("chart.up_the_side")}
            options={rows}
            value={measure}
            onChoose={setMeasure}
          />
          <Select
            label={say("chart.along_the_bottom")}
            options={[{ name: "", label: say("chart.time") }, ...rows]}
            value={across}
            onChoose={(name) => {
              setAcross(name);
              setWhose(name === measure && species.length > 1 ? species[0].name : "");
            }}
          />
          {xRow && species.length > 1 && (
            <Select<Species | "">
              label={say("chart.whose")}
              options={[{ name: "", label: say("chart.each_species_own") }, ...species]}
              value={whose}
              onChoose={setWhose}
            />
          )}
          {others.length > 1 && (
            <Select<Species | "">
              label={say("chart.second_axis")}
              options={[{ name: "", label: say("chart.nothing") }, ...others]}
              value={second?.name ?? ""}
              onChoose={setSecond}
            />
          )}
          <div class="row fields">
            <ClockField
              label={say("chart.mean_from")}
              tick={from}
              onTick={(tick) => choose(tick, to)}
            />
            <ClockField label={say("chart.to")} tick={to} onTick={(tick) => choose(from, tick)} />
          </div>
          {span ? (
            <Button label={say("chart.clear_the_span")} onClick={() => setSpan(null)} />
          ) : (
            !xRow && <p class="help">{say("chart.or_drag_across")}</p>
          )}
          {[...new Set([row, xRow ?? row])].map((each) => (
            <DataTable
              key={each.name}
              caption={each.label}
              rows={() => tableOf(all, each, [from, to])}
            />
          ))}
        </div>
      </div>
    </Dialog>
  );
}
