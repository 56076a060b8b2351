// Puts English that is not one of the sentences into the language in use: what the server sends,
// and what the shared files say.
import { prose as PROSE } from "../../../assets/controls.json";
import { decimalText, messages, translate } from "./language";
import { fill } from "./sentences";

const DEEPEST = 4;
const PREFIXED = "{1}: {2}"; // How the server says where a fault is.

/** Each value is as short as it can be, but for the last. */
function match(pattern: string, text: string) {
  const [first, ...parts] = pattern.split(/\{[1-9]\}/);
  if (parts.length === 0 || !text.startsWith(first)) return undefined;
  const values: { text: string; quoted: boolean }[] = [];
  let at = first.length;
  for (const [i, part] of parts.entries()) {
    const found = text.indexOf(
      part,
      i < parts.length - 1 ? at : Math.max(text.length - part.length, at),
    );
    if (found < 0) return undefined;
    values.push({ text: text.slice(at, found), quoted: part.startsWith('"') });
    at = found + part.length;
  }
  return { values, fixed: first.length + parts.join("").length };
}

/** For one that was made by filling in a pattern, such as "There is no room called {1}.". */
export function translateMessage(english: string, depth = 0): string {
  if (messages.size === 0 || messages.has(english) || depth === DEEPEST) return translate(english);
  let [best, translation] = [match(PREFIXED, english), PREFIXED];
  for (const [pattern, own] of messages) {
    const found = typeof own === "string" && pattern.includes("{1}") && match(pattern, english);
    if (found && found.fixed > (best?.fixed ?? 0)) [best, translation] = [found, own];
  }
  const decimals = /^-?\d+\.(\d{1,15})$/.exec(english)?.[1];
  if (!best) return decimals ? decimalText(Number(english), decimals.length) : english;
  const values = best.values.map(({ text, quoted }, i) => [
    i + 1,
    quoted ? text : translateMessage(text, depth + 1),
  ]);
  return fill(translation, Object.fromEntries(values));
}

/** Changes each text that is under a key that holds prose, and returns the value. */
export function translateProse<Value>(value: Value, key = ""): Value {
  if (messages.size === 0) return value;
  if (typeof value === "string") return PROSE.includes(key) ? (translate(value) as Value) : value;
  const fields = value as Record<string, unknown>;
  for (const name of value && typeof value === "object" ? Object.keys(value) : [])
    fields[name] = translateProse(fields[name], Array.isArray(value) ? key : name);
  return value;
}

/** A measure's label, such as "In Pen". A zone's ends in the same name as "zone:Pen" does. */
export function translateMeasure(name: string, label: string): string {
  const zone = name.slice(name.indexOf(":") + 1);
  if (zone === name) return translate(label);
  return fill(translate(`${label.slice(0, -zone.length)}{zone}`), {
    zone: translate(zone, "zone"),
  });
}

/** Only a built-in one, or a copy of one, has its title in the catalogue. */
export function translateLesson<Lesson extends { title: string } | undefined>(
  lesson: Lesson,
): Lesson {
  return lesson && messages.has(lesson.title) ? translateProse(lesson) : lesson;
}
