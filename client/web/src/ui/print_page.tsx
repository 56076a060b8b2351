// A class's answers on paper: a page for each student, or for each group.
import { useState } from "preact/hooks";
import { compareNames } from "../language";
import type { Student } from "../net/answers";
import type { Lesson } from "../net/lab";
import { say } from "../sentences";
import { AnswerView, type ChartSource } from "./answer_views";
import { Button, Choice } from "./widgets";

const WAYS = [
  { name: "student", label: say("print.page_each_student") },
  { name: "group", label: say("print.page_each_group") },
];

interface PrintProps {
  lesson: Lesson;
  students: Student[];
  source: ChartSource;
}

function Paper({ heading, lesson, students, source }: PrintProps & { heading: string }) {
  return (
    <article class="paper stack">
      <h2>
        <bdi>{lesson.title}</bdi> · <bdi>{heading}</bdi>
      </h2>
      <p dir="auto">
        <b>{lesson.question}</b>
      </p>
      {lesson.questions?.map(
        (question, i) =>
          question && (
            <section key={i}>
              <p class="help step-text" dir="auto">{`${i + 1}. ${lesson.steps?.[i]}`}</p>
              {students.map(({ member, name, answers }) => {
                const given = answers.find(({ step }) => step === i + 1) ?? {
                  step: i + 1,
                  text: say("print.no_answer"),
                };
                const answer = { ...given, name: name === heading ? undefined : name };
                return <AnswerView key={member} {...{ question, answer, source }} />;
              })}
            </section>
          ),
      )}
    </article>
  );
}

export function PrintPage({ onClose, ...props }: PrintProps & { onClose(): void }) {
  const [way, setWay] = useState("student");
  const { students } = props;
  const groups = [...new Set(students.map(({ room }) => room))].sort(compareNames);
  const pages =
    way === "student"
      ? students.map((student) => ({ heading: student.name, students: [student] }))
      : groups.map((heading) => ({
          heading,
          students: students.filter(({ room }) => room === heading),
        }));
  return (
    <main class="progress printing">
      <div class="row wrap">
        <Button icon="left" label={say("common.back")} first onClick={onClose} />
        <h1 class="grow">{say("print.print_the_answers")}</h1>
        <Choice legend={say("print.pages")} options={WAYS} value={way} onChoose={setWay} />
        <Button look="main" label={say("print.print")} onClick={() => print()} />
      </div>
      {pages.map((page, i) => (
        <Paper key={`${way} ${i}`} {...props} {...page} />
      ))}
    </main>
  );
}
