// The teacher's controls over the whole class.

import { useState } from "preact/hooks";
import { stops as STOPS } from "../../../../assets/controls.json";
import type { Policy } from "../net/messages";
import type { Command } from "../net/protocol.gen";
import { say } from "../sentences";
import { valueLabel } from "../state/labels";
import { Latest } from "../state/latest";
import type { Room } from "../state/room";
import { ANY_SHARE } from "../state/rules";
import { NamePrompt, useQuestion } from "./dialog";
import { Button, Section, Slider, Switch } from "./widgets";

export const MESSAGE_LENGTH = 280;

type Change = Partial<Extract<Command, { cmd: "policy" }>>;

/** It floats over the map, so that it is one press away whatever tab is open. */
export function FreezeButton({ room }: { room: Room }) {
  const frozen = room.mirror.classroom.policy?.frozen === true;
  return (
    <div class={`freeze ${frozen ? "on" : ""}`}>
      <Button
        icon="freeze"
        label={frozen ? say("rules.unfreeze") : say("rules.freeze")}
        onClick={() => room.freezeOrThaw()}
      />
    </div>
  );
}

export function TeacherActions({ room: { mirror, presence, link } }: { room: Room }) {
  const { policy } = mirror.classroom;
  const { presets } = mirror.tables;
  const [writing, setWriting] = useState(false);
  return (
    <div class="section">
      <div class="row even">
        {presets.map(({ name, label }) => (
          <Button
            key={name}
            label={label}
            pressed={name === policy?.preset}
            onClick={() => link.send({ cmd: "policy", preset: name })}
          />
        ))}
      </div>
      <p class="help about">
        {presets.find(({ name }) => name === policy?.preset)?.help ?? say("rules.own_mix")}
      </p>
      <div class="row even">
        <Button icon="call" label={say("rules.call_everyone")} onClick={() => presence.gather()} />
        <Button icon="message" label={say("common.message")} onClick={() => setWriting(true)} />
      </div>
      {writing && (
        <NamePrompt
          title={say("rules.post_a_message")}
          label={say("common.message")}
          action={say("common.post")}
          initial={policy?.announcement ?? ""}
          most={MESSAGE_LENGTH}
          onName={(text) => link.send({ cmd: "announce", text })}
          onClose={() => setWriting(false)}
        />
      )}
    </div>
  );
}

export function RulesView({ room }: { room: Room }) {
  const { policy } = room.mirror.classroom;
  const change = (fields: Change) => room.link.send({ cmd: "policy", ...fields });
  if (!policy) return null;
  return (
    <>
      <Section title={say("rules.students_may")}>
        <div>
          {room.mirror.tables.actions.map(({ name, label, help }) => (
            <Switch
              key={name}
              {...{ label, help }}
              on={policy[name]}
              onFlip={(on) => change({ [name]: on })}
            />
          ))}
        </div>
        <Limit
          label={say("rules.animals_each")}
          stops={STOPS.share}
          value={policy.share}
          describe={(share) => (share === ANY_SHARE ? say("rules.no_limit") : String(share))}
          onChange={(share) => change({ share })}
        />
        {policy.species && (
          <Limit
            label={say("rules.species_each")}
            stops={STOPS.species_share}
            value={policy.species_share}
            describe={String}
            onChange={(species_share) => change({ species_share })}
          />
        )}
        {policy.fences && (
          <Limit
            label={say("rules.fence_each")}
            stops={STOPS.fence_share}
            value={policy.fence_share}
            describe={(share) =>
              share === STOPS.fence_share.at(-1) ? say("rules.no_limit") : valueLabel(share, "px")
            }
            onChange={(fence_share) => change({ fence_share })}
          />
        )}
        {(policy.zones || policy.nests) && (
          <Limit
            label={say("rules.places_each")}
            stops={STOPS.place_share}
            value={policy.place_share}
            describe={(share) =>
              share === STOPS.place_share.at(-1) ? say("rules.no_limit") : String(share)
            }
            onChange={(place_share) => change({ place_share })}
          />
        )}
        <Limit
          label={say("rules.widest_brush")}
          stops={STOPS.brush}
          value={policy.brush}
          describe={(brush) => valueLabel(brush, "px")}
          onChange={(brush) => change({ brush })}
        />
      </Section>
      <Door {...{ room, policy, change }} />
    </>
  );
}

function Door({ room, policy, change }: { room: Room; policy: Policy; change(to: Change): void }) {
  const [question, ask] = useQuestion();
  const newCode = {
    title: say("rules.change_code_title"),
    text: say("rules.change_code_warning"),
    action: say("rules.change_the_code"),
    danger: true,
    onAgree: () => room.link.send({ cmd: "new_code" }),
  };
  const anonymise = {
    title: say("rules.remove_names_title"),
    text: say("rules.remove_names_warning"),
    action: say("rules.remove_every_name"),
    danger: true,
    onAgree: () => room.link.send({ cmd: "anonymise", groups: true }),
  };
  return (
    <>
      <Section title={say("rules.joining")}>
        <div>
          <Switch
            label={say("rules.lock_joins")}
            help={say("rules.lock_joins_help")}
            on={policy.locked}
            onFlip={(locked) => change({ locked })}
          />
          <Switch
            label={say("rules.allow_observers")}
            help={say("rules.allow_observers_help")}
            on={policy.observers}
            onFlip={(observers) => change({ observers })}
          />
        </div>
        <div class="row">
          <p class="grow">
            {say("common.join_code")} <b class="code">{policy.join_code}</b>
          </p>
          <Button
            label={say("rules.change")}
            detail={say("rules.change_the_join_code")}
            onClick={() => ask(newCode)}
          />
        </div>
      </Section>
      <Section title={say("rules.idle_title")}>
        <Switch
          label={say("rules.keep_playing")}
          help={say("rules.keep_playing_help")}
          on={policy.display === true}
          onFlip={(display) => change({ display })}
        />
      </Section>
      <Section title={say("rules.privacy")}>
        <Button label={say("rules.remove_names")} onClick={() => ask(anonymise)} />
      </Section>
      {question}
    </>
  );
}

interface LimitProps {
  label: string;
  /** Rising. */
  stops: number[];
  value: number;
  describe(value: number): string;
  onChange(value: number): Promise<unknown>;
}

/** A slider over round numbers. It shows any other value that a script has set as it is. */
function Limit({ label, stops, value, describe, onChange }: LimitProps) {
  const [draft, setDraft] = useState<number | null>(null);
  const [sender] = useState(() => new Latest(onChange));
  const slide = async (index: number) => {
    setDraft(stops[index]);
    await sender.offer(stops[index]);
    if (sender.pending === undefined) setDraft(null);
  };
  const shown = draft ?? value;
  return (
    <Slider
      label={label}
      text={describe(shown)}
      value={stops.findIndex((stop) => stop >= shown)}
      min={0}
      max={stops.length - 1}
      onInput={slide}
    />
  );
}
