// What the routes for a lesson's answers give: "Answers" in docs/http.md. Steps count from 1.
import { count, type Fit, flag, list, number, record, text, word } from "./shape";
import { plainName } from "./tables";

const ANSWER = record(
  { step: count },
  {
    choice: count,
    text,
    number,
    room: plainName,
    branch: count,
    tick: count,
    seq: count,
    measure: text,
    locked: flag,
    late: flag,
    name: text,
  },
);

const STUDENT = record(
  {
    member: count,
    name: text,
    room: text,
    here: flag,
    step: count,
    stuck: flag,
    /** Since they last moved on, or answered. */
    seconds: count,
    answers: list(ANSWER),
  },
  { muted: flag, removed: flag },
);

const PACE = {
  held: count,
  shown: count,
  named: flag,
  copies: word<"off" | "same" | "different">(),
};

export const SHEET = record(
  { ...PACE, room: plainName, step: count, stuck: flag, may_copy: flag, answers: list(ANSWER) },
  { shown_answers: list(ANSWER), students: list(STUDENT) },
);

export type Answer = Fit<typeof ANSWER>;
export type Student = Fit<typeof STUDENT>;
export type Sheet = Fit<typeof SHEET>;
export type Pace = Pick<Sheet, keyof typeof PACE>;
export type Evidence = Required<Pick<Answer, "room" | "branch" | "tick" | "measure">> &
  Pick<Answer, "seq">;

export function isEvidence(answer?: Answer): answer is Answer & Evidence {
  return answer?.room !== undefined && answer.tick !== undefined && answer.measure !== undefined;
}
