// A world's species as the page shows them: what its frames, the tables and the labels say of each.
import { say } from "../sentences";
import type { Marking, Relation, Species } from "./protocol.gen";
import type { WorldSpecies } from "./settings";
import type { Labels, LookRow, SentTables } from "./tables";

/** How an animal is drawn. A built-in species has no coat or marking but those of its pictures. */
export interface Appearance {
  look: LookRow;
  coat?: number;
  marking?: Marking;
}

type BuiltIn = SentTables["species"][0];

export interface SpeciesRow extends BuiltIn, Appearance, Record<Relation, Species[]> {
  /** In the world's lists. */
  place: number;
  /** The built-in species whose defaults it has. */
  origin: Species;
  /** The member who invented it, or 0. */
  owner: number;
  hidden: boolean;
  /** A teacher gave its label. */
  fixed: boolean;
}

export type Tables = Omit<SentTables, "species"> & {
  /** The world's species, each in its place, and then the built-in ones that it could gain. */
  species: SpeciesRow[];
  /** Those to offer: no empty places, none that is hidden, and no ant or dog until the world has had one. */
  listed: SpeciesRow[];
};

export function isPale(rgb: number): boolean {
  return 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255) > 135;
}

export function shadeOf(rgb: number): number {
  return [16, 8, 0].reduce((sum, at) => sum | (Math.round(((rgb >> at) & 255) * 0.72) << at), 0);
}

export function isInvented({ traits }: Pick<SpeciesRow, "traits">): boolean {
  return traits.includes("invented");
}

/** Of a parameter, or of a row of the habitats' table. */
export function hasSetting(
  { traits }: Pick<SpeciesRow, "traits">,
  { needs = [], bars = [] }: { needs?: string[]; bars?: string[] },
): boolean {
  return needs.every((it) => traits.includes(it)) && !bars.some((it) => traits.includes(it));
}

export function speciesNamed({ species }: Tables, name: Species): SpeciesRow | undefined {
  return name ? species.find((row) => row.name === name) : undefined;
}

/** For one that has no label. */
export function titleOf(name: Species): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function describe(sent: SentTables, world: WorldSpecies[], own: WorldSpecies) {
  const builtIn = [...sent.species, ...sent.more_species];
  const origin = builtIn[own.origin ?? own.standIn] ?? builtIn[own.standIn];
  const names = (places: number[]) => places.flatMap((place) => world[place]?.name || []);
  const { name, traits, size, owner = 0, colour = 0 } = own;
  const row = {
    ...origin,
    ...{ name, traits, size, owner, origin: origin.name },
    ...{ eats: names(own.eats), flees: names(own.flees), follows: names(own.follows) },
  };
  if (!isInvented(own)) return row;
  const look = sent.looks[own.look ?? 0] ?? sent.looks[0];
  return {
    ...row,
    ...{ look, coat: colour, marking: sent.markings[own.marking ?? 0]?.name },
    ...{ label: titleOf(name), one: name, many: name, help: say("species.invented") },
    colour: isPale(colour) ? shadeOf(colour) : colour,
    dot: colour,
    picture_width: size * look.width,
  };
}

export function tablesFor(sent: SentTables, world: WorldSpecies[] | null, labels: Labels): Tables {
  const own = (world ?? []).map((it, _, all) => describe(sent, all, it));
  const offered = [...sent.species, ...sent.more_species]
    .filter(({ name }) => own.every((row) => row.name !== name))
    .map((row) => ({ ...row, origin: row.name, owner: 0 }));
  const species = [...own, ...offered].map((row, place): SpeciesRow => {
    const { label, hidden = false, fixed = false } = labels[row.name] ?? {};
    return {
      look: sent.looks.find(({ name }) => name === row.origin) ?? sent.looks[0],
      ...row,
      ...(label && { label, one: label, many: label }),
      ...{ place, hidden, fixed },
    };
  });
  const listed = species.filter(
    ({ name, hidden, place }) =>
      name && !hidden && place < Math.max(own.length, sent.species.length),
  );
  return { ...sent, species, listed };
}
