// The map, for someone who cannot see it: its herds, its landmarks, and what is at a point.
import { group, least, mean, sort, sum } from "d3-array";
import { listText, numberText, translate } from "../language";
import {
  boxRound,
  clamp,
  distance,
  nearestOnLine,
  type Point,
  polygonHolds,
  TURN,
  wrap,
} from "../maths";
import type { Fence } from "../net/features";
import type { Measures } from "../net/lab";
import { healthOf, SICK } from "../net/scene";
import { inSentence, say } from "../sentences";
import { animalsText } from "./labels";
import type { Mirror } from "./mirror";
import type { Pose } from "./track";

const PARTS = [
  "words.in_north_west",
  "words.in_north",
  "words.in_north_east",
  "words.in_west",
  "words.in_middle",
  "words.in_east",
  "words.in_south_west",
  "words.in_south",
  "words.in_south_east",
] as const;
const WAYS = [
  "words.to_east",
  "words.to_south_east",
  "words.to_south",
  "words.to_south_west",
  "words.to_west",
  "words.to_north_west",
  "words.to_north",
  "words.to_north_east",
] as const;
const STILL_SPEED = 1; // Pixels a second.
const ONE_WAY = 0.5; // The polarisation from which a herd has a heading.
const NEAR = 24; // Pixels.
const WIDEST_GATE = 200;
const MOST_FENCE_ENDS = 400;

/** Something that the crosshair can be moved to. */
export interface Sight {
  text: string;
  at: Point;
}

/** Such as "in the north-west, on grass, in Pen". */
function whereText({ ground, tables, scene }: Mirror, at: Point): string {
  const third = (along: number) => clamp(Math.floor((3 * along) / ground.size), 0, 2);
  const zones = scene.features.zones.filter(({ corners }) => polygonHolds(corners, at));
  return [
    say(PARTS[3 * third(at.y) + third(at.x)]),
    say("words.on_ground", { biome: inSentence(tables.biomes[ground.biomeAt(at.x, at.y)].label) }),
    ...zones.map(({ name }) => say("words.in_zone", { name: translate(name) })),
  ].join(", ");
}

/** By the short ways round, as a herd may lie across the seam of a wrapped world. */
function middleOf(herd: Pose[], size: number): Point {
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const offset = mean(herd, (it) => wrap(it[axis] - herd[0][axis] + size / 2, size) - size / 2);
    return wrap(herd[0][axis] + (offset ?? 0), size);
  });
  return { x, y };
}

function movementText(herd: Pose[]): string {
  if ((mean(herd, ({ speed }) => speed) ?? 0) < STILL_SPEED) return say("words.still");
  const [x, y] = [Math.cos, Math.sin].map((part) => mean(herd, (it) => part(it.heading)) ?? 0);
  if (Math.hypot(x, y) < ONE_WAY) return say("words.milling");
  return say(WAYS[wrap(Math.round((Math.atan2(y, x) / TURN) * WAYS.length), WAYS.length)]);
}

const headCount = (poses: Pose[]) => Math.round(sum(poses, ({ weight }) => weight));

/** Each species that has animals, with its herds from the largest down. */
export function herdsInWords(mirror: Mirror, most: number) {
  const bySpecies = group(
    mirror.motion.poses,
    ({ species }) => species,
    ({ herd }) => herd,
  );
  return mirror.tables.species.flatMap((row) => {
    const herds = sort(bySpecies.get(row.place)?.values() ?? [], (herd) => -headCount(herd));
    if (herds.length === 0) return [];
    const sick = headCount(herds.flat().filter((it) => healthOf(it) === SICK));
    const isScattered = herds.length > 1 && headCount(herds[0]) === 1;
    const summary = say(isScattered ? "words.alone" : "words.herds", {
      animals: animalsText(mirror.populations[row.place], row),
      count: herds.length,
    });
    const sights = herds.slice(0, most).map((herd): Sight => {
      const at = middleOf(herd, mirror.ground.size);
      return {
        at,
        text: `${animalsText(headCount(herd), row)} ${whereText(mirror, at)}, ${movementText(herd)}`,
      };
    });
    const illness = sick > 0 ? ` ${say("words.sick", { count: sick })}` : "";
    return [{ row, summary: summary + illness, sights }];
  });
}

/** A gate is only a gap: two loose ends of fence, each the nearest to the other. */
function gatesOf(fences: Fence[]): Point[][] {
  const ends = group(
    fences.flatMap(({ from, to }) => [from, to]),
    ({ x, y }) => `${x} ${y}`,
  );
  const loose = [...ends.values()]
    .flatMap((all) => (all.length === 1 ? all : []))
    .slice(0, MOST_FENCE_ENDS);
  const isJoined = (a: Point, b: Point) => fences.some(({ from, to }) => from === a && to === b);
  const nearest = (end: Point) =>
    least(loose, (it) => (it === end ? Number.NaN : distance(it, end)));
  return loose.flatMap((end, i) => {
    const other = nearest(end);
    const isGate =
      other &&
      loose.indexOf(other) > i &&
      nearest(other) === end &&
      distance(end, other) <= WIDEST_GATE &&
      !isJoined(end, other);
    return isGate ? [[end, other]] : [];
  });
}

function centreOf(corners: Point[]): Point {
  const { left, top, right, bottom } = boxRound(corners);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** Zones, gates, nests, piles and waypoints. */
export function landmarksInWords(mirror: Mirror): Sight[] {
  const { features, settings } = mirror.scene;
  const named: [string, Point][] = [
    ...features.zones.map(({ name, corners }): [string, Point] => [
      say("map.zone_count", {
        name: translate(name),
        count: headCount(mirror.motion.poses.filter((it) => polygonHolds(corners, it))),
      }),
      centreOf(corners),
    ]),
    ...gatesOf(features.fences).map(([a, b]): [string, Point] => [
      say("words.gate", { width: Math.round(distance(a, b)) }),
      centreOf([a, b]),
    ]),
    ...features.sites.map((site): [string, Point] => [
      say(site.kind === "nest" ? "words.nest" : "words.pile", { count: site.loads }),
      site,
    ]),
    ...settings.waypoints.flatMap((at, place): [string, Point][] =>
      at
        ? [[say("tools.waypoint_title", { species: mirror.tables.species[place].label }), at]]
        : [],
    ),
  ];
  return named.map(([name, at]) => ({ at, text: `${name}, ${whereText(mirror, at)}` }));
}

/** Each ninth of the world, by its commonest ground. */
export function groundInWords({ ground, tables, scene }: Mirror): Sight[] {
  const side = ground.size / 3;
  const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
  return PARTS.map((part, i) => {
    const [left, top] = [(i % 3) * side, Math.floor(i / 3) * side];
    const biomes = shares.flatMap((x) =>
      shares.map((y) => ground.biomeAt(left + x * side, top + y * side)),
    );
    const labels = sort(
      group(biomes, (it) => it),
      ([, all]) => -all.length,
    ).map(([biome]) => inSentence(tables.biomes[biome].label));
    const count = [...scene.obstacles.values()].filter(
      ({ x, y }) => x >= left && x < left + side && y >= top && y < top + side,
    ).length;
    const obstacles = count > 0 ? [say("words.obstacles", { count })] : [];
    return {
      at: { x: left + side / 2, y: top + side / 2 },
      text: `${say(part)}: ${listText([...labels, ...obstacles])}`,
    };
  });
}

/** The births and deaths between the first and the last of the measures' ticks. */
export function eventsInWords({ measures, series }: Measures, { tables }: Mirror): string[] {
  const counted = measures.filter(({ name }) => name === "births" || name.startsWith("deaths_"));
  return tables.listed.flatMap(({ name: species, label }) => {
    const changes = counted.flatMap(({ name, label: what }) => {
      const values = series[species]?.[name] ?? [];
      const change = (values.at(-1) ?? 0) - (values[0] ?? 0);
      return change > 0 ? [`${inSentence(what)} ${numberText(change)}`] : [];
    });
    return changes.length > 0 ? [`${label}: ${changes.join(", ")}`] : [];
  });
}

/** What is at the crosshair. */
export function pointInWords(mirror: Mirror, at: Point, showsAnimals: boolean): string {
  const near = showsAnimals ? mirror.motion.poses.filter((it) => distance(it, at) < NEAR) : [];
  const animals = [...group(near, ({ species }) => species)].map(([place, poses]) =>
    animalsText(headCount(poses), mirror.tables.species[place]),
  );
  const hasFence = mirror.scene.features.fences.some(
    ({ from, to }) => distance(nearestOnLine(from, to, at), at) < NEAR / 2,
  );
  const things = [...animals, ...(hasFence ? [say("words.fence")] : [])];
  const place = say("words.point", {
    x: Math.round(at.x),
    y: Math.round(at.y),
    where: whereText(mirror, at),
  });
  return things.length > 0 ? `${place} ${say("words.near", { things: listText(things) })}` : place;
}
