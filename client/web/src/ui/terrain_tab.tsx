// The Terrain tab: biomes to paint, obstacles to place, and brushes that shape the ground.
import { say } from "../sentences";
import type { Room } from "../state/room";
import { ToolTile } from "./tool_tray";
import { Reason, Section } from "./widgets";

export function TerrainTab({ room }: { room: Room }) {
  const { biomes, obstacles, sculpts } = room.mirror.tables;
  return (
    <>
      <Section title={say("tools.biomes")}>
        <Reason text={room.mirror.rules.against("ground", "fill")} />
        <div class="tiles">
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
