// The map in words. It is read once, so that the text keeps still under a screen reader.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Point } from "../maths";
import type { Routes } from "../net/http";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { activityText, entryChangesWorld } from "../state/activity_text";
import { sentence } from "../state/labels";
import { clockLabel } from "../state/lineage";
import {
  eventsInWords,
  groundInWords,
  herdsInWords,
  landmarksInWords,
  ownInWords,
  type Sight,
} from "../state/map_words";
import type { Room } from "../state/room";
import { Dialog } from "./dialog";
import { useTask } from "./hooks";
import { Button, Message, Section } from "./widgets";

const MOST_HERDS = 5;
const MOST_LANDMARKS = 30;
const MOST_EDITS = 3;
const LATELY_SECONDS = 10;

interface Props {
  room: Room;
  routes: Routes;
  onAim(at: Point): void;
  onClose(): void;
}

function read(room: Room) {
  const { mirror } = room;
  const { classroom, tables, playhead } = mirror;
  const edits = classroom.entries
    .filter((entry) => entryChangesWorld(entry) && entry.tick <= playhead.tick)
    .slice(0, MOST_EDITS)
    .map((entry) => {
      const action = activityText(entry, tables, (member) => classroom.nameOf(member));
      return `${clockLabel(entry.tick)} ${classroom.nameOf(entry.member)} ${action}`;
    });
  return {
    ...{ playhead, edits },
    own: ownInWords(room),
    species: herdsInWords(room, MOST_HERDS),
    landmarks: landmarksInWords(room).slice(0, MOST_LANDMARKS),
    ground: groundInWords(mirror),
  };
}

export function MapWords({ room, routes, onAim, onClose }: Props) {
  const { mirror, game } = room;
  const [readings, setReadings] = useState(0);
  const { playhead, edits, own, species, landmarks, ground } = useMemo(
    () => read(room),
    [readings],
  );
  const [events, setEvents] = useState<string[]>([]);
  const { busy, error, run } = useTask();
  useEffect(() => {
    const { branch, tick: to } = playhead;
    const from = Math.max(to - LATELY_SECONDS * TICKS_PER_SECOND, 0);
    void run(async () =>
      setEvents(
        eventsInWords(await routes.measures(mirror.welcome.room, { branch, from, to }), mirror),
      ),
    );
  }, [readings]);

  const list = (sights: Sight[]) => (
    <ul class="sights">
      {sights.map(({ text, at }, i) => (
        <li key={i}>
          <Button look="wide" icon="follow" label={sentence(text)} onClick={() => onAim(at)} />
        </li>
      ))}
    </ul>
  );
  return (
    <Dialog title={say("words.title")} width="medium" onClose={onClose}>
      <div class="row">
        <p class="grow" role="status">
          {say("words.moment", { time: clockLabel(playhead.tick), size: mirror.ground.size })}
        </p>
        <Button icon="reset" label={say("words.again")} onClick={() => setReadings(readings + 1)} />
      </div>
      {own && <p>{sentence(own)}</p>}
      {(game.hides || species.length === 0) && (
        <p>{say(game.hides ? "game.senses" : "words.empty")}</p>
      )}
      {species.map(({ row, summary, sights }) => (
        <Section key={row.name} title={row.label}>
          <p>{sentence(summary)}</p>
          {list(sights)}
        </Section>
      ))}
      <Section title={say("words.lately")}>
        <p>
          {busy
            ? say("common.loading")
            : say(events.length > 0 ? "words.events" : "words.no_events", {
                seconds: LATELY_SECONDS,
              })}
        </p>
        {[...events, ...edits].map((text) => (
          <p key={text}>{sentence(text)}</p>
        ))}
        <Message level="error" text={error} />
      </Section>
      {landmarks.length > 0 && <Section title={say("words.landmarks")}>{list(landmarks)}</Section>}
      <Section title={say("words.ground")}>{list(ground)}</Section>
    </Dialog>
  );
}
