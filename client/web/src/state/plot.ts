// What a chart shows, worked out from the measures: its lines, its marks and its words.
import { max, mean, rollups, sort } from "d3-array";
import { numberText } from "../language";
import type { EditMark, MeasureRow, Measures, Values } from "../net/lab";
import type { Species } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import type { Tables } from "../net/species";
import { say } from "../sentences";
import { editName } from "./activity_text";
import type { Lab } from "./lab";
import { branchLabel, clockLabel } from "./lineage";
import type { Mirror } from "./mirror";
import { cssColour, groupColour } from "./palette";

const LEAST_SPAN = 10 * TICKS_PER_SECOND;
export const USUAL_LINES = 8; // Of more species, the member's own and then the first have lines.
const MOST_TABLE_ROWS = 121;
const MARK_PLACES = 40; // Along the time axis. Edits in one place share a mark.

export interface Line {
  label: string;
  colour: string;
  dashed: boolean;
  measures: Measures;
  species: Species;
}

/** The species that have been in any of the worlds on show, in the table's order. */
export function speciesOnShow(lab: Lab, { listed }: Tables) {
  const all =
    lab.compare === "groups"
      ? (lab.groups ?? []).map(({ measures }) => measures)
      : [lab.own, lab.compare === null ? null : lab.other];
  return listed.filter(({ name }) => all.some((measures) => measures?.series[name]));
}

export function linesOf(lab: Lab, { tables, timeline, rules }: Mirror): Line[] {
  const { own, other, compare, choices } = lab;
  const present = speciesOnShow(lab, tables);
  if (compare === "groups") {
    const species = (present.find(({ name }) => name === choices.groupSpecies) ?? present[0])?.name;
    return (lab.groups ?? []).flatMap(({ room, measures }, i) =>
      measures && species
        ? [{ label: room, colour: groupColour(i), dashed: false, measures, species }]
        : [],
    );
  }
  const rival = timeline.branches.find(({ id }) => id === compare && id === other?.branch);
  const usual = [...new Set([...present.filter((row) => rules.owns(row)), ...present])];
  return present
    .filter((row) => choices.shown[row.name] ?? usual.indexOf(row) < USUAL_LINES)
    .flatMap(({ name: species, label, colour }) => {
      const line = { label, species, colour: cssColour(colour), dashed: false };
      const lines: Line[] = own ? [{ ...line, measures: own }] : [];
      if (rival && other)
        lines.push({
          ...line,
          label: `${label}, ${branchLabel(rival)}`,
          dashed: true,
          measures: other,
        });
      return lines;
    });
}

export function lineValues({ measures, species }: Line, measure: string): Values {
  return measures.series[species]?.[measure] ?? measures.ticks.map(() => null);
}

/** The ticks at the two ends of the time axis. */
export function spanOf(all: Measures[]): [number, number] {
  const start = Math.min(...all.map(({ first }) => first));
  return [start, Math.max(start + LEAST_SPAN, ...all.map(({ head }) => head))];
}

/** The last tick up to this one at which all of them were measured. Long runs are thinned out. */
export function commonTick(all: Measures[], tick: number): number {
  const every = Math.max(TICKS_PER_SECOND, ...all.map((it) => it.every));
  return Math.floor(tick / every) * every;
}

/** The value at exactly that tick, from the line or from single `readings`. Null if there is none. */
export function lineValueAt(
  line: Line,
  measure: string,
  tick: number,
  readings: Measures[] = [],
): number | null {
  const sources = [
    line.measures,
    ...readings.filter(({ branch }) => branch === line.measures.branch),
  ];
  const measures = sources.find(({ ticks }) => ticks.includes(tick));
  return (
    (measures && lineValues({ ...line, measures }, measure)[measures.ticks.indexOf(tick)]) ?? null
  );
}

export function figureLabel(value: number | null, { whole, unit }: MeasureRow): string {
  if (value === null) return "–";
  const digits = whole || value >= 1000 ? 0 : unit ? 1 : 2;
  return numberText(value, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** A line in words, for those who cannot see it. */
export function lineSummary(line: Line, row: MeasureRow): string {
  const points = lineValues(line, row.name).flatMap((value, i) =>
    value === null ? [] : [{ value, tick: line.measures.ticks[i] }],
  );
  if (points.length === 0) return say("chart.name_no_values", { name: line.label });
  const [first, least, most, last] = [
    points[0],
    points.reduce((a, b) => (b.value < a.value ? b : a)),
    points.reduce((a, b) => (b.value > a.value ? b : a)),
    points[points.length - 1],
  ].map(({ value, tick }) =>
    say("chart.value_at", { value: figureLabel(value, row), time: clockLabel(tick) }),
  );
  return say("chart.name_goes_from", { name: line.label, first, last, least, most });
}

/** Each with a name such as "0:12 Animals added ×3, Ground painted". */
export function marksOf(edits: EditMark[], [start, end]: [number, number]) {
  const places = new Map<number, { tick: number; counts: Map<string, number> }>();
  for (const { tick, kind, count } of edits) {
    const place = Math.floor(((tick - start) / (end - start)) * MARK_PLACES);
    const mark = places.get(place) ?? { tick, counts: new Map<string, number>() };
    mark.counts.set(editName(kind), (mark.counts.get(editName(kind)) ?? 0) + count);
    places.set(place, mark);
  }
  return [...places.values()].map(({ tick, counts }) => {
    const names = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
    return { tick, name: `${clockLabel(tick)} ${names.join(", ")}` };
  });
}

/** Of the values at the ticks of a span, both ends included. Null if there are none. */
export function lineMean(line: Line, measure: string, [from, to]: [number, number]): number | null {
  const { ticks } = line.measures;
  return (
    mean(lineValues(line, measure).filter((_, i) => ticks[i] >= from && ticks[i] <= to)) ?? null
  );
}

/** A mean of counts is not a count. */
export function meanLabel(value: number | null, row: MeasureRow): string {
  return figureLabel(value, { ...row, whole: false });
}

/** Of just two species, one whose values are so small beside the other's that it needs its own axis. */
export function dwarfedSpecies(lines: Line[], measure: string): Species | undefined {
  const peaks = rollups(
    lines,
    (own) =>
      max(
        own.flatMap((line) => lineValues(line, measure)),
        (value) => value,
      ) ?? 0,
    ({ species }) => species,
  ).sort((a, b) => a[1] - b[1]);
  return peaks.length === 2 && peaks[0][1] > 0 && 3 * peaks[0][1] < peaks[1][1]
    ? peaks[0][0]
    : undefined;
}

/** The room and the branch in view: in words, and as the start of a file's name. */
export function sourceOf({ welcome: { room }, playhead, timeline }: Mirror) {
  const branch = timeline.branches.find(({ id }) => id === playhead.branch);
  return {
    label: branch
      ? say("chart.named_source", { room, branch: branchLabel(branch) })
      : say("chart.room_room", { room }),
    name: `${room}-branch-${playhead.branch}`,
  };
}

/** A row for each of some times in a span, and for its end, with a column for each line. */
export function tableOf(lines: Line[], row: MeasureRow, [from, to]: [number, number]): string[][] {
  const measured = sort(new Set(lines.flatMap(({ measures }) => measures.ticks))).filter(
    (tick) => tick >= from && tick <= to,
  );
  const stride = Math.ceil(measured.length / MOST_TABLE_ROWS);
  const ticks = measured.filter((_, i) => i % stride === 0 || i === measured.length - 1);
  return [
    [say("chart.time"), ...lines.map(({ label }) => label)],
    ...ticks.map((tick) => [
      clockLabel(tick),
      ...lines.map((line) => figureLabel(lineValueAt(line, row.name, tick), row)),
    ]),
  ];
}
