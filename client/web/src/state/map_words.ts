// The map, for someone who cannot see it: its herds, its landmarks, and what is at a point.
import { group, least, mean, sort, sum } from "d3-array";
import { listText, numberText, translate } from "../language";
import { clamp, distance, nearestOnLine, type Point, polygonHolds, TURN, wrap } from "../maths";
import type { Fence } from "../net/features";
import type { Measures } from "../net/lab";
import { healthOf, SICK } from "../net/scene";
import { inSentence, say } from "../sentences";
import { animalsText } from "./labels";
import type { Mirror } from "./mirror";
import type { Room } from "./room";
import { Senses } from "./senses";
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
    ...zones.map(({ name }) => say("words.in_zone", { name: translate(name, "zone") })),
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

/** At the playhead, which the picture lags. While a game hides them, those that the user's own can sense. */
function posesInSight({ mirror, game, steering: { pose } }: Room): Pose[] {
  const poses = mirror.motion.latestPoses();
  if (!game.hides) return poses;
  const senses = pose && new Senses(mirror, pose);
  return poses.filter((it) => it.id === pose?.id || senses?.reach(it, it.species));
}

/** The one that the user steers, if any. */
export function ownInWords({ mirror, steering: { pose } }: Room): string {
  return pose
    ? `${say("steering.title")}: ${whereText(mirror, pose)}, ${movementText([pose])}`
    : "";
}

/** Each species that has animals, with its herds from the largest down. */
export function herdsInWords(room: Room, most: number) {
  const { mirror, game } = room;
  const bySpecies = group(
    posesInSight(room),
    ({ species }) => species,
    ({ herd }) => herd,
  );
  return mirror.tables.species.flatMap((row) => {
    const herds = sort(bySpecies.get(row.place)?.values() ?? [], (herd) => -headCount(herd));
    if (herds.length === 0) return [];
    const sick = headCount(herds.flat().filter((it) => healthOf(it) === SICK));
    const isScattered = herds.length > 1 && headCount(herds[0]) === 1;
    const summary = say(isScattered ? "words.alone" : "words.herds", {
      animals: animalsText(
        game.hides ? headCount(herds.flat()) : mirror.populations[row.place],
        row,
      ),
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

const keyOf = ({ x, y }: Point) => `${x} ${y}`;

/** Lengths that meet end to end, as one fence each, with the ends that meet no other. */
function wholeFences(lengths: Fence[]): { lengths: Fence[]; ends: Point[] }[] {
  const meeting = group(
    lengths.flatMap((it) => [it.from, it.to].map((end) => ({ end, it }))),
    ({ end }) => keyOf(end),
  );
  const left = new Set(lengths);
  const wholes = [];
  for (const first of left) {
    const [found, ends]: [Set<Fence>, Point[]] = [new Set([first]), []];
    for (const length of found) {
      left.delete(length);
      for (const end of [length.from, length.to]) {
        const others = meeting.get(keyOf(end)) ?? [];
        if (others.length === 1) ends.push(end);
        for (const { it } of others) found.add(it);
      }
    }
    wholes.push({ lengths: [...found], ends });
  }
  return wholes;
}

const lengthOf = (lengths: Fence[]) => sum(lengths, ({ from, to }) => distance(from, to));

/** A gate is only a gap: two loose ends, each the nearest to the other, with no fence straight between them. */
export function fencesInWords(all: Fence[]): [string, Point][] {
  const fences = wholeFences(all);
  const loose = fences
    .flatMap((fence) => fence.ends.map((at) => ({ at, fence })))
    .slice(0, MOST_FENCE_ENDS);
  type End = (typeof loose)[0];
  const gap = (a: End, b: End) => {
    const width = distance(a.at, b.at);
    const isSolid = a.fence === b.fence && (a === b || lengthOf(a.fence.lengths) < 2 * width);
    return isSolid || width > WIDEST_GATE ? Number.NaN : width;
  };
  const nearest = new Map(loose.map((end) => [end, least(loose, (it) => gap(end, it))]));
  const gates = loose.flatMap((end, i): [string, Point][] => {
    const other = nearest.get(end);
    if (!other || loose.indexOf(other) < i || nearest.get(other) !== end) return [];
    return [
      [say("words.gate", { width: Math.round(gap(end, other)) }), centreOf([end.at, other.at])],
    ];
  });
  return gates.concat(
    fences.map(({ lengths }) => [
      say("words.whole_fence", { length: Math.round(lengthOf(lengths)) }),
      lengths[lengths.length >> 1].from,
    ]),
  );
}

function centreOf(corners: Point[]): Point {
  return { x: mean(corners, ({ x }) => x) ?? 0, y: mean(corners, ({ y }) => y) ?? 0 };
}

/** Zones, fences, gates, nests, piles and waypoints. */
export function landmarksInWords(room: Room): Sight[] {
  const { mirror } = room;
  const poses = room.game.counted(posesInSight(room));
  const { features, settings } = mirror.scene;
  const named: [string, Point][] = [
    ...features.zones.map(({ name, corners }): [string, Point] => [
      say("map.zone_count", {
        name: translate(name, "zone"),
        count: headCount(poses.filter((it) => polygonHolds(corners, it))),
      }),
      centreOf(corners),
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
    ...fencesInWords(features.fences),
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
export function pointInWords(room: Room, at: Point): string {
  const { mirror } = room;
  const near = posesInSight(room).filter((it) => distance(it, at) < NEAR);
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
