// What is thrown when the server sends something that the protocol does not allow.

export class ProtocolError extends Error {}

/** Returns `index`, unless it is beyond `count` such things, where that is known. */
export function indexBelow(count: number | undefined, index: number, thing: string): number {
  if (count !== undefined && index >= count)
    throw new ProtocolError(`There is no ${thing} ${index}`);
  return index;
}
