// The card of one who is an animal, or has just lost one.
import { animalArt } from "../draw/art";
import { healthOf, SICK, WELL } from "../net/scene";
import { speciesNamed } from "../net/species";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { paramOf } from "../state/senses";
import { useSignals, useWatch } from "./hooks";
import { Art, Button } from "./widgets";

/** How it is getting on, in as many short sentences as apply. */
function condition({ mirror, inspector, steering }: Room): string[] {
  const animal = inspector.finding?.inspection?.animal;
  const row = animal && speciesNamed(mirror.tables, animal.species);
  if (!row || animal.id !== mirror.player?.animal) return [];
  const { foraging } = mirror.scene.settings;
  const hungry =
    animal.hunger > paramOf(mirror, row.place, "hunger-threshold") &&
    !(foraging && animal.energy >= paramOf(mirror, row.place, "appetite"));
  const health = mirror.scene.settings.disease ? healthOf(steering.pose ?? {}) : WELL;
  return [
    ...(health === WELL ? [] : [health === SICK ? say("steering.sick") : say("steering.immune")]),
    ...(foraging ? [say("steering.energy", { percent: Math.round(animal.energy) })] : []),
    ...(row.traits.includes("hunts")
      ? [
          hungry ? say("steering.hungry") : say("steering.full"),
          say("steering.catches", { count: mirror.player.catches }),
        ]
      : []),
  ];
}

function LossCard({
  room: { steering, game, editor },
  text,
  species,
}: {
  room: Room;
  text: string;
  species: string;
}) {
  const another = () => (game.steers ? editor.once({ cmd: "enter" }) : steering.take({ species }));
  return (
    <section class="animal card stack" aria-label={say("steering.title")}>
      <b role="alert">{text}</b>
      <div class="row">
        <Button look="main" label={say("steering.another")} onClick={another} />
        <Button
          look="icon"
          icon="close"
          label={say("common.close")}
          onClick={() => steering.dismissLoss()}
        />
      </div>
    </section>
  );
}

export function SteeringCard({ room }: { room: Room }) {
  const { steering, mirror, inspector, game } = room;
  useSignals(steering.changed, inspector.changed, game.changed);
  const active = useWatch(mirror.framed, () => steering.active);
  if (steering.loss) return <LossCard room={room} {...steering.loss} />;
  const species = mirror.tables.species[mirror.player?.species ?? -1];
  if (!active || !species) return null;
  return (
    <section class="animal steering card stack" aria-label={say("steering.title")}>
      <div class="row">
        <Art name={animalArt(species)} />
        <h2 class="grow">{`${species.label} ${steering.animal}`}</h2>
      </div>
      <p class="help">{say("steering.help")}</p>
      {condition(room).map((line) => (
        <b key={line}>{line}</b>
      ))}
      <div class="row wrap">
        {!game.hides && (
          <Button
            icon="eye"
            label={say("steering.senses")}
            pressed={steering.seesAsItSees}
            onClick={() => steering.seeAsItSees(!steering.seesAsItSees)}
          />
        )}
        <Button label={say("steering.let_go")} onClick={() => steering.release()} />
      </div>
    </section>
  );
}
