// The part of the lesson editor that makes a lesson a game.
import type { MeasureRow } from "../net/lab";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import {
  BLANK_SETUP,
  FIRST_GAME,
  type GameDraft,
  MOST_SETUPS,
  MOST_TEAMS,
} from "../state/game_draft";
import { clockLabel } from "../state/lineage";
import type { Room } from "../state/room";
import { Button, Field, Section, Select, Slider, Switch, TextArea } from "./widgets";

const MOST_NAME = 28;
const MOST_ENTRY = 200;
const TEAM_NAMES = [
  say("editor.red"),
  say("editor.blue"),
  say("editor.green"),
  say("editor.gold"),
  say("editor.purple"),
  say("editor.teal"),
  say("editor.pink"),
  say("editor.orange"),
  say("editor.grey"),
  say("editor.olive"),
  say("editor.brown"),
  say("editor.black"),
];

interface Props {
  room: Room;
  measures: MeasureRow[];
  game: GameDraft;
  onChange(part: Partial<GameDraft>): void;
}

interface OptionalProps {
  label: string;
  options: { name: string; label: string }[];
  /** What it is called to choose none of them. */
  none?: string;
  value?: string;
  onChoose(name: string | undefined): void;
}

/** A lesson that is being changed may name what the room in view does not have. */
function Named({ label, options, none, value = "", onChoose }: OptionalProps) {
  const all = [...(none ? [{ name: "", label: none }] : []), ...options];
  if (all.every(({ name }) => name !== value)) all.push({ name: value, label: value });
  return (
    <Select
      label={label}
      options={all}
      value={value}
      onChoose={(name) => onChoose(name || undefined)}
    />
  );
}

const zonesOf = ({ mirror }: Room) =>
  mirror.scene.features.zones.map(({ name }) => ({ name, label: name }));

function replaced<Item>(list: Item[], place: number, part: Partial<Item>): Item[] {
  return list.map((it, i) => (i === place ? { ...it, ...part } : it));
}

function Teams({ room, measures, game: { teams, gives }, onChange }: Props) {
  const change = (place: number, part: Partial<(typeof teams)[0]>) =>
    onChange({ teams: replaced(teams, place, part) });
  return (
    <>
      {teams.map(({ name, measure, start }, i) => (
        <fieldset
          key={i}
          class="step-form game-row"
          aria-label={say("editor.team_number", { number: i + 1 })}
        >
          <Field
            label={say("editor.team_number", { number: i + 1 })}
            value={name}
            most={MOST_NAME}
            onInput={(name) => change(i, { name })}
          />
          <Named
            label={say("editor.its_score")}
            options={measures}
            none={say("editor.the_same")}
            value={measure}
            onChoose={(measure) => change(i, { measure })}
          />
          {gives && (
            <Named
              label={say("editor.it_starts_in")}
              options={zonesOf(room)}
              none={say("editor.the_same")}
              value={start}
              onChoose={(start) => change(i, { start })}
            />
          )}
          <Button
            look="icon"
            icon="trash"
            label={say("editor.remove_team_number", { number: i + 1 })}
            onClick={() => onChange({ teams: teams.filter((_, j) => j !== i) })}
          />
        </fieldset>
      ))}
      <Button
        icon="plus"
        label={say("editor.add_a_team")}
        reason={teams.length < MOST_TEAMS ? "" : say("editor.game_most_most", { most: MOST_TEAMS })}
        onClick={() => onChange({ teams: [...teams, { name: TEAM_NAMES[teams.length] }] })}
      />
    </>
  );
}

function Setups({ game: { setups }, onChange }: Props) {
  const change = (place: number, part: Partial<(typeof setups)[0]>) =>
    onChange({ setups: replaced(setups, place, part) });
  return (
    <>
      {setups.map(({ name, target, scattered, commands }, i) => (
        <fieldset
          key={i}
          class="step-form stack"
          aria-label={say("editor.set_up_number", { number: i + 1 })}
        >
          <div class="game-row">
            <Field
              label={say("editor.set_up_number", { number: i + 1 })}
              value={name}
              most={MOST_NAME}
              onInput={(name) => change(i, { name })}
            />
            <Field
              label={say("editor.ends_score")}
              placeholder={say("editor.only_by_clock")}
              value={target}
              most={9}
              onInput={(target) => change(i, { target })}
            />
            {i > 0 && (
              <Button
                look="icon"
                icon="trash"
                label={say("editor.remove_set_up", { number: i + 1 })}
                onClick={() => onChange({ setups: setups.filter((_, j) => j !== i) })}
              />
            )}
          </div>
          <label class="row">
            <input
              type="checkbox"
              checked={scattered}
              onChange={() => change(i, { scattered: !scattered })}
            />
            {say("editor.players_animals_start")}
          </label>
          {i > 0 && (
            <TextArea
              label={say("editor.commands_change_start")}
              placeholder={'{"cmd":"scatter","species":"sheep","count":50}'}
              value={commands}
              most={40000}
              rows={2}
              onInput={(commands) => change(i, { commands })}
            />
          )}
        </fieldset>
      ))}
      <Button
        icon="plus"
        label={say("editor.add_set_up")}
        reason={
          setups.length < MOST_SETUPS ? "" : say("editor.game_most_most_set", { most: MOST_SETUPS })
        }
        onClick={() => onChange({ setups: [...setups, BLANK_SETUP] })}
      />
      <p class="help">{say("editor.you_can_also")}</p>
    </>
  );
}

function Rules({ room, measures, game, onChange }: Props) {
  const species = room.mirror.tables.species.filter(({ name, hidden }) => name && !hidden);
  return (
    <>
      <div class="game-row">
        <Named
          label={say("editor.the_score_is")}
          options={measures}
          value={game.measure}
          onChoose={(measure) => onChange({ measure })}
        />
        <Named
          label={say("editor.of_the_species")}
          options={species}
          value={game.species}
          onChoose={(species) => onChange({ species })}
        />
      </div>
      <Slider
        label={say("editor.a_round_lasts")}
        text={clockLabel(game.seconds * TICKS_PER_SECOND)}
        value={game.seconds}
        min={10}
        max={Math.max(game.seconds, 900)}
        step={10}
        onInput={(seconds) => onChange({ seconds })}
      />
      <div class="game-row">
        <Named
          label={say("editor.each_player_gets")}
          options={species}
          none={say("editor.nothing")}
          value={game.gives}
          onChoose={(gives) => onChange({ gives, ...(!gives && { most: 1, senses: false }) })}
        />
        {game.gives && (
          <Named
            label={say("editor.they_start_in")}
            options={zonesOf(room)}
            none={say("editor.any_place")}
            value={game.start}
            onChoose={(start) => onChange({ start })}
          />
        )}
      </div>
      {game.gives && (
        <Slider
          label={say("editor.how_many")}
          text={
            game.most === 1
              ? say("editor.one_to_steer")
              : say("editor.they_choose_up", { most: game.most })
          }
          value={game.most}
          min={1}
          max={MOST_ENTRY}
          onInput={(most) => onChange({ most, ...(most > 1 && { senses: false }) })}
        />
      )}
      {game.gives && game.most === 1 && (
        <Switch
          label={say("editor.they_see_only")}
          on={game.senses ?? false}
          onFlip={(senses) => onChange({ senses })}
        />
      )}
    </>
  );
}

export function GameFields({
  game,
  onChange,
  ...rest
}: Omit<Props, "game" | "onChange"> & { game?: GameDraft; onChange(game?: GameDraft): void }) {
  const measure =
    rest.measures.find(({ name }) => name.startsWith("zone:"))?.name ?? FIRST_GAME.measure;
  const props = game && {
    ...rest,
    game,
    onChange: (part: Partial<GameDraft>) => onChange({ ...game, ...part }),
  };
  return (
    <>
      <Switch
        label={say("editor.make_game")}
        help={say("editor.clock_teams_scoreboard")}
        on={game !== undefined}
        onFlip={(on) => onChange(on ? { ...FIRST_GAME, measure } : undefined)}
      />
      {props && (
        <Section title={say("editor.the_game")}>
          <Rules {...props} />
          <Teams {...props} />
          <Setups {...props} />
        </Section>
      )}
    </>
  );
}
