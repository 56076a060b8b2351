// The lessons, each with a picture, and the choices that find one by topic, age and length.
import { useState } from "preact/hooks";
import { lesson_filters as STOPS } from "../../../../assets/controls.json";
import { artExists } from "../draw/art";
import { numberText } from "../language";
import type { Lesson, ListedLesson } from "../net/lab";
import type { Word } from "../net/tables";
import { say } from "../sentences";
import { Art, Select } from "./widgets";

type Listing = Pick<Lesson, "topic" | "age" | "minutes">;

/** What is left out is "any". These serve the lesson editor too. */
export function ListingFields({
  topics,
  listing,
  onChange,
}: {
  topics: Word[];
  listing: Listing;
  onChange(listing: Listing): void;
}) {
  const any = say("shelf.any");
  const stops = (usual: number[], own: number | undefined, label: (value: number) => string) => [
    { name: 0, label: any },
    ...[...new Set([...usual, own ?? usual[0]])].map((name) => ({ name, label: label(name) })),
  ];
  return (
    <div class="row fields listing">
      <Select
        label={say("shelf.topic")}
        options={[{ name: "", label: any }, ...topics]}
        value={listing.topic ?? ""}
        onChoose={(topic) => onChange({ ...listing, topic: topic || undefined })}
      />
      <Select
        label={say("shelf.age")}
        options={stops(STOPS.ages, listing.age, numberText)}
        value={listing.age ?? 0}
        onChoose={(age) => onChange({ ...listing, age: age || undefined })}
      />
      <Select
        label={say("shelf.length")}
        options={stops(STOPS.minutes, listing.minutes, (minutes) =>
          say("shelf.minutes", { minutes }),
        )}
        value={listing.minutes ?? 0}
        onChoose={(minutes) => onChange({ ...listing, minutes: minutes || undefined })}
      />
    </div>
  );
}

/** One that does not say its age or its length suits any. */
function suits({ topic, age = 0, minutes = 0 }: Lesson, wanted: Listing): boolean {
  return (
    topic === (wanted.topic ?? topic) &&
    age <= (wanted.age ?? age) &&
    minutes <= (wanted.minutes ?? minutes)
  );
}

function factsOf({ age, minutes }: Lesson): string {
  return [age && say("shelf.from_age", { age }), minutes && say("shelf.minutes", { minutes })]
    .filter(Boolean)
    .join(" · ");
}

interface FinderProps {
  topics: Word[];
  lessons: ListedLesson[];
  chosen: ListedLesson;
  onChoose(lesson: ListedLesson): void;
}

export function LessonFinder({ topics, lessons, chosen, onChoose }: FinderProps) {
  const [wanted, setWanted] = useState<Listing>({});
  const found = lessons.filter((lesson) => suits(lesson, wanted));
  const narrow = (next: Listing) => {
    setWanted(next);
    onChoose([chosen, ...lessons].find((lesson) => suits(lesson, next)) ?? chosen);
  };
  const tile = (lesson: ListedLesson) => {
    const title = lesson.own ? lesson.title : `${lessons.indexOf(lesson) + 1}. ${lesson.title}`;
    const drawings = (lesson.picture ?? []).filter(artExists);
    return (
      <button
        key={lesson.name}
        type="button"
        class="tile"
        aria-pressed={lesson.name === chosen.name}
        onClick={() => onChoose(lesson)}
      >
        <span class="picture">
          {(drawings.length > 0 ? drawings : [`tools/biome-${lesson.biome}`]).map((name, i) => (
            <Art key={i} name={name} />
          ))}
        </span>
        <bdi>{title}</bdi> <span class="help">{factsOf(lesson)}</span>
      </button>
    );
  };
  return (
    <>
      <ListingFields topics={topics} listing={wanted} onChange={narrow} />
      <fieldset class="lessons">
        <legend class="unseen">{say("shelf.lessons")}</legend>
        {found.map(tile)}
      </fieldset>
      <p class="help" role="status">
        {found.length === 0 && say("shelf.none_found")}
      </p>
    </>
  );
}
