// What is on the map beside animals and obstacles, and the sections of a frame that change it.
import type { Point } from "../maths";
import { indexBelow, ProtocolError, type Reader } from "./reader";

export const GLOW_SIDE = 16;
const MOST_CORNERS = 256;
const MOST_RECORDS = 20000;

/** One straight length. */
export interface Fence {
  from: Point;
  to: Point;
}

export interface Zone {
  name: string;
  corners: Point[];
  /** The member who drew it, or 0. */
  owner: number;
}

/** For one member's animals of a species. */
export interface OwnWaypoint extends Point {
  species: string;
  owner: number;
}

const LOSSES = [null, "eaten", "starved", "fallen", "removed", "disease"] as const;

/** A member who has taken an animal, or entered a game. */
export interface Player {
  member: number;
  /** The id of the one that they steer, or 0. */
  animal: number;
  /** Of the last that they took. */
  species: number;
  loss: (typeof LOSSES)[number];
  eatenBy: number;
  catches: number;
  /** From 1, or 0. */
  team: number;
  /** How many animals they have entered a game with. */
  entry: number;
}

export interface Site extends Point {
  id: number;
  kind: "nest" | "food";
  /** That have been brought to a nest, or are left in a pile. */
  loads: number;
}

/** A square of the scent's picture. Each cell has the level of the home scent in its low four bits. */
export interface GlowTile {
  number: number;
  levels: Uint8Array;
}

export const BINS_TO_1 = 16;
const HISTOGRAM_BINS = 3 * BINS_TO_1;

/** How many animals have each deviation. The first bin starts at -1. */
export interface Bins {
  mean: number;
  counts: number[];
}

export interface Histogram {
  species: number;
  gene: number;
  now: Bins;
  start: Bins;
}

/** An animal's falling sick, and where. */
export interface Case extends Point {
  tick: number;
  animal: number;
  /** The id of the one that gave it the disease, or 0 if an edit did. */
  source: number;
  species: number;
  sourceSpecies: number;
}

/** Each list is replaced, never changed. */
export interface Features {
  fences: Fence[];
  zones: Zone[];
  waypoints: OwnWaypoint[];
  sites: Site[];
  players: Player[];
  glow: GlowTile[];
  histograms: Histogram[];
  /** The oldest first. */
  cases: Case[];
}

export const NO_FEATURES: Features = {
  fences: [],
  zones: [],
  waypoints: [],
  sites: [],
  players: [],
  glow: [],
  histograms: [],
  cases: [],
};

/** In the order of their sections. */
export const FEATURE_LISTS = [
  "fences",
  "zones",
  "waypoints",
  "sites",
  "players",
  "glow",
  "histograms",
  "cases",
] as const;

/** Terrain pixels along the side of a glow tile's cell. */
export function glowCell(worldSize: number): number {
  return worldSize <= 512 ? 4 : worldSize <= 2048 ? 8 : 16;
}

function readPoint(body: Reader): Point {
  return { x: body.float(), y: body.float() };
}

function readFence(body: Reader): Fence {
  const fence = { from: readPoint(body), to: readPoint(body) };
  body.varint(); // Its owner.
  return fence;
}

function readName(body: Reader): string {
  return new TextDecoder().decode(body.sized().rest());
}

function readZone(body: Reader): Zone {
  const name = readName(body);
  const length = indexBelow(MOST_CORNERS + 1, body.varint(), "zone with corners to the number of");
  if (length < 3) throw new ProtocolError("A zone has too few corners");
  return { name, corners: Array.from({ length }, () => readPoint(body)), owner: body.varint() };
}

function readWaypoint(body: Reader): OwnWaypoint {
  return { species: readName(body), ...readPoint(body), owner: body.varint() };
}

function readPlayer(body: Reader): Player {
  const [member, animal, species, lost, eatenBy, catches, team, entry] = Array.from(
    { length: 8 },
    () => body.varint(),
  );
  const loss = LOSSES[indexBelow(LOSSES.length, lost, "kind of loss")];
  return { member, animal, species, loss, eatenBy, catches, team, entry };
}

function readSite(body: Reader): Site {
  const id = body.varint();
  const kind = indexBelow(2, body.byte(), "kind of site") === 0 ? "nest" : "food";
  const site: Site = { id, kind, ...readPoint(body), loads: body.varint() };
  body.varint(); // Its owner.
  return site;
}

function readGlowTile(body: Reader): GlowTile {
  return { number: body.varint(), levels: body.take(GLOW_SIDE * GLOW_SIDE).slice() };
}

function readBins(body: Reader): Bins {
  const [mean, first, length] = [body.float(), body.byte(), body.byte()];
  indexBelow(HISTOGRAM_BINS + 1, first + length, "histogram with bins to the number of");
  const given = (bin: number) => bin >= first && bin < first + length;
  return {
    mean,
    counts: Array.from({ length: HISTOGRAM_BINS }, (_, bin) => (given(bin) ? body.varint() : 0)),
  };
}

function readHistogram(body: Reader): Histogram {
  const [species, gene] = [body.byte(), body.byte()];
  body.varint(); // The births and deaths before its start.
  return { species, gene, now: readBins(body), start: readBins(body) };
}

function readCase(body: Reader): Case {
  const [tick, animal, source, species, sourceSpecies, x, y] = Array.from({ length: 7 }, () =>
    body.varint(),
  );
  return { tick, animal, source, species, sourceSpecies, x, y };
}

const READERS = {
  fences: readFence,
  zones: readZone,
  waypoints: readWaypoint,
  sites: readSite,
  players: readPlayer,
  glow: readGlowTile,
  histograms: readHistogram,
  cases: readCase,
};

/** Those that go are known by their places in the old list, and those that come by theirs in the new. */
function changed<Item>(old: Item[], body: Reader, read: (body: Reader) => Item): Item[] {
  const gone = new Set<number>();
  body.rising((place) => gone.add(indexBelow(old.length, place, "feature")));
  const kept = old.filter((_, place) => !gone.has(place));
  const list: Item[] = [];
  let next = 0;
  body.rising((place) => {
    while (list.length < place && next < kept.length) list.push(kept[next++]);
    if (place !== list.length) throw new ProtocolError("A feature is out of its place");
    list.push(read(body));
  });
  indexBelow(MOST_RECORDS + 1, list.length + kept.length - next, "list as long as");
  return list.concat(kept.slice(next));
}

export function readFeatures(old: Features, list: keyof Features, body: Reader): Features {
  return { ...old, [list]: changed<unknown>(old[list], body, READERS[list]) };
}
