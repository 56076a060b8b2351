// Lays out the inspector's arrows and their labels, in CSS pixels from the animal.
import { type Box, boxesMeet, type Point, TURN } from "../maths";
import type { RuleUse } from "../net/lab";

export const LABEL_HEIGHT = 18;
const WEAKEST = 0.005; // A rule that pulls less than this is not acting.
const SHORTEST = 22;
const LONGEST = 110;
const LABEL_GAP = 4;
const TRIES_TO_A_RING = 12;
const MOST_RINGS = 12;

export interface Arrow {
  rule: RuleUse;
  tip: Point;
  label: Box;
}

/** Most rules are weak for most of the time, so the length goes by the root of the pull. */
function tipOf({ used: [x, y] }: RuleUse): Point {
  const pull = Math.hypot(x, y);
  const length = SHORTEST + (LONGEST - SHORTEST) * Math.sqrt(pull);
  return { x: (x / pull) * length, y: (y / pull) * length };
}

function boxAbout({ x, y }: Point, width: number, height: number): Box {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** Just beyond the tip, or else at the nearest place round it that is clear and within `room`. */
function labelPlace(tip: Point, width: number, taken: Box[], room: Box): Box {
  const along = Math.atan2(tip.y, tip.x);
  const place = (attempt: number) => {
    const turn = attempt % TRIES_TO_A_RING;
    const angle = along + (Math.ceil(turn / 2) * (turn % 2 ? TURN : -TURN)) / TRIES_TO_A_RING;
    const gap = 2 * LABEL_GAP + Math.floor(attempt / TRIES_TO_A_RING) * LABEL_HEIGHT;
    const x = tip.x + Math.cos(angle) * (gap + width / 2);
    const y = tip.y + Math.sin(angle) * (gap + LABEL_HEIGHT / 2);
    return boxAbout({ x, y }, width, LABEL_HEIGHT);
  };
  for (let attempt = 0; attempt < MOST_RINGS * TRIES_TO_A_RING; attempt++) {
    const box = place(attempt);
    const within =
      box.left >= room.left &&
      box.right <= room.right &&
      box.top >= room.top &&
      box.bottom <= room.bottom;
    if (within && !taken.some((other) => boxesMeet(box, other))) return box;
  }
  return place(0); // The animal is out of view.
}

/** One for each rule that is acting along the ground, longest first. No label covers an arrow. */
export function arrowsOf(rules: RuleUse[], widthOf: (text: string) => number, room: Box): Arrow[] {
  const acting = rules
    .filter(({ used: [x, y] }) => Math.hypot(x, y) >= WEAKEST)
    .map((rule) => ({ rule, tip: tipOf(rule) }))
    .sort((a, b) => Math.hypot(b.tip.x, b.tip.y) - Math.hypot(a.tip.x, a.tip.y));
  const taken = acting.flatMap(({ tip }) =>
    [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) =>
      boxAbout({ x: share * tip.x, y: share * tip.y }, 2 * LABEL_GAP, 2 * LABEL_GAP),
    ),
  );
  taken.push(boxAbout({ x: 0, y: 0 }, SHORTEST, SHORTEST));
  return acting.map(({ rule, tip }) => {
    const label = labelPlace(tip, widthOf(rule.label), taken, room);
    taken.push(label);
    return { rule, tip, label };
  });
}
