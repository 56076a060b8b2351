// Where a teacher writes a lesson, beside the card that students will see.
import { useState } from "preact/hooks";
import { freeName, roomName } from "../net/address";
import type { Answer } from "../net/answers";
import type { LessonStart } from "../net/http";
import type { MeasureRow } from "../net/lab";
import { OWN_MEASURES } from "../net/protocol.gen";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import { MOST_CHARTS } from "../state/lab";
import {
  BLANK_STEP,
  type DraftStep,
  draftFault,
  draftOf,
  hasChoices,
  type LessonDraft,
  lessonOf,
  MOST_STEPS,
} from "../state/lesson_draft";
import { clockLabel } from "../state/lineage";
import type { Room } from "../state/room";
import type { Visit } from "../visit";
import { AnswerField } from "./answer_field";
import { Dialog, useQuestion } from "./dialog";
import { ExperimentFields, firstDraft, useMeasureRows } from "./experiment_fields";
import { GameFields } from "./game_fields";
import { useTask } from "./hooks";
import { LessonStep } from "./lesson";
import { ListingFields } from "./lesson_finder";
import { Button, Field, Message, Section, Switch, TextArea } from "./widgets";

const KINDS: { name: DraftStep["kind"]; label: string }[] = [
  { name: "", label: say("editor.asks_nothing") },
  { name: "prediction", label: say("editor.asks_prediction") },
  { name: "choice", label: say("editor.asks_choice") },
  { name: "number", label: say("editor.asks_number") },
  { name: "text", label: say("editor.asks_some_words") },
  { name: "evidence", label: say("editor.asks_evidence_moment") },
];
const SWITCHES = [
  { name: "foraging", label: say("behaviour.foraging_and_life_cycle") },
  { name: "newcomers", label: say("behaviour.newcomers") },
  { name: "habitat", label: say("behaviour.habitat") },
  { name: "inherit", label: say("genes.title") },
  { name: "disease", label: say("disease.title") },
];

function momentOf({ mirror: { welcome, playhead } }: Room): LessonStart {
  return { room: welcome.room, branch: playhead.branch, tick: playhead.tick, seq: playhead.seq };
}

function startLabel(start: LessonStart): string {
  return "lesson" in start
    ? say("editor.starts_lesson_lesson", { lesson: start.lesson })
    : say("editor.starts_from_room", { room: start.room, time: clockLabel(start.tick) });
}

interface PickProps<Name> {
  legend: string;
  options: { name: Name; label: string; help?: string }[];
  chosen: Name[];
  most?: number;
  onChange(chosen: Name[]): void;
}

function Pick<Name extends string>({
  legend,
  options,
  chosen,
  most = options.length,
  onChange,
}: PickProps<Name>) {
  return (
    <Section title={legend}>
      <div class="picks">
        {options.map(({ name, label, help }) => {
          const on = chosen.includes(name);
          return (
            <label key={name} title={help}>
              <input
                type="checkbox"
                checked={on}
                disabled={!on && chosen.length >= most}
                onChange={() =>
                  onChange(on ? chosen.filter((it) => it !== name) : [...chosen, name])
                }
              />
              {label}
            </label>
          );
        })}
      </div>
    </Section>
  );
}

interface StepsProps {
  room: Room;
  measures: MeasureRow[];
  steps: DraftStep[];
  onChange(steps: DraftStep[], shown: number): void;
}

function StepForm({ room, measures, steps, place, onChange }: StepsProps & { place: number }) {
  const step = steps[place];
  const number = place + 1;
  const [before, after] = [steps.slice(0, place), steps.slice(number)];
  const change = (part: Partial<DraftStep>) =>
    onChange([...before, { ...step, ...part }, ...after], number);
  const moveUp = () =>
    onChange([...before.slice(0, -1), step, ...before.slice(-1), ...after], place);
  return (
    <fieldset
      class="step-form stack"
      aria-label={say("editor.step_number", { number })}
      onFocusIn={() => onChange(steps, number)}
    >
      <TextArea
        label={say("editor.step_number", { number })}
        value={step.text}
        most={400}
        rows={2}
        placeholder={say("editor.what_should_they")}
        onInput={(text) => change({ text })}
      />
      <div class="row">
        <select
          class="grow"
          aria-label={say("editor.what_step_number", { number })}
          value={step.kind}
          onChange={(event) => change({ kind: event.currentTarget.value as DraftStep["kind"] })}
        >
          {KINDS.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        <Button
          label={say("editor.move_up")}
          detail={say("editor.move_up_step", { number })}
          disabled={place === 0}
          onClick={moveUp}
        />
        <Button
          look="icon"
          icon="trash"
          label={say("editor.remove_step_number", { number })}
          disabled={steps.length === 1}
          onClick={() => onChange([...before, ...after], Math.max(place, 1))}
        />
      </div>
      {hasChoices(step) && (
        <TextArea
          label={say("editor.choices_one_line")}
          value={step.choices}
          most={1000}
          rows={2}
          onInput={(choices) => change({ choices })}
        />
      )}
      {step.kind === "number" && (
        <Field
          label={say("editor.unit")}
          value={step.unit}
          most={20}
          onInput={(unit) => change({ unit })}
        />
      )}
      <label class="row">
        <input
          type="checkbox"
          checked={Boolean(step.experiment)}
          onChange={() => change({ experiment: step.experiment ? undefined : firstDraft(room) })}
        />
        {say("editor.experiment_ready_run")}
      </label>
      {step.experiment && (
        <ExperimentFields
          room={room}
          rows={measures}
          draft={step.experiment}
          onChange={(experiment) => change({ experiment })}
        />
      )}
    </fieldset>
  );
}

function Preview({
  draft,
  step,
  onStep,
}: {
  draft: LessonDraft;
  step: number;
  onStep(step: number): void;
}) {
  const lesson = lessonOf(draft);
  const [tried, setTried] = useState<Answer | null>(null);
  const question = lesson.questions?.[step - 1];
  const offers = () =>
    draft.measures.map((measure) => ({ room: "", branch: 1, tick: 0, seq: 0, measure }));
  return (
    <Section title={say("editor.student_will_see")}>
      <div class="lesson card lesson-text">
        <h3>
          <bdi>{lesson.title}</bdi>
        </h3>
        <LessonStep {...{ lesson, step, onStep }}>
          {draft.steps[step - 1].experiment && (
            <Button look="main" icon="dots" label={say("editor.run_the_experiment")} disabled />
          )}
          {question && (
            <AnswerField
              {...{ question, offers }}
              answer={tried?.step === step ? tried : { step }}
              sent={false}
              onAnswer={setTried}
            />
          )}
        </LessonStep>
      </div>
    </Section>
  );
}

interface EditorProps {
  visit: Visit;
  room: Room;
  onSaved(name: string): void;
  onClose(): void;
}

/** It goes on with the browser's draft, or else starts one from the moment shown. */
export function LessonEditor({ visit: { routes }, room, onSaved, onClose }: EditorProps) {
  const { tables, welcome } = room.mirror;
  const fresh = () => draftOf(momentOf(room), welcome.lesson);
  const [draft, setDraft] = useState(() => preferenceRead("lessonDraft") ?? fresh());
  const [step, setStep] = useState(1);
  const measures = useMeasureRows(routes, room, welcome.member);
  const shared = measures.filter(({ name }) => !OWN_MEASURES.includes(name));
  const [question, ask] = useQuestion();
  const { busy, error, run } = useTask();

  const change = (part: Partial<LessonDraft>) => {
    preferenceWrite("lessonDraft", { ...draft, ...part });
    setDraft({ ...draft, ...part });
  };
  const changeSteps = (steps: DraftStep[], shown: number) => {
    if (steps !== draft.steps) change({ steps });
    setStep(shown);
  };
  const save = async () => {
    if (draftFault(draft)) throw new Error(draftFault(draft));
    const taken = (await routes.lessons()).map(({ name }) => name);
    const name = draft.name || freeName(roomName(draft.title) || "lesson", taken);
    await routes.saveLesson(name, lessonOf(draft), draft.start);
    preferenceWrite("lessonDraft", null);
    onSaved(name);
  };
  const discard = {
    title: say("editor.discard_this_draft"),
    text: say("editor.what_you_have"),
    action: say("editor.discard"),
    danger: true,
    onAgree: () => {
      preferenceWrite("lessonDraft", null);
      onClose();
    },
  };
  const { steps } = draft;
  return (
    <Dialog
      title={draft.name ? say("editor.change_the_lesson") : say("editor.save_lesson")}
      width="broad"
      onClose={onClose}
    >
      <div class="editor">
        <div class="stack">
          <div class="row wrap">
            <p class="help grow">{startLabel(draft.start)}</p>
            {JSON.stringify(draft.start) !== JSON.stringify(momentOf(room)) && (
              <Button
                label={say("editor.start_from_moment")}
                onClick={() => change({ start: momentOf(room) })}
              />
            )}
          </div>
          <Field
            label={say("editor.title")}
            value={draft.title}
            most={80}
            first
            onInput={(title) => change({ title })}
          />
          <TextArea
            label={say("editor.the_big_question")}
            value={draft.question}
            most={400}
            rows={2}
            onInput={(question) => change({ question })}
          />
          <ListingFields
            topics={room.mirror.tables.topics}
            listing={draft.listing ?? {}}
            onChange={(listing) => change({ listing })}
          />
          {steps.map((_, place) => (
            <StepForm
              key={place}
              measures={shared}
              {...{ room, steps, place }}
              onChange={changeSteps}
            />
          ))}
          <Button
            icon="plus"
            label={say("editor.add_a_step")}
            reason={
              steps.length < MOST_STEPS ? "" : say("editor.lesson_most_most", { most: MOST_STEPS })
            }
            onClick={() => changeSteps([...steps, BLANK_STEP], steps.length + 1)}
          />
          <GameFields
            {...{ room, measures }}
            game={draft.game}
            onChange={(game) => change({ game })}
          />
          <Pick
            legend={say("editor.charts_up_most", { most: MOST_CHARTS })}
            options={measures}
            chosen={draft.measures}
            most={MOST_CHARTS}
            onChange={(measures) => change({ measures })}
          />
          <Switch
            label={say("editor.choose_students_controls")}
            help={say("editor.they_get_only")}
            on={draft.limited}
            onFlip={(limited) => change({ limited })}
          />
          {draft.limited && (
            <>
              <Pick
                legend={say("editor.tools")}
                options={tables.actions.filter(({ name }) => name !== "parameters")}
                chosen={draft.tools}
                onChange={(tools) => change({ tools })}
              />
              <Pick
                legend={say("editor.sliders")}
                options={[...tables.params, ...SWITCHES]}
                chosen={draft.sliders}
                onChange={(sliders) => change({ sliders })}
              />
            </>
          )}
          <TextArea
            label={say("editor.note_only_teachers")}
            value={draft.note}
            most={2000}
            onInput={(note) => change({ note })}
          />
        </div>
        <div class="stack editor-side">
          <Preview draft={draft} step={Math.min(step, steps.length)} onStep={setStep} />
          <Message level="error" text={error} />
          <div class="row even">
            <Button label={say("editor.discard")} onClick={() => ask(discard)} />
            <Button
              look="main"
              label={say("editor.save_the_lesson")}
              disabled={busy}
              onClick={() => run(save)}
            />
          </div>
          <p class="help">{say("editor.browser_keeps_your")}</p>
        </div>
      </div>
      {question}
    </Dialog>
  );
}
