// Seeded damage to what a server sends.

const JUNK = [undefined, null, true, "", "constructor", "<b>x</b>", "x".repeat(5000), [], {}, [[]]];
const NUMBERS = [0, -1, 0.5, 255, 1e9, -1e9, 2 ** 53 - 1, 1e308, Number.NaN, Infinity];

const pick = (random, all) => all[Math.floor(random(0, all.length))];

function spoiledBytes(bytes, random) {
  const copy = Uint8Array.from(bytes);
  // Counts and sizes come early, so most of the damage is there.
  const at = Math.floor(random() ** 3 * copy.length);
  if (random() < 0.2) return copy.subarray(0, at);
  return copy.fill(pick(random, [0, 127, 255, random(0, 256)]), at, at + pick(random, [1, 1, 5]));
}

/** A copy of a value with one part of it missing, of another type, or far out of range. */
export function spoiled(value, random) {
  if (random() < 0.08) return pick(random, JUNK);
  if (value instanceof Uint8Array) return spoiledBytes(value, random);
  if (typeof value === "number") return pick(random, NUMBERS);
  const keys = typeof value === "object" ? Object.keys(value ?? {}) : [];
  if (keys.length === 0) return pick(random, JUNK);
  const key = "data" in value && random() < 0.5 ? "data" : pick(random, keys);
  const copy = Array.isArray(value) ? [...value] : { ...value };
  return Object.assign(copy, { [key]: spoiled(value[key], random) });
}

/** With as much of that damage as still `passes` a check, in so many tries. */
export function warped(value, random, tries, passes) {
  for (let left = tries; left > 0; left--) {
    const next = spoiled(value, random);
    if (passes(next)) value = next;
  }
  return value;
}
