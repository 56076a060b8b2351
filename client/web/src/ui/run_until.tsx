// "Run until 5:00": play that stops on the tick, so that groups compare like with like.
import { useState } from "preact/hooks";
import type { Speed } from "../net/protocol.gen";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { ClockField } from "./clock_field";
import { Button, Form, Select } from "./widgets";

const MINUTE = 60 * TICKS_PER_SECOND;
const SPEEDS: { name: Speed; label: string }[] = [
  { name: 1, label: "×1" },
  { name: 4, label: "×4" },
];

interface RunUntilProps {
  /** It first offers the next whole minute. */
  now: number;
  disabled?: boolean;
  onRun(until: number, speed: Speed): void;
}

export function RunUntil({ now, disabled, onRun }: RunUntilProps) {
  const [until, setUntil] = useState(now - (now % MINUTE) + MINUTE);
  const [speed, setSpeed] = useState<Speed>(4);
  return (
    <Form onSubmit={() => onRun(until, speed)}>
      <div class="row run-until">
        <ClockField label={say("measure.run_until")} tick={until} onTick={setUntil} />
        <Select
          label={say("measure.speed")}
          bare
          options={SPEEDS}
          value={speed}
          onChoose={setSpeed}
        />
        <Button icon="play" label={say("measure.run")} disabled={disabled} />
      </div>
    </Form>
  );
}
