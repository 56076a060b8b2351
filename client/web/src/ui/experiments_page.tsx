// The page for experiments: a form to start one, the room's list, and the one that is chosen.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { listText, numberText } from "../language";
import type {
  Estimate,
  ExperimentForm,
  ExperimentId,
  ExperimentList,
  ListedExperiment,
} from "../net/experiments";
import type { MeasureRow } from "../net/lab";
import type { Moment } from "../net/messages";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { experimentDraft, experimentForm, factorNamed, waitLabel } from "../state/experiment";
import { clockLabel } from "../state/lineage";
import { Poller } from "../state/poller";
import type { Room } from "../state/room";
import type { Visit } from "../visit";
import { ExperimentFields, firstDraft, useMeasureRows } from "./experiment_fields";
import { ExperimentResult, isUnderWay } from "./experiment_result";
import { usePolling, useTask } from "./hooks";
import { BackButton, Button, Choice, Form, Message, Reason, Section } from "./widgets";

const TYPING_MS = 300;
const LISTING_MS = 1000;
const STATES = {
  waiting: say("experiment.waiting"),
  running: say("experiment.running"),
  done: say("experiment.done"),
  cancelled: say("experiment.cancelled"),
  failed: say("experiment.failed"),
};

interface PageProps {
  visit: Visit;
  room: Room;
  pictures: Pictures;
  /** A lesson's, to run at once from the lesson's start. */
  ready: ExperimentForm | null;
  onClose(): void;
}

export function ExperimentsPage({ visit, room, pictures, ready, onClose }: PageProps) {
  const { routes, address } = visit;
  const rows = useMeasureRows(routes, room);
  const [list, setList] = useState<ExperimentList | null>(null);
  // Starting one again counts as another choice, so that it is followed afresh.
  const [choices, setChoices] = useState<ExperimentId[]>([]);
  const [poller] = useState(() => new Poller(() => performance.now()));
  usePolling(() =>
    poller.poll("list", LISTING_MS, async () => {
      setList(await routes.experiments(address.room));
      return false;
    }),
  );
  const choose = ({ room, id }: ExperimentId) =>
    setChoices((earlier) => [...earlier, { room, id }]);
  useEffect(() => {
    const latest = list?.experiments.find(({ yours }) => yours);
    if (latest && !ready && choices.length === 0) choose(latest);
  }, [list === null]);
  const shown = choices.at(-1);
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => void (shown && result.current?.scrollIntoView({ block: "nearest" })), [shown]);
  return (
    <main class="experiments">
      <div class="row">
        <BackButton to={address.room} onClick={onClose} />
        <h1>{say("experiment.experiments")}</h1>
      </div>
      <div class="stack ask">
        <Asking {...{ visit, room, rows, ready }} onStarted={choose} />
        {list && <Listing {...{ visit, room, list, shown }} onChoose={choose} />}
      </div>
      <div class="stack see card" ref={result}>
        {shown ? (
          <ExperimentResult key={choices.length} {...{ visit, room, pictures, rows }} id={shown} />
        ) : (
          <p class="nothing-yet">{say("experiment.one_run_anecdote")}</p>
        )}
      </div>
    </main>
  );
}

interface AskingProps extends Pick<PageProps, "visit" | "room" | "ready"> {
  rows: MeasureRow[];
  onStarted(id: ExperimentId): void;
}

/** So that each run ends on a whole second, at which its chart has a value. */
function fitted(form: ExperimentForm, { tick }: Moment): ExperimentForm {
  return { ...form, ticks: Math.max(form.ticks - (tick % TICKS_PER_SECOND), 1) };
}

function Asking({ visit: { routes, address }, room, rows, ready, onStarted }: AskingProps) {
  const { mirror, playback } = room;
  const [draft, setDraft] = useState(() =>
    ready ? experimentDraft(ready, firstDraft(room).species) : firstDraft(room),
  );
  const [moments] = useState(() => {
    const { branch, tick, seq } = mirror.playhead;
    return {
      shown: { branch, tick, seq },
      start: ready ? playback.start : { branch, tick: playback.first },
    };
  });
  const [origin, setOrigin] = useState<keyof typeof moments>(ready ? "start" : "shown");
  const [estimate, setEstimate] = useState<Estimate | string | null>(null);
  const { busy, error, run } = useTask();
  const moment = moments[origin];
  const form = experimentForm(draft);
  const reason = mirror.rules.against("experiments");
  const start = async (it: ExperimentForm) =>
    onStarted(await routes.startExperiment(address.room, fitted(it, moment), moment));

  useEffect(() => void (ready && !reason && run(() => start(ready))), []);
  useEffect(() => {
    if (typeof form === "string" || reason) return;
    let current = true;
    const ask = async () => {
      const answer = await routes
        .estimate(address.room, fitted(form, moment), moment)
        .catch(({ message }: Error) => message);
      if (current) setEstimate(answer);
    };
    const timer = setTimeout(ask, estimate ? TYPING_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(form), origin, reason]);

  const verdict = typeof form === "string" ? form : estimate;
  const fault = typeof verdict === "string" ? verdict : "";
  const plan = typeof verdict === "string" ? null : verdict;
  const origins = [
    { name: "start" as const, label: say("experiment.from_the_start") },
    {
      name: "shown" as const,
      label: say("experiment.from_time", { time: clockLabel(moments.shown.tick) }),
    },
  ];
  const canRestart = origin === "shown" && moment.tick > moments.start.tick;
  return (
    <section class="card" aria-label={say("experiment.new_experiment")}>
      <Form onSubmit={() => typeof form === "string" || run(() => start(form))}>
        <ExperimentFields {...{ room, rows, draft }} onChange={setDraft} />
        {moments.shown.tick > moments.start.tick && (
          <Choice
            legend={say("experiment.where_each_run")}
            options={origins}
            value={origin}
            onChoose={setOrigin}
          />
        )}
        {plan?.shared_start && (
          <Message
            level="warning"
            text={`${say("experiment.same_animals")} ${canRestart ? say("experiment.afresh") : ""}`.trim()}
          />
        )}
        <Reason text={reason} />
        <Message level="error" text={fault || error} />
        <Button
          look="main"
          icon="play"
          label={say("experiment.run")}
          reason={reason}
          disabled={busy || fault !== ""}
        />
        <p class="help" role="status">
          {plan && say("experiment.takes", { count: plan.runs, wait: waitLabel(plan.seconds) })}
        </p>
      </Form>
    </section>
  );
}

interface ListingProps extends Pick<PageProps, "visit" | "room"> {
  list: ExperimentList;
  shown: ExperimentId | undefined;
  onChoose(id: ExperimentId): void;
}

function Listing({
  visit: { routes, address },
  room: { mirror },
  list: { experiments, limits },
  shown,
  onChoose,
}: ListingProps) {
  const { error, run } = useTask();
  const listed = experiments.filter(({ yours }) => yours || mirror.isTeacher);
  const item = (it: ListedExperiment) => {
    const factors =
      listText(it.vary.map((text) => factorNamed(mirror.tables, text.split("=")[0]).label)) ||
      say("experiment.repeats");
    const name = it.yours ? "" : mirror.classroom.person(it.member)?.name || say("class.someone");
    const facts = [
      name,
      it.room === address.room ? "" : it.room,
      say("experiment.progress", { state: STATES[it.state], done: it.done, runs: it.runs }),
    ];
    return (
      <li key={`${it.room} ${it.id} ${it.member}`} class="row">
        <button
          type="button"
          class="grow"
          aria-current={it.room === shown?.room && it.id === shown.id}
          onClick={() => onChoose(it)}
        >
          <b>{factors}</b>
          <bdi class="help">{facts.filter(Boolean).join(" · ")}</bdi>
        </button>
        {isUnderWay(it) && (
          <Button
            look="icon"
            icon="close"
            label={say("experiment.cancel_factors", { factors })}
            onClick={() => run(() => routes.cancelExperiment(it))}
          />
        )}
      </li>
    );
  };
  const count = (number: number) => numberText(number, { maximumSignificantDigits: 2 });
  return (
    <Section
      title={
        mirror.isTeacher
          ? say("experiment.the_classs_experiments")
          : say("experiment.your_experiments")
      }
    >
      <Message level="error" text={error} />
      {listed.length > 0 ? (
        <ul class="experiment-list">{listed.map(item)}</ul>
      ) : (
        <p class="help">{say("experiment.none_yet")}</p>
      )}
      {mirror.isTeacher && (
        <details>
          <summary>
            {say("experiment.queue", { some: limits.in_hand, most: limits.most_in_hand })}
          </summary>
          <p class="help">
            {say("experiment.limits", {
              processes: limits.processes,
              most: limits.most_of_a_student,
              runs: count(limits.runs),
              time: clockLabel(limits.ticks),
              work: count(limits.work / (60 * TICKS_PER_SECOND)),
            })}
          </p>
        </details>
      )}
    </Section>
  );
}
