// Makes whole lists of the changes that the server sends: "Lists as changes" in docs/protocol.md.
import type { News, Person, Timeline } from "./messages";

function changed<Row>(old: Row[], fresh: Row[], gone: number[], idOf: (row: Row) => number): Row[] {
  const rows = new Map(old.map((row) => [idOf(row), row]));
  for (const id of gone) rows.delete(id);
  for (const row of fresh) rows.set(idOf(row), row);
  return [...rows.values()];
}

/** Any other news is returned as it is. */
export function listsWhole(news: News, timeline: Timeline, people: Person[]): News {
  if (news.type === "people" && news.gone)
    return { ...news, people: changed(people, news.people, news.gone.people, (it) => it.member) };
  if (news.type !== "timeline" || !news.gone) return news;
  return {
    ...news,
    branches: changed(timeline.branches, news.branches, news.gone.branches, (it) => it.id),
    bookmarks: changed(timeline.bookmarks, news.bookmarks, news.gone.bookmarks, (it) => it.id),
  };
}
