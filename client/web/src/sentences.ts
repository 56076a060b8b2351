// The words that the page shares with the desktop client, from assets/sentences.json. Each is kept
// whole, with {placeholders}, so that it can be translated.
import sentences from "../../../assets/sentences.json";

export type SentenceKey = keyof typeof sentences;
type Values = Record<string, string | number>;

function pieces<Value>(text: string, values: Record<string, Value>): (string | Value)[] {
  return text.split(/\{(\w+)\}/).map((piece, i) => {
    const value = i % 2 ? values[piece] : piece;
    return typeof value === "number" ? value.toLocaleString("en") : value;
  });
}

export function fill(text: string, values: Values): string {
  return pieces(text, values).join("");
}

/**
 * The sentence in pieces, for values that are elements. If it has a singular and a plural, the
 * value named `count` chooses.
 */
export function sayWith<Values extends Record<string, unknown>>(key: SentenceKey, values: Values) {
  const entry = sentences[key];
  const text = typeof entry === "string" ? entry : values.count === 1 ? entry.one : entry.other;
  return pieces(text, values as Record<string, Values[keyof Values]>);
}

export function say(key: SentenceKey, values: Values = {}): string {
  return sayWith(key, values).join("");
}
