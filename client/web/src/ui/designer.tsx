// The dialog in which a species is invented, or changed.
import { sum } from "d3-array";
import { useState } from "preact/hooks";
import { designer as RANGES } from "../../../../assets/controls.json";
import { animalArt } from "../draw/art";
import { FRAMES } from "../draw/atlas";
import { decimalText } from "../language";
import type { Routes } from "../net/http";
import type { Edit, Species } from "../net/protocol.gen";
import { type SpeciesRow, speciesNamed } from "../net/species";
import { say } from "../sentences";
import { applyDesign, costOf, type Design, designOf, invent, newDesign } from "../state/design";
import { valueLabel } from "../state/labels";
import type { Mirror } from "../state/mirror";
import { cssColour, upkeepColour } from "../state/palette";
import type { Room } from "../state/room";
import { Dialog, DialogNotices } from "./dialog";
import { UploadButton } from "./files";
import { useSignals, useTask } from "./hooks";
import { Art, Button, Choice, Field, Form, Message, Section, Select, Slider } from "./widgets";

interface DesignerProps {
  room: Room;
  routes: Routes;
  /** The species to change. With none, it is a new one. */
  changing?: SpeciesRow;
  onClose(): void;
}

interface PartProps {
  mirror: Mirror;
  design: Design;
  change(to: Partial<Design>): void;
}

export function Designer({ room, routes, changing, onClose }: DesignerProps) {
  const { mirror, link } = room;
  const [design, setDesign] = useState(() =>
    changing ? designOf(mirror, changing) : newDesign(mirror, room.species),
  );
  const { busy, error, run } = useTask();
  useSignals(mirror.tablesChanged);
  const parts = {
    mirror,
    design,
    change: (to: Partial<Design>) => setDesign({ ...design, ...to }),
  };
  const submit = () => run(async () => (await applyDesign(room, design)) && onClose());
  const open = (file: File) =>
    run(async () => {
      const {
        name,
        commands,
        left_out: count,
      } = await routes.openSpecies(mirror.welcome.room, file);
      if (!(await invent(room, name, commands as Edit[]))) return;
      if (count > 0) link.notices.show("info", say("designer.left_out", { count }));
      onClose();
    });
  const startFrom = (name: Species) => {
    const fresh = newDesign(mirror, speciesNamed(mirror.tables, name) ?? design.basis);
    const { label, coat, marking, look, flies } = design;
    setDesign({ ...fresh, label, coat, marking, ...(fresh.flies === flies && { look }) });
  };
  const title = changing
    ? say("designer.change_title", { species: changing.label })
    : say("designer.invent_title");
  return (
    <Dialog title={title} width="broad" onClose={onClose}>
      <DialogNotices notices={link.notices} />
      <Message level="error" text={error} />
      <Form onSubmit={submit}>
        <div class="designer">
          <div class="stack">
            <Preview {...parts} />
            {(mirror.isTeacher ||
              design.isNew ||
              (mirror.rules.owns(design.basis) && !design.basis.fixed)) && (
              <Field
                label={say("designer.name_it")}
                value={design.label}
                most={mirror.welcome.limits.name}
                first={design.isNew}
                onInput={(label) => parts.change({ label })}
              />
            )}
            {design.isNew && (
              <Select
                label={say("designer.start_from")}
                options={[
                  ...new Map(
                    [design.basis, ...mirror.tables.listed].map((it) => [it.name, it]),
                  ).values(),
                ]}
                value={design.basis.name}
                onChoose={startFrom}
              />
            )}
            <Cost {...parts} />
          </div>
          <div class="stack">
            <Looks {...parts} />
            <Body {...parts} />
            <Diet {...parts} />
          </div>
        </div>
        <div class="row end designer-foot">
          {design.isNew && (
            <UploadButton label={say("designer.open_a_file")} disabled={busy} onFile={open} />
          )}
          <Button
            look="main"
            label={design.isNew ? say("designer.make_it") : say("common.save")}
            disabled={busy}
          />
        </div>
      </Form>
    </Dialog>
  );
}

/** It crosses its home ground, at a size and a pace that follow the design. */
function Preview({ mirror: { tables }, design }: PartProps) {
  const ground = tables.biomes.find(({ name }) => name === design.home) ?? tables.biomes[0];
  const style = {
    "--low": cssColour(ground.dark),
    "--high": cssColour(ground.light),
    "--side": `${30 + 1.6 * design.size * design.look.width}px`,
    "--crossing": `${90 / Math.max(design.top_speed, 6)}s`,
    "--stride": `${Math.min(0.9, 0.25 + 5 / Math.max(design.top_speed, 1))}s`,
  };
  return (
    <div class={design.flies ? "pasture flies" : "pasture"} style={style} aria-hidden="true">
      <div class="runner">
        {Array.from({ length: FRAMES }, (_, frame) => (
          <Art key={frame} name={animalArt(design, frame)} />
        ))}
      </div>
    </div>
  );
}

const DEAREST = 3; // Per cent a second, which fills the bar.

function Cost({ mirror, design }: PartProps) {
  const parts = costOf(mirror, design);
  const total = sum(parts, ({ cost }) => cost);
  return (
    <div class="section cost">
      <b aria-live="polite">{say("designer.cost", { cost: valueLabel(total, "%") })}</b>
      <div class="cost-bar">
        {parts.map(({ name, cost }) => (
          <span
            key={name}
            style={{
              background: upkeepColour(name),
              width: `${(100 * cost) / Math.max(total, DEAREST)}%`,
            }}
          />
        ))}
      </div>
      <ul>
        {parts.map(({ name, label, help, cost }) => (
          <li key={name} title={help} style={{ "--colour": upkeepColour(name) }}>
            {`${label} ${decimalText(cost, 2)}`}
          </li>
        ))}
      </ul>
      <p class="help">
        {mirror.scene.settings.foraging && total > 0
          ? say("designer.cost_help", { seconds: Math.round(100 / total) })
          : say("designer.cost_without_foraging")}
      </p>
    </div>
  );
}

function Looks({ mirror: { tables }, design, change }: PartProps) {
  const chooseLook = (name: string) => {
    const look = tables.looks.find((it) => it.name === name) ?? design.look;
    change({ look, ...(look.winged !== design.look.winged && { flies: look.winged }) });
  };
  return (
    <>
      <Section title={say("designer.look")}>
        <Choice
          legend={say("designer.look")}
          options={tables.looks.map((look) => ({ ...look, art: animalArt({ ...design, look }) }))}
          value={design.look.name}
          onChoose={chooseLook}
        />
      </Section>
      <div class="halves">
        <Section title={say("designer.colour")}>
          <Choice
            legend={say("designer.colour")}
            options={tables.colours.map(({ label, colour }) => ({
              name: colour,
              label,
              swatch: cssColour(colour),
            }))}
            value={design.coat}
            onChoose={(coat) => change({ coat })}
          />
        </Section>
        <Section title={say("designer.marking")}>
          <Choice
            legend={say("designer.marking")}
            options={tables.markings.map((row) => ({
              ...row,
              art: animalArt({ ...design, marking: row.name }),
            }))}
            value={design.marking}
            onChoose={(marking) => change({ marking })}
          />
        </Section>
      </div>
    </>
  );
}

function Body({ mirror: { tables }, design, change }: PartProps) {
  const sliders = [
    { key: "size", label: say("common.size"), unit: "px" },
    { key: "top_speed", label: say("designer.top_speed"), unit: "px/s" },
    { key: "sight", label: say("designer.sight"), unit: "px" },
  ] as const;
  return (
    <>
      <div class="thirds">
        {sliders.map(({ key, label, unit }) => (
          <Slider
            key={key}
            {...{ label, unit }}
            min={RANGES[key][0]}
            max={RANGES[key][1]}
            value={design[key]}
            onInput={(value) => change({ [key]: value })}
          />
        ))}
      </div>
      <div class="halves">
        <Section title={say("designer.home")}>
          <Choice
            legend={say("designer.home")}
            options={tables.biomes.map((row) => ({ ...row, art: `tools/biome-${row.name}` }))}
            value={design.home}
            onChoose={(home) => change({ home })}
          />
        </Section>
        <Section title={say("designer.moves")}>
          <Choice
            legend={say("designer.moves")}
            options={[
              { name: 0, label: say("designer.walks") },
              { name: 1, label: say("designer.flies") },
            ]}
            value={Number(design.flies)}
            onChoose={(flies) => change({ flies: flies === 1 })}
          />
        </Section>
      </div>
    </>
  );
}

function Diet({ mirror: { tables }, design: { grazes, eats }, change }: PartProps) {
  const flip = (name: Species) =>
    change({ eats: eats.includes(name) ? eats.filter((it) => it !== name) : [...eats, name] });
  const dish = (label: string, art: string, on: boolean, onClick: () => void) => (
    <button key={art + label} type="button" class="button dish" aria-pressed={on} onClick={onClick}>
      <Art name={art} />
      <bdi>{label}</bdi>
    </button>
  );
  return (
    <Section title={say("designer.eats")}>
      <div class="dishes">
        {dish(say("web.plants"), "obstacles/bush-grass", grazes, () => change({ grazes: !grazes }))}
        {tables.listed.map((row) =>
          dish(row.label, animalArt(row), eats.includes(row.name), () => flip(row.name)),
        )}
      </div>
      {!grazes && eats.length === 0 && <p class="help">{say("designer.eats_nothing")}</p>}
    </Section>
  );
}
