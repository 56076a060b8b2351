// How numbers and messages read in the panels and on the map.

import { decimalText, numberText } from "../language";
import { say } from "../sentences";

/** Such as "40°", "1.5×" or "18 px/s". */
export function valueLabel(value: number, unit: string): string {
  return `${numberText(Number(value.toFixed(2)) + 0, { maximumFractionDigits: 2, useGrouping: false })}${/^\p{L}/u.test(unit) ? " " : ""}${unit}`;
}

/** The server's messages also serve scripts, and may lack a capital or a full stop. */
export function sentence(message: string): string {
  return (
    message.charAt(0).toUpperCase() +
    message.slice(1) +
    (/\p{Sentence_Terminal}$/u.test(message) ? "" : ".")
  );
}

export function bytesLabel(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return say("common.megabytes", {
    size: decimalText(Math.max(megabytes, 0.1), megabytes < 10 ? 1 : 0),
  });
}

/** Such as "a fox" or "10 sheep". */
export function animalsText(count: number, { one, many }: { one: string; many: string }): string {
  return count === 1 ? one : say("count.things", { count, things: many });
}
