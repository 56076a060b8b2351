// Sends edits, grouped in gestures, and decides what an edit in the past should do.

import type { Ack } from "../net/messages";
import type { Action, Edit } from "../net/protocol.gen";
import { say } from "../sentences";
import type { Mirror } from "./mirror";
import { actionsOf } from "./rules";
import type { Sender } from "./sender";
import { Signal } from "./signal";

/** The edits of one click or drag. */
export interface Gesture {
  /** Resolves with null if the edit was not made. After one refusal, the rest are not sent. */
  add(edit: Edit): Promise<Ack | null>;
  /** The user has let go. Edits may still be added, to finish what was drawn. */
  end(): void;
}

export class Editor {
  /** While the user is being asked whether to start a branch, this takes the reply. */
  question: ((agreed: boolean) => void) | null = null;
  readonly changed = new Signal();
  private gestures = Math.floor(Math.random() * 2 ** 30); // Apart from this member's other pages.

  constructor(
    private readonly mirror: Mirror,
    private readonly link: Sender,
  ) {}

  /** Returns null, and tells the user why, if such an edit cannot be made now. */
  begin(...actions: Action[]): Gesture | null {
    const hindrance = this.hindrance(actions);
    if (hindrance) {
      this.link.notices.forbid(hindrance);
      return null;
    }
    const { epoch, past } = this.mirror.playhead;
    const stamp = { epoch, gesture: ++this.gestures, branch: past || undefined };
    let allowed = Promise.resolve(true);
    let end = () => {};
    if (past && !this.mirror.movedByMe) {
      allowed = new Promise<void>((resolve) => {
        end = resolve;
      }).then(() => this.ask());
    }
    let refused = false;
    const add = async (edit: Edit) => {
      if (!(await allowed) || refused) return null;
      const answer = await this.link.send({ ...edit, ...stamp });
      refused ||= answer.type === "error";
      return answer.type === "ack" ? answer : null;
    };
    return { add, end };
  }

  async once(edit: Edit): Promise<Ack | null> {
    const gesture = this.begin(...actionsOf(edit));
    gesture?.end();
    return gesture?.add(edit) ?? null;
  }

  /** As one gesture, which stops at a refusal. Resolves with whether all were made. */
  async all(edits: Edit[], action: Action): Promise<boolean> {
    const gesture = this.begin(action);
    gesture?.end();
    for (const edit of edits) if (!(await gesture?.add(edit))) return false;
    return true;
  }

  private hindrance(actions: Action[]): string | null {
    const { rules, playhead } = this.mirror;
    const reason = rules.against(...actions);
    if (reason) return reason;
    if (!this.link.online) return say("notice.offline");
    if (playhead.review) return say("notice.edit_in_review");
    if (playhead.past && !rules.keepsTime) return say("notice.edit_in_past");
    return null;
  }

  private ask(): Promise<boolean> {
    this.question?.(false);
    return new Promise((resolve) => {
      this.question = (agreed) => {
        this.question = null;
        this.changed.emit();
        resolve(agreed);
      };
      this.changed.emit();
    });
  }
}
