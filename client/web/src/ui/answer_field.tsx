// The controls with which a student answers one question.
import { useId } from "preact/hooks";
import { type Answer, type Evidence, isEvidence } from "../net/answers";
import type { LessonQuestion } from "../net/lab";
import { say } from "../sentences";
import { type ChartSource, EvidenceChart, momentLabel } from "./answer_views";
import { Button, Field, Reason, TextArea } from "./widgets";

const MOST_TEXT = 2000;
const MOST_NUMBER = 40;

export interface AnswerFieldProps {
  question: LessonQuestion;
  answer: Answer;
  /** Whether the server has it as it stands. */
  sent: boolean;
  /** The moment in view, with each chart that is on show. */
  offers(): Evidence[];
  source?: ChartSource;
  onAnswer(answer: Answer): void;
}

function Choices({ question, answer, onAnswer }: AnswerFieldProps) {
  const group = useId();
  return (
    <>
      <fieldset class="choices" disabled={answer.locked}>
        <legend class="unseen">{say("lesson.your_answer")}</legend>
        {question.choices?.map((label, choice) => (
          <label key={choice}>
            <input
              type="radio"
              name={group}
              checked={choice === answer.choice}
              onChange={() => onAnswer({ step: answer.step, choice })}
            />
            <bdi>{label}</bdi>
          </label>
        ))}
      </fieldset>
      {answer.locked ? (
        <Reason text={say("lesson.locked")} />
      ) : (
        question.kind === "prediction" && <p class="help">{say("lesson.prediction_help")}</p>
      )}
    </>
  );
}

function EvidenceField({ answer, offers, source, onAnswer }: AnswerFieldProps) {
  const measures = [...new Set(offers().map(({ measure }) => measure))];
  const take = () => {
    const all = offers();
    onAnswer({ ...answer, ...(all.find(({ measure }) => measure === answer.measure) ?? all[0]) });
  };
  return (
    <>
      <p class="help">{say("lesson.evidence_help")}</p>
      <Button icon="bookmark" label={say("lesson.use_moment")} onClick={take} />
      {isEvidence(answer) && (
        <>
          <select
            aria-label={say("lesson.chart")}
            value={answer.measure}
            onChange={(event) => onAnswer({ ...answer, measure: event.currentTarget.value })}
          >
            {[...new Set([...measures, answer.measure])].map((measure) => (
              <option key={measure} value={measure}>
                {momentLabel({ ...answer, measure })}
              </option>
            ))}
          </select>
          {source && <EvidenceChart evidence={answer} source={source} />}
        </>
      )}
    </>
  );
}

export function AnswerField(props: AnswerFieldProps) {
  const { question, answer, sent, onAnswer } = props;
  const { kind, unit } = question;
  const { text = "" } = answer;
  const typing = {
    value: text,
    onInput: (text: string) => onAnswer({ ...answer, text: text.replace(/\p{Cs}/gu, "") }),
  };
  if (question.choices) return <Choices {...props} />;
  if (kind === "number")
    return (
      <>
        <Field
          label={unit ? say("lesson.your_answer_in", { unit }) : say("lesson.your_answer")}
          most={MOST_NUMBER}
          {...typing}
        />
        {sent && text.trim() && answer.number === undefined && (
          <p class="help">{say("lesson.not_a_number")}</p>
        )}
      </>
    );
  return (
    <>
      {kind === "evidence" && <EvidenceField {...props} />}
      <TextArea
        label={kind === "evidence" ? say("lesson.evidence_words") : say("lesson.your_answer")}
        most={MOST_TEXT}
        {...typing}
      />
    </>
  );
}
