// Who infected whom.
import type { Case } from "../net/features";
import type { Scene } from "../net/scene";

const RECENT_CASES = 2000; // A world remembers no more.

export const forgetsCases = (cases: Case[]) => cases.length >= RECENT_CASES;

const indexes = new WeakMap<Case[], Map<number, Case>>();

export function caseOf(cases: Case[], animal: number): Case | undefined {
  const index = indexes.get(cases) ?? new Map(cases.map((it) => [it.animal, it]));
  indexes.set(cases, index);
  return index.get(animal);
}

/** An animal's own case, then that of the one that gave it, and so on back as far as is known. */
function chainOf(cases: Case[], animal: number): Case[] {
  const chain = new Set<Case>();
  for (let it = caseOf(cases, animal); it && !chain.has(it); it = caseOf(cases, it.source))
    chain.add(it);
  return [...chain];
}

/** The map has none while the disease is off. */
export function shownChain({ settings, features }: Scene, animal: number): Case[] {
  return settings.disease ? chainOf(features.cases, animal) : [];
}
