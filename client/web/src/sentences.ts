// The words that the page shares with the desktop client, from assets/sentences.json. Each is kept
// whole, with {placeholders}, so that it can be translated.
import sentences from "../../../assets/sentences.json";

type Values = Record<string, string | number>;

/** The text in pieces, with each placeholder's value in its place. A value may be an element. */
export function pieces<Value>(text: string, values: Record<string, Value>): (string | Value)[] {
  return text.split(/\{(\w+)\}/).map((piece, i) => (i % 2 ? values[piece] : piece));
}

export function fill(text: string, values: Values): string {
  return pieces(text, values)
    .map((piece) => (typeof piece === "number" ? piece.toLocaleString("en") : piece))
    .join("");
}

/** If the sentence has a singular and a plural, the value named `count` chooses. */
export function say(key: keyof typeof sentences, values?: Values): string {
  const entry = sentences[key] as string | { one: string; other: string };
  const text = typeof entry === "string" ? entry : values?.count === 1 ? entry.one : entry.other;
  return values ? fill(text, values) : text;
}
