// The teacher's view of a lesson under way: students against steps, and one step's answers.
import { useState } from "preact/hooks";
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
import { saveDownload, useTableFormat } from "./files";
import { useSignals, useTask } from "./hooks";
import { PrintPage } from "./print_page";
import { BackButton, Button, Choice, Message, Switch } from "./widgets";

const SLOW_SECONDS = 240; // On one step, with nothing done.
const COPIES: { name: Pace["copies"]; label: string; help: string }[] = [
  { name: "off", label: "Together", help: "Calls everyone back to the one world." },
  {
    name: "same",
    label: "A copy each",
    help: "Each student here goes to a copy of the lesson's start.",
  },
  {
    name: "different",
    label: "A copy each, different luck",
    help: "The same, but each new copy has its own luck.",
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
  const students = [...(sheet?.students ?? [])].sort((a, b) =>
    a.name.localeCompare(b.name, "en", { numeric: true }),
  );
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
        <p>{`${answers.length} of ${students.length} have answered`}</p>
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
          legend="Worlds"
          deliberate
          options={COPIES}
          value={sheet?.copies ?? "off"}
          onChoose={(copies) =>
            copies === "off" ? room.link.send({ cmd: "recall" }) : setPace({ copies })
          }
        />
        {formats}
        <Button icon="download" label="Table" onClick={download} />
        <Button icon="archive" label="Print" onClick={() => setView("print")} />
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
  if (removed) return <span class="help">Removed</span>;
  if (stuck) return <span class="badge stuck">Stuck</span>;
  if (!here) return <span class="help">Away</span>;
  if (done || seconds < SLOW_SECONDS) return null;
  return <span class="badge late">{`Quiet for ${Math.floor(seconds / 60)} min`}</span>;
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
      <table aria-label="Students against steps">
        <thead>
          <tr>
            <th scope="col">
              {students.length === 1 ? "1 student" : `${students.length} students`}
            </th>
            {steps.map((text, i) => (
              <th key={i} scope="col" title={text}>
                <Button
                  label={`${i + 1}`}
                  detail={`Step ${i + 1}`}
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
          ? "Students appear here as they open the lesson."
          : "A dark outline is where each student is. Choose a step's number to read its answers."}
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
    <section class="step-panel card stack" aria-label={`Step ${step}`}>
      <h2>{`Step ${step}`}</h2>
      <p class="step-text" dir="auto">
        {lesson.steps[step - 1]}
      </p>
      <Switch
        label="Hold everyone on this step"
        on={sheet.held === step}
        onFlip={(on) => onPace({ held: on ? step : 0 })}
      />
      {question && (
        <>
          <Switch
            label="Show the class these answers"
            on={sheet.shown === step}
            onFlip={(on) => onPace({ shown: on ? step : 0 })}
          />
          <Switch
            label="With names"
            help="On students' cards, and on the projector."
            on={sheet.named}
            onFlip={(named) => onPace({ named })}
          />
          <Button icon="projector" label="Put on the projector" onClick={onProject} />
          <p class="help">{`${answers.length} of ${students.length} have answered.`}</p>
          {question.choices ? (
            <ClassAnswers {...{ question, answers }} />
          ) : (
            answers.map((answer) => (
              <div key={answer.name} class="stack given">
                <AnswerView {...{ question, answer, source }} />
                {answer.tick !== undefined && !answer.room && (
                  <p class="help">Its world has been deleted.</p>
                )}
                {isEvidence(answer) && (
                  <Button
                    icon="review"
                    label="Open this moment"
                    detail={`Open ${answer.name}'s moment`}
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
