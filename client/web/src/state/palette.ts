// The colours that stand for rules, neighbours, scents, costs and groups, and the server's colours as CSS.
import { colours } from "../../../../assets/controls.json";

const OTHER = "#645767";

function palette(named: Record<string, string>): (name: string) => string {
  return (name) => named[name] ?? OTHER;
}

export const ruleColour = palette(colours.rules);
export const upkeepColour = palette(colours.upkeep);
export const scentColour = palette(colours.scents);
export const featureColour = palette(colours.features);
export const neighbourColour = palette(colours.neighbours);

/** From 0xRRGGBB. */
export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

/** Each hue is a golden angle on from the last, so that any number of groups stay apart. */
export function groupColour(index: number): string {
  return `hsl(${Math.round(215 + 137.5 * index) % 360} 75% ${index % 16 < 8 ? 40 : 26}%)`;
}
