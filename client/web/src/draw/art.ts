// The drawings of assets/art, and the lettering. assets/art/README.md gives sizes and anchors.
import art from "herdsim:art";
import nunito from "@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2";

export const INK = "#2b2233";
export const PAPER = "#fffdf5";
export const HIGHLIGHT = "#ffd84d";
export const FONT = "Nunito, system-ui, sans-serif";

export type Pictures = Map<string, HTMLImageElement>;

const urls = new Map(
  Object.entries(art).map(([name, svg]) => {
    // Firefox draws an SVG image on a canvas only if it states a size.
    const sized = svg.replace("<svg ", '<svg width="64" height="64" ');
    return [name, `data:image/svg+xml,${encodeURIComponent(sized)}`];
  }),
);

/** For a name such as "animals/fox-0". A word that has no drawing gets the logo. */
export function artUrl(name: string): string {
  return urls.get(name) ?? (urls.get("tools/logo") as string);
}

/** Loads the lettering, and every drawing that goes on the map. */
export async function artLoad(): Promise<Pictures> {
  document.fonts.add(new FontFace("Nunito", nunito, { weight: "200 1000" }));
  const names = [...urls.keys()].filter((name) => !name.startsWith("icons/"));
  return new Map(await Promise.all(names.map(async (name) => [name, await load(name)] as const)));
}

function load(name: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(`The drawing ${name} cannot be read`));
    image.src = artUrl(name);
  });
}

export function colourText(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}
