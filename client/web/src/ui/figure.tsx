// A chart that stands by itself, with its title, axes and legend. It is SVG with no style sheet, so
// that the file which is saved is the very picture on the page.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { penCreate } from "../draw/view";
import { type Box, clamp } from "../maths";
import { say } from "../sentences";
import type { Axis } from "../state/axis";
import { pngOf, save } from "./files";
import { useTask } from "./hooks";
import { Button, Message } from "./widgets";

export const INK = "#2b2233";
const SOFT_INK = "#645767";
const GRID = "#e6e0d2";
const WIDEST = 880; // A wider one is this, enlarged, so that its words grow with it on a projector.
const PNG_SCALE = 2;
const EDGE = 16;
const LINE = 21;
const KEY_WIDTH = 32;

export interface LegendEntry {
  label: string;
  colour: string;
  shape: "line" | "dashed" | "dot" | "patch";
}

/** From values to the picture's own pixels. */
export interface Scales {
  area: Box;
  x(value: number): number;
  y(value: number, axis?: Axis): number;
}

interface FigureProps {
  title: string;
  /** Lines under the title. */
  notes: string[];
  legend: LegendEntry[];
  x: Axis;
  y: Axis;
  /** On the right. */
  second?: Axis;
  /** Of the files that it saves, with no ending. */
  name: string;
  /** More buttons. */
  actions?: ComponentChildren;
  draw(scales: Scales): ComponentChildren;
}

/** A guess, since the file may be shown in another typeface. */
const widthOf = (text: string, size: number) => 0.54 * size * text.length;

function wrapped(text: string, size: number, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Leaves out the marks whose words would run into those of the one before. */
function spaced(axis: Axis, at: (value: number) => number, room: (text: string) => number) {
  const kept: Axis["marks"] = [];
  for (const mark of axis.marks) {
    const last = kept.at(-1);
    if (
      !last ||
      Math.abs(at(mark.value) - at(last.value)) >= (room(mark.text) + room(last.text)) / 2
    )
      kept.push(mark);
  }
  return kept;
}

function Key({ colour, shape }: LegendEntry) {
  if (shape === "dot") return <circle cx={12} r={5} fill={colour} />;
  if (shape === "patch") return <rect y={-7} width={24} height={14} fill={colour} />;
  return (
    <path
      d="M0 0h24"
      stroke={colour}
      stroke-width={3}
      stroke-dasharray={shape === "dashed" ? "7 5" : undefined}
    />
  );
}

function Upright({ axis, scales, side }: { axis: Axis; scales: Scales; side: "left" | "right" }) {
  const { area } = scales;
  const outward = side === "left" ? -1 : 1;
  const at = (value: number) => scales.y(value, axis);
  const place = `translate(${area[side] + outward * (marginOf(axis) - 22)} ${(area.top + area.bottom) / 2})`;
  return (
    <>
      {spaced(axis, at, () => 18).map(({ value, text }) => (
        <g key={value} transform={`translate(${area[side]} ${at(value)})`}>
          <path
            d={`M${5 * outward} 0H${side === "left" ? area.right - area.left : 0}`}
            stroke={GRID}
          />
          <text x={9 * outward} y={5} text-anchor={side === "left" ? "end" : "start"}>
            {text}
          </text>
        </g>
      ))}
      <path d={`M${area[side]} ${area.top}V${area.bottom}`} stroke={SOFT_INK} />
      <text transform={`${place} rotate(${90 * outward})`} text-anchor="middle" font-weight={800}>
        {axis.label}
      </text>
    </>
  );
}

const marginOf = (axis: Axis) =>
  48 + Math.max(...axis.marks.map(({ text }) => widthOf(text, 15)), 0);

function layOut({ title, notes, legend, x, y, second }: FigureProps, width: number) {
  const headings = [title, ...notes].flatMap((text, i) =>
    wrapped(text, i ? 13 : 20, width - 2 * EDGE).map((line) => ({ line, size: i ? 13 : 20 })),
  );
  const top = EDGE + LINE * headings.length + 16;
  const area = {
    left: marginOf(y),
    right: width - (second ? marginOf(second) : 2 * EDGE),
    top,
    bottom: top + clamp(0.36 * width, 240, 320),
  };
  const cursor = { left: EDGE, top: area.bottom + 70 };
  const keys = legend.map((entry) => {
    const length = KEY_WIDTH + widthOf(entry.label, 15) + EDGE;
    if (cursor.left > EDGE && cursor.left + length > width)
      Object.assign(cursor, { left: EDGE, top: cursor.top + LINE });
    cursor.left += length;
    return { entry, place: `translate(${cursor.left - length} ${cursor.top})` };
  });
  const share = (value: number, { min, max }: Axis) => (value - min) / (max - min);
  const scales: Scales = {
    area,
    x: (value) => area.left + share(value, x) * (area.right - area.left),
    y: (value, axis = y) => area.bottom - share(value, axis) * (area.bottom - area.top),
  };
  return { headings, keys, scales, height: Math.ceil(cursor.top + EDGE + 2) };
}

function fileOf(picture: SVGSVGElement): Blob {
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function rasterOf(picture: SVGSVGElement): Promise<Blob> {
  const { width, height } = picture.viewBox.baseVal;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(fileOf(picture)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const pen = penCreate(PNG_SCALE * width, PNG_SCALE * height);
  pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
  return pngOf(pen.canvas);
}

export function Figure(props: FigureProps) {
  const { title, x, y, second, name, actions, draw } = props;
  const element = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(WIDEST);
  const { error, run } = useTask();
  useLayoutEffect(() => {
    const holder = element.current?.parentElement as HTMLElement;
    const sizes = new ResizeObserver(() => setWidth(clamp(holder.clientWidth, 320, WIDEST)));
    sizes.observe(holder);
    return () => sizes.disconnect();
  }, []);
  const { headings, keys, scales, height } = layOut(props, width);
  const { area } = scales;
  const picture = () => element.current as SVGSVGElement;
  return (
    <div class="figure stack">
      <svg
        ref={element}
        {...{ width, height }}
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={title}
        font-family="Nunito, Arial, Helvetica, sans-serif"
        font-size={15}
        fill={INK}
      >
        <rect {...{ width, height }} fill="#fff" />
        {headings.map(({ line, size }, i) => (
          <text
            key={i}
            x={EDGE}
            y={EDGE + 12 + LINE * i}
            font-size={size}
            font-weight={size > 13 ? 800 : 400}
            fill={size > 13 ? INK : SOFT_INK}
          >
            {line}
          </text>
        ))}
        <Upright axis={y} scales={scales} side="left" />
        {second && <Upright axis={second} scales={scales} side="right" />}
        <path d={`M${area.left} ${area.bottom}H${area.right}`} stroke={SOFT_INK} />
        {spaced(x, scales.x, (text) => widthOf(text, 15) + 10).map(({ value, text }) => (
          <g key={value} transform={`translate(${scales.x(value)} ${area.bottom})`}>
            <path d="M0 0v5" stroke={SOFT_INK} />
            <text y={21} text-anchor="middle">
              {text}
            </text>
          </g>
        ))}
        <text
          x={(area.left + area.right) / 2}
          y={area.bottom + 44}
          text-anchor="middle"
          font-weight={800}
        >
          {x.label}
        </text>
        {draw(scales)}
        {keys.map(({ entry, place }) => (
          <g key={place} transform={place}>
            <Key {...entry} />
            <text x={KEY_WIDTH} y={5}>
              {entry.label}
            </text>
          </g>
        ))}
      </svg>
      <div class="row wrap">
        <Button
          icon="download"
          label={say("export.save_as_png")}
          onClick={() => run(async () => save(await rasterOf(picture()), `${name}.png`))}
        />
        <Button
          icon="download"
          label={say("export.save_as_svg")}
          onClick={() => save(fileOf(picture()), `${name}.svg`)}
        />
        {actions}
      </div>
      <Message level="error" text={error} />
    </div>
  );
}

/** Through the points, with a gap at each null. A point by itself shows if the line's caps are round. */
export function pathOf(points: ([number, number] | null)[]): string {
  return points
    .map((point, i) => {
      const place = point?.map((it) => it.toFixed(1)).join(" ");
      return !place ? "" : points[i - 1] ? `L${place}` : `M${place}h0`;
    })
    .join("");
}
