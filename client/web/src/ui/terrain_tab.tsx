// The Terrain tab: biomes to paint, obstacles to place, brushes that shape the ground, fences and zones.

import { translate } from "../language";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { useWatch } from "./hooks";
import { ToolTile } from "./tool_tray";
import { Button, Reason, Section } from "./widgets";

export function TerrainTab({ room }: { room: Room }) {
  const { rules } = room.mirror;
  return (
    <>
      {rules.shows("ground") && <Ground room={room} />}
      {rules.shows("fences", "zones") && <Boundaries room={room} />}
    </>
  );
}

function Boundaries({ room }: { room: Room }) {
  const { mirror, editor } = room;
  const { rules, welcome } = mirror;
  const zones = useWatch(mirror.framed, () => mirror.scene.features.zones);
  const tile = (kind: "fence" | "gate" | "zone", label: string, help: string) => (
    <ToolTile room={room} tool={{ kind }} word={{ label, help }} art={`tools/${kind}`} />
  );
  const removable = zones.filter(
    ({ owner }) =>
      mirror.isTeacher || owner === welcome.member || (owner === 0 && rules.grant(["parameters"])),
  );
  return (
    <Section title={say("tools.fences_and_zones")}>
      <div class="tiles">
        {rules.shows("fences") && tile("fence", say("tools.fence"), say("tools.fence_help"))}
        {rules.shows("fences") && tile("gate", say("tools.gate"), say("tools.gate_help"))}
        {rules.shows("zones") && tile("zone", say("tools.zone"), say("tools.zone_help"))}
      </div>
      {removable.map(({ name }) => (
        <div key={name} class="row">
          <bdi class="grow">{translate(name, "zone")}</bdi>
          <Button
            look="icon"
            icon="trash"
            label={say("tools.remove_zone", { name: translate(name, "zone") })}
            reason={rules.against("zones")}
            onClick={() => editor.once({ cmd: "remove_zone", name })}
          />
        </div>
      ))}
    </Section>
  );
}

function Ground({ room }: { room: Room }) {
  const { biomes, obstacles, sculpts } = room.mirror.tables;
  return (
    <>
      <Section title={say("tools.biomes")}>
        <Reason text={room.mirror.rules.against("ground", "fill")} />
        <div class="tiles biomes">
          {biomes.map((word) => (
            <ToolTile
              key={word.name}
              room={room}
              tool={{ kind: "biome", name: word.name }}
              word={word}
              art={`tools/biome-${word.name}`}
            />
          ))}
        </div>
      </Section>
      <div class="pair">
        <Section title={say("tools.obstacles")}>
          <div class="tiles">
            {obstacles.map((word) => (
              <ToolTile
                key={word.name}
                room={room}
                tool={{ kind: "obstacle", name: word.name }}
                word={word}
                art={`obstacles/${word.name}-grass`}
              />
            ))}
          </div>
        </Section>
        <Section title={say("tools.sculpt")}>
          <div class="tiles">
            {sculpts.map((word) => (
              <ToolTile
                key={word.name}
                room={room}
                tool={{ kind: "sculpt", name: word.name }}
                word={word}
                art={`tools/${word.name}`}
              />
            ))}
          </div>
        </Section>
      </div>
    </>
  );
}
