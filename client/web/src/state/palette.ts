// The colours that stand for species, rules, neighbours and groups in charts and on the map.

const OTHER = "#645767";

function palette(colours: Record<string, string>): (name: string) => string {
  return (name) => colours[name] ?? OTHER;
}

export const speciesColour = palette({
  sheep: "#2b7040",
  elephant: "#7d6a9e",
  fox: "#d95f0e",
  penguin: "#2b2233",
  flamingo: "#d6407f",
  swallow: "#2f66d0",
});

/** On the map, where a dot has the colour of the animal itself. */
export const dotColour = palette({
  sheep: "#ffffff",
  elephant: "#7d86a8",
  fox: "#f07c22",
  penguin: "#2b2233",
  flamingo: "#ff8fb1",
  swallow: "#3f66d0",
});

export const ruleColour = palette({
  avoid: "#c9a27a",
  flee: "#ff5a4d",
  hunt: "#ff5a4d",
  separate: "#ff9f2e",
  detour: "#ffffff",
  habitat: "#ffe14d",
  noise: "#d0d0d8",
  forage: "#b6e84a",
  align: "#4db8ff",
  cohere: "#c98bff",
  seek: "#ff8fc7",
  cruise: "#4fe0c0",
});

export const neighbourColour = palette({
  flockmates: "#ffd84d",
  strangers: "#fffdf5",
  crowd: "#ff8a3d",
  hunters: "#ff5a4d",
  prey: "#6fe0ff",
});

/** Each hue is a golden angle on from the last, so that any number of groups stay apart. */
export function groupColour(index: number): string {
  return `hsl(${Math.round(215 + 137.5 * index) % 360} 75% ${index % 16 < 8 ? 40 : 26}%)`;
}
