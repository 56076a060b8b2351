// A species while it is being designed: what it would cost, and the edits that would make it.
import { minIndex, sum } from "d3-array";
import type { Biome, Edit, Marking, Param, Species, UpkeepPart } from "../net/protocol.gen";
import { isInvented, type SpeciesRow, speciesNamed, type Tables } from "../net/species";
import type { LookRow } from "../net/tables";
import type { Mirror } from "./mirror";
import { cssColour } from "./palette";
import type { Room } from "./room";

export interface Design {
  /** The species that it starts from, or that it is. */
  basis: SpeciesRow;
  isNew: boolean;
  label: string;
  look: LookRow;
  coat: number;
  marking: Marking;
  size: number;
  flies: boolean;
  top_speed: number;
  sight: number;
  home: Biome;
  grazes: boolean;
  eats: Species[];
}

type Params = (name: Param) => number;

function defaultsOf({ tables, scene }: Mirror, { origin }: SpeciesRow): Params {
  return (name) => {
    const row = tables.params.find((it) => it.name === name);
    return (row?.defaults?.[scene.settings.model - 1] ?? row?.initial)?.[origin] ?? 0;
  };
}

function paramsOf(mirror: Mirror, row: SpeciesRow): Params {
  const values = mirror.scene.settings.params[row.place];
  const { params } = mirror.tables;
  return values
    ? (name) => values[params.findIndex((it) => it.name === name)]
    : defaultsOf(mirror, row);
}

const sightOf = (params: Params) => (params("food-range") + params("flockmate-range")) / 2;

/** The biome that it likes best, or of those, that feeds it best. */
function homeOf({ tables, scene }: Mirror, { place }: SpeciesRow): Biome {
  const [liking, food] = ["liking", "food"].map(
    (name) =>
      scene.settings.habitats[place]?.[tables.habitats?.findIndex((it) => it.name === name) ?? 0] ??
      [],
  );
  return tables.biomes.reduce((best, biome, i, all) => {
    const at = all.indexOf(best);
    return (liking[i] - liking[at] || food[i] - food[at]) > 0 ? biome : best;
  }).name;
}

export function designOf(mirror: Mirror, basis: SpeciesRow): Design {
  const params = paramsOf(mirror, basis);
  const { label, look, coat = basis.dot, marking = "plain", size, traits, eats } = basis;
  return {
    ...{ basis, isNew: false, label, look, coat, marking, size, eats },
    flies: traits.includes("flies"),
    grazes: traits.includes("grazes"),
    top_speed: params("max-velocity"),
    sight: sightOf(params),
    home: homeOf(mirror, basis),
  };
}

/** Of those that fewest species have, the first from a place that differs between members. */
function rarest<Item>(
  items: Item[],
  has: (row: SpeciesRow, item: Item) => boolean,
  mirror: Mirror,
) {
  const start = mirror.welcome.member % items.length;
  const turned = [...items.slice(start), ...items.slice(0, start)];
  return turned[
    minIndex(turned, (item) => mirror.tables.species.filter((row) => has(row, item)).length)
  ];
}

/** It looks unlike the others, so that a class which keeps the suggestions can be told apart. */
export function newDesign(mirror: Mirror, basis: SpeciesRow): Design {
  const { looks, colours, markings, listed } = mirror.tables;
  const design = designOf(mirror, basis);
  const bodies = looks.filter(({ winged }) => winged === design.flies);
  return {
    ...design,
    isNew: true,
    label: "",
    look: rarest(bodies, (row, look) => row.look === look, mirror),
    coat: rarest(colours, (row, { colour }) => row.coat === colour, mirror).colour,
    marking: rarest(markings.slice(1), (row, { name }) => row.marking === name, mirror).name,
    eats: design.eats.filter((name) => listed.some((row) => row.name === name)),
  };
}

type Body = Pick<Design, "size" | "top_speed" | "sight" | "flies" | "grazes" | "eats">;

function upkeepOf({ upkeep }: Tables, body: Body, viewAngle: number) {
  const amounts: Record<UpkeepPart, number> = {
    living: 1,
    size: body.size,
    speed: body.top_speed ** 2,
    sight: (body.sight * viewAngle) / 180,
    flight: Number(body.flies),
    prey: body.eats.length,
    "mixed-diet": Number(body.grazes && body.eats.length > 0),
  };
  return upkeep.map((row) => ({ ...row, cost: row.price * (amounts[row.name] ?? 0) }));
}

/** How much more or less than its design's upkeep a species pays, because of its metabolism. */
function thriftOf(mirror: Mirror, basis: SpeciesRow): number {
  const { species, more_species } = mirror.welcome.tables;
  const origin = [...species, ...more_species].find(({ name }) => name === basis.origin) ?? basis;
  const usual = defaultsOf(mirror, basis);
  const body = {
    ...origin,
    top_speed: usual("max-velocity"),
    sight: sightOf(usual),
    flies: origin.traits.includes("flies"),
    grazes: origin.traits.includes("grazes"),
  };
  const parts = upkeepOf(mirror.tables, body, usual("view-angle"));
  return paramsOf(mirror, basis)("metabolism") / sum(parts, ({ cost }) => cost);
}

/** Its parts, each in per cent of a full store a second. This is common/upkeep.c's rule. */
export function costOf(mirror: Mirror, design: Design) {
  const scale = design.isNew ? 1 : thriftOf(mirror, design.basis);
  return upkeepOf(mirror.tables, design, paramsOf(mirror, design.basis)("view-angle"))
    .map((part) => ({ ...part, cost: part.cost * scale }))
    .filter(({ cost }) => cost > 0);
}

function neutralName({ tables, labels }: Mirror, { look }: Design): Species {
  for (;;) {
    const name = `${look.name}-${1000 + Math.floor(Math.random() * 9000)}`;
    if (!labels[name] && !speciesNamed(tables, name)) return name;
  }
}

function fieldsOf({ look, coat, marking, size, flies, top_speed, sight, home, grazes }: Design) {
  return {
    look: look.name,
    colour: cssColour(coat),
    marking,
    size,
    flies,
    top_speed,
    sight,
    home,
    grazes,
  };
}

/** Whatever it eats learns to flee it. */
export function dietEdit(species: Species, other: Species, eats: boolean): Edit {
  return { cmd: "relation", species, other, eats, feared: true };
}

function editsOf(mirror: Mirror, design: Design, name: Species): Edit[] {
  const { basis, isNew, label } = design;
  const old: Record<string, unknown> = isNew ? {} : fieldsOf(designOf(mirror, basis));
  const changes = Object.entries(fieldsOf(design)).filter(([key, value]) => value !== old[key]);
  const naming = isNew && { like: basis.name, label };
  const body: Edit = { cmd: "species", name, ...naming, ...Object.fromEntries(changes) };
  const diet = [...new Set([...basis.eats, ...design.eats])]
    .filter((other) => basis.eats.includes(other) !== design.eats.includes(other))
    .map((other) => dietEdit(name, other, design.eats.includes(other)));
  return changes.length > 0 ? [body, ...diet] : diet;
}

/** Resolves with whether it was done. A new species is then in hand. */
export async function applyDesign(room: Room, design: Design): Promise<boolean> {
  const { basis, isNew, label } = design;
  const name = isNew ? neutralName(room.mirror, design) : basis.name;
  if (!isNew && label.trim() && label !== basis.label && !(await relabel(room, name, { label })))
    return false;
  const edits = editsOf(room.mirror, design, name);
  return isNew
    ? invent(room, name, edits)
    : edits.length === 0 || room.editor.all(edits, "species");
}

export async function invent(room: Room, name: Species, edits: Edit[]): Promise<boolean> {
  if (!(await room.editor.all(edits, "species"))) return false;
  const { mirror, toolbox } = room;
  const take = () => {
    if (!speciesNamed(mirror.tables, name)) return;
    stop();
    toolbox.chooseSpecies(name);
    if (!mirror.rules.against("spawn")) toolbox.pick({ kind: "species", name });
  };
  const stop = mirror.tablesChanged.listen(take); // The answer can come before the frame.
  take();
  return true;
}

/** A teacher's word holds in the room's groups too. */
export async function relabel(
  { link, mirror }: Room,
  species: Species,
  change: { label: string } | { hidden: boolean },
): Promise<boolean> {
  const groups = mirror.isTeacher || undefined;
  return (await link.send({ cmd: "label", species, ...change, groups })).type === "ack";
}

export function mayRedesign({ rules }: Mirror, row: SpeciesRow): boolean {
  return isInvented(row) && !rules.againstChanging(row, "species");
}
