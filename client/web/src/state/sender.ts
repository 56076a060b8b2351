// What the parts of a room need of the connection to its server.
import type { Sight } from "../net/connection";
import type { Answer } from "../net/messages";
import type { Command } from "../net/protocol.gen";
import type { Notices } from "./notices";

export interface Sender {
  readonly online: boolean;
  readonly notices: Notices;
  /** In milliseconds. */
  now(): number;
  /** A refusal is shown to the user as well as returned, unless it has the `expected` code. */
  send(command: Command, expected?: string): Promise<Answer>;
  /** Expects no answer, and is lost if the link is down. */
  tell(command: Command): void;
  /** Says what is in view from now on. */
  look(sight: Sight): void;
}
