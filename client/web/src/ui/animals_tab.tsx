// The Animals tab: the species to spawn or invent, ants' nests and food, a disease's tools, and waypoints.
import { sort } from "d3-array";
import { useRef, useState } from "preact/hooks";
import { animalArt, waypointArt } from "../draw/art";
import { isInvented, type SpeciesRow, speciesNamed } from "../net/species";
import { say } from "../sentences";
import { mayRedesign } from "../state/design";
import type { Room } from "../state/room";
import { ANY_SHARE } from "../state/rules";
import { DiseaseTools } from "./disease";
import { useSignals, useWatch } from "./hooks";
import { ModelOffer } from "./model_offer";
import { MoreDialog } from "./more_dialog";
import { SpeciesChoice, ToolTile } from "./tool_tray";
import { Art, Button, Reason, Section, Switch } from "./widgets";

const MOST_LARGE_TILES = 9;

interface AnimalsTabProps {
  room: Room;
  /** With no species, to invent one. */
  onDesign(species?: SpeciesRow): void;
  onFoodWeb(): void;
}

function SiteTiles({ room }: { room: Room }) {
  const tile = (kind: "nest" | "food", label: string, help: string) => (
    <ToolTile room={room} tool={{ kind }} word={{ label, help }} art={`sites/${kind}`} />
  );
  return (
    <div class="sites">
      {tile("nest", say("ants.nest"), say("ants.nest_help"))}
      {tile("food", say("ants.food"), say("ants.food_help"))}
    </div>
  );
}

/** It appears once the user has an animal. */
function Mine({ room: { mirror, steering } }: { room: Room }) {
  const { ownership, rules } = mirror;
  if (ownership.count === 0) return null;
  const dog = speciesNamed(mirror.tables, "dog");
  return (
    <Section title={say("mine.title")}>
      <p class="help">{`${say("mine.count", { count: ownership.count })} ${say("mine.help")}`}</p>
      <div class="row">
        {dog && !dog.hidden && rules.grant(["spawn", "steering"]) && (
          <Button
            icon="steer"
            label={say("mine.be_a_dog")}
            reason={rules.against()}
            onClick={() => steering.become("dog")}
          />
        )}
      </div>
    </Section>
  );
}

export function AnimalsTab({ room, onDesign, onFoodWeb }: AnimalsTabProps) {
  const { mirror, toolbox, editor, species: chosen } = room;
  useSignals(
    toolbox.changed,
    mirror.settingsChanged,
    mirror.tablesChanged,
    mirror.ownership.changed,
  );
  useWatch(mirror.framed, () => mirror.scene.features.waypoints);
  useWatch(mirror.framed, () => mirror.populations.join());
  const hasSites = useWatch(mirror.framed, () => mirror.scene.features.sites.length > 0);
  const usesAnts = hasSites || mirror.rules.limited || ["nest", "food"].includes(toolbox.tool.kind);
  const [adding, setAdding] = useState(false);
  const usesWaypoints = useRef(false); // Its buttons stay once they have come, and so keep the focus.
  usesWaypoints.current ||= mirror.hasAnyWaypoint;
  const species = chosen.name;
  const rows = sort(mirror.tables.listed, (row) => isInvented(row) && !mirror.rules.owns(row));
  const { rules } = mirror;
  const sites = usesAnts && rules.shows("nests") && <SiteTiles room={room} />;
  const noWaypoints = rules.against("waypoints");
  const noClearing = rules.against("waypoints", "clear_all");
  return (
    <>
      {mirror.scene.settings.disease && rules.shows("disease") && <DiseaseTools room={room} />}
      {rules.shows("spawn") && (
        <Section title={say("common.species")}>
          <Reason text={rules.against("spawn")} />
          <div
            class={`tiles species ${rows.length + (sites ? 2 : 0) > MOST_LARGE_TILES ? "small" : "large"}`}
          >
            {rows.map((word) => (
              <ToolTile
                key={word.name}
                room={room}
                tool={{ kind: "species", name: word.name }}
                word={word}
                art={animalArt(word)}
                count={mirror.populations[word.place]}
              />
            ))}
            {sites}
          </div>
          <p class="help about aside">
            <b>
              <bdi>{chosen.label}</bdi>.
            </b>{" "}
            {chosen.owner
              ? say("species.by", { name: mirror.classroom.nameOf(chosen.owner) })
              : chosen.help}
            {rules.share > 0 &&
              rules.share < ANY_SHARE &&
              ` ${say("tools.share", { count: rules.share })}`}
          </p>
        </Section>
      )}
      {!rules.shows("spawn") && sites && <div class="tiles">{sites}</div>}
      {!rules.shows("spawn", "waypoints") && <SpeciesChoice room={room} />}
      {rules.shows("species") && (
        <div class="row inventing">
          <Button
            icon="plus"
            label={say("designer.invent")}
            detail={say("designer.invent_title")}
            reason={rules.againstInventing()}
            onClick={() => onDesign()}
          />
          {mayRedesign(mirror, chosen) && (
            <Button
              look="icon"
              icon="edit"
              label={say("designer.change")}
              detail={say("designer.change_title", { species: chosen.label })}
              onClick={() => onDesign(chosen)}
            />
          )}
          {mirror.tables.listed.some(isInvented) && (
            <Button icon="web" label={say("web.title")} onClick={onFoodWeb} />
          )}
          <Button
            icon="more"
            label={say("more.add")}
            detail={say("more.add_title")}
            onClick={() => setAdding(true)}
          />
        </div>
      )}
      {adding && <MoreDialog {...{ room, onFoodWeb }} onClose={() => setAdding(false)} />}
      {rules.shows("waypoints") && (
        <Section title={say("tools.waypoint_title", { species: chosen.label })}>
          {!rules.shows("spawn") && <SpeciesChoice room={room} />}
          <div class="row aside">
            <Art name={waypointArt(chosen)} />
            <p class="help grow">{say("tools.waypoint_help")}</p>
          </div>
          <div class="row wrap">
            <Button
              label={say("tools.place_waypoint")}
              reason={noWaypoints}
              pressed={toolbox.tool.kind === "waypoint"}
              onClick={() => toolbox.pick({ kind: "waypoint", name: species })}
            />
            {usesWaypoints.current && (
              <>
                <Button
                  label={say("tools.clear")}
                  detail={say("tools.clear_waypoint")}
                  reason={noWaypoints}
                  disabled={!mirror.hasWaypoint(species, toolbox.onlyMine)}
                  onClick={() =>
                    editor.once({
                      cmd: "clear_waypoint",
                      species,
                      mine: toolbox.onlyMine || undefined,
                    })
                  }
                />
                <Button
                  label={say("tools.clear_all")}
                  detail={say("tools.clear_all_waypoints")}
                  reason={noClearing}
                  disabled={!mirror.hasAnyWaypoint}
                  onClick={() => editor.once({ cmd: "clear_waypoint" })}
                />
              </>
            )}
          </div>
          {(mirror.ownership.count > 0 || toolbox.onlyMine) && (
            <Switch
              label={say("mine.only")}
              help={say("mine.only_help")}
              on={toolbox.onlyMine}
              onFlip={(on) => toolbox.setOnlyMine(on)}
            />
          )}
          <Reason text={usesWaypoints.current ? noClearing : noWaypoints} />
        </Section>
      )}
      <Mine room={room} />
      <ModelOffer room={room} />
    </>
  );
}
