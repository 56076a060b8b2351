// How answers look once they are given: one by one, as a tally, and as a chart of evidence.
import { useEffect, useMemo, useState } from "preact/hooks";
import { translate } from "../language";
import { type Answer, type Evidence, isEvidence } from "../net/answers";
import type { Routes } from "../net/http";
import type { LessonQuestion, Measures } from "../net/lab";
import type { Tables } from "../net/species";
import { say } from "../sentences";
import { clockLabel } from "../state/lineage";
import { cssColour } from "../state/palette";
import { type Line, spanOf } from "../state/plot";
import { Graph } from "./graph";
import { LargeChart } from "./large_chart";
import { Button } from "./widgets";

export function momentLabel({ measure = "", tick = 0 }: Partial<Evidence>): string {
  const words = measure.includes(":") ? measure.replace(":", ": ") : measure.replaceAll("_", " ");
  return say("lesson.moment", {
    measure: translate(words.charAt(0).toUpperCase() + words.slice(1)),
    time: clockLabel(tick),
  });
}

export function answerText(question: LessonQuestion, answer: Answer): string {
  const { choice, text = "", number, tick } = answer;
  if (choice !== undefined) return question.choices?.[choice] ?? "";
  if (number !== undefined) return `${text} ${question.unit ?? ""}`.trim();
  return [tick !== undefined && momentLabel(answer), text].filter(Boolean).join("\n");
}

export interface ChartSource {
  routes: Routes;
  tables: Tables;
}

/** The measure up to its moment. It shows nothing if that history has gone. */
export function EvidenceChart({ evidence, source }: { evidence: Evidence; source: ChartSource }) {
  const { room, branch, tick, measure } = evidence;
  const [measures, setMeasures] = useState<Measures | null>(null);
  useEffect(() => {
    let wanted = true;
    const show = (found: Measures | null) => wanted && setMeasures(found);
    source.routes.measures(room, { branch, to: tick }).then(show, () => show(null));
    return () => {
      wanted = false;
    };
  }, [room, branch, tick]);
  const lines = useMemo(
    () =>
      source.tables.species.flatMap(({ name, label, colour }): Line[] =>
        measures?.series[name]
          ? [{ label, colour: cssColour(colour), dashed: false, measures, species: name }]
          : [],
      ),
    [measures],
  );
  const [large, setLarge] = useState(false);
  const row = measures?.measures.find(({ name }) => name === measure);
  if (!measures || !row) return null;
  return (
    <figure class="evidence" aria-label={momentLabel(evidence)}>
      <Graph {...{ row, lines }} span={spanOf([{ ...measures, head: tick }])}>
        {null}
      </Graph>
      <ul class="figures">
        {lines.map(({ label, colour }) => (
          <li key={label}>
            <span class="stroke" style={{ "--colour": colour }} />
            <bdi>{label}</bdi>
          </li>
        ))}
      </ul>
      <Button
        look="icon"
        icon="fit"
        label={say("lesson.open_name_large", { name: row.label })}
        onClick={() => setLarge(true)}
      />
      {large && (
        <LargeChart
          tables={source.tables}
          {...{ row, lines }}
          source={{
            label: say("chart.source", { room: evidence.room, branch: evidence.branch }),
            name: `${evidence.room}-branch-${evidence.branch}`,
          }}
          onClose={() => setLarge(false)}
        />
      )}
    </figure>
  );
}

interface AnswerProps {
  question: LessonQuestion;
  answer: Answer;
  source?: ChartSource;
}

export function AnswerView({ question, answer, source }: AnswerProps) {
  return (
    <div class="answer">
      {answer.name && (
        <b>
          <bdi>{answer.name}</bdi>
        </b>
      )}
      {answer.late && <span class="badge late">{say("lesson.after_the_run")}</span>}
      <p dir="auto">{answerText(question, answer)}</p>
      {source && isEvidence(answer) && <EvidenceChart evidence={answer} source={source} />}
    </div>
  );
}

function Tally({ choices, answers }: { choices: string[]; answers: Answer[] }) {
  return (
    <ul class="tally">
      {choices.map((label, i) => {
        const chosen = answers.filter(({ choice }) => choice === i);
        const names = chosen.flatMap(({ name }) => (name ? `\u2068${name}\u2069` : []));
        return (
          <li key={i} style={{ "--share": String(chosen.length / Math.max(answers.length, 1)) }}>
            <bdi>{label}</bdi> <b>{chosen.length}</b>
            {names.length > 0 && <small>{names.join(", ")}</small>}
          </li>
        );
      })}
    </ul>
  );
}

/** A tally if the question has choices, and else a list. */
export function ClassAnswers({
  question,
  answers,
}: {
  question: LessonQuestion;
  answers: Answer[];
}) {
  if (question.choices) return <Tally choices={question.choices} answers={answers} />;
  if (answers.length === 0) return <p class="help">{say("lesson.none_shown")}</p>;
  return (
    <div class="answer-list">
      {[...answers]
        .sort((a, b) => (a.number ?? 0) - (b.number ?? 0))
        .map((answer, i) => (
          <AnswerView key={i} {...{ question, answer }} />
        ))}
    </div>
  );
}
