// The food web: a diagram of who eats, flees and follows whom, and a table of how each has fared.
import { sort } from "d3-array";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { animalArt } from "../draw/art";
import { numberText } from "../language";
import type { Point } from "../maths";
import type { Routes } from "../net/http";
import type { Edit, Relation, Species } from "../net/protocol.gen";
import { isInvented, type SpeciesRow, speciesNamed } from "../net/species";
import { say } from "../sentences";
import { dietEdit, mayRedesign, relabel } from "../state/design";
import { layOut, othersOf, PLANTS, Totals } from "../state/food_web";
import { valueLabel } from "../state/labels";
import type { Room } from "../state/room";
import { Dialog, DialogNotices, NamePrompt, useQuestion } from "./dialog";
import { saveDownload } from "./files";
import { usePolling, useSignals, useTask, useWatch } from "./hooks";
import { Art, Button, Choice, Message } from "./widgets";

const ROW_HEIGHT = { roomy: 124, tight: 96 };
const NODE_RADIUS = 33;
const MOST_COUNTED = 16; // Of more arrows, only the chosen species' have their numbers.

const RELATIONS = [
  { name: "eats", label: say("web.eats"), verb: say("web.eat"), help: say("web.eats_help") },
  { name: "flees", label: say("web.flees"), verb: say("web.flee"), help: say("web.flees_help") },
  {
    name: "follows",
    label: say("web.follows"),
    verb: say("web.follow"),
    help: say("web.follows_help"),
  },
] as const;

interface FoodWebProps {
  room: Room;
  routes: Routes;
  onChange(species: SpeciesRow): void;
  onClose(): void;
}

interface ViewProps {
  room: Room;
  totals: Totals;
  chosen: SpeciesRow;
  onChoose(name: Species): void;
}

export function FoodWeb({ room, routes, onChange, onClose }: FoodWebProps) {
  const { mirror, link } = room;
  const [totals] = useState(() => new Totals(mirror, () => link.now()));
  const [view, setView] = useState<"diagram" | "table">("diagram");
  const [relation, setRelation] = useState<Relation>("eats");
  const [name, onChoose] = useState(room.species.name);
  useSignals(mirror.tablesChanged, totals.changed);
  useWatch(mirror.framed, () => mirror.populations.join());
  usePolling(() => totals.poll(routes));
  const chosen = speciesNamed(mirror.tables, name) ?? room.species;
  const shared = { room, totals, chosen, onChoose };
  return (
    <Dialog title={say("web.title")} width="broad" onClose={onClose}>
      <DialogNotices notices={link.notices} />
      <div class="row wrap web-top">
        <Choice
          legend={say("web.view")}
          options={[
            { name: "diagram", label: say("web.diagram") },
            { name: "table", label: say("web.table") },
          ]}
          value={view}
          onChoose={setView}
        />
        {view === "diagram" && (
          <Choice
            legend={say("web.relation")}
            options={[...RELATIONS]}
            value={relation}
            onChoose={setRelation}
          />
        )}
      </div>
      {view === "diagram" ? <Diagram {...shared} relation={relation} /> : <Table {...shared} />}
      <Actions {...{ room, routes, chosen, onChange }} />
    </Dialog>
  );
}

/** It bends, so that it clears its neighbours in a row and any arrow that comes the other way. */
function arrowBetween(from: Point, to: Point) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (dx === 0 && dy === 0) {
    const [x, y] = [to.x - NODE_RADIUS + 6, to.y];
    return { path: `M${x} ${y + 9} c-30 14 -30 -32 0 -18`, middle: { x: x - 24, y: y - 18 } };
  }
  const bow = (dy === 0 ? 70 : 22) / Math.hypot(dx, dy);
  const bend = { x: from.x + dx / 2 + dy * bow, y: from.y + dy / 2 - dx * bow };
  const [start, end] = [from, to].map(({ x, y }) => {
    const share = (NODE_RADIUS + 9) / Math.hypot(bend.x - x, bend.y - y);
    return { x: x + (bend.x - x) * share, y: y + (bend.y - y) * share };
  });
  return {
    path: `M${start.x} ${start.y} Q${bend.x} ${bend.y} ${end.x} ${end.y}`,
    middle: { x: (start.x + end.x) / 4 + bend.x / 2, y: (start.y + end.y) / 4 + bend.y / 2 },
  };
}

function editOf({ name }: SpeciesRow, relation: Relation, other: Species, on: boolean): Edit {
  if (other === PLANTS) return { cmd: "species", name, grazes: on };
  return relation === "eats"
    ? dietEdit(name, other, on)
    : { cmd: "relation", species: name, other, [relation]: on };
}

function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);
  return { element, width };
}

function Diagram({ room, totals, chosen, relation, onChoose }: ViewProps & { relation: Relation }) {
  const { tables, populations, rules } = room.mirror;
  const { element, width } = useWidth();
  const nodes = layOut(tables.listed);
  const rows = nodes[nodes.length - 1].y + 1;
  const step = rows > 4 ? ROW_HEIGHT.tight : ROW_HEIGHT.roomy;
  const places = new Map(
    nodes.map(({ name, x, y }) => [name, { x: x * width, y: (y + 0.5) * step }]),
  );
  const arrows = tables.listed.flatMap((row) =>
    othersOf(row, relation).flatMap((other) => {
      const [own, theirs] = [places.get(row.name), places.get(other)];
      if (!own || !theirs) return [];
      return {
        ...(relation === "eats" ? arrowBetween(theirs, own) : arrowBetween(own, theirs)),
        key: `${row.name} ${other}`,
        marked: row.name === chosen.name || other === chosen.name,
        kills: relation === "eats" && other !== PLANTS ? totals.kills(row.name, other) : null,
      };
    }),
  );
  const few = arrows.length <= MOST_COUNTED;
  const words = RELATIONS.find(({ name }) => name === relation) ?? RELATIONS[0];
  const editable = !chosen.hidden && !rules.againstChanging(chosen, "species");
  const handle = (other: Species, label: string) => {
    const on = othersOf(chosen, relation).includes(other);
    const [species, verb] = [chosen.label, words.verb];
    return (
      <Button
        look="icon"
        icon={on ? "minus" : "plus"}
        label={
          on
            ? say("web.cut", { species, relation: verb, other: label })
            : say("web.add", { species, relation: verb, other: label })
        }
        onClick={() => room.editor.once(editOf(chosen, relation, other, !on))}
      />
    );
  };
  const styleOf = (name: Species) => ({
    left: `${places.get(name)?.x}px`,
    top: `${places.get(name)?.y}px`,
  });
  useLayoutEffect(() => {
    const node = element.current?.querySelector('[aria-pressed="true"]');
    node?.scrollIntoView({ block: "center", inline: "center" });
  }, [width]);
  const longest = Math.ceil(0.5 / Math.min(...nodes.map(({ x }) => x)));
  return (
    <>
      <div class="web-scroll">
        <div
          ref={element}
          class={few ? "web" : "web crowded"}
          style={{ height: `${rows * step}px`, minWidth: `${longest * 80}px` }}
        >
          <svg role="img" aria-label={words.help}>
            <marker
              id="head"
              viewBox="0 0 10 10"
              refX="7"
              refY="5"
              markerWidth="11"
              markerHeight="11"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0 0 L10 5 L0 10Z" />
            </marker>
            {sort(arrows, ({ marked }) => marked).map(({ key, path, middle, marked, kills }) => (
              <g key={key} class={marked ? "arrow marked" : "arrow"}>
                <path d={path} marker-end="url(#head)" />
                {kills !== null && (few || marked) && <text {...middle}>{numberText(kills)}</text>}
              </g>
            ))}
          </svg>
          {tables.listed.map((row) => (
            <div
              key={row.name}
              class={populations[row.place] ? "node" : "node absent"}
              style={styleOf(row.name)}
            >
              <button
                type="button"
                class="tile"
                title={row.label}
                aria-pressed={row.name === chosen.name}
                onClick={() => onChoose(row.name)}
              >
                <Art name={animalArt(row)} />
                <bdi class="tile-label">{row.label}</bdi>
                <span class="count">{numberText(populations[row.place] ?? 0)}</span>
              </button>
              {editable && handle(row.name, row.label)}
            </div>
          ))}
          <div class="node" style={styleOf(PLANTS)}>
            <div class="tile">
              <Art name="obstacles/bush-grass" />
              {say("web.plants")}
            </div>
            {editable &&
              relation === "eats" &&
              isInvented(chosen) &&
              handle(PLANTS, say("web.plants"))}
          </div>
        </div>
      </div>
      <p class="help">
        {words.help} {editable && say("web.edit_help", { species: chosen.label })}
      </p>
    </>
  );
}

/** Invented species that are alive come first, by their numbers, and then those that lasted longest. */
function Table({ room: { mirror }, totals, chosen, onChoose }: ViewProps) {
  const { tables, populations, classroom } = mirror;
  const rows = sort(
    mirror.isTeacher ? tables.species.filter(({ name }) => name) : tables.listed,
    (row) => !(isInvented(row) && populations[row.place] > 0),
    (row) => (isInvented(row) ? -populations[row.place] : 0),
    ({ name }) => -(totals.value(name, "survival") ?? -1),
  );
  const counted = [
    { measure: "births", label: say("web.born") },
    { measure: "deaths_eaten", label: say("web.eaten") },
    { measure: "deaths_starved", label: say("web.starved") },
  ];
  const headings = [say("common.species"), say("web.whose"), say("web.alive"), say("web.survived")];
  return (
    <div class="web-scroll">
      <table class="standings">
        <thead>
          <tr>
            {[...headings, ...counted.map(({ label }) => label)].map((label) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const seconds = totals.value(row.name, "survival");
            return (
              <tr key={row.name}>
                <th scope="row">
                  <button
                    type="button"
                    class="button dish"
                    aria-pressed={row.name === chosen.name}
                    onClick={() => onChoose(row.name)}
                  >
                    <Art name={animalArt(row)} />
                    <bdi>{row.label}</bdi>
                    {row.hidden && <i>{say("species.hidden")}</i>}
                  </button>
                </th>
                <td>
                  <bdi>{row.owner ? classroom.nameOf(row.owner) : ""}</bdi>
                </td>
                <td>{numberText(populations[row.place] ?? 0)}</td>
                <td>{seconds === null ? "–" : valueLabel(Math.round(seconds), "s")}</td>
                {counted.map(({ measure }) => (
                  <td key={measure}>{numberText(totals.value(row.name, measure) ?? 0)}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Actions({
  room,
  routes,
  chosen,
  onChange,
}: Omit<FoodWebProps, "onClose"> & { chosen: SpeciesRow }) {
  const { mirror, editor } = room;
  const { name: species, label, hidden, place } = chosen;
  const [question, ask] = useQuestion();
  const [renaming, setRenaming] = useState(false);
  const { error, run } = useTask();
  const count = mirror.populations[place] ?? 0;
  const remove = () => editor.once({ cmd: "remove_species", species, erase: true });
  const removal = {
    title: say("species.remove_title", { species: label }),
    text: say("species.remove_help", { count }),
    action: say("species.remove"),
    danger: true,
    onAgree: remove,
  };
  return (
    <>
      <Message level="error" text={error} />
      <div class="row wrap web-foot">
        <Art name={animalArt(chosen)} />
        <b class="grow">
          <bdi>{label}</bdi>
        </b>
        {mayRedesign(mirror, chosen) && (
          <Button icon="edit" label={say("designer.change")} onClick={() => onChange(chosen)} />
        )}
        {mirror.isTeacher && (
          <>
            <Button label={say("common.rename")} onClick={() => setRenaming(true)} />
            <Button
              icon="eye"
              label={hidden ? say("species.show") : say("species.hide")}
              onClick={() => relabel(room, species, { hidden: !hidden })}
            />
          </>
        )}
        {isInvented(chosen) && (
          <Button
            icon="download"
            label={say("species.save")}
            onClick={() =>
              run(() => saveDownload(routes.speciesFile(mirror.welcome.room, species)))
            }
          />
        )}
        {mayRedesign(mirror, chosen) && (
          <Button
            icon="trash"
            label={say("species.remove")}
            onClick={() => (count > 0 ? ask(removal) : remove())}
          />
        )}
      </div>
      {question}
      {renaming && (
        <NamePrompt
          title={say("species.rename_title", { species: label })}
          initial={label}
          most={mirror.welcome.limits.name}
          required
          onName={(typed) => relabel(room, species, { label: typed })}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}
