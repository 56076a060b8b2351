// The axes of the large charts: their ends, their marks and their words.
import { extent, nice, ticks } from "d3-array";
import { numberText } from "../language";
import type { MeasureRow } from "../net/lab";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { clockLabel } from "./lineage";

const MARKS = 6; // About so many.
export const TIME_STEPS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400,
].map((seconds) => seconds * TICKS_PER_SECOND);

export interface Axis {
  label: string;
  min: number;
  max: number;
  marks: { value: number; text: string }[];
}

export function withUnit({ label, unit }: { label: string; unit: string }): string {
  return unit ? `${label} (${unit})` : label;
}

export function markOf(value: number): Axis["marks"][0] {
  return { value, text: numberText(value, { maximumSignificantDigits: 6 }) };
}

/** From 0, as a chart that starts higher makes a small difference look large. */
export function measureAxis(row: MeasureRow, values: (number | null)[], whose = ""): Axis {
  const [least = 0, most = 0] = extent(values, (value) => value);
  const [min, max] = nice(Math.min(least, 0), row.unit ? Math.max(most, 1) : 1, MARKS);
  const marks = ticks(min, max, MARKS).filter((value) => !row.whole || Number.isInteger(value));
  const label = withUnit({ ...row, unit: row.unit || "0 to 1" });
  return { label: whose ? `${whose}: ${label}` : label, min, max, marks: marks.map(markOf) };
}

export function timeAxis([min, max]: [number, number]): Axis {
  const step = TIME_STEPS.find((it) => (max - min) / it <= 1.5 * MARKS) ?? max - min;
  const marks = [];
  for (let value = Math.ceil(min / step) * step; value <= max; value += step)
    marks.push({ value, text: clockLabel(value) });
  return { label: say("chart.time_minutes_seconds"), min, max, marks };
}

/** With a mark at each value, and a little room at both ends. */
export function valuesAxis(label: string, values: number[]): Axis {
  const [least = 0, most = 0] = extent(values);
  const room = (most - least) / (2 * values.length - 2) || 1;
  const marks = [...values].sort((a, b) => a - b).map(markOf);
  return { label, min: least - room, max: most + room, marks };
}

/** Equal places, 0 and up, whatever the values. */
export function placesAxis(label: string, values: number[]): Axis {
  const marks = values.map((value, place) => ({ ...markOf(value), value: place }));
  return { label, min: -0.5, max: values.length - 0.5, marks };
}
