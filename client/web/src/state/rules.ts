// What the teacher's policy lets this member do, so that the page can say so before they try.
// The server enforces it. A reason is a short sentence, and is empty if nothing is in the way.

import { tools } from "../../../../assets/controls.json";
import type { Person, Welcome } from "../net/messages";
import { type Action, COMMANDS, type Edit } from "../net/protocol.gen";
import type { SpeciesRow, Tables } from "../net/species";
import { say } from "../sentences";
import type { Classroom } from "./classroom";
import { LEAST_SCULPT_SIZE, type Tool } from "./toolbox";

/** The share that means "no limit". */
export const ANY_SHARE = 250000;

/** What the rules need to know of a mirror. */
interface Standing {
  welcome: Welcome;
  tables: Tables;
  classroom: Classroom;
  mayEdit: boolean;
  isTeacher: boolean;
  me: Person | undefined;
}

export function actionsOf(edit: Edit): Action[] {
  const clearsAll = edit.cmd === "clear_waypoint" && !edit.species && !edit.mine;
  return clearsAll ? ["waypoints", "clear_all"] : (COMMANDS[edit.cmd]?.needs ?? []);
}

export class Rules {
  constructor(private readonly mirror: Standing) {}

  get brush(): number {
    return this.binding?.brush ?? this.mirror.welcome.limits.brush;
  }

  get share(): number {
    return this.binding?.share ?? ANY_SHARE;
  }

  /** Whether this member may move the room's playhead. */
  get keepsTime(): boolean {
    return !this.against("time");
  }

  /** Whether the policy has these switched on, whatever a freeze or a mute does for now. */
  grant(actions: Action[]): boolean {
    const policy = this.binding;
    return !policy || actions.every((it) => policy[it] && (it !== "spawn" || policy.share > 0));
  }

  /** Whether the lesson has chosen this member's controls, so that the rest are left out. */
  get limited(): boolean {
    return (
      this.mirror.mayEdit && !this.mirror.isTeacher && Boolean(this.mirror.welcome.lesson?.tools)
    );
  }

  /** Whether the controls for any of these belong on the page. */
  shows(...actions: Action[]): boolean {
    return !this.limited || actions.some((action) => this.grant([action]));
  }

  /**
   * By the name of a parameter, or of an edit that has its own control under Behaviour. `action`
   * is what it takes to move it.
   */
  showsSlider(name: string, action: Action = "parameters"): boolean {
    const { sliders } = this.mirror.welcome.lesson ?? {};
    return (
      this.shows(action) && (this.mirror.isTeacher || !sliders?.length || sliders.includes(name))
    );
  }

  /** With no actions, the reason why nothing at all can be changed. */
  against(...actions: Action[]): string {
    const { mirror, binding: policy } = this;
    if (!mirror.mayEdit) return say("refusal.observer");
    if (!policy) return "";
    if (mirror.me?.muted) return say("common.muted");
    if (policy.frozen) return say("refusal.frozen");
    const off = actions.find((action) => !this.grant([action]));
    const word = mirror.tables.actions.find(({ name }) => name === off);
    return word ? say("refusal.turned_off", { action: word.label }) : "";
  }

  owns({ owner }: SpeciesRow): boolean {
    return owner !== 0 && owner === this.mirror.welcome.member;
  }

  /** What it takes to set a parameter of a species. */
  actionFor(species: SpeciesRow, { design }: { design?: boolean }): Action {
    return design && this.owns(species) && this.grant(["species"]) ? "species" : "parameters";
  }

  /** A student changes their own species, and one that is nobody's if they may change behaviour. */
  againstChanging(species: SpeciesRow, action: Action): string {
    const reason = this.against(action, ...(species.owner === 0 ? (["parameters"] as const) : []));
    if (reason || !this.binding || species.owner === 0 || this.owns(species)) return reason;
    return say("refusal.not_your_species", { name: this.mirror.classroom.nameOf(species.owner) });
  }

  againstInventing(): string {
    const count = this.binding?.species_share ?? Number.POSITIVE_INFINITY;
    const full = this.mirror.tables.species.filter((row) => this.owns(row)).length >= count;
    return this.against("species") || (full ? say("refusal.species_share", { count }) : "");
  }

  againstTool({ kind }: Pick<Tool, "kind">): string {
    if (kind === "none") return "";
    const cramped = kind === "sculpt" && this.brush < LEAST_SCULPT_SIZE;
    return (
      this.against(...(tools[kind].needs as Action[])) ||
      (cramped ? say("refusal.brush_too_small") : "")
    );
  }

  /** The policy, unless this member is above it. */
  private get binding() {
    return this.mirror.isTeacher ? null : this.mirror.classroom.policy;
  }
}
