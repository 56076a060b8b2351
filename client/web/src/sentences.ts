// The words that the page shares with the desktop client, from assets/sentences.json, in the
// language in use. Each is kept whole, with {placeholders}, so that it can be translated.
import sentences from "../../../assets/sentences.json";
import { CONTEXT_MARK, inSmallLetters, messages, numberText, pluralForm } from "./language";

export type SentenceKey = keyof typeof sentences;
type Values = Record<string, string | number>;

function pieces<Value>(text: string, values: Record<string, Value>): (string | Value)[] {
  return text.split(/\{(\w+)\}/).map((piece, i) => {
    const value = i % 2 ? values[piece] : piece;
    return typeof value === "number" ? numberText(value) : value;
  });
}

export function fill(text: string, values: Values): string {
  return pieces(text, values).join("");
}

function textOf(key: SentenceKey, count: number): string {
  const entry = sentences[key];
  const { one, other } = typeof entry === "string" ? { one: entry, other: entry } : entry;
  const own = messages.get(key + CONTEXT_MARK + one);
  const form = Array.isArray(own) ? own[Math.min(pluralForm(count), own.length - 1)] : own;
  return form ?? (count === 1 ? one : other);
}

/**
 * The sentence in pieces, for values that are elements. If it has a singular and a plural, the
 * value named `count` chooses.
 */
export function sayWith<Values extends Record<string, unknown>>(key: SentenceKey, values: Values) {
  return pieces(textOf(key, Number(values.count)), values as Record<string, Values[keyof Values]>);
}

export function say(key: SentenceKey, values: Values = {}): string {
  return sayWith(key, values).join("");
}

/** A name, as it stands within a sentence: "Sheep" is "sheep", though not in German. */
export function inSentence(name: string): string {
  return say("language.nouns") === "capital" ? name : inSmallLetters(name);
}
