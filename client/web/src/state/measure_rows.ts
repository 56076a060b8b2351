// Which measures a list should offer.

import { translate } from "../language";
import type { MeasureRow } from "../net/lab";
import type { Tables } from "../net/species";
import { translateMeasure } from "../translation";
import { genesInUse } from "./genes";
import type { Mirror } from "./mirror";

/** Without those that no species here has a value for, unless they are `chosen` already. */
export function rowsOnOffer(
  rows: MeasureRow[],
  { listed }: Tables,
  chosen: string[],
): MeasureRow[] {
  return rows.filter(
    ({ name, needs }) =>
      !needs || chosen.includes(name) || listed.some(({ traits }) => traits.includes(needs)),
  );
}

/** Without those of genes or a disease that the world has not got, but for the `chosen` one. */
export function rowsInUse(rows: MeasureRow[], mirror: Mirror, ...chosen: string[]): MeasureRow[] {
  const genes: string[] = genesInUse(mirror).map((gene) => mirror.tables.genes[gene].name);
  const has = (uses: string) =>
    uses === "disease"
      ? mirror.scene.settings.disease
      : uses === "genes"
        ? genes.length > 0
        : genes.includes(uses);
  return rows.filter(({ name, uses }) => !uses || has(uses) || chosen.includes(name));
}

/** The zone that a measure such as "entries:Pen" is about, as a list of one or none. */
export function zoneOf(measure: string): string[] {
  return measure.includes(":") ? [measure.slice(measure.indexOf(":") + 1)] : [];
}

/** With the measures of these zones, in place of those of any others. */
export function rowsWithZones(rows: MeasureRow[], tables: Tables, zones: string[]): MeasureRow[] {
  const own = [...new Set(zones)].flatMap((zone) =>
    tables.zone_measures.map(({ name, label, help }) => ({
      ...{
        name: `${name}:${zone}`,
        label: translateMeasure(`${name}:${zone}`, `${label} ${zone}`),
        help,
      },
      ...{ unit: translate("animals"), whole: true },
    })),
  );
  return rows.length > 0 ? [...rows.filter(({ name }) => zoneOf(name).length === 0), ...own] : [];
}
