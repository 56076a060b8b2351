// Takes changes back, says what stayed, and offers the way back from a branch that they began.

import type { Ack } from "../net/messages";
import type { Edit } from "../net/protocol.gen";
import { say } from "../sentences";
import type { Editor } from "./editor";
import type { Mirror } from "./mirror";
import type { Playback } from "./playback";
import type { Sender } from "./sender";
import { Signal } from "./signal";
import type { ToolInput } from "./tool_input";

/** Whose edits to take back, and since when. */
export type Revert = Pick<Extract<Edit, { cmd: "revert" }>, "member" | "seq" | "seconds">;

/** What it uses of a room. */
interface Parts {
  mirror: Mirror;
  link: Sender;
  editor: Editor;
  playback: Playback;
  toolInput: ToolInput;
}

export class Undoing {
  /** While the user is being asked whether to take the room back to a branch. */
  offer: { branch: number; revert: Revert | undefined } | null = null;
  readonly changed = new Signal();

  constructor(private readonly room: Parts) {}

  /** A stroke that is still in hand would go on after its own undoing, so it must end first. */
  async undo(): Promise<void> {
    const { toolInput, editor } = this.room;
    if (toolInput.sketch.points.length > 0) return toolInput.sketch.back();
    const ack = !toolInput.drawing && (await editor.once({ cmd: "undo" }));
    if (ack) this.report(ack);
  }

  /** A teacher often finds what to take back by reviewing it, so this ends a review. */
  async revert(revert: Revert): Promise<void> {
    const { playback, editor } = this.room;
    await playback.rejoin();
    const ack = await editor.once({ cmd: "revert", ...revert });
    if (ack) this.report(ack, revert);
  }

  decline(): void {
    this.offer = null;
    this.changed.emit();
  }

  /** They may have changed that branch too, before they left it. */
  async accept(): Promise<void> {
    const { offer } = this;
    const { link } = this.room;
    this.decline();
    if (!offer || (await link.send({ cmd: "checkout", branch: offer.branch })).type !== "ack")
      return;
    const answer =
      offer.revert && (await link.send({ cmd: "revert", ...offer.revert }, "not_found"));
    if (answer?.type === "ack") this.report(answer, offer.revert);
    else if (answer?.code === "not_found") this.report({ type: "ack" }, offer.revert);
  }

  private report({ left = [] }: Ack, revert?: Revert): void {
    const { link, mirror } = this.room;
    const branch = mirror.rules.keepsTime ? left.find((it) => it.branch)?.branch : undefined;
    const rest = left.filter((it) => !(branch && it.branch)).map(({ message }) => message);
    if (branch) {
      this.offer = { branch, revert };
      this.changed.emit();
    } else if (revert) rest.unshift(say("member.undone"));
    if (rest.length > 0)
      link.notices.show("info", rest.join(" "), {
        topic: "undo",
        lasting: Boolean(revert && left[0]),
      });
  }
}
