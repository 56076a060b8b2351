// The list of controls and shortcuts.
import { shortcutsFor } from "../input/shortcuts";
import type { Room } from "../state/room";
import { Dialog } from "./dialog";
import { Section } from "./widgets";

type Row = [input: string, does: string];

const EDITING: Row[] = [
  ["Click", "Use the tool, or select an animal"],
  ["Drag", "Paint, sculpt or erase"],
  ["Right click", "Place or clear a species' waypoint. With no tool, clear them all"],
  ["Wheel", "Size the brush"],
];
const WATCHING: Row[] = [["Click", "Select an animal, or freeze or resume your view"]];
const MOVING: Row[] = [
  ["Ctrl + wheel", "Zoom about the pointer"],
  ["Space + drag", "Pan"],
  ["Two fingers", "Pinch to zoom, and drag to pan"],
];
const CROSSHAIR: Row[] = [
  ["Arrows", "Move the crosshair; finely, with Shift"],
  ["Enter", "Click. Hold it to drag"],
  ["W", "Right click"],
  ["Space + arrows", "Pan"],
];

export function HelpDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const shortcuts = shortcutsFor(room).map(
    ({ keys, label, does }): Row => [label ?? keys.join(" "), does],
  );
  return (
    <Dialog title="Controls" width="broad" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="columns" aria-label="All the controls" tabIndex={0}>
        <div class="stack">
          <Rows
            title="On the map"
            rows={[...(room.mirror.mayEdit ? EDITING : WATCHING), ...MOVING]}
          />
          <Rows title="On the map, by keyboard" rows={CROSSHAIR} />
        </div>
        <Rows title="Shortcuts" rows={shortcuts} />
      </section>
    </Dialog>
  );
}

function Rows({ title, rows }: { title: string; rows: Row[] }) {
  return (
    <Section title={title}>
      <dl class="keys">
        {rows.map(([input, does]) => (
          <div key={input}>
            <dt>
              <kbd>{input}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
