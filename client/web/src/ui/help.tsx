// The list of controls and shortcuts.

import { useState } from "preact/hooks";
import { map } from "../../../../assets/controls.json";
import { shortcutsFor } from "../input/shortcuts";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { Dialog } from "./dialog";
import { Section, Switch } from "./widgets";

/** An input, and what it does. */
type Row = string[];

const FINGERS: Row = [say("help.two_fingers"), say("help.pinch_zoom_drag")];

export function HelpDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const shortcuts = shortcutsFor(room).map(({ label, does }) => [label, does]);
  const [off, setOff] = useState(preferenceRead("noShortcuts") ?? false);
  const flip = (on: boolean) => {
    preferenceWrite("noShortcuts", !on);
    setOff(!on);
  };
  return (
    <Dialog title={say("help.controls")} width="broad" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="columns" aria-label={say("help.all_the_controls")} tabIndex={0}>
        <div class="stack">
          <Rows
            title={say("common.on_the_map")}
            rows={[...(room.mirror.mayEdit ? map.editing : map.watching), ...map.moving, FINGERS]}
          />
          <Rows title={say("help.by_keyboard")} rows={map.crosshair} />
        </div>
        <div class="stack">
          <Rows title={say("help.shortcuts")} rows={shortcuts} />
          <Switch
            label={say("help.single_keys")}
            help={say("help.single_keys_help")}
            on={!off}
            onFlip={flip}
          />
        </div>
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
