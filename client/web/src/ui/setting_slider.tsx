// A slider for one of the world's settings, which every client sees move.

import { useRef, useState } from "preact/hooks";
import type { Action, Edit } from "../net/protocol.gen";
import { say } from "../sentences";
import type { Gesture } from "../state/editor";
import { valueLabel } from "../state/labels";
import { Latest } from "../state/latest";
import type { Room } from "../state/room";
import { Button, Slider } from "./widgets";

const SETTLE_MS = 300; // An answer can come a little before the frame that shows its edit.

type EditOf = (value: number, reset?: true) => Edit;

/** Sends a slider's values as edits, with each drag as one gesture. */
export function useSliding(room: Room, editOf: EditOf, action: Action = "parameters") {
  // The user's own value, shown until the server's has caught up.
  const [draft, setDraft] = useState<number | null>(null);
  const drag = useRef<{ gesture: Gesture | null; settling: number }>({
    gesture: null,
    settling: 0,
  }).current;
  const [sender] = useState(
    () =>
      new Latest<{ gesture: Gesture | null; value: number; reset?: true }>(
        async ({ gesture, value, reset }) => gesture?.add(editOf(value, reset)),
      ),
  );

  const slide = async (wanted: number, reset?: true) => {
    drag.gesture ??= room.editor.begin(action);
    clearTimeout(drag.settling);
    setDraft(wanted);
    await sender.offer({ gesture: drag.gesture, value: wanted, reset });
    if (!sender.pending) drag.settling = setTimeout(() => setDraft(null), SETTLE_MS);
  };
  const release = () => {
    drag.gesture?.end();
    drag.gesture = null;
  };
  return { draft, slide, release };
}

/** A slider's props for moving between round numbers, each a little more than the last. */
export function notched(
  stops: number[],
  value: number,
  unit: string,
  onInput: (value: number) => void,
) {
  return {
    min: 0,
    max: stops.length - 1,
    step: 1,
    value: stops.findIndex((stop) => stop >= value),
    text: valueLabel(value, unit),
    onInput: (notch: number) => onInput(stops[notch]),
  };
}

interface SettingProps {
  room: Room;
  row: {
    label: string;
    help: string;
    min: number;
    max: number;
    step: number;
    unit?: string;
    design?: boolean;
  };
  /** Undefined for a species that the world has yet to gain. */
  value: number | undefined;
  /** What its button puts back. */
  initial: number;
  editOf: EditOf;
  /** For a setting of the whole world: why it cannot be changed, or "". */
  reason?: string;
  /** The only values on offer, if there are too many for a track. */
  stops?: number[];
}

/** For the species that the panels are about. Give it a key that says which setting it is for: it keeps the first `editOf`. */
export function SettingSlider({
  room,
  row,
  value,
  initial,
  editOf,
  stops,
  ...given
}: SettingProps) {
  const { label, min, max, step, unit, help } = row;
  const action = room.mirror.rules.actionFor(room.species, row);
  const { draft, slide, release } = useSliding(room, editOf, action);
  const reset = () => {
    void slide(initial, true);
    release();
  };

  const reason = given.reason ?? room.mirror.rules.againstChanging(room.species, action);
  const shown = draft ?? value ?? initial;
  return (
    <Slider
      {...{ label, min, max, step, unit, help }}
      value={shown}
      onInput={slide}
      {...(stops && notched(stops, shown, unit ?? "", slide))}
      disabled={reason !== ""}
      onRelease={release}
    >
      <Button
        look="icon"
        icon="reset"
        reason={reason}
        label={say("behaviour.reset", { param: label })}
        disabled={Math.abs(shown - initial) < step / 100}
        onClick={reset}
      />
    </Slider>
  );
}
