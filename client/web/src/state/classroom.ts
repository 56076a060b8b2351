// The class as the server describes it: the teacher's policy, the people, and who did what.

import { compareNames } from "../language";
import type { Entry, News, Person, Policy } from "../net/messages";
import { say } from "../sentences";
import { Signal } from "./signal";

const MOST_ENTRIES = 100;

/** Newest first. What the scenario or the server did is nobody's doing, and is left out. */
export function entriesMerged(old: Entry[], fresh: Entry[]): Entry[] {
  const bySeq = new Map([...old, ...fresh].map((entry) => [entry.seq, entry]));
  return [...bySeq.values()].filter(({ member }) => member !== 0).sort((a, b) => b.seq - a.seq);
}

export class Classroom {
  /** Null only until the server has sent it, which it does before the first frame. */
  policy: Policy | null = null;
  people: Person[] = [];
  observers = 0;
  /** Newest first. */
  entries: Entry[] = [];

  /** The policy or the people. */
  readonly changed = new Signal();
  readonly entriesChanged = new Signal();

  get peopleByName(): Person[] {
    return [...this.people].sort((a, b) => compareNames(a.name, b.name));
  }

  person(member: number | undefined): Person | undefined {
    return this.people.find((person) => person.member === member);
  }

  /** A room forgets those who have long been away, but not what they did. */
  nameOf(member: number | undefined): string {
    return this.person(member)?.name ?? say("class.someone");
  }

  receive(news: News): void {
    if (news.type === "activity") this.merge(news.entries);
    else if (news.type === "policy") {
      this.policy = news;
      this.changed.emit();
    } else if (news.type === "people") {
      this.people = news.people;
      this.observers = news.observers;
      this.changed.emit();
    }
  }

  private merge(fresh: Entry[]): void {
    this.entries = entriesMerged(this.entries, fresh).slice(0, MOST_ENTRIES);
    this.entriesChanged.emit();
  }
}
