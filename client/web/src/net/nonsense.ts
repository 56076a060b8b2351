// What is thrown when the server sends something that the protocol does not allow.

export class Nonsense extends Error {}

/** Returns `index`, unless a list of `count` such things does not have it. */
export function indexBelow(count: number, index: number, thing: string): number {
  if (index >= count) throw new Nonsense(`There is no ${thing} ${index}`);
  return index;
}
