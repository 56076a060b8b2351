// The axes and lines of a chart, drawn by uPlot. What moves or takes input is laid over it.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { FONT } from "../draw/art";
import { numberText } from "../language";
import type { MeasureRow } from "../net/lab";
import { TIME_STEPS } from "../state/axis";
import { clockLabel } from "../state/lineage";
import { type Line, lineValues } from "../state/plot";

const HEIGHT = 118;
const MARGIN = { top: 8, right: 14, bottom: 26, left: 38 }; // Round the area of the lines.

const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
const compact = (value: number) =>
  numberText(value, { notation: "compact", maximumSignificantDigits: 3 });

function optionsOf(row: MeasureRow, lines: Line[], width: number, scale: number): uPlot.Options {
  const axis = {
    font: `700 ${11 * scale}px ${FONT}`,
    stroke: "#645767",
    grid: { stroke: "#dbcdab90", width: 1 },
    ticks: { show: false },
  };
  return {
    width,
    height: HEIGHT * scale,
    padding: [MARGIN.top * scale, MARGIN.right * scale, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, auto: false },
      // A measure with no unit is a share.
      y: { range: (_, __, most) => [0, row.unit ? Math.max(1.08 * most, 1) : 1] },
    },
    axes: [
      {
        ...axis,
        size: MARGIN.bottom * scale,
        gap: 11 * scale,
        space: 46 * scale,
        incrs: TIME_STEPS,
        values: (_, ticks) => ticks.map(clockLabel),
      },
      {
        ...axis,
        size: MARGIN.left * scale,
        gap: 4 * scale,
        space: 20 * scale,
        ...(row.whole && { incrs: WHOLE_STEPS }),
        values: (_, values) => values.map(compact),
      },
    ],
    series: [
      {},
      ...lines.map(({ colour, dashed }) => ({
        stroke: colour,
        width: 2 * scale,
        dash: dashed ? [5 * devicePixelRatio, 4 * devicePixelRatio] : undefined,
        points: { show: (plot: uPlot) => plot.data[0].length === 1, fill: colour, size: 6 },
      })),
    ],
  };
}

interface GraphProps {
  row: MeasureRow;
  /** The graph is drawn again whenever this is another array. */
  lines: Line[];
  span: [number, number];
  /** How many times its usual size it is. */
  scale?: number;
  /** These cover just the area of the lines. */
  children: ComponentChildren;
}

export function Graph({ row, lines, span: [min, max], scale = 1, children }: GraphProps) {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const look = [row.name, scale, ...lines.map(({ colour, dashed }) => colour + dashed)].join();
  useLayoutEffect(() => {
    const holder = element.current as HTMLDivElement;
    const made = new uPlot(optionsOf(row, lines, holder.clientWidth, scale), undefined, holder);
    const sizes = new ResizeObserver(() =>
      made.setSize({ width: holder.clientWidth, height: HEIGHT * scale }),
    );
    sizes.observe(holder);
    plot.current = made;
    return () => {
      sizes.disconnect();
      made.destroy();
    };
  }, [look]);
  useLayoutEffect(() => {
    const tables = lines.map(
      (line): uPlot.AlignedData => [line.measures.ticks, lineValues(line, row.name)],
    );
    plot.current?.batch(() => {
      plot.current?.setData(tables.length > 0 ? uPlot.join(tables) : [[]], false);
      plot.current?.setScale("x", { min, max });
    });
  }, [look, lines, min, max]);

  const { top, right, bottom, left } = MARGIN;
  return (
    <div class="graph" style={{ height: `${HEIGHT * scale}px` }}>
      <div ref={element} aria-hidden="true" />
      <div
        class="area"
        style={{ inset: [top, right, bottom, left].map((it) => `${it * scale}px`).join(" ") }}
      >
        {children}
      </div>
    </div>
  );
}
