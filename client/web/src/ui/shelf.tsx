// The server's lessons, in the loader: to choose, change, download, delete or add from a file.
import type { Routes } from "../net/http";
import type { ListedLesson } from "../net/lab";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import { draftOf } from "../state/lesson_draft";
import { useQuestion } from "./dialog";
import { nameForFile, save, UploadButton } from "./files";
import type { useTask } from "./hooks";
import { LessonText } from "./lesson";
import { Button } from "./widgets";

interface ShelfProps {
  routes: Routes;
  task: ReturnType<typeof useTask>;
  lessons: ListedLesson[];
  chosen: ListedLesson;
  onChoose(lesson: ListedLesson): void;
  /** The shelf has changed, and this lesson is to be chosen if it is there. */
  onChanged(name: string): Promise<void>;
  onEdit(): void;
}

export function Shelf({
  routes,
  task: { busy, run },
  lessons,
  chosen,
  onChoose,
  onChanged,
  onEdit,
}: ShelfProps) {
  const [question, ask] = useQuestion();
  const { name, title, yours } = chosen;
  const edit = () => {
    const words = yours
      ? chosen
      : { ...chosen, title: `${[...title].slice(0, 73).join("")} (copy)` };
    preferenceWrite("lessonDraft", draftOf({ lesson: name }, words, yours ? name : ""));
    onEdit();
  };
  const replaceDraft = {
    title: "Replace your draft?",
    text: "You have a lesson that is not saved yet, under Menu. It will be gone.",
    action: "Replace it",
    danger: true,
    onAgree: edit,
  };
  const remove = {
    title: "Delete this lesson?",
    text: "It goes from the shelf for every teacher. Rooms that were made from it stay whole.",
    action: say("common.delete"),
    danger: true,
    onAgree: () => run(() => routes.deleteLesson(name).then(() => onChanged(name))),
  };
  const upload = (file: File) => {
    const free = nameForFile(
      file,
      lessons.map((each) => each.name),
    );
    return run(() => routes.uploadLesson(free, file).then(() => onChanged(free)));
  };
  const download = () => run(async () => save(await routes.downloadLesson(name), `${name}.json`));
  return (
    <div class="stack">
      <fieldset class="lessons">
        <legend class="unseen">Lessons</legend>
        {lessons.map((lesson, i) => (
          <Button
            key={lesson.name}
            look="wide"
            label={lesson.own ? lesson.title : `${i + 1}. ${lesson.title}`}
            pressed={lesson.name === name}
            onClick={() => onChoose(lesson)}
          />
        ))}
      </fieldset>
      <div class="row wrap">
        <Button
          icon="edit"
          label={yours ? "Change" : "Copy and change"}
          onClick={() => (preferenceRead("lessonDraft") ? ask(replaceDraft) : edit())}
        />
        <Button icon="download" label="Download" onClick={download} />
        {yours && <Button icon="trash" label={say("common.delete")} onClick={() => ask(remove)} />}
        <UploadButton label="Open a lesson's file" disabled={busy} onFile={upload} />
      </div>
      <LessonText key={name} lesson={chosen} />
      {question}
    </div>
  );
}
