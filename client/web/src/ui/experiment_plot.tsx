// An experiment's runs as a picture: dots with their mean and spread, or a heat map for two factors.
import { extent, range } from "d3-array";
import type { ComponentChildren } from "preact";
import { listText } from "../language";
import { mix } from "../maths";
import type { Experiment } from "../net/experiments";
import type { MeasureRow } from "../net/lab";
import type { SpeciesRow, Tables } from "../net/species";
import { say } from "../sentences";
import { measureAxis, placesAxis, valuesAxis, withUnit } from "../state/axis";
import { cautionsOf, type Dot, factorNamed, type Treatment } from "../state/experiment";
import { clockLabel } from "../state/lineage";
import { cssColour } from "../state/palette";
import { figureLabel, meanLabel } from "../state/plot";
import { Figure, INK, type LegendEntry, pathOf, type Scales } from "./figure";

const WIDEST_SWARM = 64; // The dots of one value lie side by side, so that equal ones all show.
const SHADES = 5; // In a heat map's legend.
const PALE = [255, 247, 214];
const DARK = [24, 70, 120];
const WHITE_INK_FROM = 0.62; // Of the way to the darkest shade.

export interface PlotProps {
  experiment: Experiment;
  treatments: Treatment[];
  tables: Tables;
  species: SpeciesRow;
  row: MeasureRow;
  /** The heat map's cell whose runs are on offer. */
  chosen: number | null;
  actions: ComponentChildren;
  onChoose(treatment: number): void;
  onWatch(dot: Dot): void;
}

function captionOf({ experiment, treatments, tables, species, row, actions }: PlotProps) {
  const { room, branch, id, tick, ticks, seeds, axes, done, runs } = experiment;
  const factors = axes.map(({ name }) =>
    factorNamed(tables, name).label.replace(`${species.label}: `, ""),
  );
  const repeats = say("experiment.repeats_of_each", { count: seeds });
  const partly = done < runs ? ` ${say("experiment.partly", { done, runs })}` : "";
  const subject = `${species.label}: ${row.label}`;
  const [from, to] = [clockLabel(tick), clockLabel(tick + ticks)];
  return {
    title:
      factors.length > 0
        ? say("experiment.by_factors", { subject, factors: listText(factors) })
        : subject,
    notes: [
      say("experiment.caption", { repeats, from, to }) +
        ` ${say("chart.source", { room, branch })}.${partly}`,
      ...cautionsOf(experiment, treatments),
    ],
    name: `${room}-branch-${branch}-experiment-${id}-${row.name}`,
    actions,
  };
}

function DotPlot(props: PlotProps) {
  const {
    experiment: {
      axes: [axis],
      seeds,
    },
    treatments,
    tables,
    species,
    row,
    onWatch,
  } = props;
  const colour = cssColour(species.colour);
  const x = axis
    ? valuesAxis(withUnit(factorNamed(tables, axis.name)), axis.values)
    : { label: say("experiment.repeats"), min: -1, max: 1, marks: [] };
  const y = measureAxis(
    row,
    treatments.flatMap(({ dots, mean, spread }) => [
      ...dots.map(({ value }) => value),
      (mean ?? 0) + (spread ?? 0),
    ]),
  );
  const legend: LegendEntry[] = [
    { label: say("experiment.one_run"), colour, shape: "dot" },
    { label: say("experiment.mean_1_standard"), colour: INK, shape: "line" },
  ];
  const sorted = [...treatments].sort((a, b) => a.values[0] - b.values[0]);
  const draw = (scales: Scales) => {
    const middles = sorted.map(({ values: [value = 0] }) => scales.x(value));
    const swarm = Math.min(
      ...middles.slice(1).map((middle, i) => 0.6 * (middle - middles[i])),
      WIDEST_SWARM,
    );
    const aside = ({ run }: Dot) =>
      swarm * ((Math.floor(run.run / treatments.length) + 0.5) / seeds - 0.5);
    const height = (value: number) => scales.y(Math.min(Math.max(value, y.min), y.max));
    const bar = ({ mean, spread }: Treatment, i: number) =>
      mean === null
        ? ""
        : `M${middles[i] - 10} ${height(mean)}h20${spread ? `M${middles[i] - 5} ${height(mean + spread)}h10m-5 0V${height(mean - spread)}m-5 0h10` : ""}`;
    return (
      <>
        {sorted.flatMap(({ dots }, i) =>
          dots.map((dot) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the table has a button for each.
            <circle
              key={dot.run.run}
              class="dot"
              cx={middles[i] + aside(dot)}
              cy={scales.y(dot.value)}
              r={seeds > 30 ? 3.5 : 5}
              fill={colour}
              fill-opacity={0.7}
              stroke="#fff"
              stroke-width={0.75}
              onClick={() => onWatch(dot)}
            >
              <title>
                {say("experiment.value_seed_seed", {
                  value: figureLabel(dot.value, row),
                  seed: String(dot.run.seed),
                })}
              </title>
            </circle>
          )),
        )}
        <g stroke={INK} fill="none" pointer-events="none">
          <path
            d={pathOf(
              sorted.map(({ mean }, i) => (mean === null ? null : [middles[i], height(mean)])),
            )}
            stroke-width={1.5}
          />
          <path d={sorted.map(bar).join("")} stroke-width={2} />
        </g>
      </>
    );
  };
  return <Figure {...captionOf(props)} {...{ x, y, legend, draw }} />;
}

const shade = (share: number) =>
  `rgb(${PALE.map((pale, i) => Math.round(mix(pale, DARK[i], share))).join()})`;

function HeatMap(props: PlotProps) {
  const {
    experiment: { axes },
    treatments,
    tables,
    row,
    chosen,
    onChoose,
  } = props;
  const places = axes.map(({ values }) => [...values].sort((a, b) => a - b));
  const [x, y] = axes.map(({ name }, i) =>
    placesAxis(withUnit(factorNamed(tables, name)), places[i]),
  );
  const [least = 0, most = 0] = extent(treatments, ({ mean }) => mean);
  const legend = range(most > least ? SHADES : 1).map(
    (i): LegendEntry => ({
      label: meanLabel(mix(least, most, i / (SHADES - 1)), row),
      colour: shade(i / (SHADES - 1)),
      shape: "patch",
    }),
  );
  const last = legend[legend.length - 1];
  last.label = say("experiment.mean_of_repeats", { range: `${last.label} ${row.unit}`.trim() });
  const draw = (scales: Scales) =>
    treatments.map(({ values, mean }, i) => {
      if (mean === null) return null;
      const [column, line] = values.map((value, axis) => places[axis].indexOf(value));
      const [left, top] = [scales.x(column - 0.5), scales.y(line + 0.5)];
      const [width, height] = [scales.x(column + 0.5) - left - 1, scales.y(line - 0.5) - top - 1];
      const share = most > least ? (mean - least) / (most - least) : 0;
      const text = meanLabel(mean, row);
      return (
        // biome-ignore lint/a11y/noStaticElementInteractions: the table has a row for each.
        <g
          key={i}
          class={i === chosen ? "cell chosen" : "cell"}
          transform={`translate(${left + 1} ${top})`}
          onClick={() => onChoose(i)}
        >
          <title>{text}</title>
          <rect {...{ width, height }} fill={shade(share)} />
          {height > 16 && width > 9 * text.length && (
            <text
              x={width / 2}
              y={height / 2 + 5}
              text-anchor="middle"
              fill={share < WHITE_INK_FROM ? INK : "#fff"}
            >
              {text}
            </text>
          )}
        </g>
      );
    });
  return <Figure {...captionOf(props)} {...{ x, y, legend, draw }} />;
}

export function ExperimentPlot(props: PlotProps) {
  return props.experiment.axes.length === 2 ? <HeatMap {...props} /> : <DotPlot {...props} />;
}
