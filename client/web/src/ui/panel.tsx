// The tabs beside the map, and the tools that belong to all of them.

import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { wrap } from "../maths";
import type { Routes } from "../net/http";
import type { Action } from "../net/protocol.gen";
import type { SpeciesRow } from "../net/species";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { AnimalsTab } from "./animals_tab";
import { BehaviourTab } from "./behaviour_tab";
import { ClassTab } from "./class_tab";
import { MeasureTab } from "./measure_tab";
import { TerrainTab } from "./terrain_tab";
import { ToolTray } from "./tool_tray";

interface PanelProps {
  room: Room;
  routes: Routes;
  onExperiments(): void;
  onDesign(species?: SpeciesRow): void;
  onFoodWeb(): void;
}

/** A tab with `edits` has the controls for those actions. */
const TABS: { label: string; Body: ComponentType<PanelProps>; edits?: Action[] }[] = [
  {
    label: say("room.animals"),
    Body: AnimalsTab,
    edits: ["spawn", "waypoints", "species", "nests", "disease"],
  },
  { label: say("room.terrain"), Body: TerrainTab, edits: ["ground", "fences", "zones"] },
  { label: say("room.behaviour"), Body: BehaviourTab, edits: ["parameters", "edges", "species"] },
  { label: say("room.measure"), Body: MeasureTab },
  { label: say("room.class"), Body: ClassTab },
];

export function Panel({ measuring, ...props }: PanelProps & { measuring: boolean }) {
  const { room } = props;
  const { mayEdit, rules } = room.mirror;
  const tabs = TABS.filter(({ edits }) => !edits || (mayEdit && rules.shows(...edits)));
  const [chosen, setChosen] = useState(measuring ? say("room.measure") : "");
  const open = Math.max(
    tabs.findIndex(({ label }) => label === chosen),
    0,
  );
  const setOpen = (place: number) => setChosen(tabs[place].label);
  const { Body } = tabs[open];
  const keyDown = (event: KeyboardEvent) => {
    const moves: Record<string, number> = {
      ArrowLeft: open - 1,
      ArrowRight: open + 1,
      Home: 0,
      End: -1,
    };
    if (!(event.key in moves)) return;
    const next = wrap(moves[event.key], tabs.length);
    event.preventDefault();
    setOpen(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <aside class={mayEdit ? "panel" : "panel alone"} aria-label={say("room.tools")}>
      <div class="tabs" role="tablist" aria-label={say("room.tool_tabs")} onKeyDown={keyDown}>
        {tabs.map(({ label }, i) => (
          <button
            key={label}
            id={`tab-${i}`}
            type="button"
            role="tab"
            aria-selected={i === open}
            aria-controls="tab-body"
            tabIndex={i === open ? 0 : -1}
            onClick={() => setOpen(i)}
          >
            {label}
          </button>
        ))}
      </div>
      <div
        key={open}
        id="tab-body"
        class="tab-body"
        role="tabpanel"
        aria-labelledby={`tab-${open}`}
      >
        <Body {...props} />
      </div>
      {mayEdit && <ToolTray room={room} />}
    </aside>
  );
}
