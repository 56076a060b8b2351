// The lesson's game, if it has one: the latest scoreboard, and the words for it.
import { colours } from "../../../../assets/controls.json";
import { translate } from "../language";
import type { FinishedRound, GamePlan, Score, Scoreboard } from "../net/game";
import type { News } from "../net/messages";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { clockLabel } from "./lineage";
import type { Mirror } from "./mirror";
import { Signal } from "./signal";
import type { Pose } from "./track";

const NOBODYS = "#55657a";

/** A team's colour, or else a member's. */
export function colourOf(
  { classroom }: Mirror,
  { team, member }: { team: number; member: number },
): string {
  return colours.teams[team - 1] ?? classroom.person(member)?.colour ?? NOBODYS;
}

export class Game {
  board: Scoreboard | null = null;
  readonly changed = new Signal();

  constructor(private readonly mirror: Mirror) {}

  get plan(): GamePlan | undefined {
    return this.mirror.welcome.lesson?.game;
  }

  /** Whether each player is given one animal, and steers it. */
  get steers(): boolean {
    return this.plan?.gives !== undefined && this.plan.most === 1;
  }

  /** Whether, for now, everyone sees only what their animal senses. */
  get hides(): boolean {
    return this.plan?.senses === true && this.board?.phase !== "over";
  }

  /** What is left of the round or, once it is over, how long it took. */
  get clock(): string {
    const { board, plan } = this;
    const whole = (plan?.seconds ?? 0) * TICKS_PER_SECOND;
    if (board?.phase === "over")
      return clockLabel(board.rounds.find(({ branch }) => branch === board.branch)?.ticks ?? whole);
    const left = Math.max(whole - this.mirror.playhead.tick, 0);
    return clockLabel(Math.ceil(left / TICKS_PER_SECOND) * TICKS_PER_SECOND);
  }

  /** One line on how things stand. */
  get status(): string {
    const { board, plan } = this;
    if (!board || !plan) return "";
    const [first, second] = board.scores;
    if (board.phase !== "over")
      return board.target
        ? say("game.target", { target: board.target })
        : plan.senses
          ? say("game.senses")
          : "";
    if (!second) return say("game.over");
    return first.score > second.score
      ? say("game.winner", { name: this.nameOf(first) })
      : say("game.draw");
  }

  /** Those that a zone counts: in a game, only the species that is scored. */
  counted(poses: Pose[]): Pose[] {
    const { plan, mirror } = this;
    if (!plan) return poses;
    return poses.filter((it) => mirror.tables.species[it.species].name === plan.species);
  }

  receive(news: News): void {
    if (news.type !== "game") return;
    this.board = news;
    this.changed.emit();
  }

  titleOf({ number, setup }: { number: number; setup: number }): string {
    const { setups = [] } = this.plan ?? {};
    return setups.length > 1
      ? say("game.round_of", { number, setup: translate(setups[setup - 1]?.name ?? "", "game") })
      : say("game.round", { number });
  }

  nameOf({ team, member }: Score): string {
    return member
      ? this.mirror.classroom.nameOf(member)
      : translate(this.plan?.teams[team - 1]?.name ?? "", "game") || say("game.everyone");
  }

  /** Who plays for it, or with how many animals. A choice is secret until the start. */
  detailOf({ member, players, entries }: Score): string {
    if ((this.plan?.most ?? 1) > 1 && this.board?.phase !== "ready")
      return say("game.entries", { count: entries });
    return member ? "" : say("game.players", { count: players });
  }

  resultOf({ scores: [best], ticks }: FinishedRound): string {
    return best
      ? say("game.result", { name: this.nameOf(best), score: best.score, time: clockLabel(ticks) })
      : "";
  }
}
