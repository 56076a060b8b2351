// A game's card: the clock, the scoreboard, a player's choices, and the buttons that run the rounds.
import { useState } from "preact/hooks";
import { numberText, translate } from "../language";
import type { GamePlan, Scoreboard } from "../net/game";
import { say } from "../sentences";
import { colourOf } from "../state/game";
import type { Room } from "../state/room";
import { useSignals, useWatch } from "./hooks";
import { Button, Choice, Reason, Slider } from "./widgets";

const MOST_ROWS = 8; // Beyond these, only one's own is shown.

interface Props {
  room: Room;
  plan: GamePlan;
  board: Scoreboard;
}

function Scores({ room: { game, mirror, editor }, board, picks }: Props & { picks: boolean }) {
  const { player } = mirror;
  const most = board.target || Math.max(board.scores[0]?.score ?? 0, 1);
  return (
    <ol class="scores">
      {board.scores.map((row, place) => {
        const own = row.member ? row.member === player?.member : row.team === player?.team;
        if (place >= MOST_ROWS && !own && !row.team) return null;
        const words = (
          <>
            <bdi>{game.nameOf(row)}</bdi>
            <small class="grow">{game.detailOf(row)}</small>
            {board.phase !== "ready" && <b>{numberText(row.score)}</b>}
          </>
        );
        const style = {
          "--colour": colourOf(mirror, row),
          "--share": board.phase === "ready" ? 0 : row.score / most,
        };
        return (
          <li key={`${row.team} ${row.member}`} class={own ? "own" : undefined} style={style}>
            {picks && row.team ? (
              <button
                type="button"
                aria-pressed={own}
                onClick={() => editor.once({ cmd: "enter", team: row.team })}
              >
                {words}
              </button>
            ) : (
              <p>{words}</p>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Entry({ room: { mirror, editor, game, steering }, plan, board }: Props) {
  useSignals(steering.changed);
  const [dragged, setDragged] = useState<number | null>(null);
  const { entry = 0, animal = 0 } = mirror.player ?? {};
  const count = dragged ?? (entry || Math.ceil(plan.most / 4));
  const choose = async (count: number) => {
    await editor.once({ cmd: "enter", count });
    setDragged(null);
  };
  const isOut = board.phase === "playing" && (!entry || (game.steers && !animal && !steering.loss));
  return (
    <>
      {plan.most > 1 && board.phase === "ready" && (
        <Slider
          label={say("game.count")}
          value={count}
          min={1}
          max={plan.most}
          onInput={setDragged}
          onRelease={choose}
        />
      )}
      {(isOut ||
        (board.phase === "ready" && !entry && mirror.isTeacher && plan.teams.length === 0)) && (
        <Button
          label={say("game.join")}
          reason={mirror.rules.against()}
          onClick={() => editor.once({ cmd: "enter" })}
        />
      )}
    </>
  );
}

function Rounds({ room: { game }, board }: Props) {
  return (
    <details>
      <summary>{say("game.rounds")}</summary>
      <ol class="rounds">
        {board.rounds.map((round) => (
          <li key={round.branch}>
            <b>{game.titleOf(round)}</b>
            <bdi>{game.resultOf(round)}</bdi>
            {round.scores.length > 1 && say("game.total", { total: round.total })}
          </li>
        ))}
      </ol>
    </details>
  );
}

function Controls({ room: { link, mirror, playback }, plan, board }: Props) {
  const [chosen, setChosen] = useState<number | null>(null);
  const setup = chosen ?? board.setup;
  const starts = board.phase === "ready" && setup === board.setup;
  const run = async () => {
    await playback.rejoin();
    await link.send(starts ? { cmd: "start_round" } : { cmd: "again", setup });
    setChosen(null);
  };
  return (
    <>
      {plan.setups.length > 1 && board.phase !== "playing" && (
        <Choice
          legend={say("game.setup")}
          options={plan.setups.map(({ name }, i) => ({
            name: i + 1,
            label: translate(name, "game"),
          }))}
          value={setup}
          onChoose={setChosen}
        />
      )}
      <Button
        look={board.phase === "playing" ? "plain" : "main"}
        icon={starts ? "play" : "reset"}
        label={starts ? say("game.start") : say("game.again")}
        disabled={board.countdown > 0}
        reason={mirror.rules.against("time")}
        onClick={run}
      />
    </>
  );
}

/** On a `projector` it is large, and nobody plays from it. */
export function GameCard({ room, projector = false }: { room: Room; projector?: boolean }) {
  const { game, mirror } = room;
  useSignals(game.changed);
  const clock = useWatch(mirror.framed, () => game.clock);
  useWatch(mirror.framed, () => mirror.scene.features.players);
  const { plan, board } = game;
  if (!plan || !board) return null;
  const props = { room, plan, board };
  const plays = mirror.mayEdit && !projector;
  const runs = mirror.mayEdit && mirror.rules.grant(["time"]);
  const picks = plays && board.phase === "ready" && plan.teams.length > 0;
  return (
    <section class={`game card stack ${projector ? "large" : ""}`} aria-label={say("game.title")}>
      <div class="row">
        <h2 class="grow">
          <bdi>{game.titleOf(board)}</bdi>
        </h2>
        <b role="timer">{clock}</b>
      </div>
      <p class={board.phase === "over" ? "result" : "help"} role="status">
        {picks && !mirror.player?.team && !mirror.isTeacher ? say("game.pick_team") : game.status}
      </p>
      <Scores {...props} picks={picks} />
      {plays && <Entry {...props} />}
      {runs ? (
        <Controls {...props} />
      ) : (
        board.phase === "ready" && <Reason text={say("game.waiting")} />
      )}
      {board.rounds.length > 0 && board.phase !== "playing" && <Rounds {...props} />}
    </section>
  );
}

export function Countdown({ room: { game } }: { room: Room }) {
  const count = useWatch(game.changed, () => game.board?.countdown);
  return count ? (
    <p class="countdown" role="alert">
      {count}
    </p>
  ) : null;
}
