// The part of the lesson editor that makes a lesson a game.
import type { MeasureRow } from "../net/lab";
import { TICKS_PER_SECOND } from "../net/scene";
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
  "Red",
  "Blue",
  "Green",
  "Gold",
  "Purple",
  "Teal",
  "Pink",
  "Orange",
  "Grey",
  "Olive",
  "Brown",
  "Black",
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
        <fieldset key={i} class="step-form game-row" aria-label={`Team ${i + 1}`}>
          <Field
            label={`Team ${i + 1}`}
            value={name}
            most={MOST_NAME}
            onInput={(name) => change(i, { name })}
          />
          <Named
            label="Its score"
            options={measures}
            none="The same"
            value={measure}
            onChoose={(measure) => change(i, { measure })}
          />
          {gives && (
            <Named
              label="It starts in"
              options={zonesOf(room)}
              none="The same"
              value={start}
              onChoose={(start) => change(i, { start })}
            />
          )}
          <Button
            look="icon"
            icon="trash"
            label={`Remove team ${i + 1}`}
            onClick={() => onChange({ teams: teams.filter((_, j) => j !== i) })}
          />
        </fieldset>
      ))}
      <Button
        icon="plus"
        label="Add a team"
        reason={teams.length < MOST_TEAMS ? "" : `A game has at most ${MOST_TEAMS} teams.`}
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
        <fieldset key={i} class="step-form stack" aria-label={`Set-up ${i + 1}`}>
          <div class="game-row">
            <Field
              label={`Set-up ${i + 1}`}
              value={name}
              most={MOST_NAME}
              onInput={(name) => change(i, { name })}
            />
            <Field
              label="It ends at a score of"
              placeholder="Only by the clock"
              value={target}
              most={9}
              onInput={(target) => change(i, { target })}
            />
            {i > 0 && (
              <Button
                look="icon"
                icon="trash"
                label={`Remove set-up ${i + 1}`}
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
            The players' animals start anywhere
          </label>
          {i > 0 && (
            <TextArea
              label="Commands that change the start, one to a line"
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
        label="Add a set-up"
        reason={setups.length < MOST_SETUPS ? "" : `A game has at most ${MOST_SETUPS} set-ups.`}
        onClick={() => onChange({ setups: [...setups, BLANK_SETUP] })}
      />
      <p class="help">You can also change the world by hand, between Again and Start.</p>
    </>
  );
}

function Rules({ room, measures, game, onChange }: Props) {
  const species = room.mirror.tables.species.filter(({ name, hidden }) => name && !hidden);
  return (
    <>
      <div class="game-row">
        <Named
          label="The score is"
          options={measures}
          value={game.measure}
          onChoose={(measure) => onChange({ measure })}
        />
        <Named
          label="Of the species"
          options={species}
          value={game.species}
          onChoose={(species) => onChange({ species })}
        />
      </div>
      <Slider
        label="A round lasts"
        text={clockLabel(game.seconds * TICKS_PER_SECOND)}
        value={game.seconds}
        min={10}
        max={Math.max(game.seconds, 900)}
        step={10}
        onInput={(seconds) => onChange({ seconds })}
      />
      <div class="game-row">
        <Named
          label="Each player gets"
          options={species}
          none="Nothing"
          value={game.gives}
          onChoose={(gives) => onChange({ gives, ...(!gives && { most: 1, senses: false }) })}
        />
        {game.gives && (
          <Named
            label="They start in"
            options={zonesOf(room)}
            none="Any place"
            value={game.start}
            onChoose={(start) => onChange({ start })}
          />
        )}
      </div>
      {game.gives && (
        <Slider
          label="How many"
          text={game.most === 1 ? "One, to steer" : `They choose, up to ${game.most}`}
          value={game.most}
          min={1}
          max={MOST_ENTRY}
          onInput={(most) => onChange({ most, ...(most > 1 && { senses: false }) })}
        />
      )}
      {game.gives && game.most === 1 && (
        <Switch
          label="They see only what it senses"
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
        label="Make it a game"
        help="With a clock, teams and a scoreboard. Draw its zones first."
        on={game !== undefined}
        onFlip={(on) => onChange(on ? { ...FIRST_GAME, measure } : undefined)}
      />
      {props && (
        <Section title="The game">
          <Rules {...props} />
          <Teams {...props} />
          <Setups {...props} />
        </Section>
      )}
    </>
  );
}
