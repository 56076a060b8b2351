// The choice of language, and who translated the one in use.
import { languageName } from "../language";
import { languageChoose, languages } from "../language_choice";
import { say } from "../sentences";
import { Icon, Message } from "./widgets";

export function LanguageSelect() {
  const { offered, inUse, trouble } = languages;
  return (
    <div class="language">
      <label class="row">
        <Icon name="language" />
        <select
          aria-label={say("language.title")}
          value={inUse}
          onChange={(event) => languageChoose(event.currentTarget.value)}
        >
          {offered.map((tag) => (
            <option key={tag} value={tag} lang={tag}>
              {languageName(tag)}
            </option>
          ))}
        </select>
      </label>
      {inUse !== "en" && <p class="help">{say("language.credit")}</p>}
      <Message level="warning" text={trouble} />
    </div>
  );
}
