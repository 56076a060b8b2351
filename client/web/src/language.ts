// The language in use: its catalogue, and its ways with numbers and lists, which come from Intl.
// It is English until another is chosen, which must be before the panels' modules are loaded.

/** From English, after any context and its mark, to a translation or its plural forms. */
export type Messages = Record<string, string | string[] | undefined>;

export const CONTEXT_MARK = "\u0004";
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"] as const;

let locale = "en";
let plurals = new Intl.PluralRules(locale);
const formats = new Map<string, Intl.NumberFormat>();

/** Empty for English. */
export let messages = new Map<string, Messages[string]>();

export function languageUse(tag: string, own: Messages): void {
  plurals = new Intl.PluralRules(tag);
  locale = tag;
  messages = new Map(Object.entries(own));
  formats.clear();
}

/** A tag's language and script, such as "zh Hant". */
function written(tag: string): string {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language} ${script}`;
  } catch {
    return tag;
  }
}

/** The first that is wanted and offered, and the catalogue for it: its own, or one of its language. */
export function languageMatch(wanted: readonly string[], offered: string[]) {
  for (const locale of wanted) {
    const tag =
      offered.find((it) => it.toLowerCase() === locale.toLowerCase()) ??
      ["en", ...offered].find((it) => written(it) === written(locale));
    if (tag) return { tag, locale };
  }
  return { tag: "en", locale: "en" };
}

/** In that language itself. */
export function languageName(tag: string): string {
  try {
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
    return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
  } catch {
    return tag; // A file's name need not be a real language's.
  }
}

/** Whatever the catalogue lacks stays as it is. Only the built-in lessons' names have those contexts. */
export function translate(english: string, context?: "zone" | "game"): string {
  const own = messages.get(context ? context + CONTEXT_MARK + english : english);
  return typeof own === "string" ? own : english;
}

/** A catalogue has a form for each of the language's categories, in order. */
export function pluralForm(count: number): number {
  const { pluralCategories } = plurals.resolvedOptions();
  return CATEGORIES.filter((it) => pluralCategories.includes(it)).indexOf(plurals.select(count));
}

export function numberText(value: number, options: Intl.NumberFormatOptions = {}): string {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format.format(value);
}

/** Such as "1.50". */
export function decimalText(value: number, decimals: number): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return numberText(value, { ...digits, useGrouping: false });
}

/** Such as "sheep and foxes". */
export function listText(items: string[]): string {
  return new Intl.ListFormat(locale === "en" ? "en-GB" : locale).format(items);
}

export function compareNames(a: string, b: string): number {
  return a.localeCompare(b, locale, { numeric: true });
}

export function inSmallLetters(text: string): string {
  return text.toLocaleLowerCase(locale);
}
