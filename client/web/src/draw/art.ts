// The drawings of assets/art, and the lettering. assets/art/README.md gives sizes and anchors.
import art from "herdsim:art";
import nunito from "@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2";
import { type Appearance, isPale, shadeOf } from "../net/species";
import { cssColour } from "../state/palette";
import { Signal } from "../state/signal";

export const INK = "#2b2233";
export const PAPER = "#fffdf5";
export const HIGHLIGHT = "#ffd84d";
export const FONT = "Nunito, system-ui, sans-serif";

const urls = new Map<string, string>();

function dressing({ coat, marking }: Appearance): string {
  return coat === undefined ? "" : ` ${cssColour(coat).slice(1)} ${marking ?? "plain"}`;
}

/** Such as "animals/fox-0", or with a coat and a marking, "animals/fox-0 3d5fe0 spots". */
export function animalArt(appearance: Appearance, frame = 0): string {
  return `animals/${appearance.look.name}-${frame}${dressing(appearance)}`;
}

export function waypointArt(appearance: Appearance): string {
  return `waypoints/${appearance.look.name}${dressing(appearance)}`;
}

function fillSlots(svg: string, slot: string, name: string): string {
  const shapes = art[name]?.replace(/^<svg[^>]*>|<\/svg>$/g, "") ?? "";
  return svg.replace(new RegExp(`data-slot="${slot}"[^>]*>`, "g"), (tag) => tag + shapes);
}

function svgOf(name: string): string {
  const [file, coat, marking] = name.split(" ");
  const [folder, look] = file.split("/");
  const plain =
    coat && folder === "waypoints"
      ? fillSlots(art["waypoints/pin"], "animal", `animals/${look}-0`)
      : (art[file] ?? art["tools/logo"]);
  if (!coat) return plain;
  const rgb = Number.parseInt(coat, 16);
  const dyes: Record<string, string> = {
    coat: cssColour(rgb),
    shade: cssColour(shadeOf(rgb)),
    mark: isPale(rgb) ? INK : PAPER,
  };
  return fillSlots(plain, "marking", `markings/${marking}`).replace(
    /(data-dye="(\w+)"[^#]*)#\w{6}/g,
    (_, before: string, dye: string) => before + dyes[dye],
  );
}

export function artExists(name: string): boolean {
  return Object.hasOwn(art, name);
}

/** A word that has no drawing gets the logo. */
export function artUrl(name: string): string {
  // Firefox draws an SVG image on a canvas only if it states a size.
  const sized = () => svgOf(name).replace("<svg ", '<svg width="64" height="64" ');
  const url = urls.get(name) ?? `data:image/svg+xml,${encodeURIComponent(sized())}`;
  urls.set(name, url);
  return url;
}

/** Drawings that are ready for a canvas. Those of invented species load when they are first wanted. */
export class Pictures {
  readonly arrived = new Signal();
  private readonly images = new Map<string, HTMLImageElement | undefined>();

  get(name: string): HTMLImageElement | undefined {
    if (!this.images.has(name)) void this.fetch(name);
    return this.images.get(name);
  }

  async fetch(name: string): Promise<void> {
    this.images.set(name, undefined);
    this.images.set(name, await load(name));
    this.arrived.emit();
  }
}

/** Loads the lettering, and the drawings that any map may need. */
export async function artLoad(): Promise<Pictures> {
  document.fonts.add(new FontFace("Nunito", nunito, { weight: "200 1000" }));
  const isBuiltIn = (name: string) => name.replace(/^animals(.*)-\d$/, "waypoints$1") in art;
  const names = Object.keys(art).filter(
    (name) => /^(animals|health|obstacles|sites|waypoints)/.test(name) && isBuiltIn(name),
  );
  const pictures = new Pictures();
  await Promise.all(names.map((name) => pictures.fetch(name)));
  return pictures;
}

function load(name: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(`The drawing ${name} cannot be read`));
    image.src = artUrl(name);
  });
}
