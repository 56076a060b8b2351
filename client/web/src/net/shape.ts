// Shapes say what a value from the server must be like. Each is both a check and, through `Fit`,
// a type, so that the rest of the page can trust what it is given.
import { ProtocolError } from "./reader";

export type Shape<Value> = (value: unknown) => value is Value;
export type Fit<Of> = Of extends Shape<infer Value> ? Value : never;

type Fields = Record<string, Shape<unknown>>;
type Fits<Of extends Fields> = { [Name in keyof Of]: Fit<Of[Name]> };

const LONGEST_TEXT = 100000;
export const LONGEST_LIST = 20000;

/** Returns the value, unless it has another shape. */
export function fitted<Value>(shape: Shape<Value>, value: unknown, what: string): Value {
  if (!shape(value)) throw new ProtocolError(`The server's ${what} has the wrong shape`);
  return value;
}

export function between(least: number, most: number): Shape<number> {
  return (value): value is number => typeof value === "number" && value >= least && value <= most;
}

export function whole(least: number, most: number): Shape<number> {
  return (value): value is number => Number.isInteger(value) && between(least, most)(value);
}

export const number = between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
export const amount = between(0, Number.MAX_SAFE_INTEGER);
export const count = whole(0, Number.MAX_SAFE_INTEGER);
export const flag = (value: unknown): value is boolean => typeof value === "boolean";

/** Any text will do, since a later server may know names that this page does not. */
export function word<Name extends string>(): Shape<Name> {
  return (value): value is Name => typeof value === "string" && value.length <= LONGEST_TEXT;
}

export const text = word<string>();

export function matching(pattern: RegExp): Shape<string> {
  return (value): value is string => text(value) && pattern.test(value);
}

export function orNull<Value>(shape: Shape<Value>): Shape<Value | null> {
  return (value): value is Value | null => value === null || shape(value);
}

export function list<Item>(item: Shape<Item>, least = 0, most = LONGEST_LIST): Shape<Item[]> {
  return (value): value is Item[] =>
    Array.isArray(value) && value.length >= least && value.length <= most && value.every(item);
}

/** A list with an item of each shape, and perhaps more after them. */
export function tuple<Items extends unknown[]>(
  ...items: { [At in keyof Items]: Shape<Items[At]> }
): Shape<Items> {
  return (value): value is Items =>
    Array.isArray(value) && items.every((fits, i) => fits(value[i]));
}

function isMap(value: unknown): value is Record<string, unknown> {
  return value?.constructor === Object;
}

/** A map with any keys. */
export function mapOf<Item>(item: Shape<Item>): Shape<Partial<Record<string, Item>>> {
  return (value): value is Record<string, Item> => isMap(value) && Object.values(value).every(item);
}

/** A map with all of the `needed` fields, and any of the `optional`. Others are let be. */
export function record<Needed extends Fields, Optional extends Fields = Record<never, never>>(
  needed: Needed,
  optional?: Optional,
): Shape<Fits<Needed> & Partial<Fits<Optional>>> {
  const [musts, mays] = [Object.entries(needed), Object.entries<Shape<unknown>>(optional ?? {})];
  return (value): value is Fits<Needed> & Partial<Fits<Optional>> =>
    isMap(value) &&
    musts.every(([name, fits]) => fits(value[name])) &&
    mays.every(([name, fits]) => value[name] === undefined || fits(value[name]));
}
