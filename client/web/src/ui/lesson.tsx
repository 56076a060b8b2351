// Lessons: the card beside the map, and the list in the loader.

import { useState } from "preact/hooks";
import type { Lesson, ListedLesson } from "../net/lab";
import { say } from "../sentences";
import type { Rules } from "../state/rules";
import { Button } from "./widgets";

interface LessonProps {
  lesson: Lesson;
  /** The reader's, if they may rule out a step. */
  rules?: Rules;
}

export function LessonText({ lesson: { question, steps = [], needs, note }, rules }: LessonProps) {
  return (
    <div class="lesson-text">
      {question && (
        <p class="question" dir="auto">
          {question}
        </p>
      )}
      {steps.length > 0 && (
        <ol>
          {steps.map((step, i) => (
            <li key={i} dir="auto">
              {rules?.grant(needs?.[i] ?? []) === false && (
                <b class="teachers-step">{say("lesson.teacher_step")}</b>
              )}
              {step}
            </li>
          ))}
        </ol>
      )}
      {note && (
        <details class="note">
          <summary>{say("lesson.teachers_note")}</summary>
          <p dir="auto">{note}</p>
        </details>
      )}
    </div>
  );
}

export function LessonCard({ lesson, rules }: LessonProps) {
  const [open, setOpen] = useState(true);
  return (
    <section class="lesson card" aria-label={say("common.lesson")}>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <bdi>{lesson.title}</bdi>
        </summary>
        <LessonText {...{ lesson, rules }} />
      </details>
    </section>
  );
}

interface ListProps {
  lessons: ListedLesson[];
  chosen: ListedLesson;
  onChoose(lesson: ListedLesson): void;
}

export function LessonList({ lessons, chosen, onChoose }: ListProps) {
  return (
    <fieldset class="lessons">
      <legend class="unseen">Lessons</legend>
      {lessons.map((lesson, i) => (
        <Button
          key={lesson.name}
          look="wide"
          label={`${i + 1}. ${lesson.title}`}
          pressed={lesson === chosen}
          onClick={() => onChoose(lesson)}
        />
      ))}
    </fieldset>
  );
}
