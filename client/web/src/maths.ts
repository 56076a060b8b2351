// Small arithmetic that every layer shares.

export interface Point {
  x: number;
  y: number;
}

/** A rectangle. `right` and `bottom` are just outside it. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const TURN = 2 * Math.PI;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** The remainder that is never negative. */
export function wrap(value: number, period: number): number {
  return value - Math.floor(value / period) * period;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function boxGrown(box: Box, margin: number): Box {
  return {
    left: box.left - margin,
    top: box.top - margin,
    right: box.right + margin,
    bottom: box.bottom + margin,
  };
}

/** The part of a box that lies in a world of this size. */
export function boxWithin({ left, top, right, bottom }: Box, size: number): Box {
  return {
    left: Math.max(left, 0),
    top: Math.max(top, 0),
    right: Math.min(right, size),
    bottom: Math.min(bottom, size),
  };
}

export function boxHolds(box: Box, x: number, y: number): boolean {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

export function boxesMeet(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** A number from 0 up to 1 that looks random, but depends only on the three integers. */
export function scatter(x: number, y: number, salt: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function boxRound(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return {
    left: Math.min(...xs),
    top: Math.min(...ys),
    right: Math.max(...xs),
    bottom: Math.max(...ys),
  };
}

/** By the even-odd rule. */
export function polygonHolds(corners: Point[], { x, y }: Point): boolean {
  let inside = false;
  for (let i = 0, a = corners[corners.length - 1]; i < corners.length; a = corners[i++]) {
    const b = corners[i];
    if (a.y > y !== b.y > y && x < mix(a.x, b.x, (y - a.y) / (b.y - a.y))) inside = !inside;
  }
  return inside;
}

/** The point of a straight line that is nearest to another. It may be `beyond` either end, by that many lengths. */
export function nearestOnLine(from: Point, to: Point, { x, y }: Point, beyond = 0): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = clamp(
    ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0,
    -beyond,
    1 + beyond,
  );
  return { x: from.x + share * dx, y: from.y + share * dy };
}
