// A field for a time, as the clock shows it.
import { useState } from "preact/hooks";
import { say } from "../sentences";
import { clockLabel, clockRead } from "../state/lineage";

interface ClockFieldProps {
  label: string;
  tick: number;
  onTick(tick: number): void;
}

/** What is not a time keeps its form from being sent, and the browser says why. */
export function ClockField({ label, tick, onTick }: ClockFieldProps) {
  const [typed, setTyped] = useState<string | null>(null); // Until it has been taken.
  const take = (text: string) => {
    const read = clockRead(text);
    if (read === null) return;
    setTyped(null);
    onTick(read);
  };
  const wrong = typed !== null && clockRead(typed) === null;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        required
        aria-invalid={wrong}
        value={typed ?? clockLabel(tick)}
        ref={(input) => input?.setCustomValidity(wrong ? say("chart.give_minutes_seconds") : "")}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => take(event.currentTarget.value)}
      />
    </label>
  );
}
