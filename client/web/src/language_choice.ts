// Finds the language that the user wants, among the server's, and puts it into use.
import controls from "../../../assets/controls.json";
import tour from "../../../assets/tour.json";
import { languageMatch, languageUse } from "./language";
import { requestJson } from "./net/request";
import { list, mapOf, record, text } from "./net/shape";
import { preferenceRead, preferenceWrite } from "./preferences";
import { translateProse } from "./translation";

const OFFERED = record({ languages: list(record({ tag: text })) });
const CATALOGUE = record({
  messages: mapOf((value): value is string | string[] => text(value) || list(text, 1)(value)),
});

/** `trouble` is why the one that was wanted is not in use. */
export const languages = { offered: ["en"], inUse: "en", trouble: "" };

/** That of the link, or else the one that was last chosen, or else the browser's. */
export async function languageLoad(root: string): Promise<void> {
  const linked = new URLSearchParams(location.search).get("lang")?.replaceAll("_", "-");
  if (linked) preferenceWrite("language", linked);
  const chosen = linked || preferenceRead("language");
  const listed = await requestJson({ url: `${root}languages`, key: "" }, OFFERED).catch(() => null);
  languages.offered = [...new Set(["en", ...(listed?.languages ?? []).map(({ tag }) => tag)])];
  const wanted = [...(chosen ? [chosen] : []), ...navigator.languages];
  const { tag, locale } = languageMatch(wanted, languages.offered);
  if (!listed?.languages.some((it) => it.tag === tag)) return;
  try {
    const { messages } = await requestJson({ url: `${root}languages/${tag}`, key: "" }, CATALOGUE);
    languageUse(locale, messages);
    translateProse([controls, tour]);
    document.documentElement.lang = languages.inUse = tag;
  } catch (error) {
    languages.trouble = (error as Error).message;
  }
}

export function languageChoose(tag: string): void {
  preferenceWrite("language", tag);
  history.replaceState(history.state, "", `?lang=${tag}`); // For a browser that keeps nothing.
  location.reload();
}
