// What the routes for experiments take and answer: docs/http.md.
import type { Species } from "./protocol.gen";
import {
  amount,
  count,
  type Fit,
  flag,
  list,
  mapOf,
  number,
  orNull,
  record,
  text,
  word,
} from "./shape";
import { plainName } from "./tables";

const FORM = { vary: list(text), ticks: count, seeds: count };
/** What to plot at first. Every run has all the measures. */
const VIEW = { measure: text, species: word<Species>() };
export const EXPERIMENT_FORM = record(FORM, VIEW);

const PLAN = { ...FORM, branch: count, tick: count, shared_start: flag, runs: count };
export const ESTIMATE = record({ ...PLAN, seconds: amount });

const PROGRESS = {
  ...PLAN,
  id: count,
  room: plainName,
  yours: flag,
  done: count,
  state: word<"waiting" | "running" | "done" | "cancelled" | "failed">(),
};
const PERHAPS = { ...VIEW, member: count, seconds: amount, error: text };
const LISTED_EXPERIMENT = record(PROGRESS, PERHAPS);

export const EXPERIMENT_LIST = record({
  experiments: list(LISTED_EXPERIMENT),
  limits: record({
    processes: count,
    in_hand: count,
    most_in_hand: count,
    most_of_a_student: count,
    runs: count,
    ticks: count,
    run_work: count,
    work: count,
  }),
});

const RUN = record({
  run: count,
  seed: count,
  values: list(number),
  /** By species, then by measure. */
  measures: mapOf(mapOf(orNull(number))),
});

export const EXPERIMENT = record(
  {
    ...PROGRESS,
    command: text,
    axes: list(record({ name: text, values: list(number, 1) })),
    results: list(RUN),
  },
  PERHAPS,
);

export type ExperimentForm = Fit<typeof EXPERIMENT_FORM>;
export type Estimate = Fit<typeof ESTIMATE>;
export type ListedExperiment = Fit<typeof LISTED_EXPERIMENT>;
export type ExperimentList = Fit<typeof EXPERIMENT_LIST>;
export type Run = Fit<typeof RUN>;
export type Experiment = Fit<typeof EXPERIMENT>;

/** Enough to ask for it by. */
export type ExperimentId = Pick<ListedExperiment, "room" | "id">;
