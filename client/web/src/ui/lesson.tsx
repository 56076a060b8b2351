// A lesson's card beside the map, which shows one step at a time, and its words in full.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ExperimentForm } from "../net/experiments";
import type { Lesson } from "../net/lab";
import { OWN_MEASURES } from "../net/protocol.gen";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { Worksheet } from "../state/worksheet";
import { type Visit, visitMove } from "../visit";
import { AnswerField } from "./answer_field";
import { ClassAnswers } from "./answer_views";
import { useSignals, useTask, useWatch } from "./hooks";
import { Button, Message, Reason, Section } from "./widgets";

const POLL_MS = 100;

/** It goes on sending while the tab is hidden. A teacher's is read only while it is `needed`. */
export function useWorksheet({ routes }: Visit, room: Room, needed: boolean): Worksheet {
  const { member, lesson } = room.mirror.welcome;
  const worksheet = useMemo(() => {
    const all = () => preferenceRead("unsent") ?? {};
    return new Worksheet(
      room.mirror,
      routes,
      {
        read: () => all()[member] ?? [],
        write: (unsent) => preferenceWrite("unsent", { ...all(), [member]: unsent }),
      },
      () => room.link.now(),
    );
  }, [room]);
  useEffect(() => {
    const poll = () => lesson && worksheet.poll(!document.hidden && (needed || worksheet.answers));
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [worksheet, needed]);
  return worksheet;
}

function Question({ lesson: { question } }: { lesson: Lesson }) {
  return question ? (
    <p class="question" dir="auto">
      {question}
    </p>
  ) : null;
}

function Note({ lesson: { note } }: { lesson: Lesson }) {
  if (!note) return null;
  return (
    <details class="note">
      <summary>{say("lesson.teachers_note")}</summary>
      <p dir="auto">{note}</p>
    </details>
  );
}

export function LessonText({ lesson }: { lesson: Lesson }) {
  return (
    <div class="lesson-text">
      <Question lesson={lesson} />
      <ol>
        {lesson.steps?.map((step, i) => (
          <li key={i} dir="auto">
            {step}
          </li>
        ))}
      </ol>
      <Note lesson={lesson} />
    </div>
  );
}

interface StepProps {
  lesson: Lesson;
  step: number;
  held?: boolean;
  /** What the reader's rules leave to the teacher in this step, in words. */
  teachers?: string;
  onStep(step: number): void;
  children: ComponentChildren;
}

export function LessonStep({ lesson, step, held, teachers, onStep, children }: StepProps) {
  const { steps = [] } = lesson;
  return (
    <>
      <Question lesson={lesson} />
      {steps.length > 0 && (
        <>
          <div class="row steps">
            <Button
              look="icon"
              icon="left"
              label={say("lesson.back_step")}
              disabled={held || step === 1}
              onClick={() => onStep(step - 1)}
            />
            <b class="grow">{say("lesson.step", { step, total: steps.length })}</b>
            <Button
              label={say("lesson.next")}
              detail={say("lesson.next_step")}
              disabled={held || step === steps.length}
              onClick={() => onStep(step + 1)}
            />
          </div>
          <Reason text={held ? say("lesson.held") : ""} />
          <p class="step-text" dir="auto" aria-live="polite">
            {teachers && <b class="teachers-step">{teachers}</b>}
            {steps[step - 1]}
          </p>
          {children}
        </>
      )}
    </>
  );
}

interface CardProps {
  visit: Visit;
  room: Room;
  lesson: Lesson;
  worksheet: Worksheet;
}

function OwnAnswer({ visit: { routes }, room: { mirror, lab }, lesson, worksheet }: CardProps) {
  const { step, sheet, failure } = worksheet;
  const question = lesson.questions?.[step - 1];
  if (!question || !mirror.mayEdit) return null;
  const answer = worksheet.answerTo(step);
  const unsent = worksheet.isUnsent(step);
  const offers = () => {
    const { branch, tick, seq } = mirror.playhead;
    const charts = lab.choices.charts.filter((it) => !OWN_MEASURES.includes(it));
    return (charts.length > 0 ? charts : ["population"]).map((measure) => ({
      room: mirror.welcome.room,
      branch,
      tick,
      seq,
      measure,
    }));
  };
  const state = !unsent ? "lesson.saved" : failure ? "lesson.unsaved" : "lesson.saving";
  // Typing before the old answer has come would replace it.
  if (worksheet.answers && !sheet && !answer)
    return <p class="help">{failure || say("common.loading")}</p>;
  return (
    <>
      <AnswerField
        key={step}
        {...{ question, offers }}
        answer={answer ?? { step }}
        sent={worksheet.answers && !unsent}
        source={{ routes, tables: mirror.tables }}
        onAnswer={(given) => worksheet.give(given)}
      />
      {worksheet.answers && <p class="help saved">{answer && say(state)}</p>}
      <Message level="warning" text={unsent ? failure : ""} />
    </>
  );
}

/** The teacher may send everyone to their own. Otherwise it is on offer while there is no teacher. */
function OwnCopy({ visit: { routes, address }, room, worksheet: { sheet } }: CardProps) {
  const { busy, error, run } = useTask();
  const go = () =>
    run(async () => {
      const { name, join_code } = await routes.ownCopy(address.room);
      visitMove({ ...address, room: name, key: join_code }, room.mirror.welcome.name);
    });
  const sent = sheet?.may_copy && sheet.copies !== "off";
  useEffect(() => void (sent && go()), [sent]);
  if (!sheet?.may_copy) return null;
  return (
    <>
      <Button icon="rooms" label={say("lesson.own_copy")} disabled={busy} onClick={go} />
      <Message level="error" text={error} />
    </>
  );
}

interface CardActions {
  onAnswers(): void;
  onExperiment(form: ExperimentForm): void;
}

export function LessonCard({ onAnswers, onExperiment, ...props }: CardProps & CardActions) {
  const {
    room: { mirror },
    lesson,
    worksheet,
  } = props;
  const { step, held, stuck, sheet, answers } = worksheet;
  const [open, setOpen] = useState(true);
  const { game } = props.room;
  const playing = useWatch(game.changed, () => game.board?.phase === "playing");
  useEffect(() => setOpen(!playing), [playing]); // The scoreboard needs the room.
  useSignals(worksheet.changed);
  const shown = answers && sheet?.shown ? lesson.questions?.[sheet.shown - 1] : null;
  const experiment = lesson.experiments?.[step - 1];
  const needs = lesson.needs?.[step - 1] ?? [];
  const plays = needs.includes("steering") && mirror.rules.grant(["steering"]);
  const teachers =
    mirror.mayEdit && !mirror.rules.grant(needs)
      ? say(plays ? "lesson.teacher_starts" : "lesson.teacher_step")
      : "";
  return (
    <section class="lesson card" aria-label={say("common.lesson")}>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <bdi>{lesson.title}</bdi>
        </summary>
        <div class="lesson-text">
          <LessonStep {...{ lesson, step, held, teachers }} onStep={(to) => worksheet.goTo(to)}>
            {experiment && mirror.mayEdit && (
              <Button
                look="main"
                icon="dots"
                label={say("lesson.run_the_experiment")}
                reason={mirror.rules.against("experiments")}
                onClick={() => onExperiment(experiment)}
              />
            )}
            <OwnAnswer {...props} />
            {answers && (
              <Button
                icon="help"
                label={say("lesson.stuck")}
                pressed={stuck}
                onClick={() => worksheet.setStuck(!stuck)}
              />
            )}
            {stuck && <p class="help">{say("lesson.stuck_help")}</p>}
          </LessonStep>
          {shown && sheet && (
            <Section title={say("lesson.shown")}>
              {sheet.shown !== step && (
                <p class="help" dir="auto">
                  {lesson.steps?.[sheet.shown - 1]}
                </p>
              )}
              <ClassAnswers question={shown} answers={sheet.shown_answers ?? []} />
            </Section>
          )}
          <OwnCopy {...props} />
          {mirror.holdsKey && (
            <Button
              look="main"
              icon="people"
              label={say("lesson.class_progress")}
              onClick={onAnswers}
            />
          )}
          <Note lesson={lesson} />
        </div>
      </details>
    </section>
  );
}
