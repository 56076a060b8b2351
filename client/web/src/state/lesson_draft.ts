// A lesson while it is being written. It is plain data, so that the browser can keep it.
import type { ExperimentForm } from "../net/experiments";
import type { LessonStart } from "../net/http";
import type { Lesson, LessonQuestion } from "../net/lab";
import type { Action } from "../net/protocol.gen";
import { say } from "../sentences";
import { type ExperimentDraft, experimentDraft, experimentForm } from "./experiment";
import { type GameDraft, gameDraftOf, gameOf } from "./game_draft";

export const MOST_STEPS = 20;
export const MOST_CHOICES = 8;

export interface DraftStep {
  text: string;
  kind: LessonQuestion["kind"] | "";
  /** One to a line. */
  choices: string;
  unit: string;
  needs: Action[];
  experiment?: ExperimentDraft;
}

export interface LessonDraft {
  /** Of the lesson that it replaces, or empty for a new one. */
  name: string;
  start: LessonStart;
  title: string;
  question: string;
  note: string;
  steps: DraftStep[];
  measures: string[];
  /** Whether students get only the tools and sliders that follow. */
  limited: boolean;
  tools: Action[];
  sliders: string[];
  game?: GameDraft;
  /** What it is found by, on the shelf. */
  listing?: Pick<Lesson, "topic" | "age" | "minutes" | "picture">;
}

export const BLANK_STEP: DraftStep = { text: "", kind: "", choices: "", unit: "", needs: [] };

export function draftOf(start: LessonStart, lesson?: Lesson, name = ""): LessonDraft {
  const steps = lesson?.steps?.map((text, i): DraftStep => {
    const {
      kind = "",
      choices = [],
      unit = "",
    } = lesson.questions?.[i] ?? ({} as Partial<LessonQuestion>);
    const form = lesson.experiments?.[i];
    const experiment = form ? { experiment: experimentDraft(form, "sheep") } : {};
    return {
      text,
      kind,
      choices: choices.join("\n"),
      unit,
      needs: lesson.needs?.[i] ?? [],
      ...experiment,
    };
  });
  const { topic, age, minutes, picture } = lesson ?? {};
  return {
    ...{ name, start },
    listing: { topic, age, minutes, picture },
    title: lesson?.title ?? "",
    question: lesson?.question ?? "",
    note: lesson?.note ?? "",
    steps: steps?.length ? steps : [BLANK_STEP],
    measures: lesson?.measures ?? ["population"],
    limited: !lesson || lesson.tools !== undefined,
    tools: lesson?.tools ?? ["time"],
    sliders: lesson?.sliders ?? [],
    ...(lesson?.game && { game: gameDraftOf(lesson.game) }),
  };
}

export const hasChoices = ({ kind }: DraftStep) => kind === "prediction" || kind === "choice";

function choicesOf(step: DraftStep): string[] {
  return step.choices
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function questionOf(step: DraftStep): LessonQuestion | null {
  const { kind, unit } = step;
  if (!kind) return null;
  return {
    kind,
    ...(hasChoices(step) && { choices: choicesOf(step) }),
    ...(kind === "number" && { unit }),
  };
}

function experimentOf({ experiment }: DraftStep): ExperimentForm | null {
  const form = experiment && experimentForm(experiment);
  return typeof form === "object" ? form : null;
}

export function lessonOf({
  title,
  question,
  note,
  steps,
  measures,
  limited,
  sliders,
  ...draft
}: LessonDraft): Lesson {
  const tools: Action[] = draft.tools.filter((it) => it !== "parameters");
  const game = draft.game && gameOf(draft.game);
  if (sliders.length > 0) tools.push("parameters");
  return {
    ...{ title, question, note, measures },
    ...draft.listing,
    steps: steps.map(({ text }) => text),
    questions: steps.map(questionOf),
    needs: steps.map(({ needs }) => needs),
    ...(steps.some(({ experiment }) => experiment) && { experiments: steps.map(experimentOf) }),
    ...(typeof game === "object" && { game }),
    ...(limited && { tools, sliders }),
  };
}

/** What must be mended before it can be saved, or "". */
export function draftFault({ title, steps, game }: LessonDraft): string {
  if (!title.trim()) return say("editor.give_lesson_title");
  for (const [i, step] of steps.entries()) {
    const { length } = choicesOf(step);
    if (!step.text.trim()) return say("editor.step_number_no", { number: i + 1 });
    if (hasChoices(step) && (length < 2 || length > MOST_CHOICES))
      return say("editor.step_number_needs", { number: i + 1, most: MOST_CHOICES });
    const form = step.experiment && experimentForm(step.experiment);
    if (typeof form === "string")
      return say("editor.experiment_step_number", { number: i + 1, form });
  }
  const plan = game && gameOf(game);
  return typeof plan === "string" ? plan : "";
}
