// The Animals tab: the species to spawn, and their waypoints.
import { say } from "../sentences";
import type { Room } from "../state/room";
import { ANY_SHARE } from "../state/rules";
import { useSignals, useWatch } from "./hooks";
import { ModelOffer } from "./model_offer";
import { SpeciesChoice, ToolTile } from "./tool_tray";
import { Art, Button, Reason, Section } from "./widgets";

export function AnimalsTab({ room }: { room: Room }) {
  const { mirror, toolbox, editor } = room;
  const { species: rows } = mirror.tables;
  useSignals(toolbox.changed, mirror.settingsChanged);
  useWatch(mirror.framed, () => mirror.populations.join());
  const { species } = toolbox;
  const chosen = Math.max(
    rows.findIndex(({ name }) => name === species),
    0,
  );
  const { waypoints } = mirror.scene.settings;
  const { rules } = mirror;
  const noWaypoints = rules.against("waypoints");
  const noClearing = rules.against("waypoints", "clear_all");
  return (
    <>
      {rules.shows("spawn") && (
        <Section title={say("common.species")}>
          <Reason text={rules.against("spawn")} />
          <div class="tiles large">
            {rows.map((word, i) => (
              <ToolTile
                key={word.name}
                room={room}
                tool={{ kind: "species", name: word.name }}
                word={word}
                art={`animals/${word.picture}-0`}
                count={mirror.populations[i]}
              />
            ))}
          </div>
          <p class="help about aside">
            <b>{rows[chosen].label}.</b> {rows[chosen].help}
            {rules.share > 0 &&
              rules.share < ANY_SHARE &&
              ` ${say("tools.share", { count: rules.share })}`}
          </p>
        </Section>
      )}
      {rules.shows("waypoints") && (
        <Section title={say("tools.waypoint_title", { species: rows[chosen].label })}>
          {!rules.shows("spawn") && <SpeciesChoice room={room} />}
          <div class="row aside">
            <Art name={`waypoints/${rows[chosen].picture}`} />
            <p class="help grow">{say("tools.waypoint_help")}</p>
          </div>
          <div class="row wrap">
            <Button
              label={say("tools.place_waypoint")}
              reason={noWaypoints}
              pressed={toolbox.tool.kind === "waypoint"}
              onClick={() => toolbox.pick({ kind: "waypoint", name: species })}
            />
            <Button
              label={say("tools.clear")}
              detail={say("tools.clear_waypoint")}
              reason={noWaypoints}
              disabled={!waypoints[chosen]}
              onClick={() => editor.once({ cmd: "clear_waypoint", species })}
            />
            <Button
              label={say("tools.clear_all")}
              detail={say("tools.clear_all_waypoints")}
              reason={noClearing}
              disabled={!waypoints.some(Boolean)}
              onClick={() => editor.once({ cmd: "clear_waypoint" })}
            />
          </div>
          <Reason text={noClearing} />
        </Section>
      )}
      <ModelOffer room={room} />
    </>
  );
}
