// A lesson's game, and its scoreboard: docs/games.md.
import type { Species } from "./protocol.gen";
import { amount, count, type Fit, flag, list, number, record, text, word } from "./shape";

const TEAM = record({ name: text }, { measure: text, start: text });
const SETUP = record(
  { name: text },
  { target: count, scattered: flag, commands: list(record({ cmd: text })) },
);

export const GAME_PLAN = record(
  {
    measure: text,
    species: word<Species>(),
    seconds: count,
    most: count,
    teams: list(TEAM),
    setups: list(SETUP, 1),
  },
  { target: count, gives: word<Species>(), start: text, senses: flag },
);

/** Of a team or a member, or with neither of everyone. */
const SCORE = record({ team: count, member: count, score: number, players: count, entries: count });
const ROUND = { branch: count, number: count, setup: count, scores: list(SCORE) };
const FINISHED = record({ ...ROUND, ticks: amount, total: number });

export const GAME = record({
  ...ROUND,
  phase: word<"ready" | "playing" | "over">(),
  countdown: count,
  /** Or 0. */
  target: count,
  /** The latest first. */
  rounds: list(FINISHED),
});

export type GamePlan = Fit<typeof GAME_PLAN>;
export type Score = Fit<typeof SCORE>;
export type FinishedRound = Fit<typeof FINISHED>;
export type Scoreboard = Fit<typeof GAME>;
