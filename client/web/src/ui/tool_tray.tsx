// The foot of the panel: what the tool in hand does, its settings, and the ways to drop it or erase.

import { stops, tools } from "../../../../assets/controls.json";
import { animalArt } from "../draw/art";
import type { Tables } from "../net/species";
import type { Word } from "../net/tables";
import { fill, inSentence, say } from "../sentences";
import type { Room } from "../state/room";
import { isBrush, isSketched, type Tool, USUAL_SIZE } from "../state/toolbox";
import { useSignals } from "./hooks";
import { Button, Choice, Field, Slider, Tile } from "./widgets";

const MOST_NAME = 40;

interface ToolTileProps {
  room: Room;
  tool: Tool;
  word: Omit<Word, "name">;
  art: string;
  count?: number;
}

export function ToolTile({ room, tool, word: { label, help }, ...look }: ToolTileProps) {
  const { toolbox, mirror } = room;
  useSignals(toolbox.changed);
  return (
    <Tile
      {...{ label, help }}
      {...look}
      pressed={toolbox.holds(tool)}
      reason={mirror.rules.againstTool(tool)}
      onClick={() => room.pick(tool)}
    />
  );
}

export function SpeciesChoice({ room: { toolbox, mirror } }: { room: Room }) {
  useSignals(mirror.tablesChanged);
  return (
    <Choice
      legend={say("common.species")}
      options={mirror.tables.listed.map((row) => ({ ...row, art: animalArt(row) }))}
      value={toolbox.species}
      onChoose={(name) => toolbox.chooseSpecies(name)}
    />
  );
}

function toolName({ kind, name }: Tool, { obstacles, biomes, sculpts }: Tables): string {
  if (kind === "obstacle") return obstacles.find((it) => it.name === name)?.one ?? "";
  return inSentence([...biomes, ...sculpts].find((it) => it.name === name)?.label ?? "");
}

function instruction({
  toolbox: { tool, size },
  mirror: { rules, tables },
  toolInput,
  steering,
}: Room): string {
  if (steering.inHand) return rules.against("steering") || say("steering.help");
  const drags = isBrush(tool) && size > 0;
  const words: { needs: string[]; click?: string; drag?: string; next?: string } = tools[tool.kind];
  return (
    rules.againstTool(tool) ||
    (tool.kind === "biome" && !drags && rules.against("fill")) ||
    (toolInput.sketch.points.length > 0 && words.next) ||
    fill((drags ? words.drag : words.click) ?? "", { name: toolName(tool, tables) })
  );
}

export function ToolTray({ room }: { room: Room }) {
  const { toolbox } = room;
  const { tool } = toolbox;
  useSignals(toolbox.changed, room.toolInput.sketch.changed, room.steering.changed);
  const spawns =
    tool.kind === "species" || (tool.kind === "nest" && room.mirror.rules.grant(["spawn"]));
  return (
    <section class="tray" aria-label={say("tools.tool_in_hand")}>
      {spawns && (
        <Slider
          label={tool.kind === "nest" ? say("ants.count") : say("tools.spawn_size")}
          value={toolbox.spawnSize}
          min={1}
          max={toolbox.mostSpawnSize}
          onInput={(spawnSize) => toolbox.adjust({ spawnSize })}
        />
      )}
      {tool.kind === "food" && (
        <Slider
          label={say("ants.loads")}
          text={String(toolbox.amount)}
          value={stops.amount.indexOf(toolbox.amount)}
          min={0}
          max={stops.amount.length - 1}
          onInput={(stop) => toolbox.adjust({ amount: stops.amount[stop] })}
        />
      )}
      {tool.kind === "gate" && <SizeSlider toolbox={toolbox} label={say("tools.gate_width")} />}
      {isSketched(tool) && <SketchSettings room={room} />}
      {isBrush(tool) && <BrushSettings room={room} />}
      <div class="row">
        <ToolTile
          room={room}
          tool={{ kind: "none" }}
          word={{ label: say("tools.select"), help: say("tools.select_help") }}
          art="tools/select"
        />
        {room.mirror.rules.shows("erase") && (
          <ToolTile
            room={room}
            tool={{ kind: "eraser" }}
            word={{ label: say("tools.eraser"), help: say("tools.eraser_help") }}
            art="tools/eraser"
          />
        )}
        <p class="help grow" aria-live="polite">
          {instruction(room)}
        </p>
      </div>
    </section>
  );
}

function SizeSlider({ toolbox, label }: { toolbox: Room["toolbox"]; label: string }) {
  return (
    <Slider
      label={label}
      unit="px"
      value={toolbox.size}
      min={toolbox.leastSize}
      max={toolbox.mostSize}
      onInput={(value) => toolbox.resize(value)}
    />
  );
}

function SketchSettings({ room: { toolbox, toolInput } }: { room: Room }) {
  const { sketch } = toolInput;
  const isZone = toolbox.tool.kind === "zone";
  return (
    <>
      {isZone && (
        <Field
          label={say("tools.zone_name")}
          value={toolbox.zoneName}
          placeholder={toolInput.freeZoneName}
          most={MOST_NAME}
          onInput={(name) => toolbox.nameZone(name)}
        />
      )}
      <div class="row even">
        <Button
          label={say("tools.finish")}
          disabled={sketch.points.length < (isZone ? 3 : 2)}
          onClick={() => sketch.finish()}
        />
        <Button
          label={say("tools.start_again")}
          disabled={sketch.points.length === 0}
          onClick={() => sketch.clear()}
        />
      </div>
    </>
  );
}

function BrushSettings({ room: { toolbox, mirror } }: { room: Room }) {
  const { tool, size, shape, strength } = toolbox;
  return (
    <>
      <SizeSlider toolbox={toolbox} label={say("common.size")} />
      <div class="row">
        <Choice
          legend={say("tools.shape")}
          options={mirror.tables.shapes.map((row) => ({ ...row, icon: row.name }))}
          value={shape}
          onChoose={(name) => toolbox.adjust({ shape: name })}
        />
        {tool.kind === "sculpt" ? (
          <Slider
            label={say("tools.strength")}
            unit="%"
            value={100 * strength}
            min={5}
            max={100}
            step={5}
            onInput={(percent) => toolbox.adjust({ strength: percent / 100 })}
          />
        ) : (
          tool.kind !== "vaccinate" && (
            <Button
              label={tool.kind === "biome" ? say("tools.fill") : say("tools.single")}
              pressed={size === 0}
              reason={tool.kind === "biome" && size > 0 ? mirror.rules.against("fill") : ""}
              onClick={() => toolbox.resize(size === 0 ? USUAL_SIZE : 0)}
            />
          )
        )}
      </div>
    </>
  );
}
