// The teacher's view of a lesson under way: students against steps, and one step's answers.
import { useState } from "preact/hooks";
import { compareNames } from "../language";
import {
  type Answer,
  type Evidence,
  isEvidence,
  type Pace,
  type Sheet,
  type Student,
} from "../net/answers";
import type { Lesson } from "../net/lab";
import { say } from "../sentences";
import type { Room } from "../state/room";
import type { Worksheet } from "../state/worksheet";
import type { Visit } from "../visit";
import { AnswerView, answerText, type ChartSource, ClassAnswers } from "./answer_views";
import { FreezeButton } from "./class_rules";
import { saveDownload, useTableFormat } from "./files";
import { useSignals, useTask } from "./hooks";
import { PrintPage } from "./print_page";
import { BackButton, Button, Choice, Message, Switch } from "./widgets";

const SLOW_SECONDS = 240; // On one step, with nothing done.
const COPIES: { name: Pace["copies"]; label: string; help: string }[] = [
  { name: "off", label: say("progress.together"), help: say("progress.calls_everyone_back") },
  {
    name: "same",
    label: say("progress.a_copy_each"),
    help: say("progress.each_student_here"),
  },
  {
    name: "different",
    label: say("progress.copy_each_different"),
    help: say("progress.same_but_each"),
  },
];

interface ProgressProps {
  visit: Visit;
  room: Room;
  lesson: Lesson;
  worksheet: Worksheet;
  onEvidence(evidence: Evidence): void;
  onClose(): void;
}

function answersTo(step: number, students: Student[], named: boolean): Answer[] {
  // With no names, the order must not give them away either.
  const ordered = named ? students : [...students].sort((a, b) => a.member - b.member);
  return ordered.flatMap(({ name, answers }) =>
    answers
      .filter((it) => it.step === step)
      .map((it) => ({ ...it, name: named ? name : undefined })),
  );
}

export function ProgressPage({
  visit: { routes, address },
  room,
  lesson,
  worksheet,
  onEvidence,
  onClose,
}: ProgressProps) {
  useSignals(worksheet.changed);
  const { sheet, step, failure } = worksheet;
  const [view, setView] = useState<"grid" | "projector" | "print">("grid");
  const { error, run } = useTask();
  const [format, formats] = useTableFormat();
  const students = [...(sheet?.students ?? [])].sort((a, b) => compareNames(a.name, b.name));
  const source = { routes, tables: room.mirror.tables };
  const question = lesson.questions?.[step - 1];
  const toGrid = () => setView("grid");
  const setPace = (pace: Partial<Pace>) => run(() => worksheet.setPace(pace));

  if (view === "print") return <PrintPage {...{ lesson, students, source }} onClose={toGrid} />;
  if (view === "projector" && question) {
    const heard = students.filter(({ muted, removed }) => !muted && !removed);
    const answers = answersTo(step, heard, sheet?.named ?? false);
    return (
      <main class="progress projected">
        <div class="row">
          <h1 class="grow" dir="auto">
            {lesson.steps?.[step - 1]}
          </h1>
          <Button
            look="icon"
            icon="close"
            label={say("map.leave_the_projector_view")}
            first
            onClick={toGrid}
          />
        </div>
        <ClassAnswers {...{ question, answers }} />
        <p>{say("progress.answered", { some: answers.length, all: students.length })}</p>
      </main>
    );
  }
  const download = () => run(() => saveDownload(routes.gradebook(address.room, format)));
  return (
    <main class="progress">
      <div class="row wrap">
        <BackButton to={address.room} onClick={onClose} />
        <h1 class="grow">
          <bdi>{lesson.title}</bdi>
        </h1>
        <Choice
          legend={say("progress.worlds")}
          deliberate
          options={COPIES}
          value={sheet?.copies ?? "off"}
          onChoose={(copies) =>
            copies === "off" ? room.link.send({ cmd: "recall" }) : setPace({ copies })
          }
        />
        {formats}
        <FreezeButton room={room} />
        <Button icon="download" label={say("progress.table")} onClick={download} />
        <Button icon="archive" label={say("progress.print")} onClick={() => setView("print")} />
      </div>
      <Message level="error" text={error || failure} />
      {sheet && (
        <div class="progress-columns">
          <Grid {...{ lesson, sheet, students, step }} onStep={(to) => worksheet.goTo(to)} />
          <StepPanel
            {...{ lesson, sheet, students, step, source, onEvidence }}
            onPace={setPace}
            onProject={() => setView("projector")}
          />
        </div>
      )}
    </main>
  );
}

interface GridProps {
  lesson: Lesson;
  sheet: Sheet;
  students: Student[];
  step: number;
}

function Standing({
  student: { stuck, here, removed, seconds, step, answers },
  last,
}: {
  student: Student;
  last: number;
}) {
  const done = step === last && answers.some((it) => it.step === last);
  if (removed) return <span class="help">{say("progress.removed")}</span>;
  if (stuck) return <span class="badge stuck">{say("progress.stuck")}</span>;
  if (!here) return <span class="help">{say("progress.away")}</span>;
  if (done || seconds < SLOW_SECONDS) return null;
  return (
    <span class="badge late">
      {say("progress.quiet_minutes_min", { minutes: Math.floor(seconds / 60) })}
    </span>
  );
}

function Grid({
  lesson,
  sheet,
  students,
  step,
  onStep,
}: GridProps & { onStep(step: number): void }) {
  const { steps = [], questions = [] } = lesson;
  return (
    <div class="grid card">
      <table aria-label={say("progress.students_against_steps")}>
        <thead>
          <tr>
            <th scope="col">{say("count.student", { count: students.length })}</th>
            {steps.map((text, i) => (
              <th key={i} scope="col" title={text}>
                <Button
                  label={`${i + 1}`}
                  detail={say("progress.step_number", { number: i + 1 })}
                  icon={sheet.held === i + 1 ? "lock" : sheet.shown === i + 1 ? "eye" : undefined}
                  pressed={step === i + 1}
                  onClick={() => onStep(i + 1)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {students.map((student) => (
            <tr key={student.member}>
              <th scope="row">
                <bdi>{student.name}</bdi>{" "}
                {student.room !== sheet.room && <span class="help">{student.room}</span>}{" "}
                <Standing student={student} last={steps.length} />
              </th>
              {steps.map((_, i) => {
                const [question, answer] = [
                  questions[i],
                  student.answers.find((it) => it.step === i + 1),
                ];
                const text = question && answer ? answerText(question, answer) : "";
                return (
                  <td
                    key={i}
                    dir="auto"
                    title={text}
                    class={text ? "answered" : undefined}
                    aria-current={student.step === i + 1 ? "step" : undefined}
                  >
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="help">
        {students.length === 0
          ? say("progress.students_appear_here")
          : say("progress.dark_outline_where")}
      </p>
    </div>
  );
}

interface PanelProps extends GridProps {
  source: ChartSource;
  onPace(pace: Partial<Pace>): void;
  onProject(): void;
  onEvidence(evidence: Evidence): void;
}

function StepPanel({
  lesson,
  sheet,
  students,
  step,
  source,
  onPace,
  onProject,
  onEvidence,
}: PanelProps) {
  const question = lesson.questions?.[step - 1];
  const answers = answersTo(step, students, true);
  if (!lesson.steps?.length) return null;
  return (
    <section class="step-panel card stack" aria-label={say("progress.step_step", { step })}>
      <h2>{say("progress.step_step", { step })}</h2>
      <p class="step-text" dir="auto">
        {lesson.steps[step - 1]}
      </p>
      <Switch
        label={say("progress.hold_everyone_step")}
        on={sheet.held === step}
        onFlip={(on) => onPace({ held: on ? step : 0 })}
      />
      {question && (
        <>
          <Switch
            label={say("progress.show_class_these")}
            on={sheet.shown === step}
            onFlip={(on) => onPace({ shown: on ? step : 0 })}
          />
          <Switch
            label={say("progress.with_names")}
            help={say("progress.students_cards_projector")}
            on={sheet.named}
            onFlip={(named) => onPace({ named })}
          />
          <Button icon="projector" label={say("progress.put_projector")} onClick={onProject} />
          <p class="help">{`${say("progress.answered", { some: answers.length, all: students.length })}.`}</p>
          {question.choices ? (
            <ClassAnswers {...{ question, answers }} />
          ) : (
            answers.map((answer) => (
              <div key={answer.name} class="stack given">
                <AnswerView {...{ question, answer, source }} />
                {answer.tick !== undefined && !answer.room && (
                  <p class="help">{say("progress.world_been_deleted")}</p>
                )}
                {isEvidence(answer) && (
                  <Button
                    icon="review"
                    label={say("progress.open_this_moment")}
                    detail={`${say("progress.open_this_moment")}: ${answer.name}`}
                    onClick={() => onEvidence(answer)}
                  />
                )}
              </div>
            ))
          )}
        </>
      )}
    </section>
  );
}
