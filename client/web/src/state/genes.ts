// Genes as the page shows them: their values, the coats that stand for them, and their histograms.
import { colours } from "../../../../assets/controls.json";
import { clamp } from "../maths";
import { BINS_TO_1, type Histogram } from "../net/features";
import type { Gene } from "../net/protocol.gen";
import { deviationOf } from "../net/scene";
import type { Mirror } from "./mirror";
import type { Pose } from "./track";

const COLOURED_SPREADS = 2.5; // The colours reach so many standard deviations to each side,
const LEAST_REACH = 0.25; // and at least this deviation.
const LEAST_BINS = 4; // To each side of the species' value.

export function geneNumber({ tables }: Mirror, name: string | null): number {
  return tables.genes.findIndex((row) => row.name === name);
}

/** The numbers of those that are heritable in any species. */
export function genesInUse({ tables, scene }: Mirror): number[] {
  return [...tables.genes.keys()].filter((gene) =>
    scene.settings.heredity.some((own) => own[gene]),
  );
}

/** What an animal of a species has, with this deviation. */
export function geneValue(
  { tables, scene }: Mirror,
  species: number,
  gene: number,
  deviation: number,
) {
  const param = tables.params.findIndex(({ name }) => name === tables.genes[gene]?.name);
  const { min = 0, max = 0, unit = "" } = tables.params[param] ?? {};
  const share = scene.settings.heredity[species]?.[gene] ? 1 + deviation : 1;
  return { value: clamp((scene.settings.params[species]?.[param] ?? 0) * share, min, max), unit };
}

export function ownValue(mirror: Mirror, pose: Pose, name: Gene): number {
  const gene = geneNumber(mirror, name);
  return geneValue(mirror, pose.species, gene, deviationOf(pose, gene)).value;
}

/** For a heritable gene: the CSS colour of each deviation. A shade is its own colour. */
export function coatsOf(
  mirror: Mirror,
  species: number,
  gene: number,
): (deviation: number) => string {
  const pick = (coats: string[], share: number) =>
    coats[Math.round(clamp(share, 0, 1) * (coats.length - 1))];
  if (gene === geneNumber(mirror, "shade")) {
    const usual = geneValue(mirror, species, gene, 0).value;
    return (deviation) => pick(colours.coats.shade, usual * (1 + deviation));
  }
  const spread = mirror.scene.settings.heredity[species]?.[gene]?.spread ?? 0;
  const reach = clamp(COLOURED_SPREADS * spread, LEAST_REACH, 1);
  return (deviation) => pick(colours.coats.gene, (1 + deviation / reach) / 2);
}

/** The gene that a species' coats show: the one that the user has chosen, or else shade. */
export function geneOnShow(
  mirror: Mirror,
  species: number,
  chosen: Gene | null,
): number | undefined {
  return [chosen, "shade" as const]
    .map((name) => geneNumber(mirror, name))
    .find((gene) => mirror.scene.settings.heredity[species]?.[gene]);
}

/** The first bin to draw, and the one after the last. They take in all of these histograms. */
export function binsOnShow(histograms: Histogram[]): [number, number] {
  const used = histograms
    .flatMap(({ now, start }) => [now, start])
    .flatMap(({ counts }) => [...counts.keys()].filter((bin) => counts[bin] > 0));
  return [
    Math.min(...used, BINS_TO_1 - LEAST_BINS),
    Math.max(...used, BINS_TO_1 + LEAST_BINS - 1) + 1,
  ];
}
