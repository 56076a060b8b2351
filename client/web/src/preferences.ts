// What the browser remembers between visits. Where storage is switched off, it remembers nothing.
import type { Address } from "./net/address";
import type { Answer, Evidence } from "./net/answers";
import type { Credentials } from "./net/connection";
import type { TableFormat } from "./net/lab";
import type { LessonDraft } from "./state/lesson_draft";

type StorageArea = "localStorage" | "sessionStorage";

function read<Value>(area: StorageArea, name: string): Value | null {
  try {
    return JSON.parse(window[area].getItem(`herdsim ${name}`) ?? "null");
  } catch {
    return null;
  }
}

function write(area: StorageArea, name: string, value: unknown): void {
  try {
    if (value === null) window[area].removeItem(`herdsim ${name}`);
    else window[area].setItem(`herdsim ${name}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}

interface Preferences {
  nickname: string;
  language: string;
  /** Keys that work with no Ctrl are switched off, as a voice or an unsteady hand may press them. */
  noShortcuts: boolean;
  /** The place in the tour. */
  tutorial: number;
  lessonDraft: LessonDraft;
  tableFormat: TableFormat;
  /** Answers that the server does not have yet, by member. */
  unsent: Record<number, Answer[]>;
  /** For the next room's page to open. */
  evidence: Evidence;
}

export function preferenceRead<Name extends keyof Preferences>(
  name: Name,
): Preferences[Name] | null {
  return read("localStorage", name);
}

export function preferenceWrite<Name extends keyof Preferences>(
  name: Name,
  value: Preferences[Name] | null,
): void {
  write("localStorage", name, value);
}

// A member is kept for the tab as well as for the browser, so that a teacher who tries the
// students' link in a second tab is still the teacher in the first.
const AREAS: StorageArea[] = ["sessionStorage", "localStorage"];

function memberName({ root, room }: Address): string {
  return `member ${root}r/${room}`;
}

/** With when it was last kept, in milliseconds since 1970. */
type Member = Credentials & { at?: number };

/** Who this browser was in the room, unless the link's key makes it someone else. */
export function memberRead(address: Address): Member | null {
  const known = AREAS.map((area) => read<Member>(area, memberName(address)));
  return known.find((member) => member && (!address.key || address.key === member.key)) ?? null;
}

export function memberKeep(address: Address, member: Credentials | null): void {
  for (const area of AREAS)
    write(area, memberName(address), member && { ...member, at: Date.now() });
}

/** Each room of the same server in which this browser has been someone. */
export function memberRooms(address: Address): Address[] {
  const prefix = `herdsim ${memberName({ ...address, room: "" })}`;
  try {
    return AREAS.flatMap((area) => Object.keys(window[area]))
      .filter((name) => name.startsWith(prefix))
      .map((name) => ({ ...address, room: name.slice(prefix.length), key: "" }));
  } catch {
    return []; // Then nothing was kept.
  }
}

/** Forgets every room of a server: the teacher key is kept with each one that it opened. */
export function membersForget(address: Address): void {
  for (const room of memberRooms(address)) memberKeep(room, null);
}
