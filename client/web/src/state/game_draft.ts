// A lesson's game while it is being written. It is plain data, so that the browser can keep it.
import type { GamePlan } from "../net/game";
import { say } from "../sentences";

type Setup = GamePlan["setups"][0];

export const MOST_TEAMS = 12;
export const MOST_SETUPS = 6;

/** A target is as it is typed, and so are a set-up's commands, which are one to a line. */
export interface SetupDraft {
  name: string;
  target: string;
  scattered: boolean;
  commands: string;
}

export interface GameDraft extends Omit<GamePlan, "setups" | "target"> {
  setups: SetupDraft[];
}

export const BLANK_SETUP: SetupDraft = { name: "", target: "", scattered: false, commands: "" };

export const FIRST_GAME: GameDraft = {
  ...{ measure: "population", species: "sheep", seconds: 120, gives: "dog", most: 1, teams: [] },
  setups: [{ ...BLANK_SETUP, name: say("editor.as_it_starts") }],
};

export function gameDraftOf({ target, setups, ...rest }: GamePlan): GameDraft {
  return {
    ...rest,
    setups: setups.map((it) => ({
      name: it.name,
      target: String(it.target ?? target ?? ""),
      scattered: it.scattered ?? false,
      commands: (it.commands ?? []).map((command) => JSON.stringify(command)).join("\n"),
    })),
  };
}

/** Or else what must be mended. */
function setupOf({ name, target, scattered, commands }: SetupDraft, place: number): Setup | string {
  const number = place + 1;
  if (!name.trim()) return say("editor.nameless_setup", { number });
  if (!/^\s*([1-9]\d{0,8})?\s*$/.test(target)) return say("editor.setup_target", { number });
  const parsed = [];
  for (const [i, line] of commands.split("\n").entries()) {
    try {
      if (line.trim()) parsed.push(JSON.parse(line.replace(/,\s*$/, "")));
    } catch {
      return say("editor.setup_command", { number, line: i + 1 });
    }
  }
  return { name, scattered, commands: parsed, ...(target.trim() && { target: Number(target) }) };
}

/** Or else what must be mended. */
export function gameOf(draft: GameDraft): GamePlan | string {
  const nameless = draft.teams.findIndex(({ name }) => !name.trim());
  if (nameless >= 0) return say("editor.team_number_no", { number: nameless + 1 });
  const setups: Setup[] = [];
  for (const setup of draft.setups.map(setupOf)) {
    if (typeof setup === "string") return setup;
    setups.push(setup);
  }
  return { ...draft, setups };
}
