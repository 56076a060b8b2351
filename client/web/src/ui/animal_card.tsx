// The inspector's card: the selected animal's state, its neighbours, and the rules that steer it.

import { useState } from "preact/hooks";
import { animalArt } from "../draw/art";
import { decimalText } from "../language";
import type { Inspection, RuleUse } from "../net/lab";
import { say } from "../sentences";
import { sentence, valueLabel } from "../state/labels";
import type { Mirror } from "../state/mirror";
import { neighbourColour, ruleColour } from "../state/palette";
import type { Room } from "../state/room";
import { CaseNote } from "./disease";
import { useSignals, useWatch } from "./hooks";
import { Art, Button, Swatch } from "./widgets";

const ROOMY = "(min-width: 700px) and (min-height: 500px)";

export function AnimalCard({ room }: { room: Room }) {
  const { selection, inspector, mirror, steering } = room;
  useSignals(selection.changed, inspector.changed, mirror.tablesChanged, steering.changed);
  const steers = useWatch(mirror.framed, () => steering.active);
  // On a phone the whole card would hide the animal.
  const [open, setOpen] = useState(() => matchMedia(ROOMY).matches);
  if (selection.id === null || steers) return null;
  const { following, pose } = selection;
  const { inspection, reason } = inspector.finding ?? {};
  const species = mirror.tables.species.find(({ name }, i) =>
    inspection ? name === inspection.animal.species : i === pose?.species,
  );
  return (
    <section class="animal card stack" aria-label={say("inspector.selected_animal")}>
      <div class="row">
        {species && <Art name={animalArt(species)} />}
        <h2 class="grow">{`${species?.label ?? say("inspector.animal")} ${selection.id}`}</h2>
      </div>
      <div class="row">
        <Button
          icon="follow"
          label={say("common.follow")}
          pressed={following}
          onClick={() => room.follow(!following)}
        />
        <Button
          look="icon"
          icon="close"
          label={say("inspector.deselect")}
          onClick={() => selection.select(null)}
        />
      </div>
      {mirror.mayEdit && mirror.rules.shows("steering") && (
        <div class="row">
          <Button
            icon="steer"
            label={say("steering.steer")}
            reason={mirror.rules.against("steering")}
            onClick={() => steering.toggle()}
          />
        </div>
      )}
      <CaseNote room={room} />
      {inspection ? (
        <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{say("inspector.inspector")}</summary>
          <Findings {...{ mirror, inspection }} />
        </details>
      ) : (
        <p class="help">{reason ? sentence(reason) : say("inspector.looking")}</p>
      )}
    </section>
  );
}

function factsOf({ tables, scene }: Mirror, { animal, ground, target, genes = [] }: Inspection) {
  const index = tables.species.findIndex(({ name }) => name === animal.species);
  const traits = tables.species[index]?.traits ?? [];
  const tenths = (value: number, unit: string) => `${decimalText(value, 1)} ${unit}`;
  return {
    ...(genes.length > 0 && {
      [say("inspector.parent")]: animal.parent
        ? say("inspector.number", { id: String(animal.parent) })
        : say("inspector.none"),
      [say("inspector.generation")]: String(animal.generation),
    }),
    ...(scene.settings.disease && { [say("inspector.has_infected")]: String(animal.has_infected) }),
    [say("inspector.speed")]: tenths(Math.hypot(animal.vx, animal.vy, animal.vz), "px/s"),
    ...(traits.includes("flies") && {
      [say("inspector.altitude")]: valueLabel(Math.round(animal.z), "px"),
    }),
    [say("inspector.herd")]: say("inspector.number", { id: String(animal.herd) }),
    [say("inspector.energy")]: valueLabel(Math.round(animal.energy), "%"),
    ...(traits.includes("hunts") && {
      [say("inspector.hunger")]: valueLabel(Math.round(animal.hunger), "s"),
      [say("inspector.target")]: target
        ? say("inspector.number", { id: String(target) })
        : say("inspector.none"),
    }),
    ...(traits.includes("nests") && {
      [say("inspector.carrying")]: animal.carrying ? say("inspector.yes") : say("inspector.no"),
    }),
    ...(scene.settings.waypoints[index] && {
      [say("inspector.informed")]: animal.informed ? say("inspector.yes") : say("inspector.no"),
    }),
    [say("inspector.ground")]: tables.biomes.find(({ name }) => name === ground.biome)?.label,
    [say("inspector.height")]: valueLabel(Math.round(ground.height), "px"),
    [say("inspector.slope")]: valueLabel(Math.round(100 * Math.hypot(...ground.slope)), "%"),
  };
}

function smellFacts({ follows, probes, sees }: NonNullable<Inspection["smell"]>) {
  const [left, ahead, right] = probes.map(({ strength }) => `${decimalText(100 * strength, 1)}%`);
  const sights = { nest: say("ants.nest"), food: say("ants.food") };
  return {
    [say("inspector.following")]: follows === "home" ? say("scent.home") : say("scent.food"),
    [say("inspector.left")]: left,
    [say("inspector.ahead")]: ahead,
    [say("inspector.right")]: right,
    [say("inspector.in_sight")]: sees ? sights[sees] : say("inspector.none"),
  };
}

function Facts({ facts }: { facts: Record<string, string | undefined> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function GeneTable({ inspection: { genes = [] } }: { inspection: Inspection }) {
  const tables = genes.map(({ name, label, unit, ...values }) => (
    <table key={name} class="gene-values">
      <caption>{unit.length > 1 ? `${label} (${unit})` : label}</caption>
      <tr>
        <th>{say("genes.own")}</th>
        <th>{say("genes.herd")}</th>
        <th>{say("genes.all")}</th>
      </tr>
      <tr>
        {(["own", "herd", "all"] as const).map((whose) => (
          <td key={whose}>{decimalText(values[whose], values.all < 10 ? 2 : 1)}</td>
        ))}
      </tr>
    </table>
  ));
  return <>{tables}</>;
}

function Findings({ mirror, inspection }: { mirror: Mirror; inspection: Inspection }) {
  // Rules come and go from step to step. Each keeps its row once it has one, so that none jumps.
  const [seen] = useState(() => new Set<string>());
  const key = ({ name }: RuleUse) => `${inspection.animal.id} ${name}`;
  for (const rule of inspection.rules) if (Math.hypot(...rule.asked) > 0) seen.add(key(rule));
  const rules = inspection.rules
    .filter((rule) => seen.has(key(rule)))
    .sort((a, b) => a.priority - b.priority);
  return (
    <div class="findings">
      <div>
        <GeneTable inspection={inspection} />
        <Facts facts={factsOf(mirror, inspection)} />
      </div>
      <div>
        {inspection.smell && (
          <>
            <h3>{say("inspector.it_smells")}</h3>
            <Facts facts={smellFacts(inspection.smell)} />
          </>
        )}
        <h3>{say("inspector.it_sees")}</h3>
        <dl class="facts">
          {inspection.neighbours.map(({ name, label, help, count }) => (
            <div key={name} title={help}>
              <dt>
                <Swatch colour={neighbourColour(name)} />
                {label}
              </dt>
              <dd>{count}</dd>
            </div>
          ))}
        </dl>
        <h3>{say("inspector.rules_title")}</h3>
        {rules.length === 0 && <p class="help">{say("inspector.no_rules")}</p>}
        <dl class="facts">
          {rules.map((rule) => (
            <RuleBar key={rule.name} rule={rule} />
          ))}
        </dl>
        {!inspection.exact && <p class="help">{say("inspector.not_exact")}</p>}
      </div>
    </div>
  );
}

function RuleBar({ rule }: { rule: RuleUse }) {
  const [used, asked] = [rule.used, rule.asked].map((pull) => decimalText(Math.hypot(...pull), 2));
  return (
    <div
      class="rule"
      title={rule.help}
      style={{ "--colour": ruleColour(rule.name), "--used": used, "--asked": asked }}
    >
      <dt>{rule.label}</dt>
      <dd>{`${used} / ${asked}`}</dd>
    </div>
  );
}
