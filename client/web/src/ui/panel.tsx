// The tabs beside the map, and the tools that belong to all of them.
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { wrap } from "../maths";
import type { Room } from "../state/room";
import { AnimalsTab } from "./animals_tab";
import { BehaviourTab } from "./behaviour_tab";
import { ClassTab } from "./class_tab";
import { TerrainTab } from "./terrain_tab";
import { ToolTray } from "./tool_tray";

const TABS: { label: string; Body: ComponentType<{ room: Room }> }[] = [
  { label: "Animals", Body: AnimalsTab },
  { label: "Terrain", Body: TerrainTab },
  { label: "Behaviour", Body: BehaviourTab },
  { label: "Class", Body: ClassTab },
];

/** An observer has no tools, and so no tabs. */
export function ObserverPanel({ room }: { room: Room }) {
  return (
    <aside class="panel alone" aria-label="Class">
      <div class="tab-body">
        <ClassTab room={room} />
      </div>
    </aside>
  );
}

export function Panel({ room }: { room: Room }) {
  const [open, setOpen] = useState(0);
  const { Body } = TABS[open];
  const keyDown = (event: KeyboardEvent) => {
    const moves: Record<string, number> = {
      ArrowLeft: open - 1,
      ArrowRight: open + 1,
      Home: 0,
      End: -1,
    };
    if (!(event.key in moves)) return;
    const next = wrap(moves[event.key], TABS.length);
    event.preventDefault();
    setOpen(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <aside class="panel" aria-label="Tools">
      <div class="tabs" role="tablist" aria-label="Tool tabs" onKeyDown={keyDown}>
        {TABS.map(({ label }, i) => (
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
        <Body room={room} />
      </div>
      <ToolTray room={room} />
    </aside>
  );
}
