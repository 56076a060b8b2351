// The server's lessons, in the loader: to choose, change, download, delete or add from a file.
import type { Routes } from "../net/http";
import type { ListedLesson } from "../net/lab";
import type { Word } from "../net/tables";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import { draftOf } from "../state/lesson_draft";
import { useQuestion } from "./dialog";
import { nameForFile, save, UploadButton } from "./files";
import type { useTask } from "./hooks";
import { LessonText } from "./lesson";
import { LessonFinder } from "./lesson_finder";
import { Button } from "./widgets";

interface ShelfProps {
  routes: Routes;
  task: ReturnType<typeof useTask>;
  topics: Word[];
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
  topics,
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
      : { ...chosen, title: say("shelf.title_copy", { title: [...title].slice(0, 70).join("") }) };
    preferenceWrite("lessonDraft", draftOf({ lesson: name }, words, yours ? name : ""));
    onEdit();
  };
  const replaceDraft = {
    title: say("shelf.replace_your_draft"),
    text: say("shelf.you_have_lesson"),
    action: say("shelf.replace_it"),
    danger: true,
    onAgree: edit,
  };
  const remove = {
    title: say("shelf.delete_this_lesson"),
    text: say("shelf.goes_from_shelf"),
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
      <LessonFinder {...{ topics, lessons, chosen, onChoose }} />
      <div class="row wrap">
        <Button
          icon="edit"
          label={yours ? say("shelf.change") : say("shelf.copy_and_change")}
          onClick={() => (preferenceRead("lessonDraft") ? ask(replaceDraft) : edit())}
        />
        <Button icon="download" label={say("common.download")} onClick={download} />
        {yours && <Button icon="trash" label={say("common.delete")} onClick={() => ask(remove)} />}
        <UploadButton label={say("shelf.open_lessons_file")} disabled={busy} onFile={upload} />
      </div>
      <LessonText key={name} lesson={chosen} />
      {question}
    </div>
  );
}
